"""The cameras on this machine, and which is which."""

import sys
import sysconfig
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2

# Media Foundation, Windows' default, can take 20 seconds to open a camera.
_BACKENDS = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}
BACKEND = _BACKENDS.get(sys.platform, cv2.CAP_V4L2)
_LINUX_PORTS = Path("/dev/v4l/by-path")


@dataclass(frozen=True)
class Camera:
    number: int
    """What OpenCV opens it by. It changes as cameras come and go."""
    model: str
    connection: str = ""
    """The system's name for the device or its port, which lasts while it stays plugged in."""
    shares_model: bool = False

    @property
    def tagged_name(self) -> str:
        return f"{self.model} ({zlib.crc32(self.connection.encode()) % 16**4:04x})"

    @property
    def name(self) -> str:
        """Its model, with a tag if another camera has the same."""
        return self.tagged_name if self.shares_model else self.model

    def is_same_device(self, other: "Camera") -> bool:
        return (self.model, self.connection) == (other.model, other.connection)


def list_cameras() -> list[Camera]:
    is_arm_windows = sysconfig.get_platform() == "win-arm64"
    cameras = [*_ffmpeg_cameras()] if is_arm_windows else [*_system_cameras()]
    models = Counter(camera.model for camera in cameras)
    cameras.sort(key=lambda camera: camera.number)
    return [replace(camera, shares_model=models[camera.model] > 1) for camera in cameras]


def _system_cameras() -> Iterator[Camera]:
    from cv2_enumerate_cameras import enumerate_cameras

    # Linux gives /dev/video0 to whichever camera comes first, but udev's links follow the port.
    ports = {str(link.resolve()): link.name for link in sorted(_LINUX_PORTS.glob("*"))}
    for found in enumerate_cameras(BACKEND):
        path = found.path or str(found.index)
        yield Camera(found.index, found.name, ports.get(path, path))


def _ffmpeg_cameras() -> Iterator[Camera]:
    """DirectShow's cameras on Windows for ARM, which `cv2_enumerate_cameras` is not built for."""
    import av

    try:
        devices = av.enumerate_input_devices("dshow")
    except av.FFmpegError:  # It is how FFmpeg says that there is no camera, or no microphone.
        return
    for number, device in enumerate(devices):  # Microphones are listed after all the cameras.
        if "video" in device.media_types:
            yield Camera(number, device.description, device.name)


def find_camera(wanted: str, cameras: Sequence[Camera]) -> Camera | None:
    """Return the camera that has this number or name, or the only one with this in its name."""
    if wanted.isascii() and wanted.isdigit() and len(wanted) < 4:
        unlisted = Camera(int(wanted), f"camera {wanted}")
        return next((camera for camera in cameras if camera.number == int(wanted)), unlisted)
    wanted = wanted.casefold()
    exact = [c for c in cameras if wanted in (c.model.casefold(), c.tagged_name.casefold())]
    partly = [c for c in cameras if wanted in c.name.casefold()]
    return exact[0] if exact else partly[0] if len(partly) == 1 else None


def find_again(camera: Camera, before: Sequence[Camera], now: Sequence[Camera]) -> Camera | None:
    """Return the same device, or else a new one of its model, which may be it on another port."""
    if not camera.connection:
        return camera  # It is not listed, and is known by its number alone.
    same = filter(camera.is_same_device, now)
    new = (c for c in now if c.model == camera.model and not any(map(c.is_same_device, before)))
    return next(same, None) or next(new, None)
