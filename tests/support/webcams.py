"""Stand-ins for the system's cameras, as OpenCV and `cv2_enumerate_cameras` present them."""

import time
from types import SimpleNamespace

import cv2
import cv2_enumerate_cameras
import numpy as np

BLACK = 0


class Webcam:
    """Follows a script, and repeats its end. A number is a frame's grey, and None a failed read."""

    def __init__(self, *script, model="Webcam", path="port-1"):
        self.script, self.model, self.path = list(script), model, path
        self.is_open, self.settings = False, []

    def isOpened(self):
        return self.is_open

    def set(self, setting, value):
        self.settings.append(setting)

    def read(self):
        time.sleep(0.02)
        grey = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        if grey is None:
            return False, None
        return True, np.full((48, 64 + grey, 3), grey, np.uint8)

    def release(self):
        self.is_open = False


def plug_in(monkeypatch, *webcams):
    """Returns the list of them, to be changed. Each is numbered by its place, as on Windows."""
    plugged = list(webcams)

    def listing(backend):
        return [SimpleNamespace(index=n, name=c.model, path=c.path) for n, c in enumerate(plugged)]

    def capture(number, backend):
        plugged[number].is_open = True
        return plugged[number]

    monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", listing)
    monkeypatch.setattr(cv2, "VideoCapture", capture)
    return plugged


def greys_until(frames, last):
    """Each change of grey, with None for a silence, up to and including `last`."""
    seen = []
    for _, frame in zip(range(500), frames, strict=False):
        grey = frame and frame.image[0, 0, 0]
        seen += [grey] if [grey] != seen[-1:] else []
        if grey == last:
            return seen
    raise AssertionError(f"it never came: {seen}")
