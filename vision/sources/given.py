"""Frames that a program hands over one at a time, and those that it reads from a source."""

import math
import os
from collections.abc import Iterator
from contextlib import closing

from vision.errors import InputError
from vision.geometry import Image
from vision.sources import open_source
from vision.sources.folder import PhotoFolder
from vision.sources.frame import Frame
from vision.sources.photos import Picture, as_photo


class GivenFrames:
    """Checks each picture and its time, and makes a frame of them."""

    def __init__(self) -> None:
        self.scale = 1.0
        """Pixels of the last picture to each pixel of its frame."""
        self._time = 0.0

    def next(self, picture: Picture, time: float) -> Frame:
        if not self._time <= time < math.inf:
            raise InputError(
                f"the time {time} is not a second from {self._time} on: it must never go back"
            )
        photo = as_photo(picture)
        self._time, self.scale = time, photo.scale
        # It is copied, since a caller may fill one buffer again and again.
        return Frame(photo.image.copy(), time)


def read_frames(source: str | int | os.PathLike[str]) -> Iterator[tuple[Image, float]]:
    """Yield each BGR picture of a film, a camera or a stream, with its time in seconds."""
    with closing(open_source(str(source))) as opened:
        if isinstance(opened, PhotoFolder):
            raise InputError(f"{source} is a folder, not a film: `cardref watch` plays its photos")
        yield from ((frame.image, frame.time) for frame in opened.frames() if frame)
