"""A film or a folder, played at its own pace as if it were a camera."""

import threading
import time
from collections.abc import Iterator
from contextlib import closing

from vision.sources.frame import Frame, Source


class Paced:
    """Plays a recording in real time. It holds the first frame until `roll`, for set-up.

    It can wait for a busy machine, so it falls behind and catches up, and loses no frame.
    """

    live = False
    lost = 0.0

    def __init__(self, recording: Source) -> None:
        self.name, self.duration = recording.name, recording.duration
        self.lag = 0.0
        self.began: float | None = None
        """When the recording's clock stood at zero, by `time.monotonic`."""
        self.recording = recording
        self.has_rolled = False
        self._rolling, self._closed = threading.Event(), threading.Event()

    def roll(self) -> None:
        self.has_rolled = True
        self._rolling.set()

    def pause(self) -> None:
        """Hold the recording until `roll` is called again."""
        self._rolling.clear()

    def frames(self) -> Iterator[Frame]:
        with closing(self.recording):
            for frame in filter(None, self.recording.frames()):
                if not self._rolling.is_set() and not self._closed.is_set():
                    if self.began is None:
                        yield frame
                    self._rolling.wait()
                    self.began = None
                if self.began is None:
                    self.began = time.monotonic() - frame.time
                self.lag = time.monotonic() - self.began - frame.time
                if self._closed.wait(-self.lag):
                    break
                yield frame

    def close(self) -> None:
        self._closed.set()
        self._rolling.set()
