"""A frame's pixels as they came, decoded only as far as they are looked at."""

import io
import threading
from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

import av
import cv2
import numpy as np
from av.video.reformatter import VideoReformatter
from PIL.JpegImagePlugin import JpegImageFile

from vision.geometry import Image, resized

Size = tuple[int, int]
"""Width and height."""

_THUMBNAIL_SIDE, _MULTIPLE = 256, 16
_LEAST_REDUCED_SIDE = 800
"""It serves the live picture and the clips too, so that a JPEG is seldom decoded twice."""
_REDUCTIONS = {4: cv2.IMREAD_REDUCED_COLOR_4, 2: cv2.IMREAD_REDUCED_COLOR_2}
_PLANAR = frozenset(f"yuv{kind}{chroma}p" for kind in ("", "j") for chroma in (420, 422, 444))
_ONE_THREAD: dict[str, Any] = {"threads": 1} if int(av.__version__.split(".")[0]) >= 17 else {}
"""From 17 on, PyAV would wake a thread on every core for each picture."""


class Pixels(ABC):
    size: Size
    nbytes: int
    """The memory that it takes until it is looked at."""

    @property
    @abstractmethod
    def image(self) -> Image:
        """The whole picture, for reading cards."""

    @property
    def reduced(self) -> Image:
        """The picture at whatever size is cheapest, and still fit to show."""
        return self.image

    @cached_property
    def thumbnail(self) -> Image:
        """The small picture on which the table is watched."""
        shrink = _THUMBNAIL_SIDE / max(self.size) / _MULTIPLE
        width, height = (_MULTIPLE * max(1, round(side * shrink)) for side in self.size)
        # Two steps average enough pixels that fine print does not shimmer.
        double = self._sampled((2 * width, 2 * height))
        return np.asarray(cv2.resize(double, (width, height)), np.uint8)

    def _sampled(self, size: Size) -> Image:
        return np.asarray(cv2.resize(self.reduced, size), np.uint8)


class Decoded(Pixels):
    def __init__(self, image: Image) -> None:
        self.size, self.nbytes, self._image = (image.shape[1], image.shape[0]), image.nbytes, image

    @property
    def image(self) -> Image:
        return self._image


class I420(Pixels):
    """A picture as an encoder takes it, in half the memory. Odd sides are made even."""

    def __init__(self, image: Image) -> None:
        rows, columns = image.shape[:2]
        even = cv2.copyMakeBorder(image, 0, rows % 2, 0, columns % 2, cv2.BORDER_REPLICATE)
        self.planes = np.asarray(cv2.cvtColor(even, cv2.COLOR_BGR2YUV_I420), np.uint8)
        self.size, self.nbytes = (even.shape[1], even.shape[0]), self.planes.nbytes

    @property
    def image(self) -> Image:
        return np.asarray(cv2.cvtColor(self.planes, cv2.COLOR_YUV2BGR_I420), np.uint8)


class Jpeg(Pixels):
    """One that turns out to be damaged is black, and so shows no table."""

    def __init__(self, data: bytes, header: JpegImageFile) -> None:
        self.data, self.size, self.nbytes = data, header.size, len(data)
        self.has_exif = "exif" in header.info

    @classmethod
    def parsed(cls, data: bytes, most_pixels: int) -> "Jpeg | None":
        """Read the header alone. None if it is no JPEG's, or there are too many pixels."""
        try:
            header = JpegImageFile(io.BytesIO(data))
        except (OSError, SyntaxError, ValueError):
            return None
        return cls(data, header) if header.width * header.height <= most_pixels else None

    @cached_property
    def image(self) -> Image:
        return self._decoded(cv2.IMREAD_COLOR)

    @cached_property
    def reduced(self) -> Image:
        flags = (f for n, f in _REDUCTIONS.items() if max(self.size) >= n * _LEAST_REDUCED_SIDE)
        return self._decoded(flag) if (flag := next(flags, None)) else self.image

    def _sampled(self, size: Size) -> Image:
        # A little under that size is a plain halving of the usual one, which is far quicker.
        return resized(self.reduced, 15 / 16 * size[0] / self.reduced.shape[1])

    def _decoded(self, flag: int) -> Image:
        data = np.frombuffer(self.data, np.uint8)
        image = cv2.imdecode(data, flag | cv2.IMREAD_IGNORE_ORIENTATION)
        return np.asarray(np.zeros((*self.size[::-1], 3)) if image is None else image, np.uint8)


class Colours:
    """FFmpeg's converters for the pictures of one film. Setting one up is dearer than using it."""

    def __init__(self) -> None:
        self.whole, self.sampled = VideoReformatter(), VideoReformatter()
        self.lock = threading.Lock()


class FilmPicture(Pixels):
    """A film's picture is shrunk before it is turned into colours, and is given upright."""

    def __init__(self, picture: av.VideoFrame, size: Size, colours: Colours) -> None:
        """`size` is with square pixels, before it is turned."""
        self._picture, self._colours, self._turns = picture, colours, round(picture.rotation / 90)
        self.size = self._turned(size)
        self.nbytes = sum(plane.buffer_size for plane in picture.planes)

    def _turned(self, size: Size) -> Size:
        return size[::-1] if self._turns % 2 else size

    @cached_property
    def image(self) -> Image:
        return self._upright(self._colours.whole, self._picture, self.size)

    def _sampled(self, size: Size) -> Image:
        if (whole := self._picture).format.name not in _PLANAR:
            return super()._sampled(size)
        small = av.VideoFrame(*self._turned(size), whole.format.name)
        small.colorspace, small.color_range = whole.colorspace, whole.color_range
        for source, target in zip(whole.planes, small.planes, strict=True):
            cv2.resize(_rows(source), (target.width, target.height), _rows(target))
        return self._upright(self._colours.sampled, small, size)

    def _upright(self, converter: VideoReformatter, picture: av.VideoFrame, size: Size) -> Image:
        with self._colours.lock:  # A page may ask for one picture while the next is looked at.
            image = converter.reformat(picture, *self._turned(size), "bgr24", **_ONE_THREAD)
        return np.ascontiguousarray(np.rot90(image.to_ndarray(), self._turns), np.uint8)


def _rows(plane: av.video.plane.VideoPlane) -> Image:
    rows: Image = np.frombuffer(plane, np.uint8)  # type: ignore[call-overload]
    return rows.reshape(plane.height, plane.line_size)[:, : plane.width]
