"""Outlines that are found with no network: by edges, by size, and by what repeats."""

import cv2
import numpy as np
import pytest

from datasets.chance import Chance
from datasets.drawing.backs import picture_tile
from vision.geometry import boxed, centre, floats, homography, overlap, rectangle, turned_box
from vision.pictures.duplicates import ends_of, twins_in
from vision.reading.edges import edged
from vision.reading.rectangles import plainest_rectangle
from vision.reading.sizes import Sizes

GRID = [turned_box((110 + 80 * x, 100 + 112 * y), 62, 88) for x in range(5) for y in range(2)]
RED = np.full((88, 62, 3), (40, 40, 170), np.uint8)


def cloth(spread):
    noise = np.random.default_rng(0).normal(130, spread, (40, 70, 1)).repeat(3, axis=2)
    return cv2.resize(noise.clip(0, 255).astype(np.uint8), (560, 320))


def laid(image, card, outlines):
    for outline in outlines:
        matrix = homography(rectangle(0, 0, *card.shape[1::-1]), outline)
        cv2.warpPerspective(card, matrix, (560, 320), image, borderMode=cv2.BORDER_TRANSPARENT)
    return image


def fit_each(found, truth, least=0.8):
    return len(found) == len(truth) and all(
        max(overlap(outline, other) for other in found) > least for outline in truth
    )


def test_a_loose_outline_is_snapped_to_the_cards_edges():
    found = edged(laid(cloth(3), RED, GRID[:1]), [floats(GRID[0] + (5, -6))])
    assert found.is_whole
    assert overlap(found.outline, GRID[0]) > 0.9
    assert not edged(cloth(3), GRID[:1]).is_whole


def rectangle_round(image, middle):
    """Searched for in a round patch, which says nothing of how the card is turned."""
    patch = cv2.circle(np.zeros(image.shape[:2], np.uint8), middle, 60, 1, -1)
    return plainest_rectangle(image, patch, floats(np.eye(3)), (62, 88))


@pytest.mark.parametrize("angle", [0, 0.3, 0.8, 1.57, 2.5])
def test_a_plain_card_is_found_by_its_sides_however_it_is_turned(angle):
    card = turned_box((280, 160), 62, 88, angle)
    found = rectangle_round(laid(cloth(10), RED, [card]), (290, 150))
    assert overlap(found.outline, card) > 0.8
    assert min(found.plainness, found.novelty) > 0.7


def test_neither_a_mottled_cloth_nor_a_frame_drawn_on_one_has_new_colours():
    assert rectangle_round(cloth(30), (280, 160)).novelty < 0.2
    gap = turned_box((280, 160), 62, 88)
    framed = cv2.polylines(cloth(3), [gap.astype(np.int32)], True, (40, 40, 170), 4)
    found = rectangle_round(framed, (280, 160))
    assert overlap(found.outline, gap) > 0.7
    assert found.novelty < 0.2


def test_a_card_is_measured_against_those_nearest_to_it():
    far = [turned_box((900 + 60 * x, 100), 42, 60) for x in range(5)]
    sizes, small = Sizes([*GRID, *far]), turned_box((0, 0), 42, 60, 1.0)
    assert sizes.fits(floats(small + centre(far[2])))
    assert not sizes.fits(floats(small + centre(GRID[4])))
    assert sizes.misfit(turned_box(centre(GRID[4]), 62, 110)) == pytest.approx(0.22, abs=0.01)


CHESSBOARD = pytest.mark.xfail(
    strict=True, reason="a chessboard repeats itself, so its squares are taken for its twin's"
)


@pytest.mark.parametrize("seed", [0, 1, pytest.param(2, marks=CHESSBOARD), 3])
def test_a_picture_on_its_own_twin_is_told_from_one_on_another_picture(outside_art, seed):
    first, other = (picture_tile(outside_art, Chance(n), 1.4).image for n in (seed, seed + 10))
    first, other = (
        cv2.resize(tile, (100, 140), None, 0, 0, cv2.INTER_AREA) for tile in (first, other)
    )
    under, top = turned_box((240, 160), 100, 140, -0.1), turned_box((312, 165), 100, 140, 0.1)
    patch = floats(cv2.convexHull(np.vstack([under, top]))[:, 0])
    assert fit_each(twins_in(laid(cloth(3), first, [under, top]), patch), [under, top], least=0.7)
    assert twins_in(laid(laid(cloth(3), other, [under]), first, [top]), patch) is None
    assert twins_in(laid(cloth(3), first, [top]), boxed(top)) is None


@pytest.mark.parametrize("seed", range(4))
def test_one_outline_round_two_copies_of_a_picture_is_split(art, seed):
    first, other = (picture_tile(art, Chance(n), 1).image for n in (seed, seed + 10))
    first, other = (
        cv2.resize(tile, (100, 100), None, 0, 0, cv2.INTER_AREA) for tile in (first, other)
    )
    upper, lower = turned_box((280, 115), 100, 100), turned_box((280, 205), 100, 100)
    both = turned_box((280, 160), 100, 190)
    assert fit_each(ends_of(laid(cloth(3), first, [upper, lower]), both), [upper, lower])
    assert ends_of(laid(laid(cloth(3), other, [upper]), first, [lower]), both) is None


def test_stripes_are_not_two_copies_of_a_picture():
    stripes = np.zeros((320, 560, 3), np.uint8)
    stripes[:, np.arange(560) % 30 < 15] = 220
    assert ends_of(stripes, turned_box((280, 160), 100, 190)) is None
