"""Each spell for which a card of the layout lay face up."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from referee.game.beliefs import Belief
from vision.snapshot import Place, Point, Snapshot

_QUICKEST = 0.4
_PLAIN = 0.8


@dataclass(eq=False)
class Flip:
    place: Place
    """As it was last seen face up."""
    began: float
    reach: Point | None
    last_up: float
    ended: float = math.inf
    """When it was first seen face down again, or gone."""

    @property
    def is_up(self) -> bool:
        return self.ended == math.inf

    @property
    def is_plain(self) -> bool:
        return Belief.of(self.place.reading).confidence > _PLAIN

    @property
    def was_a_flicker(self) -> bool:
        """A back that was misread for a moment. No card can be turned up and back so fast."""
        return self.ended - self.began < _QUICKEST and not self.is_plain

    def overlaps(self, other: "Flip") -> bool:
        return self.began < other.ended and other.began < self.ended


def _is_legible(place: Place) -> bool:
    """A hand on a back can look a little like anything."""
    confidence = Belief.of(place.reading).confidence
    return confidence > (0.25 if place.showing > 0.75 else 0.6 if place.showing > 0.45 else 0.9)


class Flips:
    def __init__(self) -> None:
        self._up: dict[int, Flip] = {}

    def renew(self, flip: Flip, table: Snapshot) -> Flip:
        """For a card that was turned back and up again too quickly for its back to be seen."""
        place, flip.ended = table.places[flip.place.id], table.time
        self._up[place.id] = Flip(place, table.time, place.reach, table.time)
        return self._up[place.id]

    def update(
        self, table: Snapshot, layout: Iterable[int], is_carried: Callable[[Place], bool]
    ) -> list[Flip]:
        """Bring the open flips up to date, and return those that have just begun."""
        for number, flip in list(self._up.items()):
            place = table.places.get(number)
            if place is None or place.gone or not place.face_up:
                flip.ended = table.time
                del self._up[number]
            elif place.seen:
                flip.last_up = table.time
                # What passes over a card must not replace a good look at it.
                if place.since == flip.place.since or not Belief.of(flip.place.reading).sure:
                    flip.place = place
        begun = [
            Flip(place, table.time, place.reach, table.time)
            for number in sorted(layout)
            if (place := table.places.get(number)) and place.face_up and place.seen
            if number not in self._up and _is_legible(place) and not is_carried(place)
        ]
        self._up |= {flip.place.id: flip for flip in begun}
        return begun
