"""Video files, on their own clocks. PyAV gives the pixels that OpenCV does, for less CPU."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import av

from translation import tr
from vision.errors import InputError
from vision.sources.files import check_file
from vision.sources.frame import Frame
from vision.sources.photos import looks_like_a_photo
from vision.sources.pixels import I420, Colours, FilmPicture

MOST_FILM_PIXELS = 36_000_000
"""In one picture. It is enough for 8K."""

_LIMIT = tr("over the limit of {most} megapixels", most=MOST_FILM_PIXELS // 10**6)
_DECODING = {"max_pixels": str(MOST_FILM_PIXELS + 10**6)}
"""FFmpeg then makes room for no larger picture. It counts each row's padding, hence the margin."""
_USUAL_RATE = 30.0
_MISSING_SECONDS = 2.0
_MOST_PIXELS_FOR_ONE_THREAD = 1920 * 1200
"""More threads cost more CPU in all, so they are kept for films that one could not keep up with."""
_SELF_CONTAINED = "mov,matroska,avi,mpegts,mpeg,asf,flv,ogg,gif,h264,hevc,mjpeg,jpeg_pipe,png_pipe"
"""Formats that are not playlists."""
_FINGERPRINTED = 2**18
_MOST_STRETCH = 4
"""A pixel that is said to be longer than this is a damaged header, and is taken to be square."""


class VideoFile:
    live = False

    def __init__(self, path: Path, name: str | None = None) -> None:
        """Open a film. One that was sent has a `name` for errors, and may lead to no other file."""
        check_file(path, name)
        self.name, self._called = name or path.name, name or path
        unplayable = InputError(
            tr(
                "{called} is not a video that can be played, or it is cut short",
                called=self._called,
            )
        )
        options = {"format_whitelist": _SELF_CONTAINED} if name else {}
        try:
            self._film = _open(path, options)
        except av.FFmpegError:
            raise unplayable from None
        video = self._film.streams.best("video")
        if not isinstance(video, av.VideoStream) or video.codec_context is None:
            self._film.close()
            raise unplayable
        video.codec_context.options = _DECODING.copy()
        shape = float(video.sample_aspect_ratio or 1)
        self._pixel_shape = shape if 1 / _MOST_STRETCH <= shape <= _MOST_STRETCH else 1
        if looks_like_a_photo(path) and _is_one_picture(path, video.index):
            self._film.close()
            raise InputError(
                tr(
                    "{called} is a still photo, not a film: `cardref read` names its cards, and "
                    "a folder of photos can be played as a game",
                    called=self._called,
                )
            )
        self._size_of(video)
        with path.open("rb") as file:
            self.fingerprint = hashlib.sha256(file.read(_FINGERPRINTED)).hexdigest()[:16]
        self.warnings: list[str] = []
        self._video, self._first, self._reached = video, 0.0, 0.0
        video.thread_type = "AUTO"
        video.thread_count = int(video.width * video.height <= _MOST_PIXELS_FOR_ONE_THREAD)
        rate = float(video.average_rate or 0)
        self._interval = 1 / (rate if 1 <= rate <= 240 else _USUAL_RATE)
        self._tick = float(video.time_base or 0)
        self._length = (video.duration or 0) * self._tick
        self.duration = self._length or (self._film.duration or 0) / av.time_base or None

    def _size_of(self, picture: av.VideoFrame | av.VideoStream) -> tuple[int, int]:
        """Return the size with square pixels, which adds to one side so that no detail is lost."""
        width = round(picture.width * max(1, self._pixel_shape))
        height = round(picture.height / min(1, self._pixel_shape))
        if width * height > MOST_FILM_PIXELS:
            self._film.close()
            raise InputError(
                tr(
                    "{called} is {width}×{height}, which is {limit}",
                    called=self._called,
                    width=width,
                    height=height,
                    limit=_LIMIT,
                )
            )
        return width, height

    def skip_to(self, time: float) -> None:
        self._first = time
        with suppress(av.FFmpegError, ZeroDivisionError):  # It is then decoded from the start.
            stamp = int(time / self._tick) + (self._video.start_time or 0)
            self._film.seek(stamp, stream=self._video)

    def frames(self) -> Iterator[Frame]:
        time, colours = -self._interval, Colours()
        for picture in self._pictures():
            # Phones film at a variable rate, and the last frames of a file may be stamped zero.
            stamp = ((picture.pts or 0) - (self._video.start_time or 0)) * self._tick
            time = stamp if stamp > time else time + self._interval
            if time >= self._first:
                pixels = FilmPicture(picture, self._size_of(picture), colours)
                yield Frame(pixels, time, False, self.fingerprint)
        if time < 0:
            raise InputError(
                tr(
                    "{called} holds no pictures that can be played: damaged, or {limit}",
                    called=self._called,
                    limit=_LIMIT,
                )
            )
        # Matroska gives only the whole file's length, and its sound may outlast its pictures.
        length, reached = self.duration or 0, time if self._length else max(time, self._reached)
        if length - reached > _MISSING_SECONDS:
            raise InputError(
                tr(
                    "{called} is cut short: it stops at {time:.0f} s of {length:.0f} s",
                    called=self._called,
                    time=time,
                    length=length,
                )
            )

    def _pictures(self) -> Iterator[av.VideoFrame]:
        """Yield pictures until the file ends or breaks off, passing over damaged packets."""
        with suppress(av.FFmpegError):
            for packet in self._film.demux():
                end = ((packet.pts or 0) + (packet.duration or 0)) * (packet.time_base or 0)
                self._reached = max(self._reached, float(end))
                if packet.stream is self._video:
                    with suppress(av.FFmpegError):
                        yield from self._video.decode(packet)

    def close(self) -> None:
        self._film.close()


def _open(path: Path, options: dict[str, str]) -> av.container.InputContainer:
    return av.open(
        str(path.absolute()), options=_DECODING, container_options=options, metadata_errors="ignore"
    )


def _is_one_picture(path: Path, stream: int) -> bool:
    """Return whether a file has one picture. A film of JPEGs, or a GIF, begins as a photo does."""
    with suppress(av.FFmpegError), _open(path, {}) as film:
        video = film.streams[stream]
        packets = (packet for packet in film.demux(video) if packet.size)
        return video.frames <= 1 and len([*islice(packets, 2)]) == 1
    return False


def write_film(
    frames: Iterable[Frame],
    file: Path | BinaryIO,
    quality: int = 26,
    preset: str = "veryfast",
    comment: str | None = None,
) -> None:
    """Write H.264, which OpenCV's wheel cannot. A higher `quality` number makes a smaller file."""
    with av.open(str(file) if isinstance(file, Path) else file, "w", "mp4") as container:
        container.metadata.update({"comment": comment} if comment else {})
        options = {"crf": str(quality), "preset": preset, "threads": "1"}
        stream = container.add_stream("libx264", 15, options)
        stream.time_base = stream.codec_context.time_base = Fraction(1, 1000)
        for number, frame in enumerate(frames):
            if number == 0:
                stream.width, stream.height = (side // 2 * 2 for side in frame.pixels.size)
            if isinstance(frame.pixels, I420):
                picture = av.VideoFrame.from_ndarray(frame.pixels.planes, "yuv420p")
            else:
                picture = av.VideoFrame.from_ndarray(frame.image, "bgr24")
            picture.pts, picture.time_base = round(frame.time * 1000), Fraction(1, 1000)
            container.mux(stream.encode(picture))
        container.mux(stream.encode())
