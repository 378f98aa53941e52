"""A game's log against a simulated film's truth."""

from collections import Counter
from dataclasses import dataclass, field, fields

from datasets.films.film import TrueTurn, Truth
from referee.game.calls import Call
from referee.game.entries import Turn
from referee.game.state import State

_EARLY, _LATE = 4.0, 8.0
"""How many seconds from the truth a call may be, and still be the call for that turn."""


@dataclass
class Score:
    games: int = 0
    turns: int = 0
    right: int = 0
    """Right, and given as sure."""
    wrong: int = 0
    """Wrong, but given as sure."""
    fouls: int = 0
    fouls_called: int = 0
    false_fouls: int = 0
    results_right: int = 0
    results_wrong: int = 0
    """Wrong, but given as sure."""
    stuck: int = 0
    questions: int = 0
    delays: list[float] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __add__(self, other: "Score") -> "Score":
        return Score(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))

    def __str__(self) -> str:
        return (
            f"turns right {self.right}/{self.turns} ({self.right / max(self.turns, 1):.1%}), "
            f"wrong but sure {self.wrong} ({self.wrong / max(self.turns, 1):.2%}); "
            f"fouls {self.fouls_called}/{self.fouls}, false {self.false_fouls}; "
            f"results right {self.results_right}/{self.games}, "
            f"wrong but sure {self.results_wrong}; stuck {self.stuck}; questions {self.questions}"
        )


def _agrees(state: State, call: Call, truth: TrueTurn) -> bool:
    """Calls are scored as first made. Unless a pack names its pictures, their verdict is all."""
    first, variant = call.first.body, state.variant
    assert isinstance(first, Turn)
    is_nameless = variant.has_pictures and not variant.names
    same_cards = is_nameless or Counter(first.cards) == Counter(truth.cards)
    same_player = first.player == truth.player
    in_time = -_EARLY < call.first.time - truth.time < _LATE
    return same_cards and same_player and in_time and first.match == truth.match


def score(state: State, truth: Truth) -> Score:
    """A turn that was never shown to the camera counts neither way."""
    result = Score(games=1, turns=sum(t.shown for t in truth.turns), fouls=len(truth.fouls))
    result.questions = sum(question.topic != "seat" for question in state.asked)
    result.questions += state.round.joined is not None and state.round.joined.pairs > 0
    uncalled = list(truth.turns)
    for call in state.calls.values():
        if isinstance(first := call.first.body, Turn):
            fitting = [turn for turn in uncalled if _agrees(state, call, turn)]
            if fitting and not first.doubts:
                turn = min(fitting, key=lambda turn: abs(call.first.time - turn.time))
                uncalled.remove(turn)
                result.right += turn.shown
                result.delays += [call.first.time - turn.time] * turn.shown
            else:
                result.wrong += not first.doubts
                kind = f"unsure of {'/'.join(first.doubts)}" if first.doubts else "WRONG"
                result.notes.append(f"{call.first.time:.1f} {kind}: {first.player} {first.cards}")
    result.notes += [
        f"{turn.time:.1f} truth: {turn.player} {turn.cards}" for turn in uncalled if turn.shown
    ]

    fouls = Counter(foul for _, foul in truth.fouls)
    called = Counter(call.foul for call in state.calls.values() if call.foul)
    result.fouls_called, result.false_fouls = (fouls & called).total(), (called - fouls).total()
    if fouls != called:
        times = [(round(c.first.time, 1), str(c.foul)) for c in state.calls.values() if c.foul]
        result.notes.append(
            f"fouls {[(round(t, 1), str(f)) for t, f in truth.fouls]}, called {times}"
        )

    played, is_sure = state.round, state.result_is_sure
    if state.variant.is_old_maid:
        is_right = played.over and sorted(played.likely_losers or ()) == sorted(truth.losers)
        is_sure &= played.losers is not None
        result.questions += played.over and played.losers is None
    else:
        is_right = state.totals == truth.scores
    result.results_right, result.results_wrong = int(is_right), int(is_sure and not is_right)
    last_call = max((call.first.time for call in state.calls.values()), default=0)
    result.stuck = int(not state.finished and last_call < truth.turns[-2].time)
    return result
