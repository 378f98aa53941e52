"""Passing Old Maid's moves, for the card that goes face down from seat to seat."""

from collections.abc import Iterator

from referee.rules import Foul
from referee.rules.guidance import Passing as PassingStep
from referee.umpire.events import Call, Card, Count, Put, Shown, Touched
from referee.umpire.hypothesis import Hypothesis, Transit
from referee.umpire.old_maid import OldMaid

_SAME_SPOT = 1.0
"""Card widths."""


class Passing(OldMaid):
    def handled(self, h: Hypothesis, event: Touched | Put) -> Iterator[Hypothesis]:
        if isinstance(event, Touched) or not event.place.is_back:
            yield h
            return
        transit, place = h.transit, event.place
        if transit and transit.place and transit.place.widths_to(place) < _SAME_SPOT:
            yield h._replace(transit=transit._replace(place=place))  # It was looked at.
            return
        yield h.paying({"idle back": 1, "idle back, no hand": -(event.hand is None)})
        is_left = bool(transit and transit.place and transit.place.id not in event.vacated)
        for player, hand in enumerate(self.hand_costs(h, event.hand)):
            is_due = player == self._passer(h)
            passed = h.paying(
                {"hand": hand, "pass out of turn": not is_due, "pass, first": not transit},
                hands=self.learning(h, player, event.hand),
                transit=Transit(
                    self._next_with_cards(h, player),
                    place,
                    transit.place if transit and is_left and is_due else None,
                    transit.passes + 1 if transit else 1,
                ),
            )
            if transit and transit.place and is_due and not is_left:
                yield passed.paying({"passed card lost": 1})
                early = Call(event.time, self.names[player])
                fouled = self.with_foul(passed, Foul.PICKED_UP_EARLY, event.time, early)
                yield fouled.paying({"picked-up-early": 1})
            else:
                yield passed

    def _passer(self, h: Hypothesis) -> int:
        seat = h.transit.seat if h.transit else len(self.names) - 1
        return seat if self._has_cards(h, seat) else self._next_with_cards(h, seat)

    @staticmethod
    def _has_cards(h: Hypothesis, seat: int) -> bool:
        return not h.sizes or h.sizes.is_lost or h.sizes.likeliest(lambda s: s.sizes[seat] > 0)[0]

    def _next_with_cards(self, h: Hypothesis, seat: int) -> int:
        others = ((seat + step) % len(self.names) for step in range(1, len(self.names)))
        return next((other for other in others if self._has_cards(h, other)), seat)

    def shown(self, h: Hypothesis, event: Shown) -> Iterator[Hypothesis]:
        """A card that has gone when a face comes down may be in a pair, so it was no foul."""
        for each in super().shown(h, event):
            if each.transit and len(each.loose) > len(h.loose):
                each = each._replace(transit=each.transit._replace(place=None))
            yield each

    def with_turn(self, h: Hypothesis, call: Call, cards: tuple[Card, ...]) -> Hypothesis:
        if h.transit and call.scores:
            seat = self.names.index(call.player) if call.player in self.names else h.transit.seat
            h = h.paying({"pair out of turn": seat != h.transit.seat}, transit=Transit(seat))
        return super().with_turn(h, call, cards)

    def counted(self, h: Hypothesis, event: Count) -> Iterator[Hypothesis]:
        if (transit := h.transit) and transit.unmatched and transit.unmatched.id in event.bare:
            h = h._replace(transit=transit._replace(unmatched=None))
        return super().counted(h, event)

    def step(self, h: Hypothesis) -> tuple[str, PassingStep] | None:
        """Whose move it is, and which. None until a card has been passed."""
        if not (transit := h.transit):
            return None
        seats = range(len(self.names))
        playing, cards = sum(self._has_cards(h, seat) for seat in seats), self.in_play(h)
        if transit.passes > cards == playing + 1 > 3:
            return self.names[transit.seat], PassingStep.DRAW
        if transit.unmatched:
            passer = next((n for n in seats if self._passes_to(h, n) == transit.seat), transit.seat)
            return self.names[passer], PassingStep.PICK_UP
        return self.names[self._passer(h)], PassingStep.LOOK if transit.place else PassingStep.PASS

    def _passes_to(self, h: Hypothesis, seat: int) -> int | None:
        return self._next_with_cards(h, seat) if self._has_cards(h, seat) else None
