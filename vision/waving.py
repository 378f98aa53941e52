"""Where in the picture somebody is waving."""

from collections import deque

import cv2
import numpy as np

from vision.geometry import Floats, Image, floats
from vision.observation import Point

_SIDE = 64
_LASTS = 1.5
"""Seconds. An arm that only reaches in, or is drawn back, is done sooner."""
_CHANGE = 0.12
"""Of a pixel's brightness, as a logarithm."""
_LEAST_AREA, _LEAST_OF_THE_TIME = 0.004, 0.75
_ONE_WAY = 0.75
"""How well the ways from the middle to all that moved must agree. A swaying camera's do not."""
_OFFSETS = floats(np.dstack(np.meshgrid(*2 * [(np.arange(_SIDE) + 0.5) / _SIDE - 0.5])))


def _brightness(image: Image) -> Floats:
    """In each colour, since in grey a hand can be just like a wooden table."""
    return floats(np.log(cv2.resize(image, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA) + 16.0))


class Waving:
    def __init__(self) -> None:
        self._recent: deque[tuple[float, Floats]] = deque()

    def see(self, image: Image, time: float) -> Point | None:
        """The middle of a lasting motion on one side of the picture, from 0 to 1 each way."""
        recent = self._recent
        recent.append((time, _brightness(image)))
        if time - recent[0][0] < _LASTS:
            return None
        steps = np.diff([brightness for _, brightness in recent], axis=0)
        recent.popleft()
        # A change of exposure moves every pixel alike.
        moved = np.abs(steps - np.median(steps, axis=(1, 2), keepdims=True)).max(axis=3) > _CHANGE
        if (moved.mean(axis=(1, 2)) > _LEAST_AREA).mean() < _LEAST_OF_THE_TIME:
            return None
        offsets = _OFFSETS[np.nonzero(moved)[1:]]
        middle = offsets.mean(axis=0)
        if np.linalg.norm(middle) < _ONE_WAY * np.linalg.norm(offsets, axis=1).mean():
            return None
        x, y = (middle + 0.5).tolist()
        return x, y
