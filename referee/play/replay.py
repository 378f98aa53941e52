"""Making a reported call again, with today's umpire, from what was observed."""

from collections.abc import Sequence
from typing import TypeVar

from referee.game.entries import Body, Change, Entry, Redo, Ruling, Turn, Undo
from referee.game.log import Game
from referee.record.call_report import CallReport, Outcome
from referee.record.trace import Cue
from referee.umpire import Umpire

Aimed = TypeVar("Aimed", Change, Undo | Redo)

_SAME_CALL = 6.0
"""Seconds by which another version of the umpire may be earlier or later with a call."""


def replayed(report: CallReport) -> Outcome | None:
    """None if the call is not made at all."""
    steps, log = report.steps(), report.entries
    if not isinstance(begun := next(steps, None), Cue):
        return None
    game = Game(log[: begun.entries])
    game.time, told = begun.time, _Taps(log, game)
    umpire = Umpire(game)
    for step in steps:
        if not isinstance(step, Cue):
            umpire.see(step)
            continue
        told.add_up_to(step.entries)
        umpire.is_looking, umpire.is_asked, game.time = step.is_looking, step.is_asked, step.time
        if step.do == "reconsider":
            umpire.reconsider()
        elif step.do == "finish":
            umpire.finish()
    call = game.state.calls.get(told.counterpart(report.manifest.call) or 0)
    return Outcome.of(call) if call else None


class _Taps:
    """Puts the players' entries of one log into another, whose calls may be numbered otherwise."""

    def __init__(self, log: Sequence[Entry], game: Game) -> None:
        self._log, self._game, self._added = log, game, len(game.entries)
        self._ids = {entry.id: entry.id for entry in game.entries}

    def add_up_to(self, entries: int) -> None:
        game = self._game
        for entry in self._log[self._added : entries]:
            if entry.origin == "person":
                game.time = entry.time
                added = game.add(self._renumbered(entry.body), "person", None, entry.round)
                self._ids[entry.id] = added.id
        self._added = max(self._added, entries)

    def counterpart(self, entry_id: int) -> int | None:
        """Find the camera's entry of that kind and time with the same key, or most of its cards."""
        if entry_id in self._ids or not 0 < entry_id <= len(self._log):
            return self._ids.get(entry_id)
        old = self._log[entry_id - 1]
        near = (
            (
                _key(new) != _key(old),
                -len(_cards(new) & _cards(old)),
                abs(new.time - old.time),
                abs(new.id - old.id),
                new.id,
            )
            for new in self._game.entries
            if (new.origin, new.body.kind) == (old.origin, old.body.kind)
            and getattr(new.body, "foul", None) == getattr(old.body, "foul", None)
            and abs(new.time - old.time) < _SAME_CALL
            and (_cards(new) & _cards(old) or not (_cards(new) and _cards(old)))
        )
        return min(near, default=[None])[-1]

    def _renumbered(self, body: Body) -> Body:
        match body:
            case Ruling():
                return Ruling(changes=tuple(map(self._retargeted, body.changes)))
            case Undo() | Redo():
                return self._retargeted(body)
            case Turn(after=int(after)) if after:
                return body.model_copy(update={"after": self.counterpart(after)})
        return body

    def _retargeted(self, record: Aimed) -> Aimed:
        """A target that has no counterpart becomes 0, which the fold passes over."""
        return record.model_copy(update={"target": self.counterpart(record.target) or 0})


def _key(entry: Entry) -> str | None:
    return getattr(entry.body, "key", None)


def _cards(entry: Entry) -> set[object]:
    """A turn's faces, and where they lay."""
    body = entry.body
    return {*filter(None, (*body.cards, *body.on_table))} if isinstance(body, Turn) else set()
