"""Video files, on their own clocks."""

import math
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np

from vision.errors import InputError
from vision.sources.files import check_file
from vision.sources.frame import Frame

_USUAL_RATE = 30.0
_MISSING_SECONDS = 2.0


class VideoFile:
    live = False

    def __init__(self, path: Path) -> None:
        check_file(path)
        self.name = path.name
        self._path = path
        self._capture = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG)
        if not self._capture.isOpened():
            raise InputError(f"{path} is not a video that can be played, or it is cut short")
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        rate = self._capture.get(cv2.CAP_PROP_FPS)
        self._interval = 1 / (rate if math.isfinite(rate) and 1 <= rate <= 240 else _USUAL_RATE)
        self._length = max(self._capture.get(cv2.CAP_PROP_FRAME_COUNT), 0) * self._interval
        self.duration = self._length or None

    def frames(self, wanted: Callable[[float], bool] = lambda time: True) -> Iterator[Frame]:
        """A frame whose time is not `wanted` is passed over before it is turned into colours."""
        time = -self._interval
        while self._capture.grab():
            # Phones film at a variable rate, and the last frames of a file may be stamped zero.
            stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            time = stamp if stamp > time else time + self._interval
            is_read, image = self._capture.retrieve() if wanted(time) else (False, None)
            if is_read:
                yield Frame(np.asarray(image, np.uint8), time)
        if time < 0:
            raise InputError(f"{self._path} holds no pictures that can be played")
        if self._length - time > _MISSING_SECONDS and self._is_cut_short(time):
            raise InputError(
                f"{self._path} is cut short: it stops at {time:.0f} s of {self._length:.0f} s"
            )

    def _is_cut_short(self, time: float) -> bool:
        """OpenCV's length is a guess for some films, so the container is asked too."""
        import av

        try:
            with av.open(str(self._path)) as film:
                stream = film.streams.video[0]
                length = float((stream.duration or 0) * (stream.time_base or 0))
        except av.FFmpegError:
            return True
        return length - time > _MISSING_SECONDS

    def close(self) -> None:
        self._capture.release()


def write_film(frames: Iterable[Frame], file: Path | BinaryIO, quality: int = 26) -> None:
    """H.264, which OpenCV's wheel cannot write. A higher `quality` number makes a smaller file."""
    import av

    with av.open(str(file) if isinstance(file, Path) else file, "w", "mp4") as container:
        options = {"crf": str(quality), "preset": "veryfast", "threads": "1"}
        stream = container.add_stream("libx264", 15, options)
        stream.time_base = stream.codec_context.time_base = Fraction(1, 1000)
        for number, frame in enumerate(frames):
            if number == 0:
                stream.height, stream.width = (side // 2 * 2 for side in frame.image.shape[:2])
            picture = av.VideoFrame.from_ndarray(frame.image, "bgr24")
            picture.pts, picture.time_base = round(frame.time * 1000), Fraction(1, 1000)
            container.mux(stream.encode(picture))
        container.mux(stream.encode())
