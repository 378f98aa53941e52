"""The tile reader, the pack's back and the cloth, on drawn tiles."""

import cv2
import numpy as np
import pytest

from datasets.chance import Chance
from datasets.drawing.canvas import Canvas, rounded
from datasets.drawing.tiles import TileBox
from vision.geometry import floats, grown, overlap, slanted, turned_box
from vision.pictures.spreads import rows_of
from vision.reading.backs import PackBack
from vision.reading.finder import Box
from vision.reading.similarity import PICTURE_CROP, Appearance
from vision.sources.frame import Frame
from vision.tracking.cloth import Cloth
from vision.tracking.grid import View

SPOT = turned_box((160, 160), 64, 64, 0.3)


def table():
    grain = np.random.default_rng(0).normal(0, 9, (6, 80, 1))
    return cv2.resize((grain + (70, 110, 150)).astype(np.uint8), (320, 320))


def laid(side, outline=SPOT, image=None):
    canvas = Canvas(table() if image is None else image)
    canvas.lay(rounded(side.image, 0.05), outline)
    return canvas.image


def seen(image, outline=SPOT):
    return Appearance(PICTURE_CROP.cut(image, outline))


@pytest.fixture(params=range(4))
def box(art, request):
    return TileBox(art, Chance(request.param))


def test_a_tile_is_outlined_from_a_loose_box_and_the_bare_table_is_no_tile(eyes, box):
    loose = [Box(floats(slanted(grown(SPOT, 1.1), 8) + (5, -4)), 0.5)]
    [tile], [bare] = (eyes.tiles.glance(image, loose) for image in (laid(box.picture()), table()))
    assert overlap(tile.outline, SPOT) > 0.85
    assert bare.presence < 0.5 < tile.presence


def test_the_back_is_what_most_tiles_look_like(box):
    back, faces = PackBack(), [seen(laid(box.picture())) for _ in range(4)]
    assert not back.learn(faces)
    assert back.learn([*faces[:2], *(seen(laid(box.copy_of(box.back))) for _ in range(5))])
    assert back.log_odds(seen(laid(box.copy_of(box.back)))) > 0
    assert max(map(back.log_odds, faces)) < 0


def test_the_cloth_beneath_a_card_is_unknown_until_it_has_been_seen(box):
    same, face = floats(np.eye(3)), laid(box.picture())
    view, cloth = View(Frame(table(), 1), same, same, SPOT, (320, 320)), Cloth(laid(box.back))
    cloth.note(grown(SPOT, 1.1), is_a_card=True)
    assert cloth.log_odds(view, SPOT, seen(table())) == 0
    cloth.show(view, grown(SPOT, 1.2))
    assert cloth.log_odds(view, SPOT, seen(face)) < 0 < cloth.log_odds(view, SPOT, seen(table()))


def test_rows_that_slope_are_kept_apart():
    cards = [turned_box((70 * x, 110 * y + 12 * x), 60, 90) for y in range(3) for x in range(8)]
    assert rows_of(cards) == [[*range(8 * y, 8 * y + 8)] for y in range(3)]
