"""The moves that both games share: naming a face, making a turn, and passing over a sighting."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from referee.game.rounds import Round
from referee.rules import Foul, parse_face
from referee.umpire.events import (
    Call,
    Card,
    Count,
    Event,
    Gap,
    Put,
    Shown,
    Source,
    Told,
    Touched,
    spell,
)
from referee.umpire.hypothesis import Hypothesis, Price, total, with_item
from referee.umpire.players import Players, against_the_rest, are_alike, as_a_stranger, remembering
from referee.umpire.search import FURTHEST_BEHIND, Beam
from vision.faces import PICTURE
from vision.observation import Hand

Options = list[tuple[str | None, float]]
"""Faces that a card may have, each with its cost. None is any face that was not read."""

_NOT_IN_PACK, _MISREAD, _MISNAMED = 0.005, 0.002, 0.04
_AS_REMEMBERED = 0.9
_LEAST_SHARE, _MOST_OPTIONS = 0.002, 3
_ALL_FACES = 54
PLAINLY_THEIRS = 8.0
"""How much likelier a hand must be one player's than any other's."""
_FAR = 1.6
"""Card widths."""
_STALE = 2.0
"""Seconds for which a card has lain before it is first read, past which it was not just played."""


def is_stale(shown: Shown) -> bool:
    return shown.time - shown.place.laid > _STALE


class Moves(ABC):
    """Extends each hypothesis by every move that could explain an event."""

    def __init__(self, played: Round, is_resumed: bool) -> None:
        self.variant, self.names = played.variant, played.players
        self.players = Players(self.variant, self.names)
        self.counted_before = played.counted if is_resumed else None
        self.told_earlier = played.joined.pairs if played.joined and played.has_told_score else None
        self.pack = Counter(face.code for face in self.variant.cards)
        self.matches, self._matching = cache(self._matches), cache(self._faces_matching)
        self._likelihoods: dict[tuple[int, ...], float] = {}
        self._bound = math.inf

    def start(self, hands: Mapping[str, tuple[Hand, ...]]) -> Hypothesis:
        seats, known = len(self.names), tuple(hands.get(name, ()) for name in self.names)
        return Hypothesis(scores=(0,) * seats, hands=known, piles=(None,) * seats)

    def __call__(self, beam: Beam, event: Event) -> Iterator[Hypothesis]:
        self._likelihoods, self._bound = {}, math.inf
        hand = event.place.hand if isinstance(event, Shown) else None
        for h in beam:
            if hand:
                h = h.paying({"nobody's hand": as_a_stranger(self._odds(h, hand))})
            for extended in self._extended(h, event):
                if extended.cost < self._bound:
                    self._bound = min(self._bound, extended.cost + FURTHEST_BEHIND)
                    yield extended

    def _extended(self, h: Hypothesis, event: Event) -> Iterable[Hypothesis]:
        match event:
            case Count():
                return self.counted(h, event)
            case Shown():
                return self.shown(h, event)
            case Told():
                return self.told(h, event)
            case Gap():
                unwatched = h.unwatched + event.seconds
                gap = h._replace(
                    unwatched=unwatched, watched_since=event.time, is_interrupted=bool(h.loose)
                )
                return [h, gap.paying({"cut": 1})] if event.is_guess else [gap]
            case _:
                return self.handled(h, event)

    def affords(self, h: Hypothesis, price: Price, relief: float = 0) -> bool:
        """Whether a move could stay in the beam, if what follows takes `relief` off its price."""
        return h.cost + total(price) - relief < self._bound

    @abstractmethod
    def shown(self, h: Hypothesis, event: Shown) -> Iterator[Hypothesis]: ...

    @abstractmethod
    def counted(self, h: Hypothesis, event: Count) -> Iterator[Hypothesis]: ...

    @abstractmethod
    def told(self, h: Hypothesis, event: Told) -> Iterator[Hypothesis]: ...

    def handled(self, h: Hypothesis, event: Touched | Put) -> Iterator[Hypothesis]:
        yield h

    def _matches(self, a: str, b: str) -> bool:
        return self.variant.rule.matches(parse_face(a), parse_face(b))

    def _faces_matching(self, face: str) -> list[str]:
        faces = () if self.variant.has_pictures else self.pack
        return [other for other in faces if self.matches(face, other)]

    def copies(self, h: Hypothesis, face: str) -> int:
        """How many cards with this face can still be played."""
        if self.variant.has_pictures:
            in_pack = 1 if self.variant.rule == "partners" else 2
        else:
            is_another_pack = (h.dealt or 0) > self.variant.dealt + 1
            in_pack = max(self.pack[face], is_another_pack)
        return in_pack - h.won.count(face) - sum(card.face == face for card in h.loose)

    def in_play(self, h: Hypothesis) -> int:
        return (h.dealt or self.variant.dealt or _ALL_FACES) - 2 * h.pairs

    def reading(self, h: Hypothesis, shown: Shown) -> Mapping[str, float]:
        """As it was read, where `PICTURE` is the chance of a card too poorly seen to be named.

        A new picture may be such a look at an old one: the more so, the fewer are left unseen.
        """
        reading = shown.place.reading
        if PICTURE in reading:
            return {PICTURE: 1.0}
        if not self.is_new_picture(shown):
            return reading
        named = {face for call in h.calls for face in call.faces} | {c.face for c in h.loose}
        unseen = (h.dealt or self.in_play(h)) - 2 * (h.earlier + len(named - {None}))
        misnamed = _MISNAMED / (_MISNAMED + max(unseen, 0.4) / max(self.in_play(h), 2))
        return {face: p * (1 - misnamed) for face, p in reading.items()} | {PICTURE: misnamed}

    def is_new_picture(self, shown: Shown) -> bool:
        """Unless the pack's pictures are known, whatever is taken for one is given a name."""
        return self.variant.has_pictures and not self.variant.pictures and shown.is_new

    def options(self, h: Hypothesis, shown: Shown) -> Options:
        """What the card may be, by its reading, what is left, and what its place showed before."""
        reading, cards = self.reading(h, shown), max(self.in_play(h), 2)
        if self.counted_before:
            # It is no likelier for more pairs having gone unseen, since it might have been in one.
            cards += 2 * h.pairs - len(h.won)
        earlier = shown.earlier.reading if shown.earlier else {}
        named = [face for face in {**reading, **earlier} if face != PICTURE]
        unread = 1 + _MISREAD - sum(reading.get(face, 0) for face in named)
        unread /= cards if self.variant.has_pictures else _ALL_FACES
        forgotten = 1 - _AS_REMEMBERED * sum(earlier.get(face, 0) for face in named)
        weights: dict[str | None, float] = {None: max(unread, 1e-6) * forgotten}
        for face in named:
            copies = max(self.copies(h, face), _NOT_IN_PACK)
            prior = forgotten * copies / cards
            prior += _AS_REMEMBERED * earlier.get(face, 0) * min(copies, 1)
            weights[face] = (reading.get(face, 0) + unread) * prior
        ranked = sorted(weights.items(), key=lambda item: -item[1])[:_MOST_OPTIONS]
        least = _LEAST_SHARE * ranked[0][1]
        return [(face, -math.log(weight)) for face, weight in ranked if weight > least]

    def verdicts(self, h: Hypothesis, a: Card, b: Card, usual: float) -> list[tuple[bool, float]]:
        """Whether two cards match, with its cost. `usual` is the share of turns that do."""
        if not (a.face and b.face):
            return [(True, -math.log(usual)), (False, -math.log(1 - usual))]
        if not self.matches(a.face, b.face):
            return [(False, -math.log(1 - usual))]
        # Players seek a match, so one is far likelier than its share of the cards would make it.
        by_chance = min(max(len(self.partners(h, a.face)), 1) / max(self.in_play(h) - 1, 1), 1)
        return [(True, -math.log(max(usual / by_chance, 1)))]

    def partners(self, h: Hypothesis, face: str) -> list[str]:
        """The faces of the pack that could still be its partner."""
        return [other for other in self._matching(face) if self.copies(h, other) > 0]

    def false_sighting(self, h: Hypothesis, shown: Shown) -> Hypothesis:
        place, is_whole = shown.place, shown.place.showing > 0.75
        is_new = self.is_new_picture(shown)
        plain = (
            0 if place.face == PICTURE or is_new else -math.log(1.002 - place.reading[place.face])
        )
        return h.paying(
            {
                "false": 1,
                "false, plain": plain,
                "false, fresh picture": place.face == PICTURE and not is_stale(shown),
                "false, new picture": is_new and place.face != PICTURE,
                "false, turned": is_whole and shown.source is Source.TURNED and not shown.is_brief,
                "false, whole": is_whole,
                "false, lasting": not (place.held or shown.is_brief),
            }
        )

    def seen_again(self, h: Hypothesis, shown: Shown) -> Iterator[Hypothesis]:
        """It is a card of this turn or the last, which is being carried or has been nudged."""
        reading, hand = self.reading(h, shown), shown.place.hand
        faces = max(self.in_play(h), 2) if self.variant.has_pictures else _ALL_FACES
        unnamed = reading.get(PICTURE, 0)
        is_missed, is_corner = bool(h.last and not h.last.match), shown.place.showing < 0.45
        for field, cards in (("loose", h.loose), ("last_cards", h.last_cards)):
            is_returned = field != "loose" and bool(h.last and h.last.returned)
            for number, card in enumerate(cards):
                fit = reading.get(card.face, 0) if card.face else (1 - unnamed) / faces
                fit += unnamed / max(self.in_play(h), 1) ** 0.5
                if fit > _MISREAD and card.place and card.place.is_face:
                    after = shown.ended.get(card.latest) if card.latest else None
                    away = shown.time - (after.since if after else card.seen)
                    is_far = card.place.widths_to(shown.place) > _FAR
                    own = {
                        "again": 1,
                        "again, in view": card.latest in shown.in_view and not is_corner,
                        "again, turned back": bool(after and after.is_back) or is_returned,
                        "again, a second on": 0 if card.latest in shown.up else min(away, 4),
                        "again, turned": shown.back_seen > card.place.since,
                        "again, far off in the layout": is_far
                        and shown.is_among_backs
                        and not shown.place.held,
                        "again, far off after a miss": is_far and is_missed and field != "loose",
                        "again, in another hand": bool(
                            hand and card.hand and not are_alike(hand, card.hand)
                        ),
                        "reading": -math.log(fit),
                    }
                    moved = card._replace(latest=spell(shown.place), seen=shown.time)
                    yield h.paying(own, **{field: with_item(cards, number, moved)})

    def won_card(self, h: Hypothesis, shown: Shown, price: Price) -> Iterator[Hypothesis]:
        """It is a card of a pair that has been made."""
        reading, unnamed = self.reading(h, shown), 2 * h.pairs - len(h.won)
        fit = sum(reading.get(face, 0) for face in h.won) + unnamed / _ALL_FACES
        fit += h.pairs / _ALL_FACES**0.5 * reading.get(PICTURE, 0)
        if fit > _MISREAD:
            yield h.paying({"reading": math.log(2 * h.pairs / fit), **price})

    def hand_costs(self, h: Hypothesis, hand: Hand | None) -> list[float]:
        """For each player, the cost of taking `hand` for theirs rather than for any player's."""
        if hand is None:
            return [0.0] * len(self.names)
        return against_the_rest(self._odds(h, hand))

    def _odds(self, h: Hypothesis, hand: Hand) -> list[float]:
        odds = []
        for player, known in enumerate(h.hands):
            if (key := (id(hand), player, *map(id, known))) not in self._likelihoods:
                self._likelihoods[key] = self.players.likelihood(hand, player, known)
            odds.append(self._likelihoods[key])
        return odds

    def learning(
        self, h: Hypothesis, player: int, hand: Hand | None
    ) -> tuple[tuple[Hand, ...], ...]:
        """The players' hands, with `hand` as this one's, unless it is plainly another's."""
        if hand is None:
            return h.hands
        odds = self._odds(h, hand)
        if max(odds) > PLAINLY_THEIRS * max(odds[player], 0.5):
            return h.hands
        return with_item(h.hands, player, remembering(h.hands[player], hand))

    def with_turn(self, h: Hypothesis, call: Call, cards: tuple[Card, ...]) -> Hypothesis:
        h = h._replace(
            calls=(*h.calls, call), last=call, last_cards=cards, is_third=False, is_delivered=False
        )
        return self.scoring(h, call, 1) if call.scores else h

    def scoring(self, h: Hypothesis, call: Call, points: int) -> Hypothesis:
        """Give a pair's point and put its cards out of play, or with -1 take both back."""
        player = self.names.index(call.player) if call.player in self.names else 0
        won = list(h.won)
        for face in filter(None, call.faces):
            won.append(face) if points > 0 else won.remove(face)
        scores = with_item(h.scores, player, h.scores[player] + points)
        return h._replace(scores=scores, won=tuple(sorted(won)))

    @staticmethod
    def call(time: float, player: str | None, a: Card, b: Card, match: bool) -> Call:
        first, second = ((c.place and c.place.is_face and spell(c.place)) or None for c in (a, b))
        return Call(time, player, (a.face, b.face), match, spells=(first, second))

    @staticmethod
    def with_foul(h: Hypothesis, foul: Foul, time: float, turn: Call) -> Hypothesis:
        call = Call(time, turn.player, spells=turn.spells, foul=foul)
        return h._replace(calls=(*h.calls, call))
