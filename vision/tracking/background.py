"""The resting table, and how each frame differs from it."""

import cv2
import numpy as np

from vision.geometry import Image, Quad, floats
from vision.tracking.cover import NOTHING_THERE, Planes, Segmenter
from vision.tracking.grid import CELL, Mask, widened

_LEAST_STEP = 10
"""In levels of grey: less, from one frame to the next, is noise."""
_FEWEST_MOVING = 4
_SUSPECT = -1.5
"""The logit from which a cell is kept out of the resting table, though it is not yet believed."""
_MAYBE_CHANGED = -2.2
_REFRESH_EVERY, _LIES_STILL = 0.5, 0.15
_FURNITURE = 90.0
"""Seconds after which what covers the table, and has never stirred, is taken for a part of it."""
_INVISIBLE = 1.5
"""Card widths of an arm that may be too like the table to be seen."""
_LEAST_ARM = 2.0
"""In square card widths, for one that is not seen to come in from the picture's edge."""


def _reaching_in(covered: Mask, width: float) -> Mask:
    """Less the small islands, which are things that lie on the table."""
    if not covered.any():
        return covered
    joined = widened(covered, _INVISIBLE / 2 * width)
    count, found = cv2.connectedComponents(joined.view(np.uint8))
    labels = np.asarray(found, np.int32)
    is_kept = np.bincount(labels[covered], minlength=count) > _LEAST_ARM * width**2
    is_kept[np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])] = True
    return covered if is_kept.all() else np.asarray(covered & is_kept.take(labels))


class Background:
    def __init__(self, segmenter: Segmenter, resting: Image, time: float) -> None:
        self.resting = resting.copy()
        self._segmenter, self._now, self._refreshed_at = segmenter, resting, time
        shape = resting.shape[0] // CELL, resting.shape[1] // CELL
        self.planes = Planes(*np.full((3, *shape), NOTHING_THERE, np.float32))
        self.covered = self.changed = self.moving = np.zeros(shape, bool)
        self.moved_at = np.full(shape, time - 1)
        self.changed_at = np.full(shape, -np.inf)
        """When each cell's last change was taken into the resting table."""
        self.last_motion = time

    def update(self, now: Image, width: float, time: float) -> None:
        """`now` is aligned with the resting table. `width` is a card's, in cells."""
        differs = self._steps(now, self._now) > _LEAST_STEP
        if np.count_nonzero(differs) < _FEWEST_MOVING:
            self.moving = np.zeros_like(differs)
            return
        was_foreground, self._now = self.covered | self.changed, now
        # Where the frame is as the resting table, there is nothing to segment.
        unlike = (self._steps(now, self.resting) > _LEAST_STEP).view(np.uint8)
        is_broad = cv2.boxFilter(unlike, -1, (3, 3), normalize=False) >= _FEWEST_MOVING
        self.planes = self._segmenter.compare(now, self.resting, is_broad | was_foreground)
        covered = self.planes.cover > 0
        self.covered = _reaching_in(covered, width)
        self.changed = ((self.planes.change > 0) | covered) & ~self.covered
        # Light differs from frame to frame too, but only things move.
        self.moving = differs & (was_foreground | self.covered | self.changed)
        if np.count_nonzero(self.moving) >= _FEWEST_MOVING:
            self.moved_at[self.moving], self.last_motion = time, time

    def refresh(self, time: float, apart_from: Mask) -> None:
        """Keep up with the light, wherever there is nothing but light to see."""
        if time - self._refreshed_at >= _REFRESH_EVERY:
            self._refreshed_at = time
            suspect = np.maximum(self.planes.cover, self.planes.change) > _SUSPECT
            self._copy(~widened(suspect | apart_from | (self.moved_at > time - _REFRESH_EVERY), 2))
            if self.covered.any() and self.moved_at[self.covered].max() < time - _FURNITURE:
                self.changed, self.covered = self.changed | self.covered, self.covered & False

    def may_be_cards(self, width: float, time: float) -> Mask:
        """Broad parts of the cover that lie still, and may only be plain cards by some fingers."""
        doubted = self.covered & (self.planes.change > _MAYBE_CHANGED)
        doubted &= self.moved_at < time - _LIES_STILL
        if np.count_nonzero(doubted) < (width / 4) ** 2:
            return np.zeros_like(doubted)
        return widened(~widened(~doubted, width / 4), width / 4)

    def differences(self) -> Mask:
        """What has changed, or may have: one white card on another is easily missed."""
        return self.changed | (self._steps(self._now, self.resting) > 2 * _LEAST_STEP)

    def _steps(self, one: Image, other: Image) -> Image:
        """Return how far two thumbnails are apart in each cell."""
        step = cv2.cvtColor(cv2.absdiff(one, other), cv2.COLOR_BGR2GRAY)
        return np.asarray(cv2.resize(step, self.covered.shape[::-1]), np.uint8)

    def round_about(self, outline: Quad) -> Image:
        """Return a copy of the thumbnail as it is now, in the box round an outline on the grid."""
        left, top, width, height = cv2.boundingRect(floats(outline * CELL).clip(0, 9999))
        return self._now[top : top + height, left : left + width].copy()

    def take_in(self, cells: Mask, time: float) -> None:
        """These cells have been looked at, and are now part of the resting table."""
        self.changed_at[widened(cells, 2) & ~self.covered & self.differences()] = time
        self.changed = self.changed & ~cells
        self._copy(cells)

    def _copy(self, cells: Mask) -> None:
        size = self.resting.shape[1::-1]
        pixels = cv2.resize(cells.view(np.uint8), size, interpolation=cv2.INTER_NEAREST)
        cv2.copyTo(self._now, pixels, self.resting)
