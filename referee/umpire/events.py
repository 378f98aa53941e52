"""What the search has to explain. An event may be revised, as a better look comes in."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import combinations
from statistics import median
from typing import NamedTuple

from referee.rules import Foul
from vision.observation import Hand, Place, Point

Spell = tuple[int, float]
"""A place for as long as it shows one thing: its id, and since when."""


def spell(place: Place) -> Spell:
    return place.id, place.since


class Source(Enum):
    """Where a face can have come from."""

    TURNED = auto()
    """A back lay in this very place."""
    BESIDE = auto()
    """A back lay close by, or one has just left its place."""
    NOWHERE = auto()


@dataclass(frozen=True)
class Layout:
    """The cards that lie face down."""

    count: int
    was_dealt: bool
    """They were seen to arrive."""
    is_steady: bool
    """None has arrived lately."""
    has_others_up: bool
    """Faces lay on the table when watching began."""
    centres: tuple[Point, ...]

    @cached_property
    def apart(self) -> int:
        """How many lie well away from all the others, as the top of a pile does."""
        gaps = [
            min((math.dist(a, b) for b in self.centres if b is not a), default=0)
            for a in self.centres
        ]
        return sum(gap > 2 * min(gaps) for gap in gaps)

    @cached_property
    def has_holes(self) -> bool:
        """Whether there is more room between some two cards than a full deal would leave."""
        centres = self.centres
        if len(centres) < 4:
            return True
        pitch = median(min(math.dist(a, b) for b in centres if b is not a) for a in centres)
        middles = (((a + c) / 2, (b + d) / 2) for (a, b), (c, d) in combinations(centres, 2))
        return any(all(math.dist(m, centre) > 1.25 * pitch for centre in centres) for m in middles)


@dataclass(frozen=True)
class Shown:
    """A face has come into view."""

    time: float
    place: Place
    source: Source
    is_among_backs: bool
    misfit: float
    """By what share its width differs from that of the backs round it."""
    is_new: bool
    """No card has shown this face before."""
    back_seen: float
    """When a back was last in view in this place, if it was turned here."""
    earlier: Place | None
    """The face that was last shown in this place, if its card may still be there."""
    up: frozenset[Spell]
    """The other faces that lie on the table, or may under a hand."""
    in_view: frozenset[Spell]
    """Those of them that can be seen."""
    handled: frozenset[Spell]
    """Those that fingers have been on again, and that may have been turned down and up."""
    ended: Mapping[Spell, Place]
    """For the last few faces that have gone, what their places showed next."""
    layout: Layout
    spot: Point
    """Where it is from the picture's middle, in the measure of a hand's `shoulder`."""
    margin: float
    """Card widths from its middle to the picture's edge."""
    is_brief: bool = False


class Touch(NamedTuple):
    """Fingertips have lingered on a card."""

    began: float
    ended: float
    place: Place
    hand: Hand

    @property
    def has_disturbed(self) -> bool:
        return (self.place.disturbed or 0) > self.began


@dataclass(frozen=True)
class Touched:
    """The touch was on a card that lies face down, and no face was shown."""

    time: float
    touch: Touch
    layout: Layout


@dataclass(frozen=True)
class Put:
    """A card has come to rest where none has just lain: on a pile, or in a new place."""

    time: float
    place: Place
    hand: Hand | None
    bare: frozenset[int]
    is_in_hole: bool = False
    vacated: frozenset[int] = frozenset()
    """The places that were bare before it came."""


@dataclass(frozen=True)
class Count:
    """The table as it has been for the last moment."""

    time: float
    seconds: float
    """Since the last count."""
    backs: frozenset[int]
    """The places whose backs have surely been there all that moment."""
    possible: frozenset[int]
    """Those that can have held one, under a hand or not."""
    newcomers: tuple[int, ...]
    """Those of `backs` that have come where no card of the deal lay, the latest first."""
    up: frozenset[Spell]
    in_view: frozenset[Spell]
    """Those of the faces that can be seen."""
    bare: frozenset[int]
    holes: frozenset[int]
    """Those of `newcomers` that lie just where a card of the layout once did."""
    is_last: bool = False
    """The source has ended."""


@dataclass(frozen=True)
class Gap:
    """The table was not watched."""

    time: float
    seconds: float
    is_guess: bool = False
    """The clock ran on, and only the table jumped."""


class Card(NamedTuple):
    """One card of a turn, as a hypothesis has it."""

    face: str | None
    place: Place | None = None
    """Where it was first shown."""
    latest: Spell | None = None
    seen: float = 0.0
    """When it was last known to be up."""
    spot: Point = (0, 0)
    """Where it was first shown, from the picture's middle."""

    @property
    def hand(self) -> Hand | None:
        return self.place.hand if self.place else None


class Call(NamedTuple):
    """A turn or, if `foul` is set, a foul."""

    time: float
    player: str | None
    faces: tuple[str | None, str | None] = (None, None)
    match: bool = False
    returned: bool = False
    spells: tuple[Spell | None, Spell | None] = (None, None)
    """Where its cards were shown. For a foul, those of the turn that it concerns."""
    foul: Foul | None = None
    is_told: bool = False

    @property
    def scores(self) -> bool:
        return self.match and not self.returned


@dataclass(frozen=True)
class Told:
    """A turn that is not the search's to doubt: ruled on, added by a person, or called earlier."""

    time: float
    call: Call
    cards: tuple[Card, Card]
    is_struck: bool = False
    layout: Layout | None = None


Event = Shown | Touched | Put | Count | Gap | Told
