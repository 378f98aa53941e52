"""The table with no cards on it, as far as that has been seen."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.geometry import Image, Quad, floats, grown, project
from vision.reading.similarity import PICTURE_CROP, Appearance, log_odds
from vision.reading.surroundings import COPIES
from vision.tracking.grid import View

_ALIKE = 0.7
_PATTERN_WIDTH = 16
"""Pixels across a card, at which a pattern is searched for."""


def _on_the_table(view: View, left: int, top: int, size: Sequence[int]) -> Image:
    """Return a rectangle of the table as this frame shows it."""
    to_picture = view.to_picture @ np.array([[1, 0, left], [0, 1, top], [0, 0, 1]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(
        cv2.warpPerspective(view.frame.image, to_picture, size, flags=flags), np.uint8
    )


def _shrunk(image: Image, level: int) -> Image:
    return _shrunk(np.asarray(cv2.pyrDown(image), np.uint8), level - 1) if level else image


class Cloth:
    """A square that was there from the start, or that a card has lain on, is none of the cards."""

    def __init__(self, first: Image, time: float = 0) -> None:
        self.since = time
        self._image, self._known = first, np.full(first.shape[:2], 255, np.uint8)
        self._is_shared = True
        self._shrunk: dict[int, Image] = {}
        """By level of the pyramid, as it was when first asked for."""

    def note(self, outline: Quad, is_a_card: bool) -> None:
        """Say whether what was first seen within an outline on the table was a card."""
        self._shrunk.clear()
        cv2.fillConvexPoly(
            self._known,
            outline.round().clip(-9999, 9999).astype(np.int32),
            (255 * (not is_a_card),),
        )

    def show(self, view: View, outline: Quad) -> None:
        """Take in an outline on the table, which is now bare."""
        left, top, width, height = cv2.boundingRect(
            floats(outline.clip(0, self._known.shape[::-1]))
        )
        area = np.s_[top : top + height, left : left + width]
        if (known := self._known[area]).size:
            now, within = _on_the_table(view, left, top, known.shape[::-1]), np.zeros_like(known)
            cv2.fillConvexPoly(
                within, (outline - (left, top)).round().clip(-9999, 9999).astype(np.int32), (1,)
            )
            if self._is_shared:
                self._image, self._is_shared = self._image.copy(), False
            self._image[area][within > 0], known[within > 0] = now[within > 0], 255

    def repeats(self, view: View, outline: Quad, now: Appearance) -> float:
        """Return the log odds that a look is on the table more often than a pack has it."""
        there = project(outline, view.to_table)
        left, top, width, height = cv2.boundingRect(floats(grown(there, 0.85)))
        if not (
            now.has_print
            and min(width, height) > 3
            and max(width, height) < min(self._known.shape) / 2
        ):
            return -math.inf
        level = max(round(math.log2(min(width, height) / _PATTERN_WIDTH)), 0)
        look = _shrunk(_on_the_table(view, left, top, (width, height)), level)
        if level not in self._shrunk:
            cloth = cv2.copyTo(self._image, self._known, np.full_like(self._image, 128))
            self._shrunk[level] = _shrunk(np.asarray(cloth, np.uint8), level)
        fits = cv2.matchTemplate(self._shrunk[level], look, cv2.TM_CCOEFF_NORMED)
        for _ in range(COPIES):
            cv2.circle(fits, cv2.minMaxLoc(fits)[3], len(look) // 2, (0,), -1)
        _, fit, _, spot = cv2.minMaxLoc(fits)
        if fit < _ALIKE:
            return -math.inf
        return log_odds(now, self.at(floats(there + np.array(spot) * 2**level - (left, top))))

    def log_odds(self, view: View, outline: Quad, now: Appearance) -> float:
        """Return how much likelier a look at an outline in the frame is of the cloth than not."""
        return log_odds(now, self.at(project(outline, view.to_table)), is_back=True)

    def at(self, outline: Quad) -> Appearance:
        """Return what is known of the cloth within an outline on the table."""
        return Appearance(*(PICTURE_CROP.cut(x, outline) for x in (self._image, self._known)))
