"""The turns of one round of Pelmanism, and the places that they have taken out of play."""

from dataclasses import dataclass

from referee.game.log import Game
from referee.game.state import State
from referee.umpire.flips import Flip
from referee.umpire.layout import Layout
from vision.snapshot import Point

# Seconds for which the table must stay as it is, before it is believed.
NEW_PLACE = 0.7
ON_THE_PILE = 7.0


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


class Ledger:
    def __init__(self, game: Game, layout: Layout) -> None:
        self._game, self.layout = game, layout
        self._state_seen: State | None = None
        self.played: list[Played] = []
        self.is_given_up = False
        """The table has been cleared, or this was no deal after all."""

    @property
    def last(self) -> Played | None:
        return self.played[-1] if self.played else None

    @property
    def accounted_for(self) -> int:
        return len(self.layout.in_play) + 2 * self._game.state.round.pairs_made

    def add(self, played: Played) -> None:
        self.played.append(played)
        self._state_seen = None
        self.follow_rulings()

    def follow_rulings(self) -> None:
        if self._game.state is self._state_seen:
            return
        self._state_seen = state = self._game.state
        for played in self.played:
            scores = state.calls[played.call_id].scores
            if scores and not played.out_of_play:
                self.layout.in_play -= played.places
            elif played.out_of_play and not scores:
                self.layout.in_play |= played.places
                self.layout.excused |= played.places
            played.out_of_play = scores
