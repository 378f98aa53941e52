"""The cameras on this machine."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

import cv2

from vision.errors import InputError
from vision.sources.live import Device, LiveSource

# Media Foundation, Windows' default, can take 20 seconds to open a camera.
_BACKENDS = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}
_BACKEND = _BACKENDS.get(sys.platform, cv2.CAP_V4L2)
_WANTED = (
    (cv2.CAP_PROP_FRAME_WIDTH, 1920),
    (cv2.CAP_PROP_FRAME_HEIGHT, 1080),
    (cv2.CAP_PROP_FPS, 30),
    # Uncompressed, USB gives only 5 to 10 frames a second. DirectShow wants this set last.
    (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")),
)


@dataclass(frozen=True)
class Camera:
    number: int
    name: str


def list_cameras() -> list[Camera]:
    from cv2_enumerate_cameras import enumerate_cameras

    return [Camera(camera.index, camera.name) for camera in enumerate_cameras(_BACKEND)]


def find_camera(wanted: str, cameras: list[Camera]) -> Camera | None:
    """By number, by name, or by a part of one name."""
    if wanted.isascii() and wanted.isdigit() and len(wanted) < 4:
        unlisted = Camera(int(wanted), f"camera {wanted}")
        return next((camera for camera in cameras if camera.number == int(wanted)), unlisted)
    exact = [camera for camera in cameras if camera.name.casefold() == wanted.casefold()]
    partly = [camera for camera in cameras if wanted.casefold() in camera.name.casefold()]
    return exact[0] if exact else partly[0] if len(partly) == 1 else None


def open_camera(
    camera: Camera, capture: Callable[[int, int], cv2.VideoCapture] = cv2.VideoCapture
) -> LiveSource:
    def open_device() -> Device:
        device = capture(camera.number, _BACKEND)
        if device.isOpened():
            for setting, value in _WANTED:
                device.set(setting, value)
            # A camera that another program holds may open, and then give nothing.
            if any(device.read()[0] for _ in range(3)):
                return device
        device.release()
        raise InputError(
            f"{camera.name} gives no picture: it is unplugged, busy in another program, "
            "or not allowed in the system's privacy settings"
        )

    return LiveSource(camera.name, open_device)
