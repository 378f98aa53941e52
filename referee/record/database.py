"""The SQLite file: its tables, its version and migrations, and what its errors mean."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path

from referee.game.entries import FORMAT_VERSION, Entry
from referee.record.home import StoreError

MIGRATIONS = (
    """
    CREATE TABLE games (id TEXT PRIMARY KEY, started TEXT NOT NULL, summary TEXT NOT NULL);
    CREATE INDEX games_by_start ON games (started);
    CREATE TABLE entries (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        id INTEGER NOT NULL,
        entry TEXT NOT NULL,
        PRIMARY KEY (game, id)
    ) WITHOUT ROWID;
    """,
    "",  # Version 2 has new entries and fields, in the same tables.
    "",
)
"""Script n takes a database from version n to n + 1."""

GAME_ID = "[0-9a-f]{12}"

# Every statement here is fixed, so one that SQLite rejects has met a damaged schema or index.
_DAMAGED = (
    sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT
)  # fmt: skip


class DamagedRowError(sqlite3.DatabaseError):
    """SQLite finds nothing wrong, but what it gives is not what was written."""


def _code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: Exception) -> bool:
    """A message that quotes a damaged schema may not even be UTF-8."""
    return isinstance(error, DamagedRowError | UnicodeDecodeError) or _code(error) in _DAMAGED


def is_disk_full(error: BaseException | None) -> bool:
    return _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=10, check_same_thread=False)
    try:
        _refuse_newer(connection, path)
        connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
        if _version(connection) < FORMAT_VERSION:
            _migrate(connection)
    except Exception:
        connection.close()
        raise
    return connection


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _refuse_newer(connection: sqlite3.Connection, path: Path) -> None:
    if (version := _version(connection)) > FORMAT_VERSION:
        raise StoreError(
            f"{path} has format {version}, from a newer Card Referee; this one reads up to "
            f"{FORMAT_VERSION}. It was left as it is. Upgrade, or point CARDREF_HOME elsewhere"
        )


def _migrate(connection: sqlite3.Connection) -> None:
    with connection:
        # The version is read again under the lock, since another copy may be migrating too.
        connection.execute("BEGIN IMMEDIATE")
        for script in MIGRATIONS[_version(connection) :]:
            for statement in script.split(";"):
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def insert_entries(database: sqlite3.Connection, game_id: str, entries: Iterable[Entry]) -> None:
    rows = [(game_id, entry.id, entry.model_dump_json()) for entry in entries]
    database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)
