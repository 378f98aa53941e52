"""The whole table at one moment, in plain values."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from vision.faces import BACK

Point = tuple[float, float]


class Presence(StrEnum):
    SEEN = "seen"
    HIDDEN = "hidden"
    """Something is over it, so it is remembered as it was."""
    GONE = "gone"
    """Bare table shows where it lay."""


@dataclass(frozen=True)
class Place:
    """Where a card lies. It keeps its id as the card is turned, nudged, taken and put back."""

    id: int
    corners: tuple[Point, ...]
    reading: Mapping[str, float]
    """Pooled over the frames since `since`."""
    since: float
    """When it began to show this face."""
    presence: Presence = Presence.SEEN
    presence_since: float = 0.0
    showing: float = 1.0
    moved: float = -math.inf
    """When it was last found shifted."""
    touched: bool = False
    """A hand is on it, or right beside it."""
    reach: Point | None = None
    """Where the arm that last came to it enters the picture, from 0 to 1 across and down."""
    laid: float = math.inf
    """When what shows of it came to be there. On a heap, that can be long before it is read."""

    @property
    def lain_since(self) -> float:
        return min(self.since, self.laid)

    @property
    def face(self) -> str:
        return max(self.reading, key=self.reading.__getitem__)

    @property
    def face_up(self) -> bool:
        return self.reading.get(BACK, 0) < 0.5

    @property
    def seen(self) -> bool:
        return self.presence is Presence.SEEN

    @property
    def gone(self) -> bool:
        return self.presence is Presence.GONE

    @property
    def centre(self) -> Point:
        (x0, y0), _, (x2, y2), _ = self.corners
        return (x0 + x2) / 2, (y0 + y2) / 2

    @property
    def width(self) -> float:
        return math.dist(*self.corners[:2])

    def widths_to(self, point: Point) -> float:
        return math.dist(self.centre, point) / max(self.width, 1)


@dataclass(frozen=True)
class Snapshot:
    time: float
    places: Mapping[int, Place]
    gaps: int = 0
    """How often the table has changed unwatched: lost frames, a jump, a moved camera."""
    posed: bool = False
    """From a photo, so there is nothing to wait for."""

    def aged(self, since: float, seconds: float, posed: bool = True) -> bool:
        """Whether so long has passed. In a photo it has, unless `posed` is false."""
        return self.time - since >= seconds or (self.posed and posed and since <= self.time)
