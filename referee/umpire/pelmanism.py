"""Pelmanism's moves for a card that is turned."""

import math
from collections.abc import Iterator

from referee.rules import Foul
from referee.rules.pelmanism import next_to_flip
from referee.rules.seats import left_of
from referee.umpire.events import Call, Card, Layout, Shown, Source, Told, Touched, spell
from referee.umpire.hypothesis import Hypothesis, Price
from referee.umpire.moves import Moves, is_stale
from referee.umpire.players import are_alike
from vision.observation import Hand

UNSEEN = Card(None)

_MATCHES = 0.45
QUICKEST_TURN = 2.0
_MOST_RELIEF = 3.0
"""About the most that a match and the right hand take off the price of a card."""
_MOST_MISCOUNTED = 4
_SAME_SPOT, ONE_PILE = 0.6, 1.3
"""Card widths."""
_TIPPED_FOR, _TIPPING_SPREAD = 1.05, 0.4
"""The usual seconds, and the spread of their logarithm."""


class Turns(Moves):
    def shown(self, h: Hypothesis, event: Shown) -> Iterator[Hypothesis]:
        place, layout, is_turned = event.place, event.layout, event.source is Source.TURNED
        if h.dealt is None and self.variant.has_pictures and layout.count < 2:
            yield h  # Until the pack's back is learnt, a card that is dealt passes for a picture.
            return
        yield self.false_sighting(h, event)
        yield from self.seen_again(h, event)
        yield from self.won_card(h, event, {"won": 1, "won, turned": is_turned})
        if is_stale(event) and not is_turned:
            yield h.paying({"scenery": 1})
        if h.dealt is None:
            is_complete = event.source is not Source.NOWHERE and layout.is_steady
            yield h.paying({"dealing": 1, "dealing, deal complete": is_complete})
        ways = [h] if h.dealt else [*self._beginnings(h, layout, event.time)]
        last, earlier = h.last, event.earlier
        if last and last.scores and not last.is_told and earlier and spell(earlier) in last.spells:
            ways.append(self.turned_back(h, last))
        is_on_a_pile = any(pile and place.widths_to(pile) < ONE_PILE for pile in h.piles)
        for begun in ways:
            if self.in_play(begun) < 2 or h.is_abandoned:
                yield begun.paying({"scenery": 1})
                continue
            is_hidden = begun.unseen > self.in_play(begun) / 2
            price = {
                "flip, beside": event.source is Source.BESIDE and not is_hidden,
                "flip, from nowhere": event.source is Source.NOWHERE and not is_hidden,
                "flip, on a pile": is_on_a_pile and not is_turned,
                "flip, new picture away": self.is_new_picture(event) and not event.is_among_backs,
                "flip, held": place.held,
                "flip, odd size": min(max(event.misfit - 0.08 - 0.15 * place.held, 0), 0.3) * 10,
                "flip, brief": event.is_brief,
                "flip, stale": is_stale(event) and not is_turned,
            }
            for face, cost in self.options(begun, event):
                if not self.affords(begun, {"reading": cost, **price}, _MOST_RELIEF):
                    break
                card = Card(face, place, spell(place), event.time)
                turned = self._noticing_a_swap(begun, event, face)
                yield from self._flips(turned, card, event, {"reading": cost, **price})

    def _beginnings(self, h: Hypothesis, layout: Layout, time: float) -> Iterator[Hypothesis]:
        """Play begins: on the whole pack, on a short one, or with pairs already won."""
        pack, seen = self.counted_before or self.variant.dealt, layout.count
        # A gap before the deal was complete has hidden no turn.
        unwatched = h.unwatched if h.calls else h.unwatched * (not layout.was_dealt)
        h = h._replace(
            earlier=self.told_earlier or 0, unwatched=unwatched, saw_the_deal=layout.was_dealt
        )
        h = h._replace(dithering=()) if layout.was_dealt else h
        short = pack - 2 * h.pairs - seen
        if self.counted_before:
            yield from self._resumptions(h._replace(dealt=pack), layout, short, time)
            return
        if pack:
            piles = min(layout.apart, h.pairs, max(-short, 0))
            whole = self._unfound(h, short + piles, seen)._replace(dealt=pack, unseen=short)
            yield from self._by_anybody(whole, bool(h.earlier))
        if seen < 2 or (pack and not short):
            return
        is_another_pack = short >= pack / 4 and not layout.has_holes
        is_a_deal = layout.was_dealt or is_another_pack or self.told_earlier is not None
        if short < 2 or is_a_deal:
            yield h.paying({"misdeal": bool(pack) / (1 + (abs(short) > 3))}, dealt=pack - short)
        for piles in range(0 if is_a_deal else min(layout.apart, len(self.names), short) + 1):
            gone, odd = divmod(short + piles, 2)
            price = {
                "joined late": 1,
                "joined late, none up": not (layout.has_others_up or piles),
                "unfound": odd,
            }
            if gone:
                late = h.paying(price, dealt=pack, earlier=gone, unseen=odd - piles)
                yield from self._by_anybody(late, True)

    @staticmethod
    def _unfound(h: Hypothesis, short: int, seen: int) -> Hypothesis:
        price = {
            "unfound": bool(short),
            "unfound, a card": min(abs(short), _MOST_MISCOUNTED) + 2 * (seen < 2),
        }
        return h.paying(price, unseen=short, has_miscounted=bool(short))

    def _resumptions(
        self, h: Hypothesis, layout: Layout, short: int, time: float
    ) -> Iterator[Hypothesis]:
        """Anybody may have taken pairs meanwhile, and some of the backs may be tops of piles."""
        seats = len(self.names)
        apart, unwatched = min(layout.apart, seats), seats * QUICKEST_TURN
        h = h._replace(unwatched=unwatched)
        for piles in range(seats + 1):
            price = {"pile": abs(piles - apart) / 2, "pile, in a hole": max(piles - apart, 0) / 2}
            for gone in {0, max(short + piles, 0) // 2}:
                if piles > h.pairs + gone:
                    continue
                begun = self._unfound(h.paying(price), short + piles - 2 * gone, layout.count)
                begun = begun._replace(unseen=begun.unseen - piles)
                if not gone:
                    yield begun
                for player in range(seats if gone else 0):
                    taken = begun.paying({"unseen pair": 0.2})
                    # Dated apart, so that each is its own call, and before the flip.
                    for number in reversed(range(gone)):
                        when = time - 0.5 - 2 * QUICKEST_TURN * number
                        taken = self.turn(taken._replace(due=player), when, UNSEEN, UNSEEN, True)
                    yield taken._replace(unwatched=unwatched)

    def _by_anybody(self, h: Hypothesis, is_late: bool) -> Iterator[Hypothesis]:
        """In a game that is joined late it may be anybody's turn, and one may be half played."""
        if is_late and not h.calls:
            yield from (
                h._replace(due=n, unwatched=QUICKEST_TURN - 1) for n in range(len(self.names))
            )
        else:
            yield h

    def _flips(self, h: Hypothesis, card: Card, event: Shown, price: Price) -> Iterator[Hypothesis]:
        """`card` is a turn's first card, its second, or a third."""
        missed = h.last_cards if h.last and not h.last.match else ()
        still_up = [other for other in missed if other.latest in event.up]
        if not h.loose:
            yield from self.first_card(
                h, card, card.hand, {"early start": len(still_up) / 2, **price}
            )
            for other in still_up:
                for begun in self.first_card(
                    h,
                    other,
                    card.hand,
                    {"left up": 1, "left up, handled": other.latest in event.handled},
                ):
                    yield from self.second_card(begun, card, None, price)
            if len(still_up) == 2 and h.last and h.last.player in self.names:
                hand = self.hand_costs(h, card.hand)[self.names.index(h.last.player)]
                yield h.paying(
                    {"third-card": 1, "hand": hand, **price}, loose=(card,), is_third=True
                )
            return
        [first] = h.loose
        is_down = first.latest not in event.up
        was_tipped = bool(first.place and first.place.is_back)
        is_on_it = first.place and first.place.widths_to(event.place) < _SAME_SPOT
        own: Price = {
            "first card tipped" if was_tipped else "first card down": is_down,
            "flip, on the first": bool(is_on_it and first.face == card.face),
            **price,
        }
        yield from self.second_card(h, card, card.hand, own)
        if (is_down or h.is_interrupted) and self.affords(h, price, _MOST_RELIEF):
            alone = self.call(first.seen, self.names[h.due], first, UNSEEN, False)
            if not (h.is_interrupted or was_tipped):
                peeked = self.with_foul(h, Foul.PEEK, event.time, alone)._replace(loose=())
                yield from self.first_card(peeked, card, card.hand, {"peek": 1, **price})
            ended = self.turn(h, first.seen, first, UNSEEN, False)._replace(unwatched=h.unwatched)
            cost = "tipped alone" if was_tipped else "unseen partner"
            own = {"skipped turn, unwatched" if h.is_interrupted else cost: 1, **price}
            own["no time to finish, a second"] = max(QUICKEST_TURN - (card.seen - first.seen), 0)
            yield from self.first_card(ended, card, card.hand, own)

    def first_card(
        self, h: Hypothesis, card: Card, hand: Hand | None, price: Price
    ) -> Iterator[Hypothesis]:
        """By whoever is due, or by a later player after turns that were missed or not seen."""
        # A finger on the card that is now turned was only pointing at it.
        elsewhere = (t for t in h.dithering if not card.place or t.place.id != card.place.id)
        others = min(
            len({t.place.id for t in elsewhere if hand and not are_alike(hand, t.hand)}), 2
        )
        price = {"another dithered, before play": others * (not h.calls), **price}
        for player, cost in enumerate(self.hand_costs(h, hand)):
            own = {"hand": cost, "another dithered": others, **price, **self._skipping(h, player)}
            own["skipped turn, no hand"] = bool(own["skipped turn"] and not hand)
            if self.affords(h, own, 1):
                hands = self.learning(h, player, hand)
                yield h.paying(
                    own, due=player, loose=(card,), hands=hands, is_interrupted=False, dithering=()
                )

    def _skipping(self, h: Hypothesis, player: int) -> Price:
        skipped = (player - h.due) % len(self.names)
        unwatched = min(skipped, h.unwatched // QUICKEST_TURN)
        # One player may go out of turn, however many sit between.
        return {
            "skipped turn": (skipped - unwatched) ** 0.3,
            "skipped turn, unwatched": unwatched,
            "skipped turn, the first": skipped > unwatched and not h.calls,
        }

    def second_card(
        self, h: Hypothesis, card: Card, hand: Hand | None, price: Price
    ) -> Iterator[Hypothesis]:
        [first], hand_cost = h.loose, self.hand_costs(h, hand)[h.due]
        for match, cost in self.verdicts(h, first, card, _MATCHES):
            own = {**price, "hand": hand_cost, "verdict": cost}
            if self.affords(h, own, 1):
                paid = h.paying(own, hands=self.learning(h, h.due, hand))
                yield self.turn(paid, card.seen, first, card, match)

    def turn(self, h: Hypothesis, time: float, a: Card, b: Card, match: bool) -> Hypothesis:
        return self.played(h, self.call(time, self.names[h.due], a, b, match), (a, b))

    def played(self, h: Hypothesis, call: Call, cards: tuple[Card, ...]) -> Hypothesis:
        player = call.player if call.player in self.names else self.names[h.due]
        due = next_to_flip(self.names, player, call.scores, self.variant.one_flip)
        h = h._replace(due=self.names.index(due), loose=(), unwatched=0, is_interrupted=False)
        # What passed for a habit, and is not kept up, was likelier a slip of the tracker's.
        return self.with_turn(h.paying({"habit, a turn": len(h.habits)}), call, cards)

    def turned_back(self, h: Hypothesis, match: Call) -> Hypothesis:
        """The last turn was a match, but it was not taken."""
        back = self.scoring(h, match, -1).amending_last(match._replace(returned=True))
        is_passed = match.player in self.names and not h.loose
        due = self.names.index(left_of(self.names, match.player or "")) if is_passed else h.due
        return back.paying({"returned": 1}, due=due)

    def touched(self, h: Hypothesis, event: Touched) -> Iterator[Hypothesis]:
        """It was nothing, or the card was tipped up for its player's eyes alone."""
        touch, first = event.touch, h.loose[0] if h.loose else None
        oddness = min(
            (math.log((touch.ended - touch.began) / _TIPPED_FOR) / _TIPPING_SPREAD) ** 2 / 2, 4
        )
        is_between_turns = not h.last or touch.began > h.last.time + 0.2
        dithering = (*h.dithering[-3:], touch) if is_between_turns and oddness < 1 else None
        idle = {"idle touch, disturbing": touch.has_disturbed}
        yield h.paying(idle, dithering=dithering or h.dithering)
        card = Card(None, touch.place, (touch.place.id, touch.began), event.time)
        price = {"tipped, odd length": oddness}
        if not first and is_between_turns and self.in_play(h) > 2:
            for begun in [h] if h.dealt else self._beginnings(h, event.layout, event.time):
                yield from self.first_card(begun, card, touch.hand, {"tipped": 1, **price})
        elif (
            first
            and first.place
            and first.place.id != touch.place.id
            and touch.began >= first.seen - 1
        ):
            price |= {
                "tipped second": 1,
                "tipped second, after a face": first.place.is_face,
                "tipped second, a second off": min(abs(touch.began - first.seen - 0.2), 3),
                "hand": self.hand_costs(h, touch.hand)[h.due],
            }
            paid = h.paying(price, hands=self.learning(h, h.due, touch.hand))
            yield self.turn(paid, event.time, first, card, False)

    def told(self, h: Hypothesis, event: Told) -> Iterator[Hypothesis]:
        call, layout = event.call, event.layout
        if event.is_struck:
            yield h._replace(unseen=h.unseen + 2 * (call.match and call.spells == (None, None)))
            return
        if call.player in self.names:
            player = self.names.index(call.player)
            for card in event.cards:
                cost = self.hand_costs(h, card.hand)[player]
                h = h.paying({"hand": cost}, hands=self.learning(h, player, card.hand))
            if call.scores and not any(call.spells) and player != h.due and h.dealt:
                earlier = self.played(h.paying({"unseen pair, earlier": 1}), call, event.cards)
                yield earlier._replace(due=h.due, loose=h.loose)
            h = h.paying(self._skipping(h, player))
        is_interrupted = bool(h.loose) and call.spells != (None, None)
        loose = () if is_interrupted else h.loose
        h = h.paying({"unseen partner": is_interrupted})
        begun = [*self._beginnings(h, layout, event.time)] if layout and h.dealt is None else []
        for each in begun or [h]:
            yield self.played(each, call, event.cards)._replace(loose=loose)

    def _noticing_a_swap(self, h: Hypothesis, event: Shown, face: str | None) -> Hypothesis:
        """A place shows the other card of the miss that it was last turned in."""
        earlier = event.earlier
        if not (face and earlier and earlier.face != face and earlier.reading[earlier.face] > 0.95):
            return h
        about = [call for call in h.calls if spell(earlier) in call.spells]
        if len(about) != 1 or face not in about[0].faces:
            return h
        return self.with_foul(h, Foul.MOVED_CARD, event.time, about[0]).paying({"moved-card": 1})
