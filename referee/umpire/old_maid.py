"""Old Maid's moves, for cards that come to rest face up."""

import math
from collections.abc import Iterator, Mapping
from operator import attrgetter
from statistics import fmean

from referee.rules import Foul, MatchRule
from referee.rules.hand_sizes import HandSizes
from referee.umpire.events import Call, Card, Count, Shown, Told, spell
from referee.umpire.hypothesis import Hypothesis, Price, with_item
from referee.umpire.moves import PLAINLY_THEIRS, Moves, is_stale
from referee.umpire.players import against_the_rest
from vision.faces import JOKER
from vision.observation import Hand, Place

_MOST_LOOSE = 3
_ONE_PILE, _ONE_FAN = 1.4, 1.5
"""Card widths."""
_QUICKEST_PAIR = 1.5
"""Seconds."""
_BY_A_SEAT = 0.14
"""From the picture's middle, in its longer sides."""
_MISCOUNTED = 1e-3
"""The chance that the count of hands is out, so that anybody may lay a pair."""


def _came_with(card: Card, place: Place) -> bool:
    return bool(
        card.place and abs(card.place.laid - place.laid) < 1 and card.place.widths_to(place) < 1.3
    )


class OldMaid(Moves):
    def start(self, hands: Mapping[str, tuple[Hand, ...]]) -> Hypothesis:
        """One player whose hand is not known is told by being none of the others."""
        h, variant = super().start(hands), self.variant
        unknown = (name for name in self.names if not (hands.get(name) or variant.seat_of(name)))
        self.is_seated = len([*unknown]) < 2
        is_counted = self.is_seated and variant.cards
        return h._replace(sizes=HandSizes.as_dealt(variant, len(self.names))) if is_counted else h

    def shown(self, h: Hypothesis, event: Shown) -> Iterator[Hypothesis]:
        place, stale = event.place, is_stale(event)
        is_on_top = place.showing > 0.75 and not stale
        yield self.false_sighting(h, event)
        yield from self.seen_again(h, event)
        old = {"old card": 1, "old card, fresh": not stale, "old card, on top": is_on_top}
        yield from self.won_card(h, event, old)
        is_joker = place.face == JOKER  # Any ornament may pass for one, or for its index.
        if place.showing < 0.45 or is_joker:
            yield h.paying(
                {
                    "stray corner": 1,
                    "stray corner, fresh": not stale,
                    "stray corner, joker": is_joker,
                }
            )
        if place.held or self.in_play(h) < 2:
            yield h.paying({"in hand": 1})
        if self.in_play(h) < 2:
            return
        price = {
            "laid, stale": stale,
            "laid, held": place.held,
            "laid, corner": place.showing < 0.45,
        }
        is_half_seen = not all(card.place for card in h.last_cards)
        unpaired = (*h.loose, *h.last_cards[:is_half_seen])
        options = self.options(h, event)
        yield self._in_a_fan(h, event, options[0][1])
        for face, cost in options:
            card = Card(face, place, spell(place), event.time, event.spot)
            if len(h.loose) < _MOST_LOOSE:
                passed = any(c.face and face and self.matches(c.face, face) for c in unpaired)
                alone = {
                    "laid alone, others loose": len(h.loose),
                    "laid alone, match loose": passed,
                    "laid alone, with another": any(_came_with(c, place) for c in h.loose),
                }
                yield h.paying({"reading": cost, **price, **alone}, loose=(*h.loose, card))
            for other in h.loose:
                yield from self._pairs(h, other, card, {"reading": cost, **price})

    @staticmethod
    def _in_a_fan(h: Hypothesis, event: Shown, reading: float) -> Hypothesis:
        """Players hold their cards near the picture's edge, and each keeps to one spot."""
        place = event.place
        others = [fan for fan in h.fans if place.widths_to(fan) > _ONE_FAN]
        is_on_a_heap = any(place.widths_to(heap) < _ONE_PILE for heap in h.heaps)
        is_known = len(others) < len(h.fans) and not is_on_a_heap
        price = {
            "reading": reading,
            "in a fan": 1,
            "in a fan, whole": place.showing > 0.85 and not place.held,
            "in a fan, as before": is_known,
            "in a fan, a width in": 0 if is_known else min(max(event.margin - 0.4, 0), 9),
            "in a fan, on a pile": is_on_a_heap,
        }
        return h.paying(price, fans=(*others[-len(h.piles) :], place))

    def seen_again(self, h: Hypothesis, shown: Shown) -> Iterator[Hypothesis]:
        """A pair that was called on its way down may show its player's hand, and pile, only now."""
        for each in super().seen_again(h, shown):
            if h.last and h.last.player in self.names and each.last_cards is not h.last_cards:
                player, place = self.names.index(h.last.player), shown.place
                price = {"hand": self.hand_costs(h, place.hand)[player]}
                piles = h.piles if place.held else with_item(h.piles, player, place)
                each = each.paying(price, piles=piles)
            yield each

    def _pairs(self, h: Hypothesis, a: Card, b: Card, price: Price) -> Iterator[Hypothesis]:
        assert a.place and b.place
        apart = {
            "apart, a width": min(max(a.place.widths_to(b.place) - 1, 0), 4),
            "apart, a second": min(abs(a.place.laid - b.place.laid), 1.5),
        }
        for match, cost in self.verdicts(h, a, b, 0.999):
            if match:
                yield from self._laid(h, a, b, True, b.seen, {**price, **apart, "verdict": cost})
            elif a.face and b.face:
                invalid = {**price, **apart, "invalid pair laid": 1}
                for laid in self._laid(h, a, b, False, b.seen, invalid):
                    yield self.with_foul(laid, Foul.INVALID_PAIR, b.seen, laid.calls[-1])

    def _laid(
        self, h: Hypothesis, a: Card, b: Card, match: bool, time: float, price: Price
    ) -> Iterator[Hypothesis]:
        """By each player in turn, once they can be told apart."""
        h = h.paying(price, loose=tuple(card for card in h.loose if card is not a))
        if match and self.variant.rule is MatchRule.IDENTICAL:  # Either card names the other.
            a, b = (card._replace(face=a.face or b.face) for card in (a, b))
        hand = a.hand or b.hand
        if not self.is_seated:
            yield self.with_turn(h, self.call(time, self.who(h, hand), a, b, match), (a, b))
            return
        # A hand that comes only just into the picture is not made out, but its pile is by its seat.
        seats = against_the_rest([self.players.by_seat(a.spot, n) for n in range(len(self.names))])
        weight = 0 if hand else min(math.hypot(*a.spot) / _BY_A_SEAT, 1) ** 2
        costs = zip(self.hand_costs(h, hand), self.hand_costs(h, b.hand or hand), strict=True)
        for player, cost in enumerate(map(fmean, costs)):
            own = {"hand of a pair": cost, **self._by_pile(h, player, a.place)}
            own["pile by a seat"] = weight * seats[player]
            if self.affords(h, own, 3):
                paid = h.paying(own, hands=self.learning(h, player, hand))
                yield self.with_turn(paid, self.call(time, self.names[player], a, b, match), (a, b))

    @staticmethod
    def _by_pile(h: Hypothesis, player: int, place: Place | None) -> Price:
        """Players keep to a pile of their own, or all to one heap."""
        owners = [
            n for n, p in enumerate(h.piles) if p and place and place.widths_to(p) < _ONE_PILE
        ]
        if player in owners or not place or place.held:
            return {}
        own = h.piles[player]
        away = min(place.widths_to(own) / _ONE_PILE - 1, 2) / 2 if own else 0
        return {"another pile": away, "one heap": len(owners) == 1}

    def with_turn(self, h: Hypothesis, call: Call, cards: tuple[Card, ...]) -> Hypothesis:
        """A pair costs more from a player whom the count of hands does not expect."""
        lying = [card.place for card in cards if card.place and not card.place.held]
        if lying and call.match:
            others = (heap for heap in h.heaps if lying[0].widths_to(heap) > _ONE_PILE / 2)
            h = h._replace(heaps=(*others, lying[0]))
        if call.player in self.names and lying:
            h = h._replace(piles=with_item(h.piles, self.names.index(call.player), lying[0]))
        if h.sizes and call.scores and not h.sizes.is_lost:
            sizes = h.sizes.after_pair([call.player in (name, None) for name in self.names])
            fit = max(sizes.fit * len(self.names), _MISCOUNTED) if call.player else 1
            h = h.paying({"order of play": -math.log(fit)}, sizes=sizes)
        return super().with_turn(h, call, cards)

    def who(self, h: Hypothesis, hand: Hand | None) -> str | None:
        """The player whose hand it plainly is, by their seat or by pairs that were ruled theirs."""
        if hand is None:
            return None
        odds = [self.players.likelihood(hand, n, known) for n, known in enumerate(h.hands)]
        *_, runner_up, best = sorted(odds)
        is_plain = best > 1 and best > PLAINLY_THEIRS * runner_up
        return self.names[odds.index(best)] if is_plain else None

    def counted(self, h: Hypothesis, event: Count) -> Iterator[Hypothesis]:
        if event.is_last:
            yield from self._endings(h)
            return
        last = h.last
        is_gone = not any(card.latest in event.up for card in h.last_cards)
        if last and not (last.match or last.returned or last.is_told) and is_gone:
            h = h.amending_last(last._replace(returned=True))
        yield h.paying({"loose, a second": len(h.loose) * event.seconds}) if h.loose else h
        for card in h.loose:
            if card.latest not in event.up:
                others = tuple(other for other in h.loose if other is not card)
                yield h.paying({"taken back": 1}, loose=others)
            elif card.face:
                partners = [None] if self.variant.has_pictures else self.partners(h, card.face)
                for face in partners:
                    assert card.place
                    price = {
                        "partner hidden": 1,
                        "partner hidden, at once": event.time - card.place.since < 1,
                        "partner hidden, corner": card.place.showing < 0.45,
                        "reading": math.log(len(partners)),
                    }
                    yield from self._laid(h, card, Card(face), True, card.place.since, price)

    def _endings(self, h: Hypothesis) -> Iterator[Hypothesis]:
        """The source stopped short, or the pairs to come were laid unwatched, and then covered."""
        lacking = self.variant.pairs_in_pack - self.variant.remove_unseen - h.pairs
        yield h.paying({"stopped short": lacking > 0})
        if 0 < lacking <= min(h.unwatched / _QUICKEST_PAIR, h.pairs / 4):
            times = (h.watched_since - _QUICKEST_PAIR * (n + 1) for n in range(lacking))
            calls = (*h.calls, *(Call(time, None, match=True) for time in times))
            in_order = tuple(sorted(calls, key=attrgetter("time")))
            ended = self.scoring(h, calls[-1], lacking)
            yield ended.paying({"pair laid unwatched": lacking}, calls=in_order)

    def told(self, h: Hypothesis, event: Told) -> Iterator[Hypothesis]:
        call = event.call
        if call.player in self.names and not event.is_struck:
            for card in event.cards:
                h = h._replace(hands=self.learning(h, self.names.index(call.player), card.hand))
        yield h if event.is_struck else self.with_turn(h, call, event.cards)
