"""Making a sound database from whatever can still be read of a damaged one."""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from referee.game.entries import Entry, Lost
from referee.game.log import Game
from referee.record.database import GAME_ID, connect, insert_entries
from referee.record.summary import Summary
from referee.rules.words import counted, listed

_GAME_ROW = re.compile(rb"([0-9a-f]{12})(\d{4}-\d\d-\d\dT[\d:.]{8,15}\+00:00)")
_ENTRY_ROW = re.compile(rb'\{"id":(\d{1,6}),"version":')
_LONGEST_UNBROKEN_ROW = 2**12
_MOST_NAMED = 5


@dataclass
class _Remains:
    """What has been found of one game."""

    started: str | None = None
    turns: int = 0
    """By its summary."""
    entries: dict[int, Entry] = field(default_factory=dict)
    unreadable: int = 0

    def note_start(self, text: bytes) -> None:
        with suppress(ValueError):
            self.started = self.started or datetime.fromisoformat(text.decode()).isoformat()

    def note_entry(self, number: int, text: bytes | str) -> bool:
        with suppress(ValueError):
            if (entry := Entry.model_validate_json(text)).id == number:
                self.entries.setdefault(number, entry)
                return True
        return False

    def game(self) -> Game:
        """With a `Lost` entry for each that is missing. Raises ValueError if the first is."""
        entries: list[Entry] = []
        last = max([*self.entries, len(self.entries) + self.unreadable])
        for number in range(1, last + 1 if 1 in self.entries else 1):
            entries.append(self.entries.get(number) or _lost_after(entries[-1]))
        game = Game(entries)
        if Summary.of(game.state).turns < self.turns and not _is_partial(game):
            return Game([*entries, _lost_after(entries[-1])])
        return game


def _lost_after(entry: Entry) -> Entry:
    return Entry(id=entry.id + 1, round=entry.round, time=entry.time, origin="camera", body=Lost())


def _is_partial(game: Game) -> bool:
    return any(played.lost for played in game.state.rounds)


_Found = defaultdict[str, _Remains]


def _read_tables(path: Path, found: _Found) -> bool:
    """Returns whether the list of games could be read to its end."""
    is_list_whole = False
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)) as old:
        old.text_factory = bytes
        with suppress(sqlite3.Error, UnicodeError):
            # This has SQLite read a file that is shorter than its header says.
            old.execute("PRAGMA writable_schema = ON")
            for game_id, started, summary in old.execute("SELECT id, started, summary FROM games"):
                remains = found[_text(game_id)]
                remains.note_start(_text(started).encode())
                with suppress(ValueError):
                    remains.turns = Summary.model_validate_json(_text(summary)).turns
            is_list_whole = True
        if not is_list_whole:
            _scan_games(path.read_bytes(), found)
        query = "SELECT id, CAST(entry AS BLOB) FROM entries WHERE game = ?"
        for game_id, remains in found.items():
            with suppress(sqlite3.Error, UnicodeError):
                for number, text in old.execute(query, (game_id,)):
                    remains.unreadable += not remains.note_entry(number, text or b"")
    return is_list_whole


def _text(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else ""


def _scan_games(data: bytes, found: _Found) -> None:
    for game_id, started in _GAME_ROW.findall(data):
        found[game_id.decode()].note_start(started)


def _scanned_entries(data: bytes) -> Iterator[tuple[str, int, str]]:
    """Rows found in the file's bytes, which needs none of the pages that lead to them.

    SQLite stores a row's values side by side: the game's id, the entry's number, and its JSON.
    """
    for row in _ENTRY_ROW.finditer(data):
        number = int(row[1])
        size = 0 if number == 1 else number.bit_length() // 8 + 1
        key = data[max(row.start() - 12 - size, 0) : row.start()]
        text = data[row.start() : row.start() + _LONGEST_UNBROKEN_ROW]
        with suppress(ValueError):
            tail = text.decode(errors="surrogateescape")
            whole = tail[: json.JSONDecoder().raw_decode(tail)[1]].encode().decode()
            if not size or int.from_bytes(key[12:]) == number:
                yield key[:12].decode(), number, whole


def _remains_of(path: Path) -> _Found:
    found: _Found = defaultdict(_Remains)
    is_list_whole = _read_tables(path, found)
    # Free space can hold scraps of a game that was deleted, which must not come back.
    is_list_sound = is_list_whole and all(remains.entries for remains in found.values())
    for game_id, number, text in _scanned_entries(path.read_bytes()):
        if (game_id in found or not is_list_sound) and number not in found[game_id].entries:
            found[game_id].note_entry(number, text)
    return found


def _set_aside(path: Path) -> Path:
    aside = path.with_name(f"{path.stem}.damaged-{datetime.now():%Y%m%d-%H%M%S-%f}{path.suffix}")
    path.rename(aside)
    with suppress(FileNotFoundError):
        Path(f"{path}-journal").rename(f"{aside}-journal")
    return aside


def recover(path: Path) -> str:
    """Replace the file, keep the damaged one beside it, and return what to tell the user.

    If the new file cannot be written, the damaged one stays where it is, to be tried again.
    """
    whole, losses = 0, []
    last_written = datetime.fromtimestamp(path.stat().st_mtime, UTC).isoformat()
    fresh = path.with_suffix(".recovering")
    fresh.unlink(missing_ok=True)
    with closing(connect(fresh)) as database, database:
        for game_id, remains in _remains_of(path).items():
            name = f"the game of {remains.started[:10]}" if remains.started else "a game"
            try:
                game = remains.game()
            except ValueError:
                losses += [name] * bool(remains.started or len(remains.entries) > 1)
                continue
            if re.fullmatch(GAME_ID, game_id):
                summary = Summary.of(game.state).model_dump_json()
                row = game_id, remains.started or last_written, summary
                database.execute("INSERT INTO games VALUES (?, ?, ?)", row)
                insert_entries(database, game_id, game.entries)
                whole += not _is_partial(game)
                losses += [f"part of {name} ({game_id})"] * _is_partial(game)
                losses += [f"the date of {game_id}"] * (not remains.started)
    aside = _set_aside(path)
    fresh.rename(path)
    if more := losses[_MOST_NAMED:]:
        losses[_MOST_NAMED:] = [f"{len(more)} more"]
    lost = f"Lost: {listed(losses)}." if losses else "Any that is not in History was lost."
    return (
        f"The stored games were damaged, and are set aside as {aside}. "
        f"Recovered whole: {counted(whole, 'game')}. {lost}"
    )
