"""Pelmanism's cards that have gone with no turn seen: a pair taken, a card missing, or the end."""

from referee.game.beliefs import UNSEEN, Belief, Judgement
from referee.game.entries import Change, Deal, End
from referee.rules import Foul
from referee.umpire.base import Umpire
from referee.umpire.flips import Flip
from referee.umpire.ledger import NEW_PLACE, Ledger, Played
from vision.snapshot import Place

# Seconds for which they must stay away.
_PAIR_LOST = 2.5
_CARD_LOST = 4.0


class Losses:
    def __init__(self, umpire: Umpire, ledger: Ledger) -> None:
        self._umpire, self._game = umpire, umpire.game
        self._ledger, self._layout = ledger, ledger.layout
        self._supposed: list[Played] = []

    def withdraw_pairs_that_show_again(self) -> None:
        """They were only hidden, by something that passed for bare table."""
        table = self._umpire.table
        for played in self._supposed.copy():
            places = [table.places.get(number) for number in played.places]
            if all(
                p and p.seen and not p.face_up and table.aged(p.since, NEW_PLACE) for p in places
            ):
                self._supposed.remove(played)
                if not self._game.state.calls[played.call_id].ruled:
                    self._umpire.amend(Change(target=played.call_id, struck=True))
                    self._ledger.follow_rulings()

    def account_for(self, at_once: bool) -> None:
        table, layout = self._umpire.table, self._layout
        lost = layout.lost(table)
        if not lost or (
            self._ledger.last
            and len(lost) <= 2
            and {p.id for p in lost} == self._ledger.last.places
        ):
            return
        latest = max(place.presence_since for place in lost)
        if len(lost) == len(layout.in_play) > 2 or (not self._ledger.played and len(lost) > 2):
            if table.aged(latest, _CARD_LOST):
                self._abandon()
        elif len(lost) == 1:
            if table.aged(latest, _CARD_LOST):
                self._lose_one(lost[0])
        elif at_once or (len(lost) == 2 and table.aged(latest, _PAIR_LOST)):
            # More than one pair is believed only once play goes on: they may be clearing up.
            while len(lost) > 1 and not self._game.state.round.over:
                self._unseen_pair(*self._likeliest_pair(lost))

    def _abandon(self) -> None:
        self._ledger.is_given_up = True
        if self._game.state.round.turns:
            self._game.add(End(sure=False))

    def _lose_one(self, place: Place) -> None:
        if self._ledger.accounted_for > self._game.variant.dealt > 0:
            self._layout.in_play.discard(place.id)
            self._game.add(Deal(count=self._ledger.accounted_for))
            return
        # While its partner is hidden, a pair that was taken unseen looks like one card missing.
        if self._layout.is_in_view(self._umpire.table, apart_from=[place]):
            self._layout.excused.add(place.id)
            self._umpire.call_foul(Foul.MISSING_CARD, self._umpire.seats().who(place.reach))

    def _likeliest_pair(self, lost: list[Place]) -> tuple[Place, Place]:
        first, memory, rule = lost.pop(0), self._layout.memory, self._game.variant.rule

        def fits(other: Place) -> int:
            a, b = memory.get(first.id), memory.get(other.id)
            return (2 if rule.matches(a, b) else 0) if a and b else 1

        second = max(lost, key=fits)
        lost.remove(second)
        return first, second

    def recover_pairs_since_last_run(self) -> None:
        """Pairs that were taken while the program was not running."""
        shortfall = (self._game.state.round.counted or 0) - self._ledger.accounted_for
        for _ in range(shortfall // 2):
            self._unseen_pair()

    def _unseen_pair(self, *places: Place) -> None:
        umpire = self._umpire
        faces = [self._layout.memory.get(place.id) for place in places] or [None, None]
        beliefs = [Belief({face: 0.8}) if face else UNSEEN for face in faces]
        player = self._game.state.round.up_next
        call_id = umpire.call_turn(
            player, beliefs, (None, None), Judgement(True, 0.95), ("player",)
        )
        if len(self._game.state.round.players) > 1:
            umpire.ask(call_id, "player")
        since = self._ledger.last.time if self._ledger.last else self._layout.dealt_at
        flips = [Flip(place, since, None, since, since) for place in places]
        self._ledger.add(played := Played(call_id, flips, since, None, pile_checked=True))
        self._supposed += [played] if places else []
