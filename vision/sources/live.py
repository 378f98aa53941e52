"""A camera or a stream, reopened whenever it goes silent."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import pairwise
from statistics import median
from typing import Protocol

import cv2
import numpy as np

from translation import tr
from vision.errors import InputError
from vision.sources.backlog import Backlog
from vision.sources.frame import Frame
from vision.sources.pixels import Decoded, Jpeg, Pixels
from vision.sources.video import MOST_FILM_PIXELS

MJPG = cv2.VideoWriter.fourcc(*"MJPG")
LEAST_RATE = 6
"""Frames a second. With fewer, a card can come up and go down between two."""
_TIMED_FRAMES = 15


def rate_of(times: Iterable[float]) -> float:
    """Return how many frames a second usually came, whatever the odd stall."""
    return 1 / max(median(later - earlier for earlier, later in pairwise(times)), 1e-3)


def pixels_of(read: cv2.typing.MatLike) -> Pixels | None:
    """Return what a device gave: a picture, or one row that holds a JPEG. None if it is damaged."""
    if read.ndim == 3:
        return Decoded(np.asarray(read, np.uint8))
    return Jpeg.parsed(read.tobytes(), MOST_FILM_PIXELS)


class Device(Protocol):
    """The part of `cv2.VideoCapture` that is used."""

    def read(self) -> tuple[bool, cv2.typing.MatLike]: ...

    def release(self) -> None: ...


class LiveSource(Backlog):
    """A thread drains the device, so that capture never waits for the referee."""

    live = True
    duration: float | None = None

    def __init__(self, name: str, open_device: Callable[[], Device], patience: float = 3.0) -> None:
        """The device is first opened here: macOS asks for permission only on the main thread."""
        self.name = name
        super().__init__()
        self._open, self._patience = open_device, patience
        self._began = time.monotonic()
        self._closed = threading.Event()
        self._arrivals: deque[float] = deque(maxlen=_TIMED_FRAMES)
        self._reader = self._read_from(open_device())

    @property
    def rate(self) -> float | None:
        """How many frames a second have lately arrived, once enough have come to tell."""
        times = self._arrivals.copy()
        return rate_of(times) if len(times) == _TIMED_FRAMES else None

    @property
    def slowness(self) -> str | None:
        """What to tell the players, if frames arrive too slowly for play."""
        if (rate := self.rate) is None or round(rate) >= LEAST_RATE:
            return None
        return tr(
            "{name} gives {rate:.0f} frames a second, and play needs {least}, so quick turns "
            "may be missed. More light may speed it up.",
            name=self.name,
            rate=rate,
            least=LEAST_RATE,
        )

    def _read_from(self, device: Device) -> threading.Event:
        """Start a thread that drains the device, and return the event that ends it."""
        ended = threading.Event()

        def drain() -> None:
            with suppress(cv2.error):
                while not ended.is_set():
                    is_read, image = device.read()
                    if not is_read:
                        break
                    if not ended.is_set() and (pixels := pixels_of(image)):
                        self._arrivals.append(now := time.monotonic() - self._began)
                        self.put(Frame(pixels, now))
            device.release()
            ended.set()

        self._thread = threading.Thread(target=drain, name="capture", daemon=True)
        self._thread.start()
        return ended

    def frames(self) -> Iterator[Frame | None]:
        heard = time.monotonic()
        while not self._closed.is_set():
            if frame := self.take(timeout=0.2):
                heard = time.monotonic()
                yield frame
            elif self._reader.is_set() or time.monotonic() - heard > self._patience:
                yield None
                # A read can hang for ever, so the old reader is left to end in its own time.
                self._reader.set()
                if not self._closed.wait(min(1.0, self._patience)):
                    with suppress(InputError):
                        self._reader = self._read_from(self._open())
                heard = time.monotonic()
        self._reader.set()

    def close(self) -> None:
        self._closed.set()
        self._reader.set()
        self._thread.join(timeout=1)
