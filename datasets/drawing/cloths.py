"""Printed surfaces whose checks, rules and letters could pass for cards."""

from collections.abc import Callable

import cv2
import numpy as np

from datasets.art.library import Art
from datasets.chance import Chance, Colour
from datasets.drawing.backs import pattern
from datasets.drawing.stamps import any_word, blank, glyph, stamp
from datasets.drawing.surfaces import covering, viewpoint
from vision.geometry import Image, Quad, as_bytes, floats, project, rectangle

_SIDE = 768
Cloth = tuple[Image, list[Quad]]
"""A surface, and the outlines on it that are most like a card's."""


def _two_colours(chance: Chance) -> tuple[Colour, Colour]:
    pale = chance.near((chance.randint(190, 240),) * 3, 16)
    colours = [chance.colour(high=0.8), pale if chance.happens(0.7) else chance.colour()]
    chance.shuffle(colours)
    return colours[0], colours[1]


def _cells(width: int, height: int, gap: int = 0) -> list[tuple[int, int]]:
    return [(x, y) for x in range(0, _SIDE, width + gap) for y in range(0, _SIDE, height + gap)]


def _checks(art: Art, chance: Chance) -> Cloth:
    """A chessboard, with or without its men, or gingham."""
    (ground, ink), side = _two_colours(chance), int(chance.scale(22, 130))
    down, across = np.mgrid[:_SIDE, :_SIDE] // side % 2
    weight = (down + across) / 2 if chance.happens(0.3) else down ^ across
    image = (ground + np.subtract(ink, ground) * weight[..., None]).astype(np.uint8)
    men = chance.choice((0, 0, 0.3))
    for x, y in _cells(side, side):
        if chance.happens(men):
            at = x + side // 2 + chance.randint(-4, 4), y + side // 2 + chance.randint(-4, 4)
            cv2.circle(image, at, side // 3, chance.choice(((25, 25, 30), (170, 205, 220))), -1)
    tall = chance.choice((1, 1, 1, 2))
    return image, [rectangle(x, y, x + side, y + tall * side) for x, y in _cells(side, side)]


def _rules(art: Art, chance: Chance) -> Cloth:
    """A cutting mat, a chart, or the boxes of a play mat."""
    (ground, ink), width = _two_colours(chance), int(chance.scale(24, 130))
    height, gap = int(width * chance.choice((1, 1, 1.4, 2))), chance.choice((0, 0, width // 5))
    image, thickness = blank(_SIDE, _SIDE, ground), chance.randint(1, 4)
    if not gap and chance.happens(0.4):
        image[:: width // 4], image[:, :: width // 4] = ink, ink
    for x, y in (cells := _cells(width, height, gap)):
        cv2.rectangle(image, (x, y), (x + width, y + height), ink, thickness)
    return image, [rectangle(x, y, x + width, y + height) for x, y in cells]


def _lettering(art: Art, chance: Chance) -> Cloth:
    (ground, ink), font = _two_colours(chance), chance.choice(art.fonts)
    image, boxes, y = blank(_SIDE, _SIDE, ground), [], 60.0
    while y < _SIDE:
        height, x = chance.scale(22, 130), chance.uniform(80, 300)
        for letter in any_word(chance):
            mask = glyph(letter, font, chance.choice((0, 2, 5)))
            width = height * mask.shape[1] / mask.shape[0]
            stamp(image, mask, x + width / 2, y, width, height, ink)
            boxes.append(rectangle(x, y - height / 2, x + max(width, height / 2), y + height / 2))
            x += width + 0.1 * height
        y += height * chance.uniform(1.3, 2) + 30
    return image, boxes


def _spots(art: Art, chance: Chance) -> Cloth:
    (ground, ink), pitch = _two_colours(chance), int(chance.scale(14, 110))
    image, radius = blank(_SIDE, _SIDE, ground), int(pitch * chance.uniform(0.12, 0.36)) + 1
    for x, y in _cells(pitch, pitch):
        cv2.circle(image, (x + y // pitch % 2 * pitch // 2, y), radius, ink, -1, cv2.LINE_AA)
    return image, []


def _tiles(art: Art, chance: Chance) -> Cloth:
    """Ornamented tiles, edge to edge or between ornamented bands."""
    (ground, ink), side = _two_colours(chance), int(chance.scale(50, 220))
    band = chance.choice((1, 2, side // 4, side // 3))
    image = pattern(chance, _SIDE, _SIDE, ground, ink)
    quarter = pattern(chance, side // 2 + 1, side // 2 + 1, ground, ink)
    if chance.happens(0.6):
        quarter[np.hypot(*np.indices(quarter.shape[:2])[:, ::-1, ::-1]) > side / 3] = ground
    tile = np.pad(quarter, ((0, side), (0, side), (0, 0)), "symmetric")[:side, :side]
    boxes = []
    for x, y in _cells(side, side, band):
        image[y : y + side, x : x + side] = tile[: _SIDE - y, : _SIDE - x]
        cv2.rectangle(image, (x, y), (x + side, y + side), ink, 1)
        length = side if band < 3 or chance.happens(0.5) else band
        boxes.append(rectangle(x, y + side - length + band, x + side, y + side + band))
    return image, boxes


_CLOTHS: tuple[Callable[[Art, Chance], Cloth], ...] = (
    _checks, _checks, _rules, _rules, _lettering, _lettering, _spots, _tiles, _tiles,
)  # fmt: skip


def _plaid(art: Art, chance: Chance) -> Cloth:
    """Gingham, stripes or tartan, whose bands are about as wide as a tile."""
    (ground, ink), side = _two_colours(chance), int(chance.scale(16, 90))
    image = blank(_SIDE, _SIDE, ground).astype(np.float32)
    for _ in range(chance.choice((1, 1, 2))):
        is_band = np.arange(_SIDE) % (2 * side) < side * chance.choice((1, 1, 0.5, 0.2))
        for weight in (is_band[:, None, None], is_band[:, None])[chance.happens(0.2) :]:
            image += (np.array(ink, np.float32) - image) * weight * 0.55
        ink = chance.colour()
    return as_bytes(image), [rectangle(x, y, x + side, y + side) for x, y in _cells(side, side)]


def _ornaments(art: Art, chance: Chance) -> Cloth:
    """Bold curls with eightfold symmetry, in squares with or without ruled joints."""
    (ground, ink), half = _two_colours(chance), int(chance.scale(25, 130))
    motif = np.zeros((half, half), np.uint8)
    for _ in range(chance.randint(4, 22)):
        at, start = (chance.randrange(half), chance.randrange(half)), chance.randrange(360)
        axes = chance.randint(2, half // 3), chance.randint(2, half // 5)
        thickness = chance.choice((1, 2, 3, 5, -1))
        cv2.ellipse(
            motif, at, axes, start, 0, chance.randint(150, 360), (255,), thickness, cv2.LINE_AA
        )
    for _ in range(chance.choice((0, 1, 2, 3))):
        motif[(at_row := chance.randrange(half // 4)) : at_row + chance.randint(1, 4)] = 255
    weight = np.pad(np.maximum(motif, motif.T), (0, _SIDE - half), "symmetric")[..., None] / 255
    boxes = [rectangle(x, y, x + 2 * half, y + 2 * half) for x, y in _cells(2 * half, 2 * half)]
    return as_bytes(ground + np.subtract(ink, ground) * weight), boxes


def any_cloth(art: Art, chance: Chance) -> Cloth:
    """Draw a printed surface, flat, with more of the kinds that tiles get lost on."""
    return chance.choice((*_CLOTHS, *[_plaid] * 3, *[_ornaments] * 5, _spots))(art, chance)


def printed_top(
    art: Art, chance: Chance, size: int, tilt: float, cloth: Cloth | None = None
) -> Cloth:
    """Draw a printed surface as a camera at `tilt` sees it, with some grain."""
    flat, boxes = cloth or chance.choice(_CLOTHS)(art, chance)
    spin = chance.uniform(0, 360) if chance.happens(0.5) else chance.gauss(0, 4)
    turned = np.vstack([cv2.getRotationMatrix2D((_SIDE / 2, _SIDE / 2), spin, 1), (0, 0, 1)])
    turned[:2, 2] -= _SIDE / 2
    view = floats(viewpoint(size, size, 1, tilt) @ turned)
    image = cv2.warpPerspective(flat, view, (size, size), borderMode=cv2.BORDER_REFLECT)
    share = chance.uniform(0, 0.3)
    grain = covering(art.table(chance), chance, size, size)
    image = cv2.addWeighted(image, 1 - share, grain, share, 0)
    in_view = [q for box in boxes if np.abs((q := project(box, view)) - size / 2).max() < size / 2]
    return np.asarray(image, np.uint8), chance.sample(in_view, min(len(in_view), 8))
