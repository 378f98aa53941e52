"""Where each player keeps the pairs that they have won."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from referee.game.state import State
from vision.snapshot import Place, Snapshot

_ONE_PILE = 1.1
"""Card widths within which two cards are on the same pile."""


@dataclass
class _Pile:
    places: set[int]
    deliveries: list[int] = field(default_factory=list)
    """The turns whose pairs went here."""


class Piles:
    def __init__(self) -> None:
        self._piles: list[_Pile] = []

    def _at(self, table: Snapshot, place: Place) -> _Pile | None:
        for pile in self._piles:
            known = (table.places[number] for number in pile.places if number in table.places)
            if any(place.widths_to(other.centre) < _ONE_PILE for other in known):
                return pile
        return None

    def holds(self, table: Snapshot, place: Place) -> bool:
        return self._at(table, place) is not None

    def mark(self, table: Snapshot, place: Place) -> _Pile:
        if (pile := self._at(table, place)) is None:
            self._piles.append(pile := _Pile(set()))
        pile.places.add(place.id)
        return pile

    def grown(self, table: Snapshot, since: float, apart_from: Collection[int]) -> Place | None:
        """The top of the one pile that has changed `since`. None if none has, or several."""
        tops = [
            place
            for place in table.places.values()
            if place.seen and place.showing > 0.7 and place.id not in apart_from
            if max(place.since, place.moved) > since
        ]
        is_one = tops and all(tops[0].widths_to(top.centre) < _ONE_PILE for top in tops)
        return tops[0] if is_one else None

    def owner(self, table: Snapshot, place: Place, state: State) -> str | None:
        """Whose pile it is, by the pairs that surely went there."""
        pile = self._at(table, place)
        calls = [state.calls[call_id] for call_id in (pile.deliveries if pile else ())]
        owners = Counter(
            call.player for call in calls if call.scores and "player" not in call.doubts
        )
        return next(iter(owners)) if len(owners) == 1 else None

    def deliver(self, table: Snapshot, place: Place, call_id: int) -> None:
        self.mark(table, place).deliveries.append(call_id)
