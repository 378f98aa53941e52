"""What the searches have to explain. An event is revised as more is seen."""

import math
from enum import Enum, auto
from typing import NamedTuple

from referee.game.entries import TwoCards
from vision.observation import Hand, Place, Point

STALE = 2.0
"""Seconds for which a thing has lain before it is seen, past which it was not just put there."""
_BRIEF = 0.35
_WHOLE, _CORNER = 0.75, 0.45
"""Shares of a card that show."""

ShowingId = tuple[int, float]
"""A place for as long as it shows one thing: its id, and since when."""


def showing_id(place: Place) -> ShowingId:
    return place.id, place.since


UNWATCHED = "unwatched at"


class Fate(Enum):
    """What became of a card that left its place in the layout."""

    UNKNOWN = auto()
    RETURNED = auto()
    """It lies face down again."""
    TAKEN = auto()
    """Its place stayed bare for longer than it takes to turn a card back."""


class Showing(NamedTuple):
    """A face has come into view or, if its place is bare, a card has left with none shown."""

    time: float
    place: Place
    """As it was best seen."""
    key: str
    """Shared by the sightings that seem to be of one handling of one card."""
    ended: float
    """Infinite while it still shows."""
    hidden: float
    """Since when it has been out of view, if it is."""
    card: int | None
    """The number of the layout's card that left its place for this, if one did."""
    fate: Fate
    lying: int
    """How many of the layout's cards lay face down, and were not this one."""
    unwatched: float
    """The seconds of this round that had gone unwatched by then."""
    follows_a_gap: bool
    is_new: bool
    """No card has shown this face before."""
    spot: Point
    """Where it is from the picture's middle, in the measure of a hand's `shoulder`."""
    margin: float
    """Card widths from its middle to the picture's edge."""
    was_asked_for: bool = False
    """The robot had pointed at this card."""
    relaid: float = -math.inf
    """When it last looked different under a hand, if it then came back into view shifted."""

    @property
    def is_whole(self) -> bool:
        return self.place.showing > _WHOLE

    @property
    def is_corner(self) -> bool:
        return self.place.showing <= _CORNER

    @property
    def is_brief(self) -> bool:
        return self.ended - self.time < _BRIEF

    @property
    def is_stale(self) -> bool:
        return self.time - self.place.laid > STALE


class Touch(NamedTuple):
    """Fingertips have lingered on a card."""

    began: float
    time: float
    place: Place
    hand: Hand


class Gap(NamedTuple):
    """The table was not watched for the seconds before this."""

    time: float
    seconds: float
    chance: float = 1.0
    """Less than 1 if the clock ran on, and only the table jumped."""

    @property
    def key(self) -> str:
        """That of a pair which was made meanwhile."""
        return f"{UNWATCHED} {self.time:.3f}"


class Told(NamedTuple):
    """A turn that the camera did not call: a person added it, or it was made in an earlier run."""

    time: float
    key: str
    faces: TwoCards
    scores: bool
    is_earlier: bool


class Tick(NamedTuple):
    """Nothing else has happened up to this time."""

    time: float
    is_last: bool = False


TableEvent = Showing | Gap | Told | Tick
