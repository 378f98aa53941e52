"""Every game's log, in SQLite."""

import secrets
import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from filelock import BaseFileLock, FileLock, Timeout
from pydantic import ValidationError

from referee.game.entries import Entry
from referee.game.log import Game
from referee.game.state import State
from referee.record.database import connect, is_damage, salvage, set_aside
from referee.record.evidence import Evidence
from referee.record.home import StoreError
from referee.record.settings import cause
from referee.record.summary import StoredGame, Summary
from referee.rules import Variant

T = TypeVar("T")


class NoSuchGameError(StoreError):
    pass


class Store:
    """A disk that fails never stops a game: it goes on in memory, and `warnings` says so."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.evidence = Evidence(folder / "evidence")
        self.warnings: dict[str, str] = {}
        self._path = folder / "games.sqlite"
        self._lock = threading.RLock()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._database = connect(self._path)
        except (OSError, sqlite3.Error) as error:
            self._database = self._recover(error)

    def _recover(self, error: OSError | sqlite3.Error) -> sqlite3.Connection:
        if isinstance(error, sqlite3.Error) and is_damage(error):
            with suppress(OSError, sqlite3.Error):
                aside = set_aside(self._path)
                database = connect(self._path)
                salvage(aside, database)
                self.warnings["damage"] = (
                    f"The stored games were damaged, and are set aside as {aside}."
                )
                return database
        reason = getattr(error, "strerror", None) or error
        self.warnings["folder"] = (
            f"Games cannot be saved in {self.folder} ({reason}). Play goes on unsaved."
        )
        return connect(None)

    def use(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do `work` in one transaction."""
        with self._lock:
            try:
                with self._database:
                    return work(self._database)
            except sqlite3.Error as error:
                if not is_damage(error):
                    raise StoreError(f"{self._path} cannot be used: {error}") from error
                self._database.close()
                self._database = self._recover(error)
                with self._database:
                    return work(self._database)

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def games(self, offset: int = 0, limit: int = -1) -> list[StoredGame]:
        """Newest first."""
        query = "SELECT * FROM games ORDER BY started DESC LIMIT ? OFFSET ?"
        rows = self.use(lambda database: database.execute(query, (limit, offset)).fetchall())
        games = []
        for row in rows:
            with suppress(StoreError):
                games.append(self._listed(*row))
        return games

    def game(self, game_id: str) -> StoredGame:
        query = "SELECT * FROM games WHERE id = ?"
        if row := self.use(lambda database: database.execute(query, (game_id,)).fetchone()):
            return self._listed(*row)
        raise NoSuchGameError(f"there is no stored game “{game_id}”")

    def _listed(self, game_id: str, started: str, stored: str) -> StoredGame:
        try:
            summary = Summary.model_validate_json(stored)
        except ValidationError:
            summary = Summary.of(self.read(game_id).state)
        return StoredGame(id=game_id, started=started, summary=summary)

    def read(self, game_id: str) -> Game:
        """A copy to look at: what is added to it is not saved."""
        query = "SELECT entry FROM entries WHERE game = ? ORDER BY id"
        rows = self.use(lambda database: database.execute(query, (game_id,)).fetchall())
        if not rows:
            raise NoSuchGameError(f"there is no stored game “{game_id}”")
        try:
            return Game([Entry.model_validate_json(text) for (text,) in rows])
        except ValueError as error:
            raise StoreError(f"the game “{game_id}” is damaged: {cause(error)}") from None

    def start(self, variant: Variant) -> "OpenGame":
        return self.add(secrets.token_hex(6), datetime.now(UTC).isoformat(), Game.start(variant))

    def add(self, game_id: str, started: str, game: Game) -> "OpenGame":
        opened = OpenGame(self, game_id, started, game.entries, self._claim(game_id))
        opened.save(game.entries, game.state)
        return opened

    def resume(self, game_id: str) -> "OpenGame":
        started, claim = self.game(game_id).started, self._claim(game_id)
        return OpenGame(self, game_id, started, self.read(game_id).entries, claim)

    def unfinished(self) -> StoredGame | None:
        """The latest game that no other copy of the program is playing, if it is unfinished."""
        for game in self.games(limit=5):
            with suppress(StoreError):
                self._claim(game.id).release()
                return game if game.summary.turns and not game.summary.finished else None
        return None

    def delete(self, game_id: str) -> None:
        self.game(game_id)
        claim = self._claim(game_id)
        self.evidence.delete(game_id)
        self.use(lambda database: database.execute("DELETE FROM games WHERE id = ?", (game_id,)))
        claim.release()

    def _claim(self, game_id: str) -> BaseFileLock:
        """The system lets go of the lock when its holder dies, however that happens."""
        claim = FileLock(self.folder / "locks" / game_id, timeout=0, thread_local=False)
        try:
            claim.acquire()
        except Timeout:
            raise StoreError("that game is being played: finish or leave it first") from None
        except OSError:
            pass  # Where no lock can be made, no other copy can write either.
        return claim


class OpenGame:
    """A stored game that this program alone is adding to."""

    def __init__(
        self,
        store: Store,
        game_id: str,
        started: str,
        entries: Sequence[Entry],
        claim: BaseFileLock,
    ) -> None:
        self.id, self._started = game_id, started
        self.game = Game(entries, lambda entry, state: self.save([entry], state))
        self._store, self._claim = store, claim
        self._unsaved: list[Entry] = []

    @property
    def is_saved(self) -> bool:
        return not self._unsaved

    def save(self, entries: Sequence[Entry], state: State) -> None:
        """Evidence is given up before any call is. What does not fit is tried again next time."""
        self._unsaved += entries
        store = self._store
        while True:
            try:
                store.use(lambda database: self._write(database, state))
            except StoreError as error:
                code = getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF
                if (
                    code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
                    and store.evidence.give_up_some()
                ):
                    continue
                store.warnings["unsaved"] = (
                    f"The latest calls could not be saved ({error.__cause__}). Is the disk full, "
                    "or read-only? Play goes on, and they will be saved as soon as there is room."
                )
            else:
                self._unsaved = []
                store.warnings.pop("unsaved", None)
            return

    def _write(self, database: sqlite3.Connection, state: State) -> None:
        is_listed = database.execute("SELECT 1 FROM games WHERE id = ?", (self.id,)).fetchone()
        database.execute(
            "INSERT INTO games VALUES (?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET summary = excluded.summary",
            (self.id, self._started, Summary.of(state).model_dump_json()),
        )
        # A game that is not listed has just lost its database, so all of it is written again.
        entries = self._unsaved if is_listed else [*self.game.entries, *self._unsaved]
        rows = [(self.id, entry.id, entry.model_dump_json()) for entry in entries]
        database.executemany("INSERT OR IGNORE INTO entries VALUES (?, ?, ?)", rows)

    def close(self) -> None:
        if self._unsaved:
            self.save([], self.game.state)
        self._claim.release()
