"""Opening a camera of this machine."""

import time

import cv2
import numpy as np

from vision.errors import InputError
from vision.sources.camera_list import BACKEND, Camera, find_again, list_cameras
from vision.sources.camera_permission import is_allowed, wait_for_permission
from vision.sources.live import Device, LiveSource

_WANTED = (
    (cv2.CAP_PROP_FRAME_WIDTH, 1920),
    (cv2.CAP_PROP_FRAME_HEIGHT, 1080),
    (cv2.CAP_PROP_FPS, 30),
    # Uncompressed, USB gives only 5 to 10 frames a second. DirectShow wants this set last.
    (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")),
)
_LONGEST_BLACK = 3.0
"""In seconds. A sound camera may begin with some black frames, while it sets its exposure."""
_MOST_FAILED_READS = 3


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

    def release(self) -> None:
        self._capture.release()


def _is_black(image: cv2.typing.MatLike) -> bool:
    """Whether it is all zeros, but for the scraps that a buffer which was never filled may hold."""
    sample = image[::16, ::16]
    return bool(np.count_nonzero(sample) < sample.size / 20)


def _capture(number: int) -> cv2.VideoCapture:
    was_allowed = is_allowed()
    capture = cv2.VideoCapture(number, BACKEND)
    if was_allowed or capture.isOpened():
        return capture
    wait_for_permission()
    return cv2.VideoCapture(number, BACKEND)


def open_camera(camera: Camera) -> LiveSource:
    listed_at_first = list_cameras()

    def open_device() -> Device:
        if (found := find_again(camera, listed_at_first, list_cameras())) is None:
            raise InputError(f"{camera.name} is unplugged")
        capture = _capture(found.number)
        if capture.isOpened():
            for setting, value in _WANTED:
                capture.set(setting, value)
            if (webcam := _Webcam(capture)).read()[0]:
                return webcam
        capture.release()
        raise InputError(
            f"{camera.name} gives no picture: it is unplugged, covered, busy in another program, "
            "or not allowed in the system's privacy settings"
        )

    return LiveSource(camera.name, open_device)
