"""What becomes of a Pelmanism turn's cards: taken to a pile, put back, or swapped."""

from collections.abc import Sequence

from referee.game.beliefs import Belief
from referee.game.entries import Change, End
from referee.rules import Foul
from referee.umpire.base import Umpire
from referee.umpire.flips import Flip
from referee.umpire.layout import Layout
from referee.umpire.ledger import NEW_PLACE, ON_THE_PILE, Ledger, Played
from referee.umpire.losses import Losses
from referee.umpire.piles import Piles
from referee.umpire.seats import alike
from referee.umpire.strays import Strays
from vision.snapshot import Place

# Seconds for which the table must stay as it is, before it is believed.
_TURNED_BACK = 1.5
_TAKEN = 0.8


class Steward:
    def __init__(self, umpire: Umpire, layout: Layout) -> None:
        self._umpire, self._game = umpire, umpire.game
        self._round = self._game.state.round.number
        self.layout, self.ledger, self._piles = layout, Ledger(self._game, layout), Piles()
        self._strays = Strays(umpire, self.ledger, self._piles)
        self.losses = Losses(umpire, self.ledger)

    @property
    def last(self) -> Played | None:
        return self.ledger.last

    @property
    def is_waiting_for_a_card(self) -> bool:
        return bool(self.layout.excused & self.layout.in_play)

    @property
    def is_done(self) -> bool:
        """The round is over and its last pair is put away, or this was no deal after all."""
        played, table = self._game.state.round, self._umpire.table
        if self.ledger.is_given_up or played.number != self._round:
            return True
        return played.over and (not self.last or table.aged(self.last.time, ON_THE_PILE))

    def has_left(self, place: int) -> bool:
        return place not in self.layout.in_play or self._umpire.table.places[place].gone

    def shifted_since(self, time: float, apart_from: Sequence[Flip]) -> Place | None:
        """The one other card that has shifted, as a card does when it is turned up and back."""
        others = self.layout.in_play - {flip.place.id for flip in apart_from}
        others -= self.last.places if self.last else set()
        shifted = [self._umpire.table.places[n] for n in others]
        shifted = [place for place in shifted if place.moved > time]
        return shifted[0] if len(shifted) == 1 else None

    def note(self, played: Played, beliefs: Sequence[Belief]) -> None:
        for flip, belief in zip(played.flips, beliefs, strict=False):
            if belief.sure and belief.face:
                self._check_for_swap(flip.place.id, belief)
                self.layout.memory[flip.place.id] = belief.face
        self.ledger.add(played)

    def keep_up(self) -> None:
        self.ledger.follow_rulings()
        if self.last:
            self._watch_cards_of(self.last)
        if not self._game.state.round.over:
            self.losses.withdraw_pairs_that_show_again()
            self._strays.follow_moved_cards()
            self._strays.follow_unexpected_flips()
            self.losses.account_for(at_once=False)
            self._end_if_nothing_can_pair()

    def make_way(self) -> None:
        """Another turn is about to be called, so whatever was left open is now as it lies."""
        if self.last:
            self._watch_cards_of(self.last, at_once=True)
        self.losses.account_for(at_once=True)

    def close_the_books(self) -> None:
        if not self._game.state.round.over:
            self.make_way()

    def _watch_cards_of(self, played: Played, at_once: bool = False) -> None:
        table, call = self._umpire.table, self._game.state.calls[played.call_id]
        places = [table.places[number] for number in played.places if number in table.places]
        if len(places) < 2 or call.struck:
            return

        def held(since: float, seconds: float) -> bool:
            return at_once or table.aged(since, seconds)

        is_guess = "verdict" in call.doubts
        is_back = all(not (p.gone or p.face_up) and held(p.since, _TURNED_BACK) for p in places)
        is_away = all(p.gone and held(p.presence_since, _TAKEN) for p in places)
        if is_back and call.scores and not call.ruled:
            self._amend(
                call.id, **({"match": False, "sure": False} if is_guess else {"returned": True})
            )
        elif is_away and call.returned and not call.ruled:
            self._amend(call.id, returned=False)
        elif is_away and not call.match and not played.places & self.layout.excused:
            if is_guess:
                self._amend(call.id, match=True, sure=False)
            elif len(self._strays.strangers()) < 2 and len(self.layout.lost(table)) == 2:
                self.layout.excused |= played.places
                self._umpire.call_foul(Foul.INVALID_PAIR, call.player, call.id)
        if call.scores and not played.pile_checked:
            self._check_pile(played, at_once)

    def _amend(self, call_id: int, **fields: bool) -> None:
        self._umpire.amend(Change.model_validate({"target": call_id, **fields}))
        self.ledger.follow_rulings()

    def _check_pile(self, played: Played, at_once: bool) -> None:
        table, state = self._umpire.table, self._game.state
        top = self._piles.grown(table, played.time, self.layout.in_play | played.places)
        if top is None or not (at_once or table.aged(max(top.since, top.moved), NEW_PLACE)):
            played.pile_checked = table.aged(played.time, ON_THE_PILE) and not table.posed
            return
        played.pile_checked = True
        call, owner = state.calls[played.call_id], self._piles.owner(table, top, state)
        if owner is None or (owner == call.player and "player" not in call.doubts):
            if alike(top.reach, played.reach):
                self._piles.deliver(table, top, call.id)
            else:
                self._piles.mark(table, top)
        elif "player" in call.doubts:
            if top.reach is None:
                return  # No arm came to it, so it may only seem to have grown.
            is_agreed = owner == call.player
            self._umpire.amend(Change(target=call.id, player=owner, sure=is_agreed))
        else:
            # Only the winner's own arm makes it a foul: anyone may tidy their pile.
            by_winner = self._umpire.seats().who(played.reach) == call.player
            is_plain = by_winner and alike(top.reach, played.reach)
            self._umpire.call_foul(Foul.WRONG_PILE, call.player, call.id, sure=is_plain)

    def _check_for_swap(self, place: int, belief: Belief) -> None:
        memory = self.layout.memory
        if memory.get(place) in (None, belief.face):
            return
        for played in reversed(self.ledger.played):
            if place in played.places:
                for other in played.places - {place}:
                    if memory.get(other) == belief.face:
                        memory[other] = memory[place]
                        call = self._game.state.calls[played.call_id]
                        self._umpire.call_foul(Foul.MOVED_CARD, call.player, call.id)
                return

    def _end_if_nothing_can_pair(self) -> None:
        """For a pack with cards missing, where the count of pairs cannot say when play is over."""
        played, layout = self._game.state.round, self.layout
        if not played.misdealt or played.over or not self.last:
            return
        known = [layout.memory[number] for number in layout.in_play if number in layout.memory]
        is_known = len(known) == len(layout.in_play) and not self._game.variant.rule.pairs_in(known)
        if (len(layout.in_play) < 2 or is_known) and self._umpire.table.aged(self.last.time, 2):
            self._game.add(End(left=tuple(face.code for face in known)))
