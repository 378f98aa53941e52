"""What each player did best. An award rests only on calls that are sure."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Literal

from referee.game.calls import Call
from referee.game.rounds import Round
from referee.game.state import State
from referee.rules import Face

Kind = Literal["run", "memory", "luck", "laid"]
_FEWEST = 2
"""One of anything is no feat."""


@dataclass(frozen=True)
class Award:
    kind: Kind
    """The longest run of pairs, the best memory, most pairs found by luck, or most pairs laid."""
    players: list[str]
    pairs: int
    chances: int | None = None
    """For memory: the turns in which their first card's partner had been seen."""


def memory_tests(played: Round) -> Iterator[tuple[Call, bool, bool]]:
    """Each turn, whether its first card's partner had been seen, and whether its second had."""
    seen = defaultdict[Hashable, set[Face]](set)
    copies, rule = Counter(played.variant.cards), played.variant.rule
    for turn in played.turns:
        faces = turn.faces
        if turn.player and len(faces) == 2:
            first, second = faces
            # Of a card with a twin, the log cannot tell which of the two was seen.
            has_twin = copies[first] > 1 or played.variant.has_pictures
            known = {face for face in seen[rule.family(first)[0]] if face != first or has_twin}
            is_known = second in seen[rule.family(second)[0]] and (second != first or has_twin)
            yield turn, any(rule.matches(first, face) for face in known), is_known
        for face in faces:
            group = seen[rule.family(face)[0]]
            group.discard(face) if turn.scores else group.add(face)


def recall(state: State) -> dict[str, tuple[int, int]]:
    """For each player: pairs taken, out of turns whose first card's partner had been seen."""
    had, took = Counter[str](), Counter[str]()
    for played in () if state.variant.is_old_maid else state.rounds:
        for turn, is_chance, is_known in memory_tests(played):
            if is_chance and turn.player:
                had[turn.player] += 1
                took[turn.player] += turn.match and is_known
    return {player: (took[player], had[player]) for player in had}


def awards(state: State) -> list[Award]:
    """There are none until the game is over. One that most players share is left out."""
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
    """Of two who remembered as well, the one who did so more often."""
    records = {name: record for name, record in recall(state).items() if record[0] >= _FEWEST}
    best = max(records.values(), key=lambda record: (Fraction(*record), record), default=None)
    return best and Award("memory", [n for n, record in records.items() if record == best], *best)


def _luck(state: State) -> Award | None:
    """The last pair of a round takes no luck."""
    lucky = (
        turn.player
        for played in state.rounds
        for turn, _, is_known in memory_tests(played)
        if turn.scores and not is_known and turn is not played.pairs[-1]
    )
    return _most("luck", Counter(lucky))
