"""Frames that wait for a busy machine. Past a bound, those that show least are given up."""

import threading
from typing import NamedTuple

import cv2
import numpy as np

from vision.geometry import Image
from vision.sources.frame import Frame
from vision.sources.pixels import Decoded

_MOST_BYTES = 96 * 2**20
_MOST_FRAMES = 120
"""So many small JPEGs would fit that calls could otherwise be minutes late."""
_LONGEST_STEP = 0.5
"""Seconds. Frames are thinned no further, since a whole flip could then fall between two."""
_SKETCH, _LEAST_STEP = (96, 54), 24
_STILL = 0.002
"""What a frame in which nothing moved is worth, as a share of the picture that did."""


class _Waiting(NamedTuple):
    frame: Frame
    motion: float


class Backlog:
    def __init__(self, most_bytes: int = _MOST_BYTES) -> None:
        self.lost = 0.0
        """Seconds in all that were given up outright."""
        self._most_bytes = most_bytes
        self._waiting: list[_Waiting] = []
        self._sketch: Image | None = None
        self._arrived = threading.Condition()

    @property
    def lag(self) -> float:
        """How many seconds of frames are waiting."""
        with self._arrived:
            return (
                self._waiting[-1].frame.time - self._waiting[0].frame.time if self._waiting else 0
            )

    def put(self, frame: Frame) -> None:
        """Add a frame without ever blocking, and thin the backlog if it is full."""
        # To decode a JPEG just to weigh it would cost more than to look at it.
        motion = self._motion_in(frame.image) if isinstance(frame.pixels, Decoded) else 0
        room = min(max(self._most_bytes // frame.pixels.nbytes, 3), _MOST_FRAMES)
        with self._arrived:
            self._waiting.append(_Waiting(frame, motion))
            while len(self._waiting) > room:
                self._thin()
            self._arrived.notify()

    def _motion_in(self, image: Image) -> float:
        sketch = np.asarray(cv2.resize(image, _SKETCH), np.uint8)
        before, self._sketch = sketch if self._sketch is None else self._sketch, sketch
        return float(np.mean(cv2.absdiff(sketch, before) > _LEAST_STEP))

    def _thin(self) -> None:
        """Give up the frame that leaves the least motion unseen, or failing that the oldest."""
        waiting = self._waiting
        losses = [
            ((_STILL + this.motion + after.motion) * step, row)
            for row, (before, this, after) in enumerate(
                zip(waiting, waiting[1:], waiting[2:], strict=False), 1
            )
            if (step := after.frame.time - before.frame.time) <= _LONGEST_STEP
        ]
        row = min(losses)[1] if losses else 0
        gone = waiting.pop(row)
        self.lost += 0 if losses else waiting[0].frame.time - gone.frame.time
        waiting[row] = waiting[row]._replace(motion=waiting[row].motion + gone.motion)

    def take(self, timeout: float) -> Frame | None:
        with self._arrived:
            self._arrived.wait_for(lambda: self._waiting, timeout)
            return self._waiting.pop(0).frame if self._waiting else None
