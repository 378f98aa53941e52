"""Passing Old Maid's moves, for the card that goes face down from seat to seat."""

from collections.abc import Iterator

from referee.rules import Foul
from referee.rules.guidance import Passing as PassingStep
from referee.rules.seats import left_of, right_of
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
        out = self._out(h)
        passer = self._passer(h, out)
        for player, hand in enumerate(self.hand_costs(h, event.hand)):
            is_due = self.names[player] == passer
            passed = h.paying(
                {"hand": hand, "pass out of turn": not is_due, "pass, first": not transit},
                hands=self.learning(h, player, event.hand),
                transit=Transit(
                    self.names.index(left_of(self.names, self.names[player], out)),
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

    def _out(self, h: Hypothesis) -> set[str]:
        if not (sizes := h.sizes) or sizes.is_lost:
            return set()
        return {name for seat, name in enumerate(self.names) if not sizes.has_cards(seat)}

    def _passer(self, h: Hypothesis, out: set[str]) -> str:
        due = self.names[h.transit.seat if h.transit else -1]
        return left_of(self.names, due, out) if due in out else due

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
        due, out = self.names[transit.seat], self._out(h)
        if transit.passes > self.in_play(h) == len(self.names) - len(out) + 1 > 3:
            return due, PassingStep.DRAW
        if transit.unmatched:
            return due if due in out else right_of(self.names, due, out), PassingStep.PICK_UP
        return self._passer(h, out), PassingStep.LOOK if transit.place else PassingStep.PASS
