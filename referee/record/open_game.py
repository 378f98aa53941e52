"""A game that is being written: what of it is on disk, and what still waits."""

import sqlite3
from collections.abc import Callable, Sequence

from filelock import BaseFileLock

from referee.game.entries import Entry
from referee.game.log import Game
from referee.record.database import insert_entries
from referee.record.summary import StoredGame, Summary


class OpenGame:
    """A stored game that this program alone is adding to."""

    def __init__(
        self,
        game_id: str,
        started: str,
        entries: Sequence[Entry],
        claim: BaseFileLock,
        save: Callable[["OpenGame"], None],
    ) -> None:
        self.id, self.started, self.claim = game_id, started, claim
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
        """Returns how many entries are on disk once the transaction is committed."""
        # A summary takes a pass over the whole game, so in play it is left to be rebuilt.
        summary = "" if self.is_open else self.listing().summary.model_dump_json()
        database.execute(
            "INSERT INTO games VALUES (?, ?, ?) ON CONFLICT (id)"
            " DO UPDATE SET summary = excluded.summary WHERE summary != excluded.summary",
            (self.id, self.started, summary),
        )
        waiting = self.entries[self.saved :]
        insert_entries(database, self.id, waiting)
        return self.saved + len(waiting)

    def close(self) -> None:
        """It stays claimed for as long as any of it waits to be written."""
        if self.is_open:
            self.is_open = False
            self._save(self)
