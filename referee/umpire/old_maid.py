"""Old Maid's pairs, from the cards that come to rest face up."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from referee.game.beliefs import UNSEEN, Belief, Judgement
from referee.game.entries import Change, Doubt, Losers, NewRound
from referee.game.log import Game
from referee.rules import Face, Foul
from referee.umpire.base import Umpire
from referee.umpire.seats import alike, shared_reach
from vision.snapshot import Place

# Seconds.
_AT_REST = 0.12
_ONE_MOVE = 0.7
_WAIT_TO_REFUSE = 0.7
_WAIT_FOR_A_PARTNER = 5.0
_TAKEN_BACK = 1.0
_READ_LATE = 1.5
_TABLE_CLEARED = 2.0

# Card widths.
_SAME_SPOT = 0.45
_SIDE_BY_SIDE = 2.0

_ALREADY_LAID = 0.3
_MOSTLY_VALID = 30
"""How much likelier it is that two cards laid together match, than that they do not."""


@dataclass(eq=False)
class _Card:
    """A card that has been laid, and is not yet part of a pair."""

    place: Place
    laid_at: float
    last_seen: float
    showed: float = 0.0
    """The most of it that has been in view."""
    refused_in: int | None = None
    """The call that found it half of an invalid pair."""

    @property
    def is_solid(self) -> bool:
        return self.showed > 0.75


class OldMaidUmpire(Umpire):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._loose: list[_Card] = []
        self._done_with: set[tuple[int, float]] = set()
        self._laid: list[tuple[Face, Place]] = []
        self._round = game.state.round.number
        self._bare_since: float | None = None
        self._was_cleared = False

    @property
    def status(self) -> str:
        state = self.game.state
        if state.round.over:
            return "the game is over" if state.finished else "waiting for the next deal"
        if any(card.refused_in for card in self._loose):
            return "waiting for those cards to be taken back"
        return "one card is down" if self._loose else "waiting for a pair"

    def is_showing(self, call_id: int) -> bool:
        return any(card.refused_in == call_id for card in self._loose)

    def public_places(self) -> list[Place]:
        """Cards that have been laid. One that is only glimpsed in a hand is nobody's business."""
        loose = {card.place.id for card in self._loose}
        return [
            place
            for place in self.table.places.values()
            if place.face_up and place.seen
            if place.id in loose or (place.id, place.since) in self._done_with
        ]

    def finish(self) -> None:
        self._pair_up(at_once=True)

    def _follow(self) -> None:
        if self.game.state.round.number != self._round:
            self._begin_round()
        if self.game.state.round.over:
            self._after_the_end()
            return
        self._notice_cards()
        self._forget_cards_taken_back()
        self._pair_up(at_once=self.table.posed)

    def _begin_round(self) -> None:
        self._round, self._was_cleared = self.game.state.round.number, False
        self._loose, self._laid = [], []

    def _at_rest(self) -> list[Place]:
        return [
            place
            for place in self.table.places.values()
            if place.seen and place.face_up and (place.id, place.since) not in self._done_with
            if self._is_put_down(place)
        ]

    def _is_put_down(self, place: Place) -> bool:
        """A card in a hand is not. But nobody holds cards on the heap, where arms may rest."""
        still_since = max(place.since, place.moved)
        if not place.touched:
            return self.table.aged(still_since, _AT_REST)
        on_the_heap = any(place.widths_to(old.centre) < 1 for _, old in self._laid)
        return on_the_heap and self.table.aged(still_since, _ONE_MOVE)

    def _belief(self, place: Place) -> Belief:
        played = self.game.state.round
        if self.game.variant.has_pictures:
            return Belief.of(place.reading)
        weights: dict[Face, float] = dict.fromkeys(played.taken, _ALREADY_LAID)
        return Belief.of(place.reading, weights | dict(played.remaining))

    def _is_old(self, place: Place) -> bool:
        """Whether it is a card of an earlier pair, showing again."""
        face, played = self._belief(place).face, self.game.state.round
        if face is None:
            return False
        if self.game.variant.has_pictures:
            copies = 1 if self.game.variant.rule == "partners" else 2
            return played.taken[face] >= copies
        if played.taken[face] and not played.remaining[face]:
            return True
        # Its twin may be laid on the same spot, but when a heap is tidied many cards move at once.
        arrived = sum(p.seen and abs(p.laid - place.laid) < 1 for p in self.table.places.values())
        return any(
            place.widths_to(old.centre) < _SAME_SPOT and (arrived > 2 or place.laid < old.since + 1)
            for laid, old in self._laid
            if laid == face
        )

    def _was_just_laid(self, place: Place) -> bool:
        """A corner of the heap, or the cloth's own pattern, can be read late or wrongly."""
        variant, belief = self.game.variant, self._belief(place)
        if belief.confidence < (0.2 if place.showing > 0.75 else 0.5) or belief.face is None:
            return False
        if not variant.has_pictures and belief.face not in variant.cards.faces:
            return place.since > self.began and place.since - place.laid < _READ_LATE
        partners = (self._belief(card.place).face for card in self._loose)
        is_awaited = any(face and variant.rule.matches(face, belief.face) for face in partners)
        return place.since - place.laid < _READ_LATE or (
            belief.sure and (is_awaited or place.showing > 0.85)
        )

    def _notice_cards(self) -> None:
        now = self.table.time
        for card in self._loose:
            place = self.table.places.get(card.place.id)
            if place and place.seen and place.since == card.place.since:
                card.place, card.last_seen = place, now
        known = {(card.place.id, card.place.since) for card in self._loose}
        for place in self._at_rest():
            if (place.id, place.since) in known:
                continue
            if twin := self._same_card(place):
                twin.place, twin.last_seen = place, now
            elif self._is_old(place):
                if self._belief(place).sure:
                    self._done_with.add((place.id, place.since))
            elif self._was_just_laid(place):
                self._loose.append(_Card(place, now, now))
        self._loose = [c for c in self._loose if c.refused_in or not self._is_old(c.place)]
        for card in self._loose:
            if card.showed and card.place.showing > card.showed + 0.5:
                card.laid_at = now  # The corner that was taken for it was another card's.
            card.showed = max(card.showed, card.place.showing)

    def _same_card(self, place: Place) -> _Card | None:
        """A loose card that was half covered, or nudged, and is now seen as a new place."""
        copies = Counter(self.game.variant.cards)
        for card in self._loose:
            face = self._belief(card.place).face
            is_unique = face and copies[face] == 1 and not self.game.variant.has_pictures
            is_hidden = card.last_seen < self.table.time
            is_here = place.widths_to(card.place.centre) < _SAME_SPOT
            if card.place.face == place.face and (is_unique or (is_hidden and is_here)):
                return card
        return None

    def _forget_cards_taken_back(self) -> None:
        for card in self._loose.copy():
            place = self.table.places.get(card.place.id)
            is_covered = place is not None and place.touched
            if not is_covered and self.table.aged(card.last_seen, _TAKEN_BACK, posed=False):
                is_gone = (place is None or place.gone) and not self._was_buried(card)
                is_faint = not self._is_surely_there(card)
                if is_gone or card.refused_in or is_faint:
                    self._drop(card)

    def _is_surely_there(self, card: _Card) -> bool:
        return card.is_solid or (card.showed > 0.45 and self._belief(card.place).sure)

    def _was_buried(self, card: _Card) -> bool:
        return any(
            place.since > card.last_seen and place.widths_to(card.place.centre) < 1
            for place in self.table.places.values()
            if place.face_up
        )

    def _drop(self, card: _Card) -> None:
        self._loose.remove(card)
        call_id = card.refused_in
        if call_id and not (self.is_showing(call_id) or self.game.state.calls[call_id].match):
            self.amend(Change(target=call_id, returned=True))

    def _laid_together(self, a: _Card, b: _Card) -> bool:
        is_near = a.place.widths_to(b.place.centre) < _SIDE_BY_SIDE
        return is_near and abs(a.laid_at - b.laid_at) < _ONE_MOVE

    def _belong_together(self, a: _Card, b: _Card) -> bool:
        """A bare corner may be an older card's, or a second corner of the card that it matches."""
        if a.is_solid and b.is_solid:
            return True
        is_twin = a.place.face == b.place.face and not (a.is_solid or b.is_solid)
        apart = min(abs(a.place.laid - b.place.laid), abs(a.place.since - b.place.since))
        top, under = (a, b) if a.is_solid else (b, a)
        return min(apart, abs(top.laid_at - under.place.laid)) < 1 and not is_twin

    def _as_a_pair(self, a: _Card, b: _Card) -> tuple[Belief, Belief]:
        """Each card's belief, given that players nearly always lay cards that match."""
        rule, first, second = self.game.variant.rule, self._belief(a.place), self._belief(b.place)

        def given(own: Belief, other: Belief) -> Belief:
            odds = {
                face: p * (1 + _MOSTLY_VALID * rule.chance({face: 1}, other.odds))
                for face, p in own.odds.items()
            }
            total = sum(odds.values()) + 1 - sum(own.odds.values())
            return own if own.sure else Belief({face: p / total for face, p in odds.items()})

        return given(first, second), given(second, first)

    def _with_unseen_partner(self, card: _Card) -> tuple[Belief, Belief]:
        """The partner is guessed, where only one card that is left would do."""
        belief, variant = self._belief(card.place), self.game.variant
        if belief.face is None or variant.has_pictures:
            return belief, UNSEEN
        left = self.game.state.round.remaining - Counter([belief.face])
        partners = [face for face in left if variant.rule.matches(belief.face, face)]
        return belief, Belief({partners[0]: 0.8}) if len(partners) == 1 else UNSEEN

    def _pair_up(self, at_once: bool) -> None:
        self._loose = [
            card
            for card in self._loose
            if not (card.refused_in and self.game.state.calls[card.refused_in].match)
        ]
        while not self.game.state.round.over and (found := self._next_pair(at_once)):
            self._lay(*found)
        for card in [card for card in self._loose if not card.refused_in]:
            if not self.game.state.round.over and self._is_stranded(card, at_once):
                self._lay(card, None)

    def _next_pair(self, at_once: bool) -> tuple[_Card, _Card] | None:
        rule, options = self.game.variant.rule, []
        fresh = [card for card in self._loose if not card.refused_in]
        for a, b in combinations(self._loose, 2):
            if a.refused_in and b.refused_in:
                continue
            beliefs = self._as_a_pair(a, b)
            judgement = Judgement.of(rule, *beliefs)
            gap = a.place.widths_to(b.place.centre)
            latest = max(a.laid_at, b.laid_at)
            is_clear = all(belief.sure for belief in beliefs)
            came_together = abs(a.place.laid - b.place.laid) < 1 and gap < _SIDE_BY_SIDE
            is_plain = at_once or (came_together and is_clear and judgement.match)
            if max(a.showed, b.showed) < 0.45 and not is_plain:
                continue  # One card of a new pair lies on top. Two bare corners are the old heap.
            if judgement.match:
                is_near = gap < 2 * _SIDE_BY_SIDE or (a.is_solid and b.is_solid)
                is_ready = is_near and (
                    is_clear or at_once or self.table.aged(latest, _WAIT_TO_REFUSE)
                )
            else:
                # With other cards loose, these two may be halves of different pairs.
                wait = _WAIT_TO_REFUSE if self._laid_together(a, b) else _WAIT_FOR_A_PARTNER / 2
                is_alone = (
                    a in fresh and b in fresh and (len(fresh) == 2 or wait == _WAIT_TO_REFUSE)
                )
                # Nor are they a pair if the second was laid over the first, as the next pair is.
                both_show = wait == _WAIT_TO_REFUSE or min(a.last_seen, b.last_seen) > latest + 0.5
                is_alone &= both_show
                is_ready = (
                    is_alone and gap < _SIDE_BY_SIDE and (at_once or self.table.aged(latest, wait))
                )
            if is_ready:
                options.append(((not judgement.match, not is_clear, gap), a, b))
        return min(options, key=lambda option: option[0])[1:] if options else None

    def _is_stranded(self, card: _Card, at_once: bool) -> bool:
        """Whether it was laid with a partner that the camera never saw."""
        is_solid = self._is_surely_there(card)
        is_covered = self.table.aged(card.last_seen, 2 * _TAKEN_BACK, posed=False)
        waited = self.table.aged(card.laid_at, _WAIT_FOR_A_PARTNER, posed=False)
        return is_solid and (at_once or (waited and (is_covered or self._play_went_on(card))))

    def _play_went_on(self, card: _Card) -> bool:
        turns = self.game.state.round.turns
        return bool(turns) and turns[-1].first.time > card.laid_at + _ONE_MOVE

    def _lay(self, a: _Card, b: _Card | None) -> None:
        cards = [card for card in (a, b) if card]
        beliefs = self._as_a_pair(a, b) if b else self._with_unseen_partner(a)
        judgement = Judgement.of(self.game.variant.rule, *beliefs) if b else Judgement(True, 0.5)
        if b and not judgement.match:
            # The upper cards of two pairs, their partners unseen, also come one after the other.
            is_plain = self._laid_together(a, b) or (
                alike(a.place.reach, b.place.reach) and a.is_solid and b.is_solid
            )
            is_plain &= a.is_solid or b.is_solid
            if not (is_plain and judgement.sure and all(belief.sure for belief in beliefs)):
                judgement = Judgement(judgement.confidence < 0.9, min(judgement.confidence, 0.5))
        reach, seats = shared_reach(card.place.reach for card in cards), self.seats()
        player = seats.who(reach)
        is_new_seat = reach and not any(alike(reach, known) for known in self._reaches.values())
        places = a.place, b.place if b else None
        doubts: list[Doubt] = ["cards"] if b and not self._belong_together(a, b) else []
        call_id = self.call_turn(player, beliefs, places, judgement, doubts, reach)
        if is_new_seat and player is None:
            self.ask(call_id, "seat")
        if not judgement.match:
            a.refused_in = cards[-1].refused_in = call_id
            self.call_foul(Foul.INVALID_PAIR, player, call_id, judgement.sure)
            return
        for card, belief in zip(cards, beliefs, strict=False):
            self._drop(card)
            self._done_with.add((card.place.id, card.place.since))
            if belief.face:
                self._laid.append((belief.face, card.place))

    def _after_the_end(self) -> None:
        state, table = self.game.state, self.table
        if state.round.losers is None and not self._was_cleared:
            self._name_loser_by_last_card()
        if any(place.face_up and place.seen for place in table.places.values()):
            self._bare_since = None
        elif self._bare_since is None:
            self._bare_since = table.time
        elif table.aged(self._bare_since, _TABLE_CLEARED):
            self._was_cleared = True
        if self._was_cleared and not state.finished and len(self._at_rest()) in (1, 2):
            self.game.add(NewRound(players=state.next_players))

    def _name_loser_by_last_card(self) -> None:
        played = self.game.state.round
        held = self.game.variant.dealt - 2 * played.pairs_made
        shown = {
            belief.face: self.seats().who(place.reach)
            for place in self.table.places.values()
            if place.seen
            and (belief := self._belief(place)).sure
            and belief.face in played.remaining
        }
        losers = [player for player in shown.values() if player]
        if held > 0 and len(losers) == len(shown) == held:
            self.game.add(Losers(players=tuple(dict.fromkeys(losers))))
