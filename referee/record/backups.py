"""Copies of the database, one for each of the last few days on which it changed."""

import os
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from referee.record.home import StoreError
from referee.record.schema import connect

DAYS_KEPT = 3
_KEPT_FREE = 2**20
"""Room that a copy must leave for the calls themselves."""


class Backups:
    def __init__(self, original: Path) -> None:
        self._original, self._folder = original, original.with_name("backups")

    def newest_first(self) -> list[Path]:
        return sorted(self._folder.glob("games-*.sqlite"), reverse=True)

    def are_behind(self) -> bool:
        """Say whether the database has been written since the last copy was made."""
        made = max((path.stat().st_mtime_ns for path in self.newest_first()), default=0)
        return self._original.exists() and self._original.stat().st_mtime_ns >= made

    def take(self, database: sqlite3.Connection) -> None:
        """Make or replace today's copy, if there is room, and delete the oldest."""
        today = self._folder / f"games-{date.today()}.sqlite"
        partial = today.with_suffix(".part")
        with suppress(OSError, sqlite3.Error):
            self._folder.mkdir(mode=0o700, exist_ok=True)
            if shutil.disk_usage(self._folder).free < self._original.stat().st_size + _KEPT_FREE:
                return
            try:
                with closing(sqlite3.connect(partial)) as copy:
                    database.backup(copy)
                partial.replace(today)
            finally:
                partial.unlink(missing_ok=True)
            for old in [path for path in self.newest_first() if path != today][DAYS_KEPT - 1 :]:
                old.unlink()

    def edit(self, work: Callable[[sqlite3.Connection], object]) -> None:
        """Do `work` to each copy. One that cannot take it is deleted, since it would undo it."""
        for path in self.newest_first():
            try:
                made = path.stat().st_mtime_ns
                with closing(connect(path)) as copy, copy:
                    work(copy)
                os.utime(path, ns=(made, made))
            except (OSError, sqlite3.Error, StoreError, UnicodeDecodeError):
                with suppress(OSError):
                    path.unlink()
