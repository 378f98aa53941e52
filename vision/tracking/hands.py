"""Each hand's tip, where its arm comes from, and the colours of its skin and sleeve."""

import math
from collections import deque
from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from vision.geometry import Floats, Image, floats, inverse, project
from vision.observation import Colour, Hand, Point
from vision.tracking.cover import Planes
from vision.tracking.grid import CELL, Mask, View, square, values_at, widened

_LEAST_TIP = -1.5
_MOST_HANDS = 6
_ANGLES = np.linspace(0, 2 * np.pi, 60, endpoint=False)
_WAYS = floats(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]))
# In card widths from the fingertips.
_ALONG = np.arange(0.3, 9, 0.3, dtype=np.float32)
_SKIN, _SLEEVE = (_ALONG > 0.6) & (_ALONG < 2.1), (_ALONG > 3.6) & (_ALONG < 7)
_RAYS, _NEARNESS = floats(_WAYS.T[..., None] * _ALONG), 1 / np.sqrt(_ALONG)
_BEYOND = 3.0
"""How far past the picture's edge a shoulder is taken to be."""
_REMEMBERED = 2.0
_WITHIN_REACH = 1.7
_STALER_BY = 0.8
"""How much further off a hand counts for each second since it was there."""


def _colour(pixels: np.ndarray, level: float) -> Colour | None:
    if len(pixels) < 3:
        return None
    blue, green, red = np.log((np.sort(pixels, axis=0)[len(pixels) // 2] + 8.0) / level).tolist()
    return blue, green, red


def _mean(values: Sequence[tuple[float, ...]]) -> tuple[float, ...]:
    return tuple(round(value, 3) for value in np.mean(values, axis=0).tolist())


@lru_cache(maxsize=2)
def _border(shape: tuple[int, ...]) -> Floats:
    """Return the middles of the cells along the grid's edges."""
    inner = np.ones(np.subtract(shape, 2), bool)
    return floats(np.argwhere(~np.pad(inner, 1))[:, ::-1] + 0.5)


def _leads_inwards(covered: Mask, tip: Floats, way: Floats, width: float) -> bool:
    """Return whether an arm's `way` leads away from wherever its body leaves the picture."""
    border = _border(covered.shape)
    border = border[values_at(covered, border)]
    exits = border - tip
    is_ahead = exits @ way > 0.3 * np.hypot(*exits.T)
    if is_ahead.all():
        return False
    _, labels = cv2.connectedComponents(widened(covered, width / 4).view(np.uint8))
    is_ahead = is_ahead[values_at(labels, border) == values_at(labels, tip)]
    return bool(len(is_ahead)) and not is_ahead.any()


def _support(cover: Floats, tip: Floats, width: float) -> Floats:
    """Return how much of the ray from `tip` is covered, for each of the ways."""
    (rows, columns), (x, y) = cover.shape, _RAYS * np.float32(width) + tip[:, None, None]
    cells = np.ravel_multi_index((y.astype(np.intp), x.astype(np.intp)), cover.shape, "clip")
    along = np.minimum(np.maximum(cover.take(cells), -1), 3)
    # Past the edge an arm goes on, but less surely than one that is seen to.
    along[(x <= 0) | (x >= columns) | (y <= 0) | (y >= rows)] /= 2
    return floats(along @ _NEARNESS)


class Hands:
    def __init__(self) -> None:
        self.now: tuple[Hand, ...] = ()
        self._by_cell: dict[tuple[float, ...], Hand | None] = {}
        self._recent: deque[tuple[float, Hand]] = deque()

    def update(self, view: View, planes: Planes, image: Image, width: float) -> None:
        """`image` is what `planes` were made from, and `width` a card's, in cells."""
        if planes.tips.max() <= _LEAST_TIP:
            self.now, self._by_cell = (), {}
            return
        highest = cv2.dilate(planes.tips, square(round(0.6 * width)))
        is_peak = (planes.tips >= highest) & (planes.tips > _LEAST_TIP)
        tips = floats(cv2.findNonZero(is_peak.view(np.uint8))).reshape(-1, 2)[:_MOST_HANDS] + 0.5
        level = sum(cv2.mean(image[::8, ::8])) / 3 + 8
        # A hand that has not moved is as it was.
        self._by_cell = {
            cell: self._by_cell.get(cell) or self._hand_at(view, planes, image, tip, width, level)
            for tip in tips
            for cell in [tuple(tip // 2)]
        }
        self.now = tuple(hand for hand in self._by_cell.values() if hand)
        self._recent.extend((view.frame.time, hand) for hand in self.now)
        while self._recent and self._recent[0][0] < view.frame.time - _REMEMBERED:
            self._recent.popleft()

    @staticmethod
    def _hand_at(
        view: View, planes: Planes, image: Image, tip: Floats, width: float, level: float
    ) -> Hand | None:
        """The arm lies along the ray from `tip` that is most covered."""
        size, support = floats(planes.cover.shape[::-1]), _support(planes.cover, tip, width)
        best = int(support.argmax())
        near = (support > 0.85 * support[best]) & (_WAYS @ _WAYS[best] > 0.7)
        if support[best] <= 0 or _leads_inwards(planes.cover > 0, tip, _WAYS[best], width):
            return None
        way = near @ _WAYS / np.float32(np.count_nonzero(near)) + 1e-6
        ray = tip + way * (_ALONG[:, None] * width)
        is_seen = (values_at(planes.cover, ray) > 0) & (np.abs(ray / size - 0.5) < 0.5).all(axis=1)
        x, y = (ray * CELL).astype(int).T
        skin, sleeve = (
            _colour(image[y[is_seen & part], x[is_seen & part]], level) for part in (_SKIN, _SLEEVE)
        )
        to_edge = float(np.min(((way > 0) * size - tip) / way))
        shoulder = tip + way * (to_edge + _BEYOND * width)
        tip, shoulder = project([tip, shoulder], inverse(view.table_to_grid))
        shoulder = (shoulder - np.divide(view.first_size, 2)) / max(view.first_size)
        (tip_x, tip_y), (x, y) = tip.tolist(), shoulder.tolist()
        return skin and Hand((tip_x, tip_y), (x, y), skin, sleeve)

    def at(self, spot: Point, width: float, time: float) -> Hand | None:
        """The hand that has just been at `spot`, averaged over the frames in which it was."""

        def gap(seen: tuple[float, Hand]) -> float:
            away, age = math.dist(seen[1].tip, spot) / width, time - seen[0]
            return away + _STALER_BY * age * (0.5 + away)

        near = [seen for seen in self._recent if gap(seen) < _WITHIN_REACH + _STALER_BY / 2]
        if not near:
            return None
        best, *others = (hand for _, hand in sorted(near, key=gap)[:6])
        same = [best, *(hand for hand in others if math.dist(hand.shoulder, best.shoulder) < 0.2)]
        sleeves = [hand.sleeve for hand in same if hand.sleeve]
        means = _mean([h.shoulder for h in same]), _mean([h.skin for h in same])
        return Hand(best.tip, *means, _mean(sleeves) if sleeves else None)  # type: ignore[arg-type]
