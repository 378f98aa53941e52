"""A tile's corners, from where it gives way to the table: the networks often misplace them."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.crops import CropShape
from vision.geometry import Floats, Image, Quad, floats, homography, project

_SIDE, _MARGIN = 48, 24
_CROP = CropShape(_SIDE + 2 * _MARGIN, _SIDE + 2 * _MARGIN, _MARGIN, _MARGIN)
_OFFSETS, _SLANTS = np.arange(-18, 10), np.arange(-3, 4)
"""Of the lines that are tried for each side, in the crop's pixels."""
_ALONG = np.arange(_MARGIN + 5, _MARGIN + _SIDE - 4, 2)
_LEAN = (_ALONG - _MARGIN) / _SIDE * 2 - 1
_LINES = (_MARGIN + _OFFSETS[:, None, None] + _SLANTS[:, None] * _LEAN).round().astype(int)
_PRIOR = np.exp(-0.5 * ((_OFFSETS[:, None] / 13) ** 2 + (_SLANTS / 6) ** 2))
_AROUND = np.pad(np.pad(np.zeros((_SIDE + 2,) * 2, bool), 4, constant_values=True), _MARGIN - 5)
_PLAIN_EDGE = 0.12
"""The step in colour, in logarithms, at which an edge is beyond doubt."""


@dataclass(frozen=True)
class Edged:
    outline: Quad
    strengths: Floats
    """For each side, 1 or more where there is plainly an edge."""

    @property
    def is_whole(self) -> bool:
        return bool(self.strengths.min() >= 1)


def _unlike_the_table(image: Image, quad: Quad) -> Floats:
    """The table's colour is taken from close round the tile, short of its neighbours."""
    levels = np.log(cv2.blur(_CROP.cut(image, quad), (2, 2)).astype(np.float32) + 24)
    table = np.median(levels[_AROUND], axis=0)
    return floats(np.minimum(np.linalg.norm(levels - table, axis=2), 4 * _PLAIN_EDGE))


def _left_side(unlike: Floats) -> tuple[Floats, float]:
    """Two points on the line with table to its left and tile to its right, and its strength."""
    steps = unlike[_ALONG[None, None], _LINES + 2] - unlike[_ALONG[None, None], _LINES - 2]
    steps += unlike[_ALONG[None, None], _LINES + 1] - unlike[_ALONG[None, None], _LINES - 1]
    # Not its best stretches, since an edge runs the whole way and a picture's strokes do not.
    strengths = np.sort(steps, axis=2)[..., 3:14].mean(axis=2).clip(0) / 2
    best = np.unravel_index(np.argmax(strengths * _PRIOR), strengths.shape)
    x, slant = _MARGIN + _OFFSETS[best[0]], _SLANTS[best[1]]
    return floats([[x - slant, _MARGIN], [x + slant, _MARGIN + _SIDE]]), float(strengths[best])


def _snapped(image: Image, quad: Quad) -> Edged:
    unlike = _unlike_the_table(image, quad)
    lines, strengths, last = [], [], _CROP.width - 1
    for turn in range(4):
        points, strength = _left_side(floats(np.rot90(unlike, turn)))
        for _ in range(turn):
            points = floats(np.column_stack([last - points[:, 1], points[:, 0]]))
        lines.append(np.cross(*np.column_stack([points, np.ones(2)])))
        strengths.append(strength / _PLAIN_EDGE)
    meetings = np.cross(lines, np.roll(lines, -1, axis=0))
    corners = project(meetings[:, :2] / meetings[:, 2:], homography(_CROP.subject, quad))
    return Edged(corners if cv2.isContourConvex(corners) else quad, floats(strengths))


def edged(image: Image, guesses: Iterable[Quad]) -> Edged:
    """Return the outline near `guesses` whose four sides are plainest."""
    found = (_snapped(image, quad) for quad in guesses)
    return max(found, key=lambda e: float(np.log(e.strengths + 0.2).sum()))
