"""Pelmanism's moves for cards that leave the layout or come to it, which must all add up."""

from collections.abc import Iterator

from referee.rules import Foul
from referee.umpire.events import Call, Count, Put, Touched, spell
from referee.umpire.history import MOMENT
from referee.umpire.hypothesis import Hypothesis, with_item
from referee.umpire.pelmanism import ONE_PILE, QUICKEST_TURN, UNSEEN, Turns

_CARRIED_FOR, _LAST_PAIR_WITHIN = 8.0, 6.0
_ANOTHER_PLACE = 1.0
"""Card widths."""


class Pelmanism(Turns):
    def counted(self, h: Hypothesis, event: Count) -> Iterator[Hypothesis]:
        if h.dealt is None or h.is_abandoned or h.is_cleared:
            yield h
            return
        missed = h.last_cards if h.last and not h.last.scores else ()
        up = sum(card.latest in event.up for card in (*h.loose, *missed))
        h = self._keeping_time(h, event, up)
        if self.counted_before and self._seems_played_out(h, event):
            h = h.paying({"empty table, a second": event.seconds / 2})
        due, most = self.in_play(h) - h.away - h.unseen, len(event.possible - h.piled)
        in_view = sum(card.latest in event.in_view for card in (*h.loose, *missed))
        # A card that has only just left its place may be on its way back.
        accounted = event.bare | event.possible
        lifted = sum(
            bool(c.place and c.place.id not in accounted and c.latest not in event.up)
            for c in missed
        )
        if (extra := len(event.backs - h.piled) + in_view - due) > 0:
            yield h.paying({"card astray, a second": min(extra, 2) * event.seconds})
            yield from self._too_many(h, event, extra)
        elif (lacking := due - up - lifted - most) > 0 and self.in_play(h) > 1:
            yield h.paying({"card astray, a second": min(lacking, 2) * event.seconds})
            yield from self._too_few(h, event, lacking, most)
        elif h.unseen > 0 and most + up < 2 and not h.loose:
            # The table is empty, so the cards that were never found were never there, or have gone.
            yield h.paying({"empty table, a second": event.seconds})
            gone = 0 if h.saw_the_deal or self.told_earlier is not None else h.unseen // 2
            dealt = (h.dealt or 0) - h.unseen + 2 * gone
            yield h.paying({"misdeal": 1}, dealt=dealt, earlier=h.earlier + gone, unseen=0)
            if h.unseen > 1:
                yield from self._unseen_pairs(h._replace(unseen=h.unseen - 2), event.time)
        elif self.in_play(h) < 2 and not (most or up):
            yield h._replace(is_cleared=True)
        else:
            yield h

    def _seems_played_out(self, h: Hypothesis, event: Count) -> bool:
        """Nobody turns the last few backs, which may be piles that were there on resuming."""
        is_idle = h.last and event.time - h.last.time > _LAST_PAIR_WITHIN and not h.loose
        return bool(is_idle and self.in_play(h) > 1 and len(event.possible) <= len(self.names))

    def _keeping_time(self, h: Hypothesis, event: Count, up: int) -> Hypothesis:
        """A first card seldom stays down for long. A third that goes back with a miss is a foul."""
        if h.loose and h.loose[0].latest not in event.up:
            if h.is_third and h.last and not up:
                h = self.with_foul(h, Foul.THIRD_CARD, event.time, h.last)
                return h._replace(loose=(), is_third=False)
            if event.time - h.loose[0].seen < 4 and h.loose[0].face:
                return h.paying({"first card down, a second": event.seconds})
        elif h.loose:
            return h._replace(loose=(h.loose[0]._replace(seen=event.time),))
        return h

    def _too_many(self, h: Hypothesis, event: Count, extra: int) -> Iterator[Hypothesis]:
        if h.away:
            yield h._replace(away=max(h.away - extra, 0))
            return
        yield self._miscounted(h, -extra)
        tops = [number for number in event.newcomers if number not in h.piled][:extra]
        if h.pairs and tops:
            price = {"pile": len(tops), "pile, in a hole": len(event.holes.intersection(tops))}
            yield h.paying(price, piled=h.piled | set(tops))
        if h.earlier and extra > 1:
            earlier = max(h.earlier - extra // 2, 0)
            # If the game was not joined late after all, it was the first player who began.
            is_odd = not earlier and any(call.player != self.names[0] for call in h.calls[:1])
            price = {
                "miscount mended": 1,
                "skipped turn": is_odd,
                "skipped turn, the first": is_odd,
            }
            yield h.paying(price, earlier=earlier)
        if h.dealt and h.dealt != self.variant.dealt:
            yield h.paying({"miscount mended": 1 + bool(h.pairs)}, dealt=h.dealt + extra)
        last = h.last
        if last and last.scores and extra > 1 and not (last.is_told or any(last.spells)):
            # The pair that seemed to have gone unseen was only hidden.
            calls = tuple(call for call in h.calls if call is not last)
            yield self.scoring(h, last, -1).paying({"miscount mended": 1}, calls=calls, last=None)
        elif last and last.scores and last.player and extra > 1 and not last.is_told:
            at_home = all(card.place and card.place.id in event.backs for card in h.last_cards)
            yield self.turned_back(h, last).paying({"returned, elsewhere": not at_home})

    def _too_few(
        self, h: Hypothesis, event: Count, lacking: int, most: int
    ) -> Iterator[Hypothesis]:
        yield self._miscounted(h, lacking)
        last, time = h.last, event.time
        emptied = sum(bool(card.place and card.place.id in event.bare) for card in h.last_cards)
        is_lifted = not (last and last.match) and all(
            card.place and card.place.id not in event.possible for card in h.last_cards
        )
        is_fresh = last and time - last.time < _CARRIED_FOR and not h.loose
        if last and last.returned and lacking > 1 and not last.is_told:
            taken = self.scoring(h, last, 1).amending_last(last._replace(returned=False))
            yield taken.paying({"returned": 0.5})
        if last and is_fresh and not last.match and emptied == 2 and not (h.away or h.unwatched):
            fouled = self.with_foul(h, Foul.INVALID_PAIR, time, last)
            yield fouled.paying({"invalid-pair": 1}, away=min(lacking, 2))
        elif lacking == 1 and not (h.unwatched or h.loose or (is_fresh and is_lifted)):
            fouled = self.with_foul(h, Foul.MISSING_CARD, time, Call(time, None))
            yield fouled.paying({"missing-card": 1}, away=h.away + 1)
        # A hand may hide one of a pair's two holes.
        may_be_pair = lacking > 1 or event.possible - event.backs
        if may_be_pair and h.loose and h.loose[0].latest not in event.up:
            pair = self.turn(h, time, h.loose[0], UNSEEN, True)._replace(unwatched=h.unwatched)
            cost = "skipped turn, unwatched" if h.is_interrupted else "unseen partner"
            yield pair.paying({cost: 1})
        elif may_be_pair:
            yield from self._unseen_pairs(h, time)
        if lacking > 3 and most <= len(self.names):
            yield h.paying({"cleared": 1}, is_abandoned=True)

    def _unseen_pairs(self, h: Hypothesis, time: float) -> Iterator[Hypothesis]:
        """A pair has gone with no card shown. If the next card is already up, it went before."""
        unwatched = max(h.unwatched - QUICKEST_TURN, 0)
        for player in range(len(self.names)):
            price = {"unseen pair": 0.2 if h.unwatched else 1, **self._skipping(h, player)}
            pair = self.turn(h.paying(price, due=player), time, UNSEEN, UNSEEN, True)
            due = h.due if h.loose else pair.due
            yield pair._replace(unwatched=unwatched, loose=h.loose, due=due)
            if player != h.due and h.calls and not h.unwatched:
                # Holes are noticed late, so it may have gone in an earlier turn.
                yield pair._replace(cost=h.cost, paid=h.paid).paying(
                    {"unseen pair": 1, "unseen pair, earlier": 1}, loose=h.loose, due=h.due
                )

    @staticmethod
    def _miscounted(h: Hypothesis, cards: int) -> Hypothesis:
        """The tracker has lost sight of some backs, or with a negative number found some."""
        if abs(h.unseen + cards) < abs(h.unseen):
            return h.paying({"miscount mended": 1}, unseen=h.unseen + cards)
        price = {
            "miscount": 1,
            "miscount, the first": not h.has_miscounted,
            "miscount, a card": abs(cards),
        }
        return h.paying(price, unseen=h.unseen + cards, has_miscounted=True)

    def handled(self, h: Hypothesis, event: Touched | Put) -> Iterator[Hypothesis]:
        if isinstance(event, Touched):
            yield from self.touched(h, event)
            return
        waiting = h.loose + (() if h.last and h.last.scores else h.last_cards)
        is_home = any(card.place and card.place.id == event.place.id for card in h.last_cards)
        if is_home or any(card.latest == spell(event.place) for card in waiting):
            yield h
            return
        last = h.last
        is_carried = last and last.scores and not h.is_delivered and event.time - last.time < 5
        yield h.paying({"idle put": 1, "idle put, pair in hand": bool(is_carried)})
        if not last or last.player not in self.names or event.time - last.time > _CARRIED_FOR:
            return
        player = self.names.index(last.player)
        piled = h.piled | {event.place.id} if event.place.is_back else h.piled
        hand = {"hand": self.hand_costs(h, event.hand)[player]}
        if last.scores:
            owners = [n for n, p in enumerate(h.piles) if p and event.place.widths_to(p) < ONE_PILE]
            if not h.is_delivered and owners and player not in owners:
                fouled = self.with_foul(h, Foul.WRONG_PILE, event.time, last)
                yield fouled.paying({"wrong-pile": 1, **hand}, is_delivered=True, piled=piled)
            elif player in owners or not owners:
                price = {"other pile": 0 if owners else 1 if h.piles[player] else 0.4, **hand}
                price["pile, in a hole"] = event.is_in_hole and not owners
                piles = with_item(h.piles, player, event.place)
                yield h.paying(price, piles=piles, is_delivered=True, piled=piled)
        elif not (h.is_delivered or h.away):
            homes = [c.place for c in h.last_cards if c.place and c.place.id in event.bare]
            is_new = event.time - event.place.since < MOMENT
            is_elsewhere = all(event.place.widths_to(home) > _ANOTHER_PLACE for home in homes)
            if len(homes) == 1 and is_elsewhere and event.place.is_back and is_new:
                fouled = self.with_foul(h, Foul.MOVED_CARD, event.time, last)
                yield fouled.paying({"moved-card": 1, **hand}, is_delivered=True)
            elif len(homes) == 2 and is_elsewhere and not (last.match or h.loose):
                fouled = self.with_foul(h, Foul.INVALID_PAIR, event.time, last)
                price = {"invalid-pair": 1, **hand}
                yield fouled.paying(price, is_delivered=True, piled=piled, away=2)
