"""All that an umpire was given, in order, so that its calls can be made again with no pixels."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import IO, Literal

from pydantic import BaseModel

from referee.record.evidence import Evidence
from vision.observation import Observation
from vision.recording import LineReader, LineWriter, lines_of

_KIND = "trace.gz"
_LINES_A_FILE = 600

Action = Literal["begin", "attend", "reconsider", "finish"]


class Cue(BaseModel, frozen=True):
    """What the umpire was told to do, other than see the table."""

    do: Action
    entries: int
    """How long the log was just before, so that taps can be put in their place."""
    time: float
    is_looking: bool
    is_asked: bool


Step = Observation | Cue


class Trace:
    """Writes an umpire's input to numbered files, among the game's evidence."""

    def __init__(self, evidence: Evidence, game_id: str) -> None:
        self._evidence, self._game_id = evidence, game_id
        self._numbers = count(max(evidence.numbers(game_id, _KIND), default=0) + 1)
        self._writer, self._lines = LineWriter(), list[bytes]()
        self._is_given_up = False

    def add(self, step: Step) -> None:
        if self._is_given_up:
            return
        self._lines.append(_line(step) if isinstance(step, Cue) else self._writer.line(step))
        if len(self._lines) >= _LINES_A_FILE:
            self.flush()

    def give_up(self) -> None:
        """Stop recording for good, since what follows a gap cannot be replayed."""
        self._is_given_up, self._lines = True, []

    def flush(self) -> None:
        if self._lines:
            data, self._lines = gzip.compress(b"".join(self._lines), 5), []
            self._evidence.keep(self._game_id, next(self._numbers), _KIND, data)


def _line(cue: Cue) -> bytes:
    return cue.model_dump_json().encode() + b"\n"


def cue_in(line: bytes) -> Cue | None:
    return Cue.model_validate_json(line) if line.startswith(b"{") else None


def steps_in(file: IO[bytes]) -> Iterator[Step]:
    reader = LineReader()
    return (cue_in(line) or reader.observation(line) for line in lines_of(file))


def lines_behind(evidence: Evidence, game_id: str, entry_id: int) -> Iterator[bytes]:
    """Yield the trace of the umpire that made an entry, up to the first file that is missing."""

    def lines(number: int) -> list[bytes]:
        with suppress(OSError, EOFError, ValueError, zlib.error):  # A power cut can damage it.
            data = evidence.read(game_id, number, _KIND) or b""
            return list(lines_of(gzip.GzipFile(fileobj=io.BytesIO(data))))
        return []

    def beginning(part: list[bytes]) -> Cue | None:
        cue = cue_in(part[0]) if part else None
        return cue if cue and cue.do == "begin" else None

    for first in sorted(evidence.numbers(game_id, _KIND), reverse=True):
        if (begun := beginning(part := lines(first))) and begun.entries < entry_id:
            yield from part
            for part in map(lines, count(first + 1)):
                if not part or beginning(part):
                    return
                yield from part
