"""A film or a folder, played at its own pace as if it were a camera."""

import threading
import time
from collections.abc import Iterator

from vision.errors import InputError
from vision.sources.frame import Frame, Source
from vision.sources.mailbox import Mailbox


class Paced:
    """It shows its first frame until `roll` is called, so that no turn is played during set-up."""

    live = False

    def __init__(self, recording: Source) -> None:
        self.name, self.duration = recording.name, recording.duration
        self.mailbox = Mailbox[Frame]()
        self.began: float | None = None
        """When the recording's clock stood at zero, by `time.monotonic`."""
        self._recording = recording
        self._rolling, self._closed = threading.Event(), threading.Event()
        self._error: InputError | None = None

    def roll(self) -> None:
        self._rolling.set()

    def _play(self) -> None:
        try:
            for frame in filter(None, self._recording.frames()):
                if self.began is None:
                    self.mailbox.put(frame)
                    self._rolling.wait()
                    self.began = time.monotonic() - frame.time
                if self._closed.wait(self.began + frame.time - time.monotonic()):
                    break
                self.mailbox.put(frame)
        except InputError as error:
            self._error = error
        finally:
            self._recording.close()

    def frames(self) -> Iterator[Frame]:
        player = threading.Thread(target=self._play, name="capture", daemon=True)
        player.start()
        while (frame := self.mailbox.take(timeout=0.1)) or player.is_alive():
            if frame:
                yield frame
        if self._error:
            raise self._error

    def close(self) -> None:
        self._closed.set()
        self._rolling.set()
