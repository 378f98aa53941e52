"""Pelmanism's moves: which cards made a turn, and whether they were taken. Not who played."""

import math
from collections.abc import Iterator

from referee.rules import Foul
from referee.umpire.accounts import Accounts, Claim, Explanation, TurnedCard
from referee.umpire.costs import COSTS
from referee.umpire.events import Fate, Gap, Showing, Tick
from referee.umpire.moves import Moves, by_one_player
from referee.umpire.naming import UNSEEN
from referee.umpire.search import Move, Trial, trial

_MATCHES = 0.45
"""The share of turns that do."""
# Seconds.
_TOGETHER, _INTERRUPTED, _WITH_THEM, _TAKEN_IN = 0.25, 1.0, 2.0, 3.0


def _is_up(card: TurnedCard, time: float) -> bool:
    return card.latest.ended > time - _TOGETHER


def _alone(card: TurnedCard) -> Claim:
    faces, shown = (card.faces[0][0], None), (card.shown, None)
    return Claim(card.showing.key, card.showing.time, faces, shown=shown, is_alone=True)


class PelmanismMoves(Moves):
    def shown(self, table: Accounts, showing: Showing) -> Iterator[Explanation]:
        card, cost = self.played(table, showing)
        trials: tuple[Trial, ...] = ()
        if showing.place.is_face:
            yield from self.passed_over(table, showing)
            trials = (trial("card from nowhere", showing.card is None),)
        else:
            yield self._no_card_left(table, showing)
            cost += COSTS["unseen"] * (not showing.follows_a_gap)
        if self.faces.in_play(table) > 1:
            taken = [*self._with_one_that_is_up(table, card)]
            # A card that matches one which is up is seldom overlooked.
            overlooked = COSTS["left up"] * min(sum(math.exp(-move.cost) for move in taken), 1)
            for move in (self._second if table.loose else self._first)(table, card):
                taken.append(move._replace(cost=move.cost + overlooked))
            for move in taken:
                yield move._replace(cost=move.cost + cost, trials=move.trials + trials)

    def _left_up(self, table: Accounts, *cards: TurnedCard) -> Accounts:
        """Return the accounts once some cards have made no pair."""
        if not self.variant.misses_stay_up:
            return table
        return table._replace(up=(*table.up, *cards), last=())

    def _with_one_that_is_up(self, table: Accounts, card: TurnedCard) -> Iterator[Explanation]:
        """The card makes a pair with one from an earlier turn, and the two then go together."""
        new = card.showing
        for other in table.up:
            ends = new.ended, other.latest.ended
            is_apart = (
                new.fate is Fate.TAKEN if math.inf in ends else abs(ends[0] - ends[1]) > _TAKEN_IN
            )
            before = table._replace(up=tuple(c for c in table.up if c is not other))
            before = self._left_up(before._replace(loose=()), *table.loose)
            for faces, match, chance in self.faces.together(table, card.faces, other.faces, False):
                claim = Claim(new.key, new.time, faces, True, (card.shown, other.shown))
                claim = claim._replace(turned=1, others_up=len(before.up))
                cost = COSTS["wrong fate"] * is_apart - math.log(chance)
                yield from [Move(before.with_turn(claim, card, other), cost, claim)] * match

    @staticmethod
    def _no_card_left(table: Accounts, bare: Showing) -> Explanation:
        """The place is that of a card which is accounted for, or the tracker has lost its back."""
        if bare.fate is Fate.RETURNED:
            return Move(table, 0)
        if table.owed:
            return Move(table._replace(owed=table.owed - 1), -COSTS["lost back"])
        numbers = {card.showing.card for card in table.loose + table.last * table.last_claim.scores}
        return Move(table, COSTS["lost back"] * numbers.isdisjoint([None, bare.card]))

    def _first(self, table: Accounts, card: TurnedCard) -> Iterator[Explanation]:
        """The card begins a turn. If the last miss is not down, it may be a second, or a third."""
        missed = () if table.last_claim.match else table.last
        up = [other for other in missed if _is_up(other, card.showing.time + 2 * _TOGETHER)]
        early = (trial("early start", bool(up)),) if missed else ()
        # A card of the miss may have been turned down, and up again, while hands hid it.
        is_relaid = len(up) == 1 and up[0].latest.relaid > table.last_claim.time + _INTERRUPTED
        yield Move(table._replace(loose=(card,)), COSTS["nudged"] * is_relaid, None, early)
        if len(up) == 1:
            # The miss has paid for its card being taken, which a pair now explains.
            is_watched = card.showing.unwatched == missed[0].showing.unwatched
            paid = COSTS["wrong fate"] * (is_watched and up[0].showing.fate is Fate.TAKEN)
            cost = COSTS["again" if is_relaid else "left up"]
            for move in self._turns(table, up[0], card, up[0].showing.key):
                refund = paid * bool(move.state.last_claim.match)
                yield move._replace(cost=move.cost + cost - refund)
        elif up and not _is_up(card, max(other.latest.ended for other in up) + _WITH_THEM):
            cost = COSTS["third-card"] + by_one_player(up[-1].showing, card.showing)
            yield Move(table.with_turn(_alone(card), card), cost)

    def _second(self, table: Accounts, card: TurnedCard) -> Iterator[Explanation]:
        """The card ends the turn, or begins the next after one whose second card was not seen."""
        [first], showing = table.loose, card.showing
        is_watched = showing.unwatched - first.showing.unwatched < _INTERRUPTED
        # A card from nowhere, that comes just as the first goes, is likelier the first itself.
        is_down = not _is_up(first, showing.time + 2 * _TOGETHER * (showing.card is None))
        if showing.card is None or showing.card != first.showing.card:
            trials = trial("one at a time", is_down), trial("half seen", False)
            habits = trials if first.shown and card.shown and is_watched else ()
            hands = by_one_player(first.showing, showing)
            for move in self._turns(table, first, card, first.showing.key):
                yield move._replace(cost=move.cost + hands, trials=move.trials + habits)
        cost = COSTS["left up"] * (not is_down)
        cost += COSTS["wrong fate"] * (first.showing.fate is Fate.TAKEN)
        after = self._left_up(table.with_turn(claim := _alone(first), first), first)._replace(
            loose=(card,)
        )
        yield Move(after, cost, claim, (trial("half seen", True),) * is_watched)
        for move in self._won_alone(table, first) if first.showing.fate is Fate.TAKEN else ():
            yield move._replace(state=move.state._replace(loose=(card,)))

    def _won_alone(self, table: Accounts, card: TurnedCard) -> Iterator[Explanation]:
        """A card that is taken has a partner, even if that was never found."""
        for faces, match, likelihood in self.faces.together(table, card.faces, UNSEEN):
            claim = Claim(card.showing.key, card.showing.time, faces, match, (card.shown, None))
            if match and card.shown:
                cost = COSTS["unseen"] - math.log(likelihood)
                yield Move(table.with_turn(claim, card), cost, claim, (trial("half seen", True),))

    def _turns(
        self, table: Accounts, a: TurnedCard, b: TurnedCard, key: str
    ) -> Iterator[Explanation]:
        """A pair is taken and a miss goes back, or now and then the other way round."""
        key += " again" * (table.last_claim.key == key)
        taken = [a.showing.fate, b.showing.fate].count(Fate.TAKEN)
        # A first card that went back before the second came up says nothing by that.
        fates = [card.showing.fate for card in (a, b) if card is b or _is_up(a, b.showing.time)]
        seen = (fate is Fate.RETURNED for fate in fates if fate is not Fate.UNKNOWN)
        if_taken = tuple(trial("bare like a back", is_back) for is_back in seen)
        taken *= not self.variant.misses_stay_up  # They may have gone in later turns.
        if_returned = COSTS["wrong fate"] * taken
        # Cards are conserved, though a back may be found or lost.
        total = b.showing.lying + 2 * table.pairs + len(table.up) + _is_up(a, b.showing.time)
        slip, table = abs(total - (table.total or total)), table._replace(total=total)
        for faces, match, likelihood in self.faces.together(table, a.faces, b.faces):
            cost = -math.log(likelihood * (_MATCHES if match else 1 - _MATCHES))
            cost += COSTS["a card miscounted"] * min(slip, 3)
            claim = Claim(
                key, b.showing.time, faces, match, (a.shown, b.shown), others_up=len(table.up)
            )
            after = table.with_turn(claim, a, b)
            if match:
                yield Move(after, cost, claim, if_taken)
            else:
                yield Move(self._left_up(after, a, b), cost + if_returned, claim)
            if match and Fate.RETURNED in fates:
                claim, cost = claim._replace(returned=True), cost + if_returned + COSTS["returned"]
                yield Move(table.with_turn(claim, a, b), cost, claim)
            elif not match and taken == 2 and all(faces):
                claim, cost = claim._replace(foul=Foul.INVALID_PAIR), cost + self.invalid
                yield Move(table.with_turn(claim, a, b), cost, claim)

    def waited(self, table: Accounts, event: Gap | Tick) -> Iterator[Explanation]:
        """A gap here is one in which, by the count of cards, a pair was taken."""
        if isinstance(event, Tick):
            is_down = any(not _is_up(first, event.time) for first in table.loose)
            left = (card for card in table.loose if event.is_last and card.showing.ended < math.inf)
            gone = [card for card in left if card.showing.fate is not Fate.RETURNED]
            habit = trial("half seen" if gone else "one at a time", True)
            yield Move(
                table, COSTS["wrong fate"] * len(gone), None, (habit,) * (is_down or bool(gone))
            )
            for card in gone:
                yield from self._won_alone(table, card)
            return
        yield Move(table, -math.log(1 - event.chance))
        claim = Claim(event.key, event.time, match=True)
        yield Move(table.with_pair(claim.faces), 0, claim)
        for first in table.loose:
            half = _alone(first)._replace(key=event.key, match=True, is_alone=False)
            yield Move(table.with_turn(half, first), 0, half)
