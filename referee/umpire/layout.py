"""Which places are in play, and what each is known to hold."""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from statistics import median

from referee.game.beliefs import Belief
from referee.rules import Face
from vision.snapshot import Place, Point, Snapshot

_SETTLED = 1.0
_MEMORY_WEIGHT = 50
_KNOWN_ELSEWHERE = 0.05


def _nearest_gap(place: Place, others: Iterable[Place]) -> float:
    gaps = (place.widths_to(other.centre) for other in others if other.id != place.id)
    return min(gaps, default=math.inf)


def _came_up_among(place: Place, down: Collection[Place]) -> bool:
    """Whether it is a card of the deal whose back was never found."""
    neighbours = [other for other in down if 0.9 < place.widths_to(other.centre) < 2.6]
    is_clear = place.showing > 0.85 and Belief.of(place.reading).sure
    return is_clear and sum(other.lain_since < place.since - _SETTLED for other in neighbours) >= 3


def find_deal(
    table: Snapshot, were_down: Collection[int], fewest: int, most: int | None
) -> set[int]:
    """The places of a deal on which play has begun, or none while it has not.

    `were_down` are the places that have been seen face down.
    """
    there = [place for place in table.places.values() if not place.gone]
    down = [place for place in there if not place.face_up]
    up = [
        place
        for place in there
        if place.face_up and place.seen and (place.id in were_down or _came_up_among(place, down))
    ]
    settled = [place for place in down if table.aged(max(place.lain_since, place.moved), _SETTLED)]
    if not 1 <= len(up) <= 4 or len(down) + len(up) < fewest or len(settled) < 0.75 * len(down):
        return set()
    cards = [*down, *up]
    gaps = {place.id: _nearest_gap(place, cards) for place in cards}
    # What is over the count, and lies apart from the rest, is a score pile or no card at all.
    limit = 1.15 * median(gaps.values())
    for number in sorted(gaps, key=gaps.__getitem__)[most:] if most else ():
        if gaps[number] > limit:
            del gaps[number]
    return set(gaps) if any(place.id in gaps for place in up) else set()


class Layout:
    def __init__(self, table: Snapshot, places: set[int]) -> None:
        self.in_play = places
        self.dealt_at = table.time
        self.excused: set[int] = set()
        """Places whose cards are away for a reason that has already been called."""
        self.awaited: set[int] = set()
        """Places that have been turned up for a turn that is not yet called."""
        self.memory: dict[int, Face] = {}
        self._footprint = set(places)

    def lost(self, table: Snapshot) -> list[Place]:
        """In play by the log, but gone from the table."""
        self.in_play &= table.places.keys()
        places = [table.places[number] for number in sorted(self.in_play)]
        self.excused -= {place.id for place in places if place.seen}
        gone = [place for place in places if place.gone and place.id not in self.excused]
        is_a_turn = sum(place.id in self.awaited for place in gone) > 1
        return [place for place in gone if not (is_a_turn and place.id in self.awaited)]

    def is_in_view(self, table: Snapshot, apart_from: Iterable[Place]) -> bool:
        due = self.in_play - self.excused - {place.id for place in apart_from}
        return all(table.places[number].seen for number in due)

    def encloses(self, table: Snapshot, point: Point, slack: float = 0.6) -> bool:
        """`slack` is in card widths, beyond the centres of the outermost cards."""
        dealt = [table.places[number] for number in self._footprint if number in table.places]
        if not dealt:
            return False
        xs, ys = ([place.centre[axis] for place in dealt] for axis in range(2))
        slack *= dealt[0].width
        return (
            min(xs) - slack < point[0] < max(xs) + slack
            and min(ys) - slack < point[1] < max(ys) + slack
        )

    def hidden_beneath(self, table: Snapshot, place: Place) -> Place | None:
        """The place in play, not seen just now, that `place` has taken over."""
        lying = (table.places[n] for n in (self.in_play - self.awaited) & table.places.keys())
        return next((p for p in lying if not p.seen and p.widths_to(place.centre) < 0.7), None)

    def add(self, place: int) -> None:
        self.in_play.add(place)
        self._footprint.add(place)

    def move(self, old: int, new: int, follow_memory: bool) -> None:
        self.in_play = self.in_play - {old} | {new}
        self.excused.discard(old)
        self.memory.pop(new, None)
        if (face := self.memory.pop(old, None)) and follow_memory:
            self.memory[new] = face

    def belief(self, place: Place, remaining: Counter[Face] | None) -> Belief:
        """`remaining` are the cards still in play, if the pack can be trusted to hold them."""
        if remaining is None:
            return Belief.of(place.reading)
        elsewhere = Counter(
            f for at, f in self.memory.items() if at != place.id and at in self.in_play
        )
        weights = {
            face: max(count - elsewhere[face], _KNOWN_ELSEWHERE)
            for face, count in remaining.items()
        }
        if (remembered := self.memory.get(place.id)) in weights and remembered:
            weights[remembered] = _MEMORY_WEIGHT
        # A clear look outranks memory, since the cards may have been swapped.
        plain, helped = Belief.of(place.reading, remaining), Belief.of(place.reading, weights)
        return plain if plain.confidence > 0.99 else helped
