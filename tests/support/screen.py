"""A stand-in camera pointed at a film that the test can hold, and play on."""

import time
from collections import deque

from tests.support.command import eventually
from vision.sources.live import LiveSource


class Screen:
    def __init__(self, film):
        self.image = film.picture(0)
        self._film, self._time = film, 0.0
        self._coming = deque()

    def source(self):
        return LiveSource("stand-in", lambda: self)

    def read(self):
        time.sleep(1 / 15)
        if self._coming:
            self.image = self._coming.popleft()
        return True, self.image

    def release(self):
        pass

    def hold(self, image, app):
        self.image = image
        eventually(lambda: app.cameras.frame.image is image)

    def play(self, until=None):
        """Play on. The frames are drawn first, so that a busy machine drops and repeats none."""
        frames = list(self._film.frames(self._time, until))
        self._time = frames[-1].time
        self._coming.extend(frame.image for frame in frames)
        eventually(lambda: not self._coming)
