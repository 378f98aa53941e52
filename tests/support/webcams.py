"""Stand-ins for the system's cameras, as OpenCV and `cv2_enumerate_cameras` present them."""

import sys
import time
from pathlib import Path
from types import SimpleNamespace

import cv2
import cv2_enumerate_cameras
import numpy as np
import pytest

from vision.sources.video import VideoFile

BLACK = 0
FULL_HD, HD, VGA = (1920, 1080), (1280, 720), (640, 480)
YUYV, MJPG = cv2.VideoWriter.fourcc(*"YUYV"), cv2.VideoWriter.fourcc(*"MJPG")
USB_2 = {YUYV: {FULL_HD: 5, HD: 10, VGA: 30}, MJPG: {FULL_HD: 30, HD: 30, VGA: 30}}
"""The most frames a second that a usual webcam grants, in each format and size."""


class Webcam:
    """Follows a script, and repeats its end. A number is a frame's grey, and None a failed read.

    It takes settings as OpenCV's cap_v4l.cpp does: the rate that is kept is the one that was
    granted, and each change of size or format asks for that rate again. DirectShow keeps the rate
    that was asked for, but drops the format at any other change.
    """

    def __init__(self, *script, model="Webcam", path="port-1", modes=USB_2):
        self.script, self.model, self.path, self.modes = list(script), model, path, modes
        self.is_open, self.was_opened = False, False

    def open(self, backend):
        self.is_open = self.was_opened = True
        self.backend, self.size, self.format, self.kept_rate, self.due = backend, VGA, YUYV, 30, 0
        self.converts = True

    def isOpened(self):
        return self.is_open

    @property
    def rate(self):
        return min(self.kept_rate, self.modes[self.format][self.size])

    def get(self, setting):
        return {cv2.CAP_PROP_FOURCC: self.format}[setting]

    def as_given(self, image):
        """With conversion off, V4L2 gives its buffer as one row."""
        if self.converts:
            return image
        assert (self.backend, self.format) == (cv2.CAP_V4L2, MJPG)
        return cv2.imencode(".jpg", image)[1].reshape(1, -1)

    def set(self, setting, value):
        if not self.is_open:
            return
        if setting == cv2.CAP_PROP_CONVERT_RGB:
            self.converts = bool(value)
            return
        if setting == cv2.CAP_PROP_FRAME_WIDTH:
            self.width = value
        elif setting == cv2.CAP_PROP_FRAME_HEIGHT:
            self.size = self.width, value
        elif setting == cv2.CAP_PROP_FPS:
            self.kept_rate = value
        elif value in self.modes:
            self.format = value
        if self.backend == cv2.CAP_V4L2:
            self.kept_rate = self.rate
        elif setting != cv2.CAP_PROP_FOURCC:
            self.format = YUYV

    def read(self):
        if not self.is_open:
            return False, None
        self.due = max(self.due, time.monotonic() - 0.01) + 1 / self.rate
        time.sleep(max(self.due - time.monotonic(), 0))
        grey = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        if grey is None:
            return False, None
        return True, self.as_given(np.full((48, 64 + grey, 3), grey, np.uint8))

    def release(self):
        self.is_open = False


class FilmingWebcam(Webcam):
    """Shows a film in real time, and misses the frames that come faster than its own rate."""

    def __init__(self, film, is_rolling):
        super().__init__()
        self.frames, self.is_rolling, self.began = VideoFile(film).frames(), is_rolling, None
        self.frame = next(self.frames)

    def read(self):
        self.began = self.began or (time.monotonic() if self.is_rolling() else None)
        earliest = self.frame.time + 0.99 / self.rate
        later = self.began and next((f for f in self.frames if f.time >= earliest), None)
        self.frame = later or self.frame
        time.sleep(max(self.began + later.time - time.monotonic(), 0) if later else 1 / self.rate)
        return True, self.as_given(self.frame.image)


def plug_in(monkeypatch, *webcams):
    """Returns the list of them, to be changed. Each is numbered by its place, as on Windows."""
    plugged = list(webcams)

    def listing(backend):
        return [SimpleNamespace(index=n, name=c.model, path=c.path) for n, c in enumerate(plugged)]

    def capture(number, backend):
        plugged[number].open(backend)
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


if __name__ == "__main__":
    # FILM SIGNAL ARGUMENTS: `cardref`, with a webcam that shows FILM once the file SIGNAL exists.
    from referee.cli import main

    film, signal, *arguments = sys.argv[1:]
    plug_in(pytest.MonkeyPatch(), FilmingWebcam(Path(film), Path(signal).exists))
    main(arguments)
