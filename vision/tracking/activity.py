"""A small copy of the picture, and where and when it last moved."""

import cv2
import numpy as np

from vision.geometry import Floats, Image, floats

THUMBNAIL_SIDE = 320
CELL = 8
"""The side of a cell, in the thumbnail's pixels."""


def difference(a: Image, b: Image) -> Image:
    """The largest difference in any channel."""
    blue, green, red = cv2.split(cv2.absdiff(a, b))
    return np.asarray(cv2.max(cv2.max(blue, green), red), np.uint8)


def cell_shares(mask: Image) -> Floats:
    """The share of each cell that a mask of 0 and 255 fills."""
    cells = mask.shape[1] // CELL, mask.shape[0] // CELL
    return floats(cv2.resize(mask, cells, interpolation=cv2.INTER_AREA) / 255)


def above(values: Image, threshold: float) -> Image:
    return np.asarray(cv2.threshold(values, threshold, 255, cv2.THRESH_BINARY)[1], np.uint8)


class Activity:
    def __init__(self, image: Image, time: float, is_calm: bool = True) -> None:
        height, width = image.shape[:2]
        self.frame_size = width, height
        shrink = THUMBNAIL_SIDE / max(width, height)
        columns, rows = (max(2, round(side * shrink / CELL)) for side in (width, height))
        self._size = columns * CELL, rows * CELL
        self.scale = np.array([columns * CELL / width, rows * CELL / height], np.float32)
        """From the frame's pixels to the thumbnail's."""
        self.thumbnail = self._shrunk(image)
        self.motion = np.zeros(self.thumbnail.shape[:2], np.uint8)
        self.last_motion = time - 1.0 if is_calm else time
        self._moved_at = np.full((rows, columns), self.last_motion)
        self.time, self.step = time, 0.0
        self.threshold = self._threshold()

    def _shrunk(self, image: Image) -> Image:
        # Sampling at twice the size and then halving averages enough, for little of the cost.
        size = 2 * self._size[0], 2 * self._size[1]
        double = cv2.resize(image, size, interpolation=cv2.INTER_NEAREST_EXACT)
        return np.asarray(cv2.blur(cv2.resize(double, self._size), (2, 2)), np.uint8)

    def _threshold(self) -> float:
        """The least change that counts, which is less in a dim picture."""
        levels = np.sort(self.thumbnail[::12, ::12].max(axis=2), axis=None)
        return min(max(0.11 * float(levels[int(0.93 * len(levels))]), 8), 24)

    def update(self, image: Image, time: float) -> None:
        self.step = time - self.time
        previous, self.thumbnail, self.time = self.thumbnail, self._shrunk(image), time
        self.motion = above(difference(self.thumbnail, previous), self.threshold)
        if cv2.countNonZero(self.motion) > CELL:
            self._moved_at[cell_shares(self.motion) > 0.1] = time
            self.last_motion = time
            self.threshold = self._threshold()

    def calm(self, seconds: float) -> np.ndarray:
        """The cells in which nothing has moved for so long."""
        return self._moved_at <= self.time - seconds

    def pixels(self, cells: np.ndarray) -> Image:
        """A mask of cells, as a mask of the thumbnail."""
        mask = cv2.resize(cells.astype(np.uint8) * 255, self._size, interpolation=cv2.INTER_NEAREST)
        return np.asarray(mask, np.uint8)
