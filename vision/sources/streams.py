"""RTSP and HTTP (MJPEG) streams."""

import os
import re

import cv2

from translation import tr
from vision.errors import InputError
from vision.sources.live import MJPG, Device, LiveSource

SCHEMES = ("rtsp", "rtsps", "http", "https")
_TIME_OUT_MS = 5000
_UNDECODED = -1


def public_name(url: str) -> str:
    """Return only the scheme and host, since passwords hide in names, paths and queries."""
    scheme, _, rest = url.partition("://")
    # The last @ is used, since people leave slashes and @ signs unescaped in passwords.
    host = re.split(r"[/?#]", rest.rpartition("@")[2])[0]
    is_host = re.fullmatch(r"(\[[0-9a-fA-F:]+\]|[\w.-]+)(:\d+)?", host)
    is_in_query = "?" in rest.rpartition("@")[0]
    return f"{scheme}://{host if is_host and not is_in_query else '…'}"


def open_stream(url: str) -> LiveSource:
    name = public_name(url)
    if url.partition("://")[0].lower() not in SCHEMES:
        raise InputError(
            tr("{name} is not a stream that can be opened: use rtsp:// or http://", name=name)
        )
    # Over UDP, Wi-Fi loses packets and smears the picture.
    os.environ.setdefault("OPENCV_FFMPEG_CAPTURE_OPTIONS", "rtsp_transport;tcp")

    def open_device() -> Device:
        limits = (
            cv2.CAP_PROP_OPEN_TIMEOUT_MSEC,
            _TIME_OUT_MS,
            cv2.CAP_PROP_READ_TIMEOUT_MSEC,
            _TIME_OUT_MS,
        )
        device = cv2.VideoCapture(url, cv2.CAP_FFMPEG, limits)
        if not device.isOpened():
            raise InputError(
                tr("the stream at {name} does not answer, or refused the password", name=name)
            )
        if device.get(cv2.CAP_PROP_FOURCC) == MJPG:
            device.set(cv2.CAP_PROP_FORMAT, _UNDECODED)
        return device

    return LiveSource(name, open_device)
