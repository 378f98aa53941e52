"""The table with no cards on it, as far as that has been seen."""

import cv2
import numpy as np

from vision.geometry import Image, Quad, floats, project
from vision.reading.similarity import PICTURE_CROP, Appearance, log_odds
from vision.tracking.grid import View


class Cloth:
    """A square that was there from the start, or that a card has lain on, is none of the cards."""

    def __init__(self, first: Image) -> None:
        self._image, self._known = first.copy(), np.full(first.shape[:2], 255, np.uint8)

    def note(self, outline: Quad, is_a_card: bool) -> None:
        """Say whether what was first seen within an outline on the table was a card."""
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
            to_picture = view.to_picture @ np.array([[1, 0, left], [0, 1, top], [0, 0, 1]])
            flags, within = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, np.zeros_like(known)
            now = cv2.warpPerspective(view.frame.image, to_picture, known.shape[::-1], flags=flags)
            cv2.fillConvexPoly(
                within, (outline - (left, top)).round().clip(-9999, 9999).astype(np.int32), (1,)
            )
            self._image[area][within > 0], known[within > 0] = now[within > 0], 255

    def log_odds(self, view: View, outline: Quad, now: Appearance) -> float:
        """Return how much likelier a look at an outline in the frame is of the cloth than not."""
        there = project(outline, view.to_table)
        known = PICTURE_CROP.cut(self._known, there)
        return log_odds(now, Appearance(PICTURE_CROP.cut(self._image, there), known), is_back=True)
