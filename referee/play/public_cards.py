"""Which cards are known to be no secret. All else may be one, whether or not it was seen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from referee.game.calls import Call
from referee.game.entries import FoulCall
from referee.umpire import Umpire
from vision.faces import BACK, SURE
from vision.geometry import floats, shared_area
from vision.observation import Observation, Place

_CLEAR_OF_THE_EDGE = 1.3
"""Card widths from a card's middle. Any nearer, it may be in a fan that is held into view."""
# Seconds.
_BEFORE_IT_IS_READ, _AFTER_IT_IS_READ = 0.7, 0.3
_UNTOUCHED_FOR = 0.5


@dataclass(frozen=True)
class PublicCards:
    """The cards that may be shown, out of those that were face up."""

    shown: tuple[Place, ...]
    """Each as it lay when it was called."""
    laid: frozenset[str] = frozenset()
    """In Old Maid, the faces of which no copy is left in any hand."""
    hands_are_held: bool = False

    @classmethod
    def laid_in(cls, umpire: Umpire) -> Self:
        """Return what has been laid in this round of Old Maid."""
        played = umpire.game.state.round
        gone = (face.code for face in played.taken if not played.remaining[face])
        pairs = (turn for turn in played.turns if len(turn.faces) == 2 or turn.scores)
        shown = *_places_of(umpire, pairs), *umpire.places_of_pairs
        return cls(shown, frozenset(gone), hands_are_held=True)

    @classmethod
    def for_evidence(cls, umpire: Umpire, call: Call, tables: Iterable[Observation]) -> Self:
        """Return what a call's evidence may show, to somebody who may know of that call."""
        if umpire.game.variant.is_old_maid:
            return cls.laid_in(umpire)
        if not isinstance(foul := call.first.body, FoulCall):
            return cls(_places_of(umpire, [call]))
        others = (turn for turn in umpire.game.state.round.turns if turn.id != foul.turn)
        theirs = {(place.id, place.since) for place in _places_of(umpire, others)}
        up = {(p.id, p.since): p for table in tables for p in table.places if p.is_face}
        return cls(tuple(place for key, place in up.items() if key not in theirs))

    def on(self, table: Observation) -> list[Place]:
        """Return those that lie in plain view on this table, with no other card against them."""
        up = [place for place in table.places if place.is_face and not place.covered]
        return [place for place in up if self.includes(place, table)]

    def includes(self, place: Place, table: Observation) -> bool:
        """Return whether a place shows one of these cards, and no part of any other."""
        if self.hands_are_held and table.widths_to_the_edge(place) < _CLEAR_OF_THE_EDGE:
            return False
        others = (p for p in table.places if _is_read(p) and not (p.covered or self._knows(p)))
        return self._knows(place) and not any(_touch(place, other) for other in others)

    def _knows(self, place: Place) -> bool:
        if _is_read(place) and place.face in self.laid:
            return True
        return any((place.id, place.since) == (card.id, card.since) for card in self.shown)

    def throughout(self, tables: Sequence[Observation]) -> list[list[Place]]:
        """Return all that may be shown of each of these tables, which follow one another.

        In Pelmanism, hindsight adds each card as it is turned up, and the backs that stay put.
        """
        if self.hands_are_held:
            return [self.on(table) for table in tables]
        backs = [self._quiet_backs(table) for table in tables]
        public = []
        for table in tables:
            near = (
                ids
                for other, ids in zip(tables, backs, strict=True)
                if abs(other.time - table.time) <= _UNTOUCHED_FOR
            )
            quiet, known = set.intersection(*near), {place.id for place in table.places}
            turning = [
                card
                for card in self.shown
                if -_BEFORE_IT_IS_READ < table.time - card.since < _AFTER_IT_IS_READ
                if card.id in known and self.includes(card, table)
            ]
            public.append([*self.on(table), *turning, *(p for p in table.places if p.id in quiet)])
        return public

    def _quiet_backs(self, table: Observation) -> set[int]:
        """Return the ids of the backs over which nothing lies or moves."""
        others = [p for p in table.places if p.is_face and not self._knows(p)]
        return {
            place.id
            for place in table.places
            if place.face == BACK and not (place.covered or place.held)
            if place.disturbed != table.time and not any(_touch(place, other) for other in others)
        }


def _places_of(umpire: Umpire, calls: Iterable[Call]) -> tuple[Place, ...]:
    return tuple(place for call in calls for place in umpire.places_of(call.id) if place)


def _is_read(place: Place) -> bool:
    return place.is_face and place.reading[place.face] >= SURE


def _touch(a: Place, b: Place) -> bool:
    return (
        a.widths_to(b) < 2 and shared_area(floats(a.corners), floats(b.corners)) > 0.03 * a.width**2
    )
