"""Opening a camera of this machine."""

import time

import cv2
import numpy as np

from translation import tr
from vision.errors import InputError
from vision.sources.camera_list import BACKEND, Camera, find_again, list_cameras
from vision.sources.camera_permission import is_allowed, wait_for_permission
from vision.sources.live import LEAST_RATE, MJPG, Device, LiveSource, rate_of
from vision.sources.macos import switch_off_center_stage

_SIZES = (1920, 1080), (1280, 720), (640, 480)
_ENOUGH = 1.2 * LEAST_RATE
_TIMED_FRAMES = 6
_LONGEST_BLACK = 3.0
"""In seconds. A sound camera may begin with some black frames, while it sets its exposure."""
_MOST_FAILED_READS = 3
_LARGEST_BLACK_JPEG = 2**16
"""In bytes, at the largest of the sizes."""


class _Webcam:
    """Passes over black frames, which DirectShow gives as good ones from a busy camera."""

    def __init__(self, capture: cv2.VideoCapture) -> None:
        self._capture = capture

    def read(self) -> tuple[bool, cv2.typing.MatLike]:
        deadline, failures = time.monotonic() + _LONGEST_BLACK, 0
        while True:
            is_read, image = self._capture.read()
            if is_read and not _is_black(image):
                return True, image
            failures += not is_read
            if failures == _MOST_FAILED_READS or time.monotonic() > deadline:
                return False, image

    def rate(self) -> float:
        """Time a few frames, and return how many come in a second: 0 if they stop."""
        times = []
        for _ in range(_TIMED_FRAMES):
            if not self.read()[0]:
                return 0
            times.append(time.perf_counter())
        return rate_of(times)

    def release(self) -> None:
        self._capture.release()


def _is_black(image: cv2.typing.MatLike) -> bool:
    """Return whether it is all zeros, but for the scraps that an unfilled buffer may hold."""
    if image.ndim == 3:
        sample = image[::16, ::16]
    elif image.size > _LARGEST_BLACK_JPEG:
        return False
    elif (eighth := cv2.imdecode(image, cv2.IMREAD_REDUCED_COLOR_8)) is None:
        return True
    else:
        sample = eighth
    return bool(np.count_nonzero(sample) < sample.size / 20)


def _capture(number: int) -> cv2.VideoCapture:
    switch_off_center_stage()
    was_allowed = is_allowed()
    capture = cv2.VideoCapture(number, BACKEND)
    if was_allowed or capture.isOpened():
        return capture
    wait_for_permission()
    return cv2.VideoCapture(number, BACKEND)


def _opened_at(number: int, size: tuple[int, int]) -> _Webcam:
    capture = _capture(number)
    # Uncompressed, USB gives only 5 to 10 frames a second at 1080p.
    rate, form = (cv2.CAP_PROP_FPS, 30), (cv2.CAP_PROP_FOURCC, MJPG)
    # V4L2 keeps the rate that the format of the moment granted, so there the rate comes last.
    # DirectShow forgets the format at any other change, so elsewhere the format does.
    last = (form, rate) if BACKEND == cv2.CAP_V4L2 else (rate, form)
    sides = zip((cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT), size, strict=True)
    for setting, value in (*sides, *last):
        capture.set(setting, value)
    # V4L2 alone will hand over a camera's JPEGs as they are.
    if BACKEND == cv2.CAP_V4L2 and capture.get(cv2.CAP_PROP_FOURCC) == MJPG:
        capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)
    return _Webcam(capture)


def _at_the_best_size(number: int) -> _Webcam | None:
    """Open a camera at the largest size whose frames come fast enough. None if it gives none."""
    rates = {}
    for size in _SIZES:
        webcam = _opened_at(number, size)
        rates[size] = webcam.rate()
        if rates[size] >= _ENOUGH:
            return webcam
        webcam.release()
        if not rates[_SIZES[0]]:
            return None
    # In dim light a camera is slow at every size, and a smaller picture would gain nothing.
    return _opened_at(number, next(s for s in _SIZES if rates[s] > 0.9 * max(rates.values())))


def open_camera(camera: Camera) -> LiveSource:
    listed_at_first = list_cameras()

    def open_device() -> Device:
        if (found := find_again(camera, listed_at_first, list_cameras())) is None:
            raise InputError(tr("{name} is unplugged", name=camera.name))
        if webcam := _at_the_best_size(found.number):
            return webcam
        raise InputError(
            tr(
                "{name} gives no picture: it is unplugged, covered, busy in another program, or "
                "not allowed in the system's privacy settings",
                name=camera.name,
            )
        )

    return LiveSource(camera.name, open_device)
