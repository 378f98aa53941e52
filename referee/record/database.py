"""Opening the SQLite file: its version, its migrations, and what is done when it is damaged."""

import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from referee.game.entries import FORMAT_VERSION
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
)
"""Script n takes a database from version n to n + 1."""

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_damage(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGED


def connect(path: Path | None) -> sqlite3.Connection:
    """With no path, a database in memory."""
    connection = sqlite3.connect(path or ":memory:", timeout=10, check_same_thread=False)
    try:
        _refuse_newer(connection, path)
        connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
        if _version(connection) < FORMAT_VERSION:
            _migrate(connection)
    except (sqlite3.Error, StoreError):
        connection.close()
        raise
    return connection


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _refuse_newer(connection: sqlite3.Connection, path: Path | None) -> None:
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


def set_aside(path: Path) -> Path:
    aside = path.with_name(f"{path.stem}.damaged-{datetime.now():%Y%m%d-%H%M%S-%f}{path.suffix}")
    path.rename(aside)
    with suppress(FileNotFoundError):
        Path(f"{path}-journal").rename(f"{aside}-journal")
    return aside


def salvage(damaged: Path, fresh: sqlite3.Connection) -> None:
    """Copy over whatever can still be read."""
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"{damaged.absolute().as_uri()}?immutable=1", uri=True)) as old,
    ):
        for game in old.execute("SELECT id, started, summary FROM games"):
            with suppress(sqlite3.Error), fresh:
                entries = old.execute(
                    "SELECT game, id, entry FROM entries WHERE game = ?", game[:1]
                )
                fresh.execute("INSERT INTO games VALUES (?, ?, ?)", game)
                fresh.executemany("INSERT INTO entries VALUES (?, ?, ?)", entries)
