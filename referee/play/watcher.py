"""The vision thread: it takes the newest frame of one source, for as long as that lasts."""

import threading
import time
from collections.abc import Callable
from contextlib import closing

from vision import InputError
from vision.sources.frame import Frame, LiveFrames

_SLOWEST_RATE = 7.0
"""Frames looked at in a second, under which a quick flip can be missed."""
_MEASURED_OVER = 3.0


class Watcher:
    def __init__(
        self, source: LiveFrames, on_frame: Callable[[Frame], None], on_lull: Callable[[], None]
    ) -> None:
        """`on_lull` is called when there is no frame: the source is silent, or has ended."""
        self.source = source
        self.frame: Frame | None = None
        self.ended = False
        self.trouble: str | None = None
        self._on_frame, self._on_lull = on_frame, on_lull
        self._since, self._looked, self._dropped = time.monotonic(), 0, 0
        self._thread = threading.Thread(target=self._run, name="vision", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def _run(self) -> None:
        try:
            with closing(self.source):
                for frame in self.source.frames():
                    if frame is None:
                        self.trouble = (
                            f"No picture is coming from {self.source.name}. Trying again."
                        )
                        self.frame = None
                        self._on_lull()
                        continue
                    self.trouble = self.trouble if self.frame else None
                    self.frame = frame
                    self._on_frame(frame)
                    self._measure_load()
        except InputError as error:
            self.trouble = f"The picture has stopped: {error}."
        finally:
            self.ended = True
            self._on_lull()

    def _measure_load(self) -> None:
        self._looked += 1
        now = time.monotonic()
        if now - self._since < _MEASURED_OVER:
            return
        dropped = self.source.mailbox.dropped - self._dropped
        is_behind = (
            dropped > self._looked / 2 and self._looked / (now - self._since) < _SLOWEST_RATE
        )
        self.trouble = (
            "This machine cannot keep up with the camera, so frames are being dropped. "
            "Leave each card up a little longer."
            if is_behind
            else None
        )
        self._since, self._looked, self._dropped = now, 0, self._dropped + dropped

    def stop(self) -> None:
        self.source.close()
        self._thread.join(timeout=10)
