"""What the umpires of both games share."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal

from referee.game.beliefs import Belief, Judgement
from referee.game.entries import Change, Doubt, FoulCall, Question, Ruling, Turn
from referee.game.log import Game
from referee.rules import Foul
from referee.umpire.seats import Seats
from vision.snapshot import Place, Point, Snapshot


class Umpire(ABC):
    """Writes to the game's log whatever takes its state to the table that it is shown."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.table = Snapshot(-math.inf, {})
        self.began = math.inf
        """The time of the first snapshot. What lay face up then was not seen to be played."""
        self.places_of: dict[int, tuple[Place | None, ...]] = {}
        """For each turn called here, its cards as they lay."""
        self._reaches: dict[int, Point] = {}

    def see(self, table: Snapshot) -> None:
        self.table, self.began = table, min(self.began, table.time)
        self._follow()

    @abstractmethod
    def _follow(self) -> None: ...

    @abstractmethod
    def finish(self) -> None:
        """The source has ended: call whatever was waiting for a better look."""

    @property
    @abstractmethod
    def status(self) -> str:
        """What the umpire is waiting for, in a few words."""

    @property
    def is_settled(self) -> bool:
        """Whether the table can no longer change the last call."""
        return True

    @abstractmethod
    def is_showing(self, call_id: int) -> bool:
        """Whether both of a turn's cards still lie face up."""

    @abstractmethod
    def public_places(self) -> list[Place]:
        """The places that every player may see."""

    def seats(self) -> Seats:
        calls = self.game.state.calls
        return Seats(
            (call.player, reach)
            for call_id, reach in self._reaches.items()
            if (call := calls[call_id]).player and "player" not in call.doubts and not call.struck
        )

    def call_turn(
        self,
        player: str | None,
        beliefs: Sequence[Belief],
        places: Sequence[Place | None],
        judgement: Judgement,
        doubts: Sequence[Doubt] = (),
        reach: Point | None = None,
    ) -> int:
        first, second = beliefs
        own: list[Doubt] = [] if first.sure and second.sure else ["cards"]
        own += [] if judgement.sure else ["verdict"]
        turn = Turn(
            player=player,
            cards=(first.code, second.code),
            match=judgement.match,
            doubts=tuple(dict.fromkeys([*own, *doubts])),
            confidence=round(judgement.confidence, 4),
            places=tuple(
                tuple((round(x), round(y)) for x, y in p.corners) if p else None for p in places
            ),
            readings=(first.summary(), second.summary()),
        )
        call_id = self.game.add(turn).id
        self.places_of[call_id] = tuple(places)
        if reach:
            self._reaches[call_id] = reach
        if "verdict" in turn.doubts:
            self.ask(call_id, "verdict")
        return call_id

    def ask(self, call_id: int, topic: Literal["player", "verdict", "seat"]) -> None:
        self.game.add(Question(about=call_id, topic=topic))

    def call_foul(
        self, foul: Foul, player: str | None, turn: int | None = None, sure: bool = True
    ) -> None:
        """A foul is called only when sure, and in a gentle game not at all."""
        if sure and not self.game.variant.gentle:
            self.game.add(FoulCall(foul=foul, player=player, turn=turn))

    def amend(self, change: Change) -> None:
        self.game.add(Ruling(changes=(change,)))
