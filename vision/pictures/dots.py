"""The dots along the top and bottom of a printed card, which tell it from any other.

Each of four rows has three dots in six places, so a row is read against its own mean, in any light.
"""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from itertools import count, product
from typing import NamedTuple

import cv2
import numpy as np

from vision.crops import CropShape
from vision.geometry import (
    UNIT_SQUARE,
    Floats,
    Image,
    Quad,
    floats,
    homography,
    project,
    quarter_turned,
    rectangle,
)

# Millimetres. Cards that have been printed depend on these.
WIDTH, HEIGHT, DOT_RADIUS = 60.0, 84.0, 3.7
_COLUMNS = WIDTH / 2 + 8.4 * (np.arange(6) - 2.5)
_ROWS = np.array([9.5, 17.9, HEIGHT - 17.9, HEIGHT - 9.5])
BITS = len(_ROWS) * len(_COLUMNS)
_PATTERNS = (7, 11, 13, 14, 19, 21, 22, 25, 35, 37, 56, 52, 44, 28, 50, 42, 26, 38, 49, 41)
"""Every row of three dots. Each is ten places from its mirror image, so the check holds in one."""

_CROP = CropShape(80, 112, 10, 14)
"""A pixel to the millimetre."""
_ENDS = np.array(list(product(np.linspace(-0.08, 0.08, 5), repeat=2)))
"""By what shares of the card two opposite sides of an outline may be out."""
_FAINTEST = 0.2
"""The spread of the dots' darkness, in logarithms, below which there are none."""
_LIKELY, _PLAIN = 0.87, 0.9
"""Correlations with a card's dots."""
_CLEAR_LEAD = 0.3
"""Over the next card's, in Fisher's z."""
_CERTAIN, _GUESS = 0.995, 0.6


def centres(code: int) -> list[tuple[float, float]]:
    """Return where a card's dots go, from its top left corner."""
    places = enumerate(product(_ROWS.tolist(), _COLUMNS.tolist()))
    return [(x, y) for bit, (y, x) in places if code >> bit & 1]


def _views(codes: Iterable[int]) -> Floats:
    """Return for each code its signs as it is, upside down, and in a mirror either way."""
    bits = np.array(list(codes), np.int64).reshape(-1, 1) >> np.arange(BITS) & 1
    signs = (2 * bits - 1).reshape(-1, len(_ROWS), len(_COLUMNS))
    views = signs, signs[:, ::-1, ::-1], signs[:, ::-1], signs[:, :, ::-1]
    return floats(np.stack(views, axis=1).reshape(-1, len(views), BITS))


def code_for(card: str, in_use: Collection[int]) -> int:
    """Return a card's dots, which follow from its words alone unless those are taken.

    They differ from any in use in two rows at least, however the card lies, so that no one row
    that is smudged or covered makes it another card.
    """
    others = _views(in_use).reshape(-1, len(_ROWS), len(_COLUMNS))
    for attempt in count():
        digest = hashlib.sha256(f"{attempt} {card}".encode()).digest()
        rows = [int.from_bytes(digest[n : n + 4]) % len(_PATTERNS) for n in (0, 4, 8)]
        # The fourth row is a check on the others. So two cards clash only if their dots are the
        # same, which is one time in 2,000.
        rows.append(-sum(rows) % len(_PATTERNS))
        code = sum(_PATTERNS[row] << len(_COLUMNS) * n for n, row in enumerate(rows))
        own = _views([code])[0, 0].reshape(others.shape[1:])
        if ((others != own).any(axis=2).sum(axis=1) >= 2).all():
            break
    return code


@cache
def _samples() -> tuple[np.ndarray, np.ndarray]:
    """Return the dots' rows and columns in a crop, for each way that an outline may slip."""

    def along(places: np.ndarray, length: float, margin: int) -> np.ndarray:
        slips = _ENDS[:, :1] * (length - places) + _ENDS[:, 1:] * places
        return np.asarray(margin + places + slips, int)

    rows, columns = along(_ROWS, HEIGHT, _CROP.margin_y), along(_COLUMNS, WIDTH, _CROP.margin_x)
    return rows[:, None, :, None], columns[None, :, None, :]


class Found(NamedTuple):
    face: str
    confidence: float
    outline: Quad


class DotReader:
    def __init__(self, codes: Mapping[str, int]) -> None:
        self._faces, self._views = list(codes), _views(codes.values()) / BITS**0.5

    def _fits(self, image: Image, outline: Quad) -> Floats:
        """Correlate each card's dots with what lies there, for each slip of the outline."""
        grey = cv2.cvtColor(_CROP.cut(image, outline), cv2.COLOR_BGR2GRAY)
        darkness = -np.log(cv2.blur(floats(grey), (5, 5)) + 12)[_samples()]
        darkness = (darkness - darkness.mean(axis=-1, keepdims=True)).reshape(-1, BITS)
        size = np.maximum(np.linalg.norm(darkness, axis=1), _FAINTEST * BITS**0.5)
        return floats((self._views @ (darkness / size[:, None]).T).max(axis=1))

    def read(self, image: Image, outlines: Iterable[Quad]) -> Found | None:
        """Return the card that lies about where any of the outlines does, either way round."""
        tried = [quarter_turned(outline, turn) for outline in outlines for turn in (0, 1)]
        fits = np.stack([self._fits(image, outline) for outline in tried], axis=1)
        best = fits.max(axis=(1, 2)).clip(0, 0.999)
        second, first = np.argsort(best)[-2:]
        lead = np.arctanh(best[first]) - np.arctanh(best[second])
        if best[first] < _LIKELY or lead < _CLEAR_LEAD / 2:
            return None
        number, down, across = np.unravel_index(
            fits[first].argmax(), (len(tried), *[len(_ENDS)] * 2)
        )
        (top, bottom), (left, right) = _ENDS[down], _ENDS[across]
        to_image = homography(UNIT_SQUARE, tried[number])
        outline = project(rectangle(left, top, 1 + right, 1 + bottom), to_image)
        is_plain = best[first] > _PLAIN and lead > _CLEAR_LEAD
        return Found(self._faces[first], _CERTAIN if is_plain else _GUESS, outline)
