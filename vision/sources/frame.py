"""What every source gives."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, runtime_checkable

from vision.geometry import Image
from vision.sources.pixels import Decoded, Pixels


@dataclass(frozen=True)
class Frame:
    picture: Image | Pixels
    time: float
    """Seconds on the source's own clock, never going back."""
    posed: bool = False
    """A photo of one turn, with no frames on either side of it."""
    recording: str | None = None
    """The fingerprint of the film or folder that it comes from."""

    @cached_property
    def pixels(self) -> Pixels:
        return self.picture if isinstance(self.picture, Pixels) else Decoded(self.picture)

    @property
    def image(self) -> Image:
        """The whole picture, which may have to be decoded first."""
        return self.pixels.image


class Source(Protocol):
    name: str
    """Fit to show: never with a password in it."""
    live: bool
    """Whether it runs on whether or not anyone reads it."""
    duration: float | None
    """In seconds, where it is known."""

    def frames(self) -> Iterator[Frame | None]:
        """None says that a live source is silent for now, and is being reopened."""

    def close(self) -> None: ...


@runtime_checkable
class Recording(Source, Protocol):
    """A film or a folder, which is the same each time that it is played."""

    fingerprint: str
    warnings: list[str]
    """Of the parts that could not be read, and were passed over."""

    def skip_to(self, time: float) -> None:
        """Have `frames` take up from where it had got to at `time`."""


@runtime_checkable
class LiveFrames(Source, Protocol):
    """A source that keeps its own pace, whether or not the machine can."""

    @property
    def lag(self) -> float:
        """How many seconds behind it the machine is."""

    @property
    def lost(self) -> float:
        """How many seconds of it have been given up, in all."""
