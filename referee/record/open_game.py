"""A game that is being written: what of it is on disk, and what still waits."""

import sqlite3
from collections.abc import Callable, Sequence

from referee.game.entries import Entry
from referee.game.log import Game
from referee.record.summary import StoredGame, Summary
from referee.record.tables import put_game


class OpenGame:
    """A stored game that this program alone is adding to."""

    def __init__(
        self,
        game_id: str,
        started: str,
        entries: Sequence[Entry],
        save: Callable[["OpenGame"], None],
    ) -> None:
        self.id, self.started = game_id, started
        self.game = Game(entries, self._commit)
        self.entries = list(entries)
        """Unlike the game's own, these include the one that is being committed."""
        self.saved = 0
        """How many of them are on disk."""
        self.is_open = True
        self._save = save

    @property
    def is_saved(self) -> bool:
        return self.saved == len(self.entries)

    def listing(self) -> StoredGame:
        return StoredGame(id=self.id, started=self.started, summary=Summary.of(self.game.state))

    def _commit(self, entry: Entry) -> None:
        self.entries.append(entry)
        self._save(self)

    def write(self, database: sqlite3.Connection) -> int:
        """Write what waits, and return how many entries are on disk once that is committed."""
        # A summary takes a pass over the whole game, so in play it is left to be rebuilt.
        summary = None if self.is_open else Summary.of(self.game.state)
        entries = self.entries.copy()  # Another thread may add one meanwhile.
        put_game(database, self.id, self.started, entries, summary, self.saved)
        return len(entries)

    def close(self) -> None:
        """Stop adding to the game. It stays claimed while any of it waits to be written."""
        if self.is_open:
            self.is_open = False
            self._save(self)
