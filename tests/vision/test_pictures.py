import cv2
import numpy as np
import pytest

from datasets.chance import Chance
from datasets.drawing.backs import picture_tile, word_card
from datasets.drawing.stamps import fonts
from vision.faces import SURE
from vision.geometry import floats, quarter_turned, rectangle
from vision.pictures.gallery import Gallery
from vision.reading.similarity import PICTURE_CROP, Appearance

WHOLE = rectangle(0, 0, 250, 350)
DEJAVU = next(font for font in fonts() if font.stem == "DejaVuSans")


def name(gallery, tile, outline=WHOLE):
    """None where it would ask."""
    reading, _ = gallery.read(Appearance(PICTURE_CROP.cut(tile, outline)))
    return next((face for face, chance in reading.items() if chance >= SURE), None)


@pytest.fixture(scope="module")
def tiles(art):
    return [picture_tile(art, Chance(seed), 1.4).image for seed in range(8)]


def test_a_picture_keeps_its_name_at_any_turn_and_under_uneven_light(tiles):
    gallery, slope = Gallery(), np.linspace(0.55, 1, 250)[:, None] * (0.9, 0.95, 1)
    names = [name(gallery, tile) for tile in tiles]
    assert names == [f"picture-{n}" for n in range(1, 9)]
    for turns in range(4):
        outline = floats(quarter_turned(WHOLE, turns) + (4, -5))
        assert [name(gallery, (tile * slope).astype(np.uint8), outline) for tile in tiles] == names


def test_a_picture_with_badly_placed_corners_is_not_taken_for_a_new_one(tiles):
    gallery = Gallery()
    for tile in tiles:
        first = name(gallery, tile)
        assert name(gallery, tile, rectangle(50, 0, 270, 350)) in (first, None)


def _with_a_word(tile):
    return cv2.putText(tile.copy(), "TWO", (70, 320), cv2.FONT_HERSHEY_SIMPLEX, 1.6, (0, 0, 0), 5)


@pytest.mark.parametrize("alter", [_with_a_word, lambda tile: tile[..., [1, 2, 0]].copy()])
def test_pictures_that_differ_only_in_a_word_or_in_colour_are_never_surely_the_same(alter):
    tile = np.full((350, 250, 3), 235, np.uint8)
    cv2.ellipse(tile, (125, 140), (80, 55), 20, 0, 360, (40, 60, 210), -1)
    cv2.rectangle(tile, (60, 190), (110, 260), (30, 30, 30), -1)
    gallery = Gallery()
    assert name(gallery, tile) == "picture-1"
    assert name(gallery, alter(tile)) != "picture-1"


@pytest.mark.parametrize("border", [None, (200, 90, 20)])
@pytest.mark.parametrize("words", ["cat cot cut", "3+4 3+9 8+4 34"])
def test_words_and_sums_one_sign_apart_are_different_cards(border, words):
    cards = [word_card(word, DEJAVU, 1.4, border).image for word in words.split()]
    gallery = Gallery()
    names = [name(gallery, card) for card in cards]
    assert names == [f"picture-{n + 1}" for n in range(len(cards))]
    upside_down = floats(quarter_turned(WHOLE, 2) + (4, -5))
    blurred = (cv2.GaussianBlur(card, (0, 0), 2) for card in cards)
    assert [name(gallery, card, upside_down) for card in blurred] == names


def test_one_word_in_two_inks_is_never_surely_one_card():
    black = word_card("red", DEJAVU, 1.4).image
    gallery, red = Gallery(), np.maximum(black, np.uint8([0, 0, 210]))
    assert name(gallery, black) == "picture-1"
    assert name(gallery, red) != "picture-1"


def test_a_word_that_is_partly_hidden_is_never_surely_known():
    cat, cot = (word_card(word, DEJAVU, 1.4, (200, 90, 20)).image for word in ("cat", "cot"))
    gallery, in_view = Gallery(), np.full((128, 128), 255, np.uint8)
    in_view[52:76, 40:] = 0
    name(gallery, cat)
    reading, _ = gallery.read(Appearance(PICTURE_CROP.cut(cot, WHOLE), in_view), share=0.55)
    assert max(reading.values()) < SURE


def dotted(seed):
    """A dark card with pale dots, and a grey dash on a pale label."""
    random = np.random.default_rng(seed)
    crop, step = np.full((128, 128, 3), random.integers(120), np.uint8), random.integers(3, 20)
    x, y = random.integers(20, 100, 2)
    crop[::step, ::step] = crop[y - 12 : y + 12, x - 12 : x + 12] = 230
    crop[y - 2 : y + 2, x - 6 : x + 6] = random.integers(230)
    return crop


@pytest.mark.filterwarnings("error")
def test_cards_that_are_blank_or_darker_than_their_print_can_be_compared():
    blank = [np.full((128, 128, 3), level, np.uint8) for level in (0, 128, 255)]
    gallery = Gallery()
    for crop in (*map(dotted, range(30)), *blank):
        reading, _ = gallery.read(Appearance(crop))
        assert all(0 <= chance <= 1 for chance in reading.values())
