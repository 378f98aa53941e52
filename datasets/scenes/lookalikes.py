"""Two photographs of picture cards that are twins, or that differ in as little as one letter."""

from enum import StrEnum

import cv2
import numpy as np

from datasets.art.decks import Print
from datasets.art.library import Art
from datasets.chance import Chance
from datasets.drawing.backs import picture_tile, word_card
from datasets.drawing.canvas import Canvas, rounded
from datasets.drawing.optics import lit, noisy
from datasets.drawing.surfaces import table_top, viewpoint
from vision.geometry import Image, as_bytes, floats, project, turned_box
from vision.reading.similarity import PICTURE_CROP

_SIDE = 224


class Kinship(StrEnum):
    SAME_WORD = "the same word or sum"
    ONE_LETTER = "one letter or figure apart"
    OTHER_WORD = "another word or sum"
    SAME_PICTURE = "the same picture"
    OTHER_PICTURE = "another picture"


def _texts(chance: Chance, kinship: Kinship) -> tuple[str, str]:
    is_sum, length = chance.happens(0.3), chance.randint(3, 5)
    signs = "0123456789" if is_sum else "aabcdeefghiklmnooprstuuy"
    first = chance.choices(signs, k=2 if is_sum else length)
    second = first.copy()
    changed = {Kinship.SAME_WORD: 0, Kinship.ONE_LETTER: 1}.get(kinship, len(first))
    for place in chance.sample(range(len(first)), changed):
        second[place] = chance.choice(signs.replace(first[place], ""))
    between = chance.choice((" + ", " = ", "")) if is_sum else ""
    return between.join(first), between.join(second)


def _photographed(side: Print, table: Image, width: float, tilt: float, chance: Chance) -> Image:
    """The crop that the tracker would cut, by corners that are a little off."""
    view = viewpoint(_SIDE, _SIDE, width * chance.uniform(0.88, 1.12), tilt, focal=1000)
    angle = chance.gauss(0, 0.15) + np.pi * chance.randint(0, 1)
    quad = project(turned_box((0, 0), 1, side.aspect, angle), view)
    canvas = Canvas(table.copy())
    canvas.lay(rounded(side.image, side.rounding), quad)
    gain = np.exp(chance.waves(8, 8, 3) * 0.08)[..., None] * chance.uniform(0.6, 1)
    image = cv2.GaussianBlur(
        lit(canvas.image, floats(gain * (1, 1, 1))), (0, 0), chance.scale(0.4, 1)
    )
    _, packed = cv2.imencode(
        ".jpg", noisy(as_bytes(image), chance, 2), (cv2.IMWRITE_JPEG_QUALITY, 70)
    )
    found = floats(quad + chance.arrays().normal(0, 0.02 * width, (4, 2)))
    return PICTURE_CROP.cut(np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR), np.uint8), found)


def lookalikes(art: Art, kinship: Kinship, seed: int) -> tuple[Image, Image]:
    chance = Chance(f"{kinship} {seed}")
    aspect = chance.choice((1.0, 1.3, 1.5))
    if kinship in (Kinship.SAME_PICTURE, Kinship.OTHER_PICTURE):
        first, second = (picture_tile(art, chance, aspect) for _ in range(2))
        second = first if kinship is Kinship.SAME_PICTURE else second
    else:
        font, border = chance.choice(art.fonts), chance.choice((None, chance.colour()))
        first, second = (word_card(text, font, aspect, border) for text in _texts(chance, kinship))
    table, width = table_top(art, chance, _SIDE, _SIDE), chance.scale(50, 110)
    tilt = chance.uniform(0, 0.7)
    a, b = (_photographed(side, table, width, tilt, chance) for side in (first, second))
    return a, b
