"""Following the card that goes face down from seat to seat in Passing Old Maid."""

import math
from collections.abc import Callable

from referee.game.rounds import Round
from referee.rules.guidance import Passing
from referee.rules.seats import left_of, right_of
from vision.observation import Hand, Observation, Place

_SAME_SPOT = 1.0
"""Card widths."""


class PassedCard:
    """It says only whose move it is, and decides no call."""

    def __init__(self) -> None:
        self._due: str | None = None
        self._passed: Place | None = None
        self._unmatched: Place | None = None
        """The card that the last player has still to pick up."""
        self._passes = self._pairs = 0
        self._seen_to = 0.0

    def see(self, table: Observation, played: Round, whose: Callable[[Hand], str | None]) -> None:
        if len(played.pairs) != self._pairs:
            self._pairs, self._passed, self._passes = len(played.pairs), None, 0
            if self._due and played.pairs:
                self._due = played.pairs[-1].player or self._due
        lying = {place.id for place in table.places if place.is_back}
        if self._unmatched and self._unmatched.id not in lying:
            self._unmatched = None
        heaps = [
            corners[0]
            for pair in played.pairs
            for corners in getattr(pair.first.body, "on_table", ())
            if corners
        ]
        for place in table.places:
            if place.is_back and not place.held and place.since > self._seen_to and self._pairs:
                self._seen_to = place.since
                if not any(
                    math.dist(place.centre, heap) < 2 * _SAME_SPOT * place.width for heap in heaps
                ):
                    self._put_down(place, played, whose(place.hand) if place.hand else None)

    def _put_down(self, place: Place, played: Round, by: str | None) -> None:
        if self._passed and self._passed.widths_to(place) < _SAME_SPOT:
            self._passed = place  # It was looked at.
            return
        passer = by or self._to_play(played)
        self._unmatched, self._passed = self._passed, place
        self._due, self._passes = left_of(played.players, passer, played.out), self._passes + 1

    def _to_play(self, played: Round) -> str:
        due = self._due or played.players[-1]
        return left_of(played.players, due, played.out) if due in played.out else due

    def step(self, played: Round) -> tuple[str, Passing] | None:
        """Return whose move it is, and which. None until a card has been passed."""
        if not (due := self._due):
            return None
        if self._passes > played.cards_held == len(played.players) - len(played.out) + 1 > 3:
            return due, Passing.DRAW
        if self._unmatched:
            passer = due if due in played.out else right_of(played.players, due, played.out)
            return passer, Passing.PICK_UP
        return self._to_play(played), Passing.LOOK if self._passed else Passing.PASS
