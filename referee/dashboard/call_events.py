"""A game as events for other programs, each of which says how far its listener has got."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from referee.game.entries import Entry
from referee.game.fold import fold
from referee.game.state import State
from referee.game.view import call_view
from referee.play.live_game import LiveGame

_EVENT_ID = re.compile(r"([0-9a-f]{12}):([0-9]{1,9}):([0-9]{1,9}):([0-9]{1,9})")
"""A game's id, two lengths of its log, and how many of the events between them were sent."""


class RoundEvent(BaseModel):
    game: str
    round: int
    players: list[str]
    over: bool
    points: dict[str, int] | None
    """Each player's pairs in Pelmanism, or losses in Old Maid, once the round is over."""


class ResultEvent(BaseModel):
    game: str
    finished: bool
    """It is false only where a ruling has opened the game again."""
    sure: bool
    scores: dict[str, int]
    winners: list[str]


class GameEvent(NamedTuple):
    kind: str
    id: str
    data: BaseModel


Facts = dict[tuple[str, int], object]
_RESULT = "result", 0


def _result(game_id: str, state: State) -> ResultEvent:
    return ResultEvent(
        game=game_id,
        finished=state.finished,
        sure=state.sure,
        scores=state.totals,
        winners=state.winners,
    )


def _facts(game_id: str, state: State) -> Facts:
    """Return all that a listener is told of, in order. A change to any of it is an event."""
    facts: Facts = {}
    for played in state.rounds:
        for call in played.calls:
            facts["call", call.id] = call.player, call.match, call.sure, call.struck, call.returned
        points = {name: played.points[name] for name in played.players} if played.over else None
        facts["round", played.number] = RoundEvent(
            game=game_id,
            round=played.number,
            players=list(played.players),
            over=played.over,
            points=points,
        )
    return facts | {_RESULT: _result(game_id, state) if state.finished else None}


def _news(known: Facts, facts: Facts) -> list[tuple[str, int]]:
    return [key for key, fact in facts.items() if known.get(key) != fact]


class CallEvents:
    """Keeps track of what one listener has been told, to give it only what is new."""

    def __init__(self, last_event_id: str = "") -> None:
        self._resumed = _EVENT_ID.fullmatch(last_event_id)
        self._game_id, self._entries, self._known = "", 0, Facts()

    def news(self, live_game: LiveGame) -> list[GameEvent]:
        with live_game.lock:
            state, log = live_game.game.state, live_game.game.entries
            if live_game.id != self._game_id:
                self._game_id, self._entries, self._known = live_game.id, 0, {}
                if self._resumed and self._resumed[1] == live_game.id:
                    since, until, told = map(int, self._resumed.groups()[1:])
                    self._resumed = None
                    rest = [*self._between(live_game, log, since, until)][told:]
                    return rest + self.news(live_game)
            return [*self._up_to(live_game, state, len(log))]

    def _between(
        self, live_game: LiveGame, log: Sequence[Entry], since: int, until: int
    ) -> Iterator[GameEvent]:
        if since <= until <= len(log):
            before, after = (fold(live_game.game.variant, log[:n]) for n in (since, until))
            self._entries, self._known = since, _facts(live_game.id, before) if since else {}
            yield from self._up_to(live_game, after, until)

    def _up_to(self, live_game: LiveGame, state: State, entries: int) -> Iterator[GameEvent]:
        facts = _facts(live_game.id, state)
        for told, (kind, number) in enumerate(_news(self._known, facts), 1):
            data = facts[kind, number] or _result(live_game.id, state)
            if kind == "call":
                # Whether it is a secret goes by the game as it is now.
                now = live_game.game.state.calls.get(number)
                data = call_view(state, state.calls[number], now is None or live_game.hides(now))
            assert isinstance(data, BaseModel)
            yield GameEvent(kind, f"{live_game.id}:{self._entries}:{entries}:{told}", data)
        self._entries, self._known = entries, facts
