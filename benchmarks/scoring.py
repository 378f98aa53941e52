"""A game's log against a simulated film's truth."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields

from datasets.films.film import TrueTurn, Truth
from referee.game.calls import Call
from referee.game.entries import Turn
from referee.game.state import State
from referee.rules import Foul

_EARLY, _LATE = 4.0, 8.0
"""How many seconds from the truth a call may be, and still be the call for that turn."""


@dataclass
class Score:
    """A turn is right only if it is given as sure, and wrong only if it is given as sure."""

    games: int = 0
    turns: int = 0
    right: int = 0
    wrong: int = 0
    right_at_last: int = 0
    """As the calls stood at the end, where `right` and `wrong` are as they were first made."""
    wrong_at_last: int = 0
    fouls: Counter[Foul] = field(default_factory=Counter)
    fouls_called: Counter[Foul] = field(default_factory=Counter)
    false_fouls: Counter[Foul] = field(default_factory=Counter)
    results_right: int = 0
    results_wrong: int = 0
    """Wrong, but given as sure."""
    results_sure: int = 0
    stuck: int = 0
    questions: int = 0
    delays: list[float] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __add__(self, other: "Score") -> "Score":
        return Score(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))

    @property
    def counts(self) -> dict[str, int]:
        """Every whole number of it, with the kinds of foul together."""
        values = ((f.name, getattr(self, f.name)) for f in fields(self) if f.name != "games")
        return {
            name: value.total() if isinstance(value, Counter) else value
            for name, value in values
            if not isinstance(value, list)
        }

    def __str__(self) -> str:
        def share(count: int) -> str:
            return f"{count} ({count / max(self.turns, 1):.1%})"

        fouls = "; ".join(
            f"{kind} {self.fouls_called[kind]}/{self.fouls[kind]}, {self.false_fouls[kind]} false"
            for kind in sorted(self.fouls_called + self.false_fouls)
        )
        return (
            f"of {self.turns} turns, right {share(self.right)} and wrong {self.wrong}, "
            f"at last {share(self.right_at_last)} and {self.wrong_at_last}; "
            f"results right {self.results_right}/{self.games}, sure {self.results_sure}, "
            f"wrong but sure {self.results_wrong}; stuck {self.stuck}; "
            f"questions {self.questions}; fouls: {fouls or 'none'}"
        )


def _agrees(state: State, call: Call, truth: TrueTurn, latest: float) -> bool:
    """Unless a pack names its pictures, their verdict is all."""
    is_nameless = state.variant.has_pictures and not state.variant.names
    same_cards = is_nameless or Counter(call.cards) == Counter(truth.cards)
    in_time = -_EARLY < call.first.time - truth.time < latest
    return same_cards and call.player == truth.player and in_time and call.match == truth.match


def _matched(
    state: State, calls: Iterable[Call], turns: Sequence[TrueTurn], latest: float
) -> tuple[list[tuple[Call, TrueTurn]], list[Call]]:
    """Return the sure calls that are right about turns which were shown, and the wrong ones."""
    uncalled, right, wrong = list(turns), [], []
    for call in (call for call in calls if call.sure):
        if fitting := [turn for turn in uncalled if _agrees(state, call, turn, latest)]:
            uncalled.remove(turn := min(fitting, key=lambda t: abs(call.first.time - t.time)))
            right += [(call, turn)] * turn.shown
        else:
            wrong.append(call)
    return right, wrong


def printed_score(output: str, truth: Truth) -> Score:
    """Score the turns that `watch --json` has printed for a standard deck, as first called."""
    result, uncalled = Score(games=1, turns=len(truth.turns)), list(truth.turns)
    events = map(json.loads, output.splitlines())
    for call in (event for event in events if event["event"] == "turn" and event["sure"]):
        said = call["player"], Counter(call["cards"]), call["match"]
        near = (turn for turn in uncalled if -_EARLY < call["time"] - turn.time < _LATE)
        if turn := next((t for t in near if (t.player, Counter(t.cards), t.match) == said), None):
            uncalled.remove(turn)
            result.right += 1
            result.delays.append(call["time"] - turn.time)
        else:
            result.wrong += 1
    return result


def _described(call: Call) -> str:
    doubts = f" unsure of {'/'.join(sorted(call.doubts))}" * (not call.sure)
    return f"{call.first.time:.1f} {call.player} {call.cards}{doubts}"


def score(state: State, truth: Truth) -> Score:
    """A turn that was never shown to the camera counts neither way."""
    result = Score(games=1, turns=sum(turn.shown for turn in truth.turns))
    result.questions = sum(question.topic != "seat" for question in state.asked)
    result.questions += state.round.joined is not None and state.round.joined.pairs > 0
    entries = (call.first for call in state.calls.values())
    first = [Call.of(entry, entry.body) for entry in entries if isinstance(entry.body, Turn)]
    right, wrong = _matched(state, first, truth.turns, _LATE)
    result.right, result.wrong = len(right), len(wrong)
    result.delays = [call.first.time - turn.time for call, turn in right]
    result.notes = [f"WRONG at first: {_described(call)}" for call in wrong]
    result.notes += [f"at first: {_described(c)}" for c in first if not c.sure and any(c.cards)]
    right, wrong = _matched(state, state.round.turns, truth.turns, float("inf"))
    result.right_at_last, result.wrong_at_last = len(right), len(wrong)
    result.notes += [f"WRONG at last: {_described(call)}" for call in wrong]
    found = [turn for _, turn in right]
    missed = (turn for turn in truth.turns if turn.shown and turn not in found)
    result.notes += [f"missed: {turn.time:.1f} {turn.player} {turn.cards}" for turn in missed]

    result.fouls = Counter(foul for _, foul in truth.fouls)
    called = Counter(call.foul for call in state.calls.values() if call.foul)
    result.fouls_called, result.false_fouls = result.fouls & called, called - result.fouls

    played, is_sure = state.round, state.result_is_sure
    if state.variant.is_old_maid:
        is_right = played.over and sorted(played.likely_losers or ()) == sorted(truth.losers)
        is_sure &= played.losers is not None
        result.questions += played.over and played.losers is None
    else:
        is_right = state.totals == truth.scores
    result.results_right, result.results_wrong = int(is_right), int(is_sure and not is_right)
    result.results_sure = int(is_sure)
    last_call = max((call.first.time for call in state.calls.values()), default=0)
    result.stuck = int(not state.finished and last_call < truth.turns[-2].time)
    return result
