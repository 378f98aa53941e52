"""Adding a tap to the log, unless it is stale, impossible or worth a warning."""

from collections.abc import Callable, Sequence
from functools import reduce

from referee.game.calls import Call
from referee.game.conflicts import check_fresh
from referee.game.effects import Effects
from referee.game.entries import (
    Change,
    Redo,
    Ruling,
    Spoiled,
    Undo,
)
from referee.game.log import Game
from referee.game.narration import score_words
from referee.game.plausibility import (
    ImplausibleError,
    OverturningError,
    implausibility,
)
from referee.game.scorekeeping import AddPair, SetScore
from referee.game.state import State
from referee.game.tap_entries import body_of, call_numbered, unscored_round
from referee.game.taps import AddTurn, Insistable, NameLosers, Rule, ScoreSoFar, Tap
from referee.rules import IllegalMoveError
from translation import ntr, tr

Overturned = Callable[[Change], Sequence[Call]]
"""Gives the other sure calls that a change would hand to other players, as they would stand."""


def apply_tap(
    game: Game,
    tap: Tap,
    key: str | None = None,
    seen: int | None = None,
    overturned: Overturned = lambda change: (),
) -> None:
    """Add the tap to the log, or raise IllegalMoveError with the reason.

    A tap whose key is in the log is not done again. `seen` is how many entries the game had when
    whoever tapped last saw it.
    """
    if key and game.has_tap(key):
        return
    state = game.state
    after = tap.after if isinstance(tap, AddTurn) else None
    round_number = call_numbered(state, after).first.round if after else None
    if isinstance(tap, ScoreSoFar):
        round_number = unscored_round(state).number
    elif isinstance(tap, NameLosers):
        round_number = tap.round
    body = body_of(state, tap, game.followed)
    if seen is not None:
        check_fresh(game, body, seen)
    if isinstance(body, Undo | Redo):
        _check_target(game, body)
    effects = Effects(game, body, round_number)
    effects.check_possible()
    if isinstance(tap, Insistable | AddPair | SetScore) and not tap.insist:
        _warn(game, tap, effects, overturned)
    if effects.revealed is not None:
        game.add(Spoiled(about=effects.revealed), "person")
    game.add(body, "person", key, round_number)


def _warn(game: Game, tap: Tap, effects: Effects, overturned: Overturned) -> None:
    """Raise every warning against the tap at once, since insisting passes them all."""
    overturning = isinstance(tap, Rule) and _overturning(game, tap.change, overturned)
    warnings = [_implausibility(game.state, tap), *effects.warnings(), overturning]
    if any(warnings):
        words = reduce(
            lambda a, b: tr("{first}. Also, {second}", first=a, second=b), filter(None, warnings)
        )
        raise (OverturningError if overturning else ImplausibleError)(words)


def _overturning(game: Game, change: Change, overturned: Overturned) -> str | None:
    """Say what else the umpire would change, if a call were given to another player."""
    if change.player is None or change.alone or not (others := overturned(change)):
        return None
    words = ntr(
        "that would also give {count} other turn to {player}",
        "that would also give {count} other turns to other players",
        len(others),
        player=others[0].player,
    )
    if game.variant.is_old_maid:
        return words
    changes = (change, *(Change(target=call.id, player=call.player) for call in others))
    totals = Effects(game, Ruling(changes=changes), None).state.totals
    return tr("{words}, and make the score {scores}", words=words, scores=score_words(totals))


def _check_target(game: Game, body: Undo | Redo) -> None:
    """Refuse a step out of order: the camera's calls undo in any order, but taps from the last."""
    entry, undo = game.fold.entries.get(body.target), game.fold.undo
    if isinstance(body, Redo):
        if entry is None or entry is not undo.to_redo:
            raise IllegalMoveError(tr("that is no longer the next thing to redo"))
    elif entry is None or not undo.stands(entry):
        raise IllegalMoveError(tr("that cannot be undone, or already has been"))
    elif entry.origin == "person" and entry is not undo.last_tap:
        raise IllegalMoveError(tr("there has been another tap since that one: undo it first"))


def _implausibility(state: State, tap: Tap) -> str | None:
    if isinstance(tap, AddTurn):
        after = state.calls[tap.after] if tap.after else None
        played = state.rounds[after.first.round - 1] if after else state.round
        return implausibility(played, tap.cards, tap.match, after)
    if isinstance(tap, Rule) and tap.change.cards:
        call = state.calls[tap.change.target]
        played = state.rounds[call.first.round - 1]
        return implausibility(played, tap.change.cards, tap.change.match, call, replaces=True)
    return None
