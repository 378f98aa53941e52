"""Old Maid's pairs, from the cards that come to rest face up."""

from collections import Counter
from collections.abc import Sequence

from referee.game.beliefs import UNSEEN, Belief, Judgement
from referee.game.entries import Change, Doubt, Losers, NewRound
from referee.game.log import Game
from referee.rules import Face, Foul
from referee.umpire.base import Umpire
from referee.umpire.loose import ONE_MOVE, TAKEN_BACK, LooseCard, LooseCards
from referee.umpire.pairing import WAIT_FOR_A_PARTNER, next_pair
from referee.umpire.seats import alike, shared_reach
from vision.snapshot import Place

_TABLE_CLEARED = 2.0


class OldMaidUmpire(Umpire):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._loose = LooseCards(game)
        self._round = game.state.round.number
        self._bare_since: float | None = None
        self._was_cleared = False

    @property
    def status(self) -> str:
        state, cards = self.game.state, self._loose.cards
        if state.round.over:
            return "the game is over" if state.finished else "waiting for the next deal"
        if any(card.refused_in for card in cards):
            return "waiting for those cards to be taken back"
        is_one_down = any(card.is_solid for card in cards)
        return "one card is down" if is_one_down else "waiting for a pair"

    def is_showing(self, call_id: int) -> bool:
        return any(card.refused_in == call_id for card in self._loose.cards)

    def public_places(self) -> list[Place]:
        """Cards that have been laid. One that is only glimpsed in a hand is nobody's business."""
        places = self.table.places.values()
        return [
            place
            for place in places
            if place.face_up and place.seen and self._loose.was_laid(place)
        ]

    def finish(self) -> None:
        self._pair_up(at_once=True)

    def _follow(self) -> None:
        if self.game.state.round.number != self._round:
            self._round, self._was_cleared = self.game.state.round.number, False
            self._loose.begin_round()
        if self.game.state.round.over:
            self._after_the_end()
            return
        self._loose.notice(self.table, self.began)
        for card in self._loose.taken_back(self.table):
            self._drop(card)
        self._pair_up(at_once=self.table.posed)

    def _drop(self, card: LooseCard) -> None:
        self._loose.cards.remove(card)
        call_id = card.refused_in
        if call_id and not (self.is_showing(call_id) or self.game.state.calls[call_id].match):
            self.amend(Change(target=call_id, returned=True))

    def _pair_up(self, at_once: bool) -> None:
        loose, game = self._loose, self.game
        loose.cards = [
            card
            for card in loose.cards
            if not (card.refused_in and game.state.calls[card.refused_in].match)
        ]
        while not game.state.round.over and (
            couple := next_pair(game.state.round, self.table, loose.cards, at_once)
        ):
            doubts: list[Doubt] = [] if couple.belongs_together else ["cards"]
            self._lay(couple.cards, couple.named, couple.judgement, doubts)
            loose.notice(self.table, self.began)  # What is left may be those cards, read twice.
        for card in loose.cards.copy():
            if not game.state.round.over and self._is_stranded(card, at_once):
                partners = self._partners_of(card.belief.face)
                guess = Belief({partners[0]: 0.8}) if len(partners) == 1 else UNSEEN
                self._lay([card], (card.belief, guess), Judgement(True, 0.5))

    def _name_unseen_partners(self) -> None:
        """Each pair that is laid may leave only one card that an earlier one can have had."""
        for call in self.game.state.round.pairs:
            is_half_seen = len(call.faces) == 1 and not call.ruled
            if (
                is_half_seen
                and len(partners := self._partners_of(call.faces[0], is_taken=True)) == 1
            ):
                cards = call.faces[0].code, partners[0].code
                self.amend(Change(target=call.id, cards=cards, sure=False))

    def _partners_of(self, face: Face | None, is_taken: bool = False) -> list[Face]:
        variant = self.game.variant
        if face is None or variant.has_pictures:
            return []
        left = self.game.state.round.remaining - Counter([] if is_taken else [face])
        return [other for other in left if variant.rule.matches(face, other)]

    def _is_stranded(self, card: LooseCard, at_once: bool) -> bool:
        """Whether it was laid with a partner that the camera never saw."""
        could_pair = self.game.variant.has_pictures or self._partners_of(card.belief.face)
        if card.refused_in or not (card.is_solid and could_pair):
            return False
        turns = self.game.state.round.turns
        play_went_on = bool(turns) and turns[-1].first.time > card.laid_at + ONE_MOVE
        is_covered = self.table.aged(card.last_seen, 2 * TAKEN_BACK, posed=False)
        waited = self.table.aged(card.laid_at, WAIT_FOR_A_PARTNER, posed=False)
        return at_once or (waited and (is_covered or play_went_on))

    def _lay(
        self,
        cards: Sequence[LooseCard],
        beliefs: Sequence[Belief],
        judgement: Judgement,
        doubts: Sequence[Doubt] = (),
    ) -> None:
        reach = shared_reach(card.place.reach for card in cards)
        player = self.seats().who(reach)
        is_new_seat = reach and not any(alike(reach, known) for known in self._reaches.values())
        places = [*(card.place for card in cards), None][:2]
        call_id = self.call_turn(player, beliefs, places, judgement, doubts, reach)
        if is_new_seat and player is None:
            self.ask(call_id, "seat")
        for card, belief in zip(cards, beliefs, strict=False):
            if judgement.match:
                self._drop(card)
                self._loose.put_away(card, belief.face)
            else:
                card.refused_in = call_id
        if judgement.match and len(cards) == 2:
            self._loose.bury_beneath(cards[0])
            self._name_unseen_partners()
        elif not judgement.match:
            self.call_foul(Foul.INVALID_PAIR, player, call_id, judgement.sure)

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
        if self._was_cleared and not state.finished and len(self._loose.at_rest(table)) in (1, 2):
            self.game.add(NewRound(players=state.next_players))

    def _name_loser_by_last_card(self) -> None:
        played = self.game.state.round
        held = self.game.variant.dealt - 2 * played.pairs_made
        shown = {
            belief.face: self.seats().who(place.reach)
            for place in self.table.places.values()
            if place.seen
            and (belief := self._loose.belief(place)).sure
            and belief.face in played.remaining
        }
        losers = [player for player in shown.values() if player]
        if held > 0 and len(losers) == len(shown) == held:
            self.game.add(Losers(players=tuple(dict.fromkeys(losers))))
