"""Pelmanism's cards that turn up outside the places in play: moved, dealt late, or on a pile."""

from referee.game.beliefs import Belief
from referee.game.entries import Deal
from referee.rules import Foul
from referee.umpire.base import Umpire
from referee.umpire.ledger import NEW_PLACE, ON_THE_PILE, Ledger
from referee.umpire.piles import Piles
from vision.snapshot import Place

_AT_REST = 0.1
_ANOTHER_PLACE = 1.0
"""Card widths past which a card was moved, and not just nudged."""


class Strays:
    def __init__(self, umpire: Umpire, ledger: Ledger, piles: Piles) -> None:
        self._umpire, self._game = umpire, umpire.game
        self._ledger, self._layout, self._piles = ledger, ledger.layout, piles
        self._late_cards = 0

    def strangers(self) -> list[Place]:
        """Cards that lie face down, and are neither in play nor on a pile."""
        table = self._umpire.table
        ours = self._layout.in_play | (self._ledger.last.places if self._ledger.last else set())
        return [
            place
            for place in table.places.values()
            if place.id not in ours and place.seen and place.showing > 0.75
            if not place.face_up and not self._piles.holds(table, place)
        ]

    def follow_moved_cards(self) -> None:
        table, layout = self._umpire.table, self._layout
        strangers = [place for place in self.strangers() if table.aged(place.since, NEW_PLACE)]
        if not strangers:
            return
        lost, last = layout.lost(table), self._ledger.last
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
            may_be_pile = len(lost) == 2 or not self._layout.is_in_view(
                self._umpire.table, apart_from=lost
            )
            if homes and (is_inside or not may_be_pile or len(strangers) > 1):
                old = min(homes, key=lambda old: place.widths_to(old.centre))
                self._move(old, place, is_plain=len(homes) == len(strangers) == 1)
            elif not is_inside or table.aged(place.since, 3 * NEW_PLACE):
                self._adopt(place, is_inside)

    def follow_unexpected_flips(self) -> None:
        """A card comes up in a new place if its back was never found, or if it lands askew."""
        table, layout = self._umpire.table, self._layout
        for place in table.places.values():
            if place.seen and place.id not in layout.in_play and self._is_fresh_flip(place):
                if old := layout.hidden_beneath(table, place):
                    layout.move(old.id, place.id, follow_memory=True)
                elif layout.encloses(table, place.centre, slack=1.6):
                    self._join(place)

    def _is_fresh_flip(self, place: Place) -> bool:
        """Not a pile, the cloth's own pattern, or a card of the last turn being carried."""
        table, layout, played = self._umpire.table, self._layout, self._game.state.round
        is_recent = place.since > max(layout.dealt_at - ON_THE_PILE, self._umpire.began + 1)
        if not (is_recent and place.face_up and place.showing > 0.85):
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
            for flip in (self._ledger.last.flips if self._ledger.last else ())
            if flip.place.face == place.face
        )
        is_carried = not table.posed and any(
            not home or home.gone or home.face_up for home in homes
        )
        return bool(is_in_play) and not is_carried and not self._piles.holds(table, place)

    def _join(self, place: Place) -> None:
        self._layout.add(place.id)
        counted = self._game.state.round.counted
        if counted is not None and counted < self._ledger.accounted_for <= (
            self._game.variant.dealt or 1000
        ):
            self._game.add(Deal(count=self._ledger.accounted_for))

    def _move(self, old: Place, new: Place, is_plain: bool) -> None:
        was_called = old.id in self._layout.excused
        self._layout.move(old.id, new.id, follow_memory=is_plain)
        if self._ledger.last and old.id in self._ledger.last.places and not was_called:
            call = self._game.state.calls[self._ledger.last.call_id]
            is_far = old.widths_to(new.centre) > _ANOTHER_PLACE
            is_prompt = new.since < self._ledger.last.time + ON_THE_PILE
            self._umpire.call_foul(
                Foul.MOVED_CARD, call.player, call.id, is_plain and is_far and is_prompt
            )

    def _adopt(self, place: Place, is_inside: bool) -> None:
        """A card that a hand hid during the deal joins the layout. Any other is on a pile."""
        played, dealt = self._game.state.round, self._game.variant.dealt
        is_short = self._ledger.accounted_for < (dealt or 1000)
        if is_short and (not played.pairs or (is_inside and dealt)):
            self._join(place)
            self._late_cards += 1
            # A flip while the cards were still being dealt was no start of play.
            self._ledger.is_given_up = self._late_cards > 3 and not self._ledger.played
        elif not is_inside:
            self._piles.mark(self._umpire.table, place)
