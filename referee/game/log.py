"""The one owner of a game's entries: it commits each, and only then lets it be seen."""

from collections.abc import Callable, Sequence

from referee.game.entries import Body, Entry, NewRound, Origin, Start
from referee.game.fold import fold
from referee.game.state import State
from referee.rules import Variant

Commit = Callable[[Entry, State], None]


def _keep_nothing(entry: Entry, state: State) -> None:
    """For a game that lives in memory alone."""


class Game:
    def __init__(self, entries: Sequence[Entry], commit: Commit = _keep_nothing) -> None:
        if not entries or not isinstance(start := entries[0].body, Start):
            raise ValueError("a game's log must open with its variant")
        self.variant = start.variant
        self.entries = list(entries)
        self.state = fold(self.variant, entries)
        self.time = entries[-1].time
        """The source's clock, which stamps each new entry."""
        self._commit = commit

    @classmethod
    def start(cls, variant: Variant, commit: Commit = _keep_nothing) -> "Game":
        entry = Entry(id=1, round=1, time=0, origin="person", body=Start(variant=variant))
        game = cls([entry], commit)
        commit(entry, game.state)
        return game

    def has_tap(self, key: str) -> bool:
        return any(entry.key == key for entry in self.entries)

    def add(
        self,
        body: Body,
        origin: Origin = "camera",
        key: str | None = None,
        round_number: int | None = None,
    ) -> Entry:
        entry = Entry(
            id=self.entries[-1].id + 1,
            round=round_number or self.state.round.number + isinstance(body, NewRound),
            time=round(self.time, 3),
            origin=origin,
            key=key,
            body=body,
        )
        state = fold(self.variant, [*self.entries, entry])
        self._commit(entry, state)
        self.entries.append(entry)
        self.state = state
        return entry
