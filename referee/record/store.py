"""Every game's log, in SQLite."""

import re
import secrets
import sqlite3
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from filelock import BaseFileLock, FileLock, Timeout

from referee.game.entries import Entry
from referee.game.log import Game
from referee.record.database import (
    GAME_ID,
    DamagedRowError,
    connect,
    insert_entries,
    is_damage,
    is_disk_full,
)
from referee.record.evidence import Evidence
from referee.record.films import Films
from referee.record.home import StoreError
from referee.record.open_game import OpenGame
from referee.record.recovery import recover
from referee.record.summary import StoredGame, Summary
from referee.rules import Variant

T = TypeVar("T")
_RETRY_EVERY = 1.0
_GAMES = "SELECT CAST(id AS BLOB), CAST(started AS BLOB), CAST(summary AS BLOB) FROM games"


class NoSuchGameError(StoreError):
    pass


class _NotOpenError(StoreError):
    """There is no database for now."""


class Store:
    """A disk that fails never stops a game: calls wait in memory, and `warnings` says so.

    What waits is read as if it were stored, and is written as soon as it can be.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.evidence = Evidence(folder / "evidence")
        self.films = Films(folder)
        self.warnings: dict[str, str] = {}
        self.waiting: dict[str, OpenGame] = {}
        """The games whose last write failed."""
        self._path = folder / "games.sqlite"
        self._lock = threading.RLock()
        self._database: sqlite3.Connection | None = None
        self._claimed: dict[str, OpenGame] = {}
        self._retry: threading.Timer | None = None
        self._is_closed = False
        self._read(lambda database: None, None)

    def use(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do `work` in one transaction. If it meets damage, it is done again after recovery."""
        with self._lock:
            try:
                try:
                    with self._connected() as database:
                        return work(database)
                except (sqlite3.Error, UnicodeDecodeError) as error:
                    if not is_damage(error):
                        raise
                self._recover()
                with self._connected() as database:
                    return work(database)
            except (OSError, sqlite3.Error) as error:
                reason = getattr(error, "strerror", None) or error
                if self._database:
                    raise StoreError(f"{self._path} cannot be used: {reason}") from error
                self.warnings["folder"] = f"Games cannot be saved in {self.folder} ({reason})."
                raise _NotOpenError(f"{self._path} cannot be opened: {reason}") from error

    def _connected(self) -> sqlite3.Connection:
        if self._database is None:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._database = connect(self._path)
            self.warnings.pop("folder", None)
        return self._database

    def _disconnect(self) -> None:
        database, self._database = self._database, None
        if database:
            database.close()

    def _recover(self) -> None:
        self._disconnect()
        self.warnings["damage"] = recover(self._path)
        for opened in self._claimed.values():
            opened.saved = 0  # Memory has all of it, whatever the file has lost.
            self._wait(opened)

    def _read(self, work: Callable[[sqlite3.Connection], T], nothing: T) -> T:
        try:
            return self.use(work)
        except _NotOpenError:
            return nothing

    def _save(self, opened: OpenGame) -> None:
        """Evidence is given up before any call is."""
        with self._lock:
            while True:
                try:
                    opened.saved = self.use(opened.write)
                    return self._note_saved(opened)
                except StoreError as error:
                    if not (is_disk_full(error.__cause__) and self.evidence.give_up_some()):
                        self.warnings["unsaved"] = (
                            f"The latest calls could not be saved ({error.__cause__ or error}). "
                            "Is the disk full, or read-only? Play goes on, and they will be saved "
                            "as soon as there is room, if this program is still running."
                        )
                        return self._wait(opened)

    def _note_saved(self, opened: OpenGame) -> None:
        self.waiting.pop(opened.id, None)
        if not self.waiting:
            self.warnings.pop("unsaved", None)
        if not opened.is_open:
            self._claimed.pop(opened.id, None)
            opened.claim.release()

    def _wait(self, opened: OpenGame) -> None:
        self.waiting[opened.id] = opened
        if not (self._retry or self._is_closed):
            self._retry = threading.Timer(_RETRY_EVERY, self._try_again)
            self._retry.daemon = True
            self._retry.start()

    def _try_again(self) -> None:
        with self._lock:
            self._retry = None
            if not self._is_closed:
                self.flush()

    def flush(self) -> None:
        """Try now to write whatever waits."""
        with self._lock:
            for opened in [*self.waiting.values()]:
                self._save(opened)

    def close(self) -> None:
        """What could still not be written is left in `waiting`."""
        with self._lock:
            self._is_closed = True
            self.flush()
            for opened in self._claimed.values():
                opened.claim.release(force=True)
            self._disconnect()

    def games(self, offset: int = 0, limit: int | None = None) -> list[StoredGame]:
        """Newest first."""
        with self._lock:
            if not self.waiting:
                page = -1 if limit is None else limit, offset
                return self._listings("ORDER BY started DESC LIMIT ? OFFSET ?", *page)
            games = {game.id: game for game in self._listings("")}
            games |= {opened.id: opened.listing() for opened in self.waiting.values()}
            return sorted(games.values(), key=lambda g: g.started, reverse=True)[offset:][:limit]

    def game(self, game_id: str) -> StoredGame:
        with self._lock:
            if opened := self.waiting.get(game_id):
                return opened.listing()
            if listings := self._listings("WHERE id = ?", game_id):
                return listings[0]
        raise NoSuchGameError(f"there is no stored game “{game_id}”")

    def _listings(self, clause: str, *values: object) -> list[StoredGame]:
        def work(database: sqlite3.Connection) -> list[StoredGame]:
            rows = database.execute(f"{_GAMES} {clause}", values).fetchall()
            return [_listing(database, *(value or b"" for value in row)) for row in rows]

        return self._read(work, [])

    def games_with_packs(self) -> list[tuple[str, str, str]]:
        """The id, start and saved pack of each game that has one, the oldest first."""
        query = (
            "SELECT game, started, json_extract(entry, '$.body.variant.saved_pack') AS pack"
            " FROM games JOIN entries ON game = games.id AND entries.id = 1"
            " WHERE json_valid(entry) AND pack NOT NULL ORDER BY started"
        )
        return self._read(lambda database: database.execute(query).fetchall(), [])

    def rewrite(self, logs: Mapping[str, Sequence[Entry]]) -> None:
        """Replace the entries of some games, all in one transaction. None may be in play."""

        def work(database: sqlite3.Connection) -> None:
            for game_id, entries in logs.items():
                summary = Summary.of(Game(entries).state).model_dump_json()
                database.execute("UPDATE games SET summary = ? WHERE id = ?", (summary, game_id))
                insert_entries(database, game_id, entries)

        with self._lock:
            if logs.keys() & self.waiting.keys():
                raise StoreError("a game is still waiting to be saved: is the disk full?")
            # Each is let go at once, since a process may not have a file open for every game.
            for game_id in logs:
                self._claim(game_id).release()
            self.use(work)

    def read(self, game_id: str) -> Game:
        """A copy to look at: what is added to it is not saved."""
        with self._lock:
            entries: list[Entry] = []
            if game_id not in self._claimed:
                entries = self._read(lambda database: _entries(database, game_id), [])
            if opened := self._claimed.get(game_id):
                entries = opened.entries.copy()
        if not entries:
            raise NoSuchGameError(f"there is no stored game “{game_id}”")
        return Game(entries)

    def start(self, variant: Variant) -> OpenGame:
        return self.add(secrets.token_hex(6), datetime.now(UTC).isoformat(), Game.start(variant))

    def add(self, game_id: str, started: str, game: Game) -> OpenGame:
        return self.add_log(game_id, started, game.entries)

    def add_log(self, game_id: str, started: str, entries: Sequence[Entry]) -> OpenGame:
        with self._lock:
            opened = OpenGame(game_id, started, entries, self._claim(game_id), self._save)
            self._claimed[game_id] = opened
            self._save(opened)
            return opened

    def resume(self, game_id: str) -> OpenGame:
        with self._lock:
            started, claim = self.game(game_id).started, self._claim(game_id)
            if opened := self._claimed.get(game_id):
                claim.release()
            else:
                opened = OpenGame(game_id, started, self.read(game_id).entries, claim, self._save)
                opened.saved, self._claimed[game_id] = len(opened.entries), opened
            opened.is_open = True
            return opened

    def unfinished(self) -> StoredGame | None:
        """The latest game that no other copy of the program is playing, if it is unfinished."""
        for game in self.games(limit=5):
            with suppress(StoreError):
                self._claim(game.id).release()
                return game if game.summary.turns and not game.summary.finished else None
        return None

    def delete(self, game_id: str) -> None:
        with self._lock:
            self.game(game_id)
            claim = self._claim(game_id)
            try:
                self.evidence.delete(game_id)
                self.films.delete(game_id)
                opened = self._claimed.get(game_id)
                if opened is None or opened.saved or self._listings("WHERE id = ?", game_id):
                    query = "DELETE FROM games WHERE id = ?"
                    self.use(lambda database: database.execute(query, (game_id,)))
                if opened:
                    self._note_saved(opened)
            finally:
                claim.release()

    def _claim(self, game_id: str) -> BaseFileLock:
        """The system lets go of the lock when its holder dies, however that happens."""
        own = self._claimed.get(game_id)
        path = self.folder / "locks" / game_id
        claim = own.claim if own else FileLock(path, timeout=0, thread_local=False)
        try:
            if own and own.is_open:
                raise Timeout(str(path))
            claim.acquire()
        except Timeout:
            raise StoreError("that game is being played: finish or leave it first") from None
        except OSError:
            pass  # Where no lock can be made, no other copy can write either.
        return claim


def _entries(database: sqlite3.Connection, game_id: str) -> list[Entry]:
    query = "SELECT CAST(entry AS BLOB) FROM entries WHERE game = ? ORDER BY id"
    rows = database.execute(query, (game_id,)).fetchall()
    try:
        entries = [Entry.model_validate_json(text or b"") for (text,) in rows]
    except ValueError:
        raise DamagedRowError(f"an entry of the game “{game_id}” cannot be read") from None
    if entries:
        is_whole = all(entry.id == number for number, entry in enumerate(entries, 1))
        is_sound = is_whole and entries[0].body.kind == "start"
    else:
        is_sound = not database.execute(f"{_GAMES} WHERE id = ?", (game_id,)).fetchall()
    if not is_sound:
        raise DamagedRowError(f"the game “{game_id}” lacks some entries")
    return entries


def _listing(
    database: sqlite3.Connection, game_id: bytes, started: bytes, summary: bytes
) -> StoredGame:
    try:
        name, when = game_id.decode(), started.decode()
        datetime.fromisoformat(when)
        if not re.fullmatch(GAME_ID, name):
            raise ValueError(name)
        with suppress(ValueError):
            return StoredGame(id=name, started=when, summary=Summary.model_validate_json(summary))
        rebuilt = Summary.of(Game(_entries(database, name)).state)
    except ValueError:
        raise DamagedRowError("a game's listing cannot be read") from None
    return StoredGame(id=name, started=when, summary=rebuilt)
