"""Pelmanism's turns, from the cards that come up."""

from collections import Counter

from referee.game.beliefs import UNSEEN, Belief, Judgement
from referee.game.entries import Deal, NewRound
from referee.game.log import Game
from referee.rules import Face, Foul
from referee.rules.seats import left_of
from referee.rules.words import counted
from referee.umpire.attribution import attribute
from referee.umpire.base import Umpire
from referee.umpire.flips import Flip, Flips
from referee.umpire.layout import Layout, find_deal
from referee.umpire.ledger import Played
from referee.umpire.seats import alike, apart, shared_reach
from referee.umpire.steward import Steward
from vision.snapshot import Place

_WAIT_FOR_A_BETTER_LOOK = 0.6
_HANDOVER = 0.7
_LONGEST_UNSEEN = 1.5
_ONE_MOVE = 0.6
_CARRIED_FOR = 5.0


class PelmanismUmpire(Umpire):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._steward: Steward | None = None
        self._flips = Flips()
        self._pending: list[Flip] = []
        self._were_down: set[int] | None = None
        self._were_up: set[int] = set()
        self._gaps_at_last_turn: int | None = None
        self._has_called = False

    @property
    def status(self) -> str:
        if self.game.state.round.over:
            return "the game is over" if self.game.state.finished else "waiting for the next deal"
        if self._steward:
            if self._steward.is_waiting_for_a_card:
                return "waiting for a card to be put back"
            return "one card is up" if any(flip.is_up for flip in self._pending) else "watching"
        down = sum(not (place.gone or place.face_up) for place in self.table.places.values())
        if down < 2:
            return "waiting for the deal"
        due = self._due_on_table()
        expected = f", where {due} are expected" if due and due != down else ""
        return f"{counted(down, 'card')} face down{expected}: waiting for the first flip"

    @property
    def is_settled(self) -> bool:
        return self._steward is None

    def is_showing(self, call_id: int) -> bool:
        last = self._steward and self._steward.last
        return bool(last and last.call_id == call_id and all(flip.is_up for flip in last.flips))

    def public_places(self) -> list[Place]:
        return [
            place for place in self.table.places.values() if place.seen and place.showing > 0.45
        ]

    def finish(self) -> None:
        if self._steward:
            if len(self._pending) > 1:
                self._turn(self._steward, self._pending[0], self._pending[1])
            self._steward.close_the_books()

    def _follow(self) -> None:
        steward = self._steward or self._await_deal()
        if steward is None:
            return
        steward.layout.awaited = {flip.place.id for flip in self._pending}
        steward.keep_up()
        if steward.is_done:
            self._steward, self._pending, self._were_down = None, [], set()
        elif not self.game.state.round.over:
            for flip in self._flips.update(self.table, steward.layout.in_play, self._is_carried):
                if len(self._pending) == 2 and self._pending[1].place.id == flip.place.id:
                    self._turn(steward, self._pending[0], self._pending[1])
                    self._pending = []
                # A card that is turned up again keeps its place in the queue.
                queue = {old.place.id: old for old in self._pending} | {flip.place.id: flip}
                self._pending = list(queue.values())
            self._decide(steward)

    def _due_on_table(self) -> int | None:
        played, variant = self.game.state.round, self.game.variant
        if played.over:
            return variant.dealt or played.counted
        dealt = played.counted or variant.dealt
        return dealt - 2 * played.pairs_made if dealt else None

    def _await_deal(self) -> Steward | None:
        places, state = self.table.places, self.game.state
        if self._were_down is None:
            # A photo has no frames before it, in which its cards could be seen face down.
            self._were_down = set(places) if self.table.posed else set()
            self._gaps_at_last_turn = self.table.gaps
        if new := {n for n, place in places.items() if not place.face_up} - self._were_down:
            self._were_down |= new
            # A turn may have been lost in any gap after the last card was dealt.
            self._gaps_at_last_turn = self.table.gaps
        if state.finished:
            return None
        self._were_up |= {
            number
            for number, place in places.items()
            if place.face_up and place.showing > 0.85 and Belief.of(place.reading).sure
        }
        due, played = self._due_on_table(), state.round
        # Leftovers and piles must not pass for the next deal.
        fewest = (
            max(2, round(0.7 * (played.counted or due or 6))) if played.over else min(due or 4, 4)
        )
        if found := find_deal(self.table, self._were_down, fewest, due):
            if played.over:
                self.game.add(NewRound(players=state.next_players))
            self._steward = Steward(self, Layout(self.table, found))
            self._flips, self._has_called = Flips(), False
            turned_back = [n for n in self._were_up & found if not places[n].face_up]
            # Two cards that came up before the deal was recognised may have been a turn.
            if self.game.state.round.turns or (len(turned_back) > 1 and not played.over):
                self._gaps_at_last_turn = None
        return self._steward

    def _is_carried(self, place: Place) -> bool:
        """Whether this is a card of the last turn, on its way over the layout to a pile."""
        last = self._steward and self._steward.last
        if not last or self.table.posed or self.table.aged(last.time, _CARRIED_FOR):
            return False
        variant, face = self.game.variant, Belief.of(place.reading).face
        if variant.has_pictures:
            has_a_twin = not self.game.state.calls[last.call_id].match
        else:
            has_a_twin = variant.cards.faces.count(face) > 1
        homes = [
            self.table.places.get(f.place.id) for f in last.flips if f.place.face == place.face
        ]
        return not has_a_twin and any(
            home and home.id != place.id and not home.seen for home in homes
        )

    def _decide(self, steward: Steward) -> None:
        pending = self._pending = [flip for flip in self._pending if not flip.was_a_flicker]
        if len(pending) == 1 and (again := self._turned_up_again(steward, pending[0])):
            pending.append(self._flips.renew(again, self.table))
        is_left_alone = len(pending) == 1 and self.table.aged(pending[0].ended, 1.0)
        if is_left_alone and self._went_back_with_the_miss(steward, pending[0]):
            self._lone_card(steward, pending.pop(), [])
        while len(pending) > 1 and not self.game.state.round.over:
            first, second, *later = pending
            if self._together(steward, first, second):
                waited = self.table.aged(max(first.began, second.began), _WAIT_FOR_A_BETTER_LOOK)
                is_clear = all(self._belief(steward, flip).sure for flip in (first, second))
                if not (is_clear or waited or later or not (first.is_up or second.is_up)):
                    return
            elif later and self._together(steward, second, later[0]):
                self._lone_card(steward, pending.pop(0), [second, later[0]])
                continue
            elif not later and not self.table.aged(second.ended, 0.6):
                return
            self._turn(steward, first, second)
            del pending[:2]

    def _turned_up_again(self, steward: Steward, partner: Flip) -> Flip | None:
        """A card of the last miss that is still up, and is now part of this turn."""
        last = steward.last
        if not last or self.game.state.calls[last.call_id].match:
            return None
        for flip in last.flips:
            place = self.table.places.get(flip.place.id)
            if not (flip.is_up and place and place.seen and place.presence_since > last.time + 0.4):
                continue
            beliefs = self._belief(steward, flip), self._belief(steward, partner)
            is_match = Judgement.of(self.game.variant.rule, *beliefs).match
            has_changed_hands = apart(place.reach, flip.reach) and not apart(
                place.reach, partner.reach
            )
            has_shifted = place.moved > last.time + 0.4
            is_left_alone = not any(other.is_up for other in last.flips if other is not flip)
            has_lingered = self.table.aged(max(place.presence_since, partner.began), 0.4)
            signs = is_match + has_changed_hands + has_shifted + (is_left_alone and has_lingered)
            if partner.is_up and signs >= (2 if is_match or has_changed_hands else 3):
                return flip
        return None

    def _together(self, steward: Steward, first: Flip, second: Flip) -> bool:
        """Whether two cards were up at once, as one player's turn."""
        if not first.overlaps(second):
            # In brisk play the first card goes back as the second comes up.
            return second.began - first.ended < _ONE_MOVE and not self._are_two(first, second)
        both_seen_for = min(first.last_up, second.last_up) - max(first.began, second.began)
        beliefs = self._belief(steward, first), self._belief(steward, second)
        if Judgement.of(self.game.variant.rule, *beliefs).match:
            return True
        if self._are_two(first, second):
            # One player's last card is turned back soon after the next player's first comes up.
            return min(first.ended, self.table.time) - second.began > _HANDOVER
        return alike(first.reach, second.reach) or both_seen_for > -_LONGEST_UNSEEN

    def _are_two(self, first: Flip, second: Flip) -> bool:
        return self.seats().are_two(self.game.state.round.players, first.reach, second.reach)

    def _remaining(self) -> Counter[Face] | None:
        played, variant = self.game.state.round, self.game.variant
        too_many = (played.counted or 0) > variant.dealt + 1
        return None if variant.has_pictures or too_many else played.remaining

    def _belief(self, steward: Steward, flip: Flip) -> Belief:
        return steward.layout.belief(flip.place, self._remaining())

    def _count_the_deal(self, steward: Steward) -> None:
        """Put off until the first turn, by when no hand still hides a card."""
        if not self._has_called:
            self._has_called = True
            if self.game.state.round.counted is None:
                self.game.add(Deal(count=steward.ledger.accounted_for))
            steward.losses.recover_pairs_since_last_run()

    def _turn(
        self, steward: Steward, first: Flip, second: Flip | None, moved: Place | None = None
    ) -> None:
        """`second` is None for a card that was never seen. It may be the one that has `moved`."""
        self._count_the_deal(steward)
        steward.layout.awaited = {flip.place.id for flip in self._pending}
        steward.make_way()
        flips = [flip for flip in (first, second) if flip]
        beliefs = [self._belief(steward, flip) for flip in flips]
        if second is None:
            remembered = moved and steward.layout.memory.get(moved.id)
            beliefs.append(Belief({remembered: 0.8}) if remembered else UNSEEN)
        judgement = Judgement.of(self.game.variant.rule, *beliefs)
        if second is None:
            # Both cards are back in the layout, so whatever they were, nothing was scored.
            judgement = Judgement(False, judgement.confidence)
        elif not first.overlaps(second) and (self._are_two(first, second) or self._after_gap):
            judgement = Judgement(judgement.match, 0.5)
        elif not judgement.match and self._was_lost_from_view(first, second.began):
            judgement = Judgement(False, 0.5)
        reach = shared_reach(flip.reach for flip in flips)
        who = attribute(self.game.state.round, self.seats(), reach, self._after_gap)
        places = first.place, second.place if second else None
        doubts = () if who.sure else ("player",)
        call_id = self.call_turn(who.player, beliefs, places, judgement, doubts, reach)  # type: ignore[arg-type]
        if who.ask:
            self.ask(call_id, "player")
        self._gaps_at_last_turn = self.table.gaps
        steward.note(Played(call_id, flips, self.table.time, reach), beliefs)

    def _was_lost_from_view(self, flip: Flip, time: float) -> bool:
        """With no arm to hide it, it may have been turned back, and be half of another turn."""
        place = self.table.places.get(flip.place.id)
        is_hidden = flip.is_up and place is not None and not (place.seen or place.touched)
        return is_hidden and flip.last_up < time - _ONE_MOVE

    @property
    def _after_gap(self) -> bool:
        return self.table.gaps != self._gaps_at_last_turn

    def _went_back_with_the_miss(self, steward: Steward, flip: Flip) -> bool:
        last = steward.last
        if (
            not last
            or flip.is_up
            or self.game.state.calls[last.call_id].match
            or len(last.flips) < 2
        ):
            return False
        with_both = all(flip.began < other.ended < flip.ended + 2.5 for other in last.flips)
        went_soon = flip.last_up < max(other.ended for other in last.flips) + 1.0
        return with_both and went_soon and not apart(flip.reach, last.reach)

    def _lone_card(self, steward: Steward, flip: Flip, following: list[Flip]) -> None:
        """A card that came up with no partner: a third card, a peek, or half of a missed turn."""
        played, seats = self.game.state.round, self.seats()
        if (belief := self._belief(steward, flip)).sure and belief.face:
            steward.layout.memory[flip.place.id] = belief.face
        if steward.last and self._went_back_with_the_miss(steward, flip):
            call = self.game.state.calls[steward.last.call_id]
            self.call_foul(
                Foul.THIRD_CARD, call.player, call.id, flip.is_plain and not self._after_gap
            )
            return
        if steward.has_left(flip.place.id):
            return
        reach = shared_reach(other.reach for other in following)
        seated, due = seats.who(reach), played.up_next
        moved = steward.shifted_since(flip.began - 3, [flip, *following])
        if len(played.players) > 1 and (seated == due or alike(flip.reach, reach)):
            is_peek = is_plain = True
        else:
            is_next = seated == left_of(played.players, due) != due or apart(flip.reach, reach)
            is_peek, is_plain = not (is_next or moved), len(played.players) == 1
        if not is_peek:
            self._turn(steward, flip, None, moved)
            return
        peeker = seats.who(flip.reach) or (None if apart(flip.reach, reach) else due)
        self.call_foul(Foul.PEEK, peeker, sure=is_plain and flip.is_plain and not self._after_gap)
        if not is_plain:
            self._gaps_at_last_turn = None
