"""From pixels to what lies on the table. Knows no game."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

# OpenCV and FFmpeg write to the terminal unasked, and would print a stream's password.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")

from vision.errors import InputError

if TYPE_CHECKING:
    from vision.reading.eyes import Eyes
    from vision.reading.sighting import Sighting
    from vision.sources.given import read_frames
    from vision.sources.photos import load_photo
    from vision.table_tracker import TableTracker, TrackedCard

__all__ = [
    "Eyes", "InputError", "Sighting", "TableTracker", "TrackedCard", "load_photo", "read_frames",
]  # fmt: skip

_HOMES = {
    "Eyes": "reading.eyes",
    "Sighting": "reading.sighting",
    "TableTracker": "table_tracker",
    "TrackedCard": "table_tracker",
    "load_photo": "sources.photos",
    "read_frames": "sources.given",
}


def __getattr__(name: str) -> object:
    """Load OpenCV only when it is wanted, so that the rules and `--help` stay quick."""
    if name not in _HOMES:
        raise AttributeError(f"module 'vision' has no attribute {name!r}")
    return getattr(import_module(f"vision.{_HOMES[name]}"), name)
