"""A stand-in camera pointed at a film that the test can hold, and play on."""

import time

from tests.support.command import eventually
from vision.sources.live import LiveSource


class Screen:
    def __init__(self, film):
        self.image = film.picture(0)
        self._film, self._time = film, 0.0

    def source(self):
        return LiveSource("stand-in", lambda: self)

    def read(self):
        time.sleep(1 / 15)
        return True, self.image

    def release(self):
        pass

    def hold(self, image, app):
        self.image = image
        eventually(lambda: app.cameras.frame.image is image)

    def play(self, until=None):
        for frame in self._film.frames(self._time, until):
            time.sleep(1 / 15)
            self.image, self._time = frame.image, frame.time
