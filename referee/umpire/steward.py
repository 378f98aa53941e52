"""What becomes of Pelmanism's cards between flips: taken, put back, moved or missing."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.game.beliefs import UNSEEN, Belief, Judgement
from referee.game.entries import Change, Deal, End
from referee.rules import Foul
from referee.umpire.base import Umpire
from referee.umpire.flips import Flip
from referee.umpire.layout import Layout
from referee.umpire.piles import Piles
from referee.umpire.seats import alike
from vision.snapshot import Place, Point

# Seconds for which the table must stay as it is, before it is believed.
_TURNED_BACK = 1.5
_TAKEN = 0.8
_NEW_PLACE = 0.7
_AT_REST = 0.1
_PAIR_LOST = 2.5
_CARD_LOST = 4.0
_ON_THE_PILE = 7.0

_ANOTHER_PLACE = 1.0
"""Card widths past which a card was moved, and not just nudged."""


@dataclass
class Played:
    call_id: int
    flips: list[Flip]
    time: float
    reach: Point | None
    out_of_play: bool = False
    pile_checked: bool = False

    @property
    def places(self) -> set[int]:
        return {flip.place.id for flip in self.flips}


class Steward:
    def __init__(self, umpire: Umpire, layout: Layout) -> None:
        self._umpire, self._game = umpire, umpire.game
        self.layout = layout
        self._piles = Piles()
        self._round = self._game.state.round.number
        self._played: list[Played] = []
        self._state_seen = self._game.state
        self._late_cards = 0
        self._given_up = False

    @property
    def last(self) -> Played | None:
        return self._played[-1] if self._played else None

    @property
    def accounted_for(self) -> int:
        return len(self.layout.in_play) + 2 * self._game.state.round.pairs_made

    @property
    def is_waiting_for_a_card(self) -> bool:
        return bool(self.layout.excused & self.layout.in_play)

    @property
    def is_done(self) -> bool:
        """The round is over and its last pair is put away, or this was no deal after all."""
        played, table = self._game.state.round, self._umpire.table
        if self._given_up or played.number != self._round:
            return True
        return played.over and (not self.last or table.aged(self.last.time, _ON_THE_PILE))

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
        self._played.append(played)
        self._follow_rulings()

    def keep_up(self) -> None:
        if self._game.state is not self._state_seen:
            self._follow_rulings()
        if self.last:
            self._watch_cards_of(self.last)
        if not self._game.state.round.over:
            self._follow_moved_cards()
            self._follow_unexpected_flips()
            self._account_for_lost_cards(at_once=False)
            self._end_if_nothing_can_pair()

    def make_way(self) -> None:
        """Another turn is about to be called, so whatever was left open is now as it lies."""
        if self.last:
            self._watch_cards_of(self.last, at_once=True)
        self._account_for_lost_cards(at_once=True)

    def close_the_books(self) -> None:
        if not self._game.state.round.over:
            self.make_way()

    def _follow_rulings(self) -> None:
        self._state_seen = state = self._game.state
        for played in self._played:
            scores = state.calls[played.call_id].scores
            if scores and not played.out_of_play:
                self.layout.in_play -= played.places
            elif played.out_of_play and not scores:
                self.layout.in_play |= played.places
                self.layout.excused |= played.places
            played.out_of_play = scores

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
            elif len(self._strangers()) < 2 and len(self.layout.lost(table)) == 2:
                self.layout.excused |= played.places
                self._umpire.call_foul(Foul.INVALID_PAIR, call.player, call.id)
        if call.scores and not played.pile_checked:
            self._check_pile(played, at_once)

    def _amend(self, call_id: int, **fields: bool) -> None:
        self._umpire.amend(Change.model_validate({"target": call_id, **fields}))
        self._follow_rulings()

    def _check_pile(self, played: Played, at_once: bool) -> None:
        table, state = self._umpire.table, self._game.state
        top = self._piles.grown(table, played.time, self.layout.in_play | played.places)
        if top is None or not (at_once or table.aged(max(top.since, top.moved), _NEW_PLACE)):
            played.pile_checked = table.aged(played.time, _ON_THE_PILE) and not table.posed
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

    def _strangers(self) -> list[Place]:
        """Cards that lie face down, and are neither in play nor on a pile."""
        table = self._umpire.table
        ours = self.layout.in_play | (self.last.places if self.last else set())
        return [
            place
            for place in table.places.values()
            if place.id not in ours and place.seen and place.showing > 0.75
            if not place.face_up and not self._piles.holds(table, place)
        ]

    def _follow_moved_cards(self) -> None:
        table, layout = self._umpire.table, self.layout
        strangers = [place for place in self._strangers() if table.aged(place.since, _NEW_PLACE)]
        if not strangers:
            return
        lost, last = layout.lost(table), self.last
        away = [table.places[number] for number in layout.excused & layout.in_play]
        if last and last.places <= {place.id for place in (*lost, *away)} and len(strangers) < 2:
            if len(last.places) == 2 and not layout.encloses(table, strangers[0].centre):
                self._piles.mark(table, strangers[0])
            return
        for place in strangers:
            is_inside = layout.encloses(table, place.centre)
            homes = [
                old for old in (*lost, *(away if is_inside else ())) if old.id in layout.in_play
            ]
            # With one card gone and another hidden, this may be the top of their pile.
            may_be_pile = len(lost) == 2 or not self._all_in_view(apart_from=lost)
            if homes and (is_inside or not may_be_pile or len(strangers) > 1):
                old = min(homes, key=lambda old: place.widths_to(old.centre))
                self._move(old, place, is_plain=len(homes) == len(strangers) == 1)
            elif not is_inside or table.aged(place.since, 3 * _NEW_PLACE):
                self._adopt(place, is_inside)

    def _follow_unexpected_flips(self) -> None:
        """A card comes up in a new place if its back was never found, or if it lands askew."""
        table, layout = self._umpire.table, self.layout
        for place in table.places.values():
            if place.face_up and place.id not in layout.in_play and self._is_fresh_flip(place):
                if old := layout.hidden_beneath(table, place):
                    layout.move(old.id, place.id, follow_memory=True)
                elif layout.encloses(table, place.centre, slack=1.6):
                    self._join(place)

    def _is_fresh_flip(self, place: Place) -> bool:
        """Not a pile, the cloth's own pattern, or a card of the last turn being carried."""
        table, layout, played = self._umpire.table, self.layout, self._game.state.round
        is_recent = place.since > max(layout.dealt_at - _ON_THE_PILE, self._umpire.began + 1)
        if not (is_recent and place.seen and place.showing > 0.85):
            return False
        belief = Belief.of(place.reading)
        if not (belief.sure and belief.face and table.aged(place.since, _AT_REST)):
            return False
        has_pictures = played.variant.has_pictures
        is_in_play = (
            not played.taken[belief.face] if has_pictures else played.remaining[belief.face]
        )
        homes = (
            table.places.get(flip.place.id)
            for flip in (self.last.flips if self.last else ())
            if flip.place.face == place.face
        )
        is_carried = not table.posed and any(
            not home or home.gone or home.face_up for home in homes
        )
        return bool(is_in_play) and not is_carried and not self._piles.holds(table, place)

    def _join(self, place: Place) -> None:
        self.layout.add(place.id)
        counted = self._game.state.round.counted
        if counted is not None and counted < self.accounted_for <= (
            self._game.variant.dealt or 1000
        ):
            self._game.add(Deal(count=self.accounted_for))

    def _move(self, old: Place, new: Place, is_plain: bool) -> None:
        was_called = old.id in self.layout.excused
        self.layout.move(old.id, new.id, follow_memory=is_plain)
        if self.last and old.id in self.last.places and not was_called:
            call = self._game.state.calls[self.last.call_id]
            is_far = old.widths_to(new.centre) > _ANOTHER_PLACE
            is_prompt = new.since < self.last.time + _ON_THE_PILE
            self._umpire.call_foul(
                Foul.MOVED_CARD, call.player, call.id, is_plain and is_far and is_prompt
            )

    def _adopt(self, place: Place, is_inside: bool) -> None:
        """A card that a hand hid during the deal joins the layout. Any other is on a pile."""
        played, dealt = self._game.state.round, self._game.variant.dealt
        is_short = self.accounted_for < (dealt or 1000)
        if is_short and (not played.pairs or (is_inside and dealt)):
            self._join(place)
            self._late_cards += 1
            # A flip while the cards were still being dealt was no start of play.
            self._given_up = self._late_cards > 3 and not self._played
        elif not is_inside:
            self._piles.mark(self._umpire.table, place)

    def _check_for_swap(self, place: int, belief: Belief) -> None:
        memory = self.layout.memory
        if memory.get(place) in (None, belief.face):
            return
        for played in reversed(self._played):
            if place in played.places:
                for other in played.places - {place}:
                    if memory.get(other) == belief.face:
                        memory[other] = memory[place]
                        call = self._game.state.calls[played.call_id]
                        self._umpire.call_foul(Foul.MOVED_CARD, call.player, call.id)
                return

    def _account_for_lost_cards(self, at_once: bool) -> None:
        table, layout = self._umpire.table, self.layout
        lost = layout.lost(table)
        if not lost or (self.last and len(lost) <= 2 and {p.id for p in lost} == self.last.places):
            return
        latest = max(place.presence_since for place in lost)
        if len(lost) == len(layout.in_play) > 2 or (not self._played and len(lost) > 2):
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
        self._given_up = True
        if self._game.state.round.turns:
            self._game.add(End(sure=False))

    def _lose_one(self, place: Place) -> None:
        if self.accounted_for > self._game.variant.dealt > 0:
            self.layout.in_play.discard(place.id)
            self._game.add(Deal(count=self.accounted_for))
            return
        # While its partner is hidden, a pair that was taken unseen looks like one card missing.
        if self._all_in_view(apart_from=[place]):
            self.layout.excused.add(place.id)
            self._umpire.call_foul(Foul.MISSING_CARD, self._umpire.seats().who(place.reach))

    def _all_in_view(self, apart_from: Sequence[Place]) -> bool:
        due = self.layout.in_play - self.layout.excused - {place.id for place in apart_from}
        return all(self._umpire.table.places[number].seen for number in due)

    def _likeliest_pair(self, lost: list[Place]) -> tuple[Place, Place]:
        first, memory, rule = lost.pop(0), self.layout.memory, self._game.variant.rule

        def fits(other: Place) -> int:
            a, b = memory.get(first.id), memory.get(other.id)
            return (2 if rule.matches(a, b) else 0) if a and b else 1

        second = max(lost, key=fits)
        lost.remove(second)
        return first, second

    def recover_pairs_since_last_run(self) -> None:
        """Pairs that were taken while the program was not running."""
        shortfall = (self._game.state.round.counted or 0) - self.accounted_for
        for _ in range(shortfall // 2):
            self._unseen_pair()

    def _unseen_pair(self, *places: Place) -> None:
        umpire = self._umpire
        faces = [self.layout.memory.get(place.id) for place in places] or [None, None]
        beliefs = [Belief({face: 0.8}) if face else UNSEEN for face in faces]
        player = self._game.state.round.up_next
        call_id = umpire.call_turn(
            player, beliefs, (None, None), Judgement(True, 0.95), ("player",)
        )
        if len(self._game.state.round.players) > 1:
            umpire.ask(call_id, "player")
        since = self.last.time if self.last else self.layout.dealt_at
        flips = [Flip(place, since, None, since, since) for place in places]
        self._played.append(Played(call_id, flips, since, None, pile_checked=True))
        self._follow_rulings()

    def _end_if_nothing_can_pair(self) -> None:
        """For a pack with cards missing, where the count of pairs cannot say when play is over."""
        played, layout = self._game.state.round, self.layout
        if not played.misdealt or played.over or not self.last:
            return
        known = [layout.memory[number] for number in layout.in_play if number in layout.memory]
        is_known = len(known) == len(layout.in_play) and not self._game.variant.rule.pairs_in(known)
        if (len(layout.in_play) < 2 or is_known) and self._umpire.table.aged(self.last.time, 2):
            self._game.add(End(left=tuple(face.code for face in known)))
