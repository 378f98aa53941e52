"""The small picture on which the table is watched, and the grid of cells over it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.geometry import UNIT_SQUARE, Floats, Quad, floats, homography, inverse, project
from vision.sources.frame import Frame

Mask = NDArray[np.bool_]
"""One truth for each cell."""

CELL = 2
"""In the thumbnail's pixels."""
_SAMPLES = floats([(u, v) for u in np.linspace(0.1, 0.9, 5) for v in np.linspace(0.08, 0.92, 6)])
_AROUND = (-0.25, 0.1, 0.5, 0.9, 1.25)
_RIM = floats([(u, v) for u in _AROUND for v in _AROUND if not 0 < u < 1 or not 0 < v < 1])


@cache
def square(radius: int) -> NDArray[np.uint8]:
    return np.ones((2 * radius + 1,) * 2, np.uint8)


def widened(mask: Mask, cells: float) -> Mask:
    return np.asarray(cv2.dilate(mask.view(np.uint8), square(round(cells)))).view(bool)


def filled(shape: tuple[int, ...], outlines: Iterable[Quad]) -> Mask:
    """The cells within any of some outlines on the grid."""
    mask = np.zeros(shape, np.uint8)
    for outline in outlines:
        cv2.fillConvexPoly(mask, (outline - 0.5).round().clip(-999, 999).astype(np.int32), (1,))
    return mask.view(bool)


def samples(outline: Quad) -> Floats:
    """Points spread over a card."""
    return project(_SAMPLES, homography(UNIT_SQUARE, outline))


def rim(outline: Quad) -> Floats:
    """Points all round a card, a little way off it."""
    return project(_RIM, homography(UNIT_SQUARE, outline))


def cells_at(shape: tuple[int, ...], points: Floats) -> np.ndarray:
    """Return the flat index of each point's cell. One beyond the grid has the nearest."""
    cells = points.astype(np.intp)
    return np.asarray(np.ravel_multi_index((cells[..., 1], cells[..., 0]), shape, "clip"))


def values_at(plane: np.ndarray, points: Floats) -> np.ndarray:
    return np.asarray(plane.take(cells_at(plane.shape, points)))


def share_of(mask: Mask) -> float:
    return np.count_nonzero(mask) / max(mask.size, 1)


@dataclass(frozen=True)
class View:
    """A frame, with the homographies from its pixels to the table and on to the grid."""

    frame: Frame
    to_table: Floats
    table_to_grid: Floats
    area: Quad
    """The part of the frame in which cards count."""
    first_size: tuple[int, int]
    """The first frame's width and height, which span the table's coordinates."""

    @cached_property
    def to_picture(self) -> Floats:
        return inverse(self.to_table)

    @cached_property
    def to_grid(self) -> Floats:
        return floats(self.table_to_grid @ self.to_table)

    def hull(self, cells: Mask) -> Floats:
        """Return the convex outline of some cells, in the frame."""
        corners = cv2.convexHull(cv2.findNonZero(cells.view(np.uint8)))
        return project(floats(corners).reshape(-1, 2) + 0.5, inverse(self.to_grid))

    def share(self, mask: Mask, outline: Quad) -> float:
        """How much of an outline in the frame lies in `mask`."""
        return share_of(values_at(mask, project(samples(outline), self.to_grid)))
