"""What each player did best. An award rests only on calls that are sure."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Literal

from referee.game.memory import memory_tests, recall
from referee.game.state import State

Kind = Literal["run", "memory", "luck", "laid"]
_FEWEST = 2
"""The fewest pairs that earn an award."""


@dataclass(frozen=True)
class Award:
    kind: Kind
    """The longest run of pairs, the best memory, most pairs found by luck, or most pairs laid."""
    players: list[str]
    pairs: int
    chances: int | None = None
    """For the memory award, how many turns began with a card whose partner had been seen."""


def awards(state: State) -> list[Award]:
    """Return the awards of a finished game, leaving out any that most players share."""
    if not (state.finished and state.sure):
        return []
    turns = [turn for played in state.rounds for turn in played.turns]
    if state.variant.is_old_maid:
        pairs = [turn for turn in turns if turn.scores]
        is_known = all(pair.player and pair.sure for pair in pairs)
        given = [_most("laid", Counter(pair.player for pair in pairs))] if is_known else []
    else:
        # A card that was not read may have been the one that somebody remembered.
        is_known = all(turn.sure and len(turn.faces) == 2 for turn in turns)
        is_known &= not any(played.joined and played.joined.pairs for played in state.rounds)
        given = [_longest_run(state), *((_best_memory(state), _luck(state)) if is_known else ())]
    return [a for a in given if a and len(a.players) <= max(len(state.totals) / 2, 1)]


def _most(kind: Kind, pairs: Mapping[str | None, int]) -> Award | None:
    most = max(pairs.values(), default=0)
    players = [name for name, count in pairs.items() if name and count == most]
    return Award(kind, players, most) if players and most >= _FEWEST else None


def _longest_run(state: State) -> Award | None:
    longest = Counter[str | None]()
    for played in state.rounds:
        for player, run in groupby(played.turns, lambda turn: turn.player if turn.scores else None):
            if player:
                longest[player] = max(longest[player], len([*run]))
    return _most("run", longest)


def _best_memory(state: State) -> Award | None:
    """Award the best share of pairs remembered. A tie goes to whoever had more chances."""
    records = {name: record for name, record in recall(state).items() if record[0] >= _FEWEST}
    best = max(records.values(), key=lambda record: (Fraction(*record), record), default=None)
    return best and Award("memory", [n for n, record in records.items() if record == best], *best)


def _luck(state: State) -> Award | None:
    tests = (test for played in state.rounds for test in memory_tests(played))
    lucky = (test.turn.player for test in tests if test.turn.scores and test.mark == "lucky")
    return _most("luck", Counter(lucky))
