"""Frames that a phone's browser sends."""

import threading
import time
from collections.abc import Iterator

from translation import marked, tr
from vision.sources.backlog import Backlog
from vision.sources.frame import Frame
from vision.sources.photos import decode_photo
from vision.sources.pixels import Jpeg

_MOST_PIXELS = 9_000_000
_PATIENCE = 2.0
_END_OF_IMAGE = b"\xff\xd9"


class PushedFrames(Backlog):
    live = True
    duration: float | None = None
    name = marked("the phone")

    def __init__(self) -> None:
        super().__init__()
        self._began = time.monotonic()
        self._closed = threading.Event()

    def push(self, jpeg: bytes) -> None:
        """Add a JPEG, timed by its arrival, since a page's clock starts again at every reload."""
        arrived = time.monotonic() - self._began
        plain = Jpeg.parsed(jpeg, _MOST_PIXELS) if jpeg.endswith(_END_OF_IMAGE) else None
        if plain and not plain.has_exif:
            self.put(Frame(plain, arrived))
        else:  # It has to be made upright, or refused with its cause.
            self.put(Frame(decode_photo(jpeg, tr("the frame"), _MOST_PIXELS).image, arrived))

    def frames(self) -> Iterator[Frame | None]:
        heard = time.monotonic()
        while not self._closed.is_set():
            if frame := self.take(timeout=0.2):
                heard = time.monotonic()
            if frame or time.monotonic() - heard > _PATIENCE:
                yield frame

    def close(self) -> None:
        self._closed.set()
