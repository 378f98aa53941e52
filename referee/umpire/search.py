"""A beam search that keeps a posterior over whole histories.

Hypotheses that reach one state are merged, since they have one future. The merged one keeps what
share of its chance each past had, so a doubt stays a doubt until evidence settles it.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from referee.umpire.costs import HABITS


class Mergeable(Protocol):
    @property
    def future(self) -> Hashable:
        """States that agree on this explain whatever comes alike."""


State = TypeVar("State", bound=Mergeable)
Fact = TypeVar("Fact", bound=Hashable)
Input = TypeVar("Input")
Key = TypeVar("Key", bound=Hashable)

Trial = tuple[str, float, float]
"""One of `HABITS`, and the likelihood of what was seen if it was at work this time, and if not."""

_WIDTH = 16
_FURTHEST_BEHIND = 9.0
_NEGLIGIBLE = 1e-4


class Move(NamedTuple, Generic[State, Fact]):
    """One explanation of an event."""

    state: State
    cost: float
    fact: Fact | None = None
    """What it adds to the history."""
    trials: tuple[Trial, ...] = ()


class Hypothesis(NamedTuple, Generic[State, Fact]):
    """All the histories that lead to one state."""

    cost: float
    state: State
    facts: tuple[Fact, ...]
    """The likeliest of them."""
    shares: Mapping[Fact, float]
    """The share of them that holds each fact."""
    habits: Mapping[str, float]
    """The chance that this table has each habit."""


def trial(habit: str, happens: bool) -> Trial:
    return habit, float(happens), float(not happens)


def _tried(
    habits: Mapping[str, float], trials: Iterable[Trial]
) -> tuple[float, Mapping[str, float]]:
    """Return the likelihood of some trials, and the chances of the habits after them."""
    likelihood, habits = 1.0, dict(habits)
    for name, at_work, not_at_work in trials:
        habit, chance = HABITS[name], habits[name]
        with_it = chance * (habit.often * at_work + (1 - habit.often) * not_at_work)
        without = (1 - chance) * (habit.seldom * at_work + (1 - habit.seldom) * not_at_work)
        likelihood *= with_it + without
        habits[name] = with_it / (with_it + without)
    return likelihood, habits


def _mixed(parts: Sequence[tuple[float, Mapping[Key, float]]]) -> Mapping[Key, float]:
    if all(values is parts[0][1] for _, values in parts):
        return parts[0][1]
    mixture = defaultdict[Key, float](float)
    for weight, values in parts:
        for key, value in values.items():
            mixture[key] += weight * value
    return mixture


def _weights(costs: Sequence[float]) -> list[float]:
    weights = [math.exp(costs[0] - cost) for cost in costs]
    total = sum(weights)
    return [weight / total for weight in weights]


def _merged(alike: Sequence[Hypothesis[State, Fact]]) -> Hypothesis[State, Fact]:
    if len(alike) == 1:
        return alike[0]
    weights = _weights([h.cost for h in alike])
    weighed = [(w, h) for w, h in zip(weights, alike, strict=True) if w > _NEGLIGIBLE]
    return alike[0]._replace(
        cost=alike[0].cost + math.log(weights[0]),
        shares=_mixed([(weight, h.shares) for weight, h in weighed]),
        habits=_mixed([(weight, h.habits) for weight, h in weighed]),
    )


class Search(Generic[State, Input, Fact]):
    def __init__(
        self, start: State, moves: Callable[[State, Input], Iterable[Move[State, Fact]]]
    ) -> None:
        habits = {name: habit.prior for name, habit in HABITS.items()}
        self._moves, self._events = moves, list[Input]()
        self._beams = [[Hypothesis[State, Fact](0, start, (), {}, habits)]]

    @property
    def best(self) -> Hypothesis[State, Fact]:
        return self._beams[-1][0]

    def explain(self, events: Sequence[Input]) -> bool:
        """Go back to the first event that has changed, and on to the last. True if any had."""
        pairs = enumerate(zip(self._events, events, strict=False))
        shorter = min(len(events), len(self._events))
        same = next((n for n, (a, b) in pairs if a is not b and a != b), shorter)
        has_changed = same < max(len(events), len(self._events))
        del self._beams[same + 1 :]
        self._events = list(events)
        for event in events[same:]:
            self._beams.append(self._extended(self._beams[-1], event))
        return has_changed

    def _extended(
        self, beam: Sequence[Hypothesis[State, Fact]], event: Input
    ) -> list[Hypothesis[State, Fact]]:
        bound, moves = math.inf, []
        for h in beam:
            for move in self._moves(h.state, event):
                cost, habits = h.cost + move.cost, h.habits
                if move.trials:
                    likelihood, habits = _tried(habits, move.trials)
                    cost -= math.log(likelihood)
                if cost < bound:
                    bound = min(bound, cost + _FURTHEST_BEHIND)
                    moves.append((cost, h, move, habits))
        alike: dict[Hashable, list[Hypothesis[State, Fact]]] = {}
        for cost, h, (state, _, fact, _), habits in sorted(moves, key=lambda move: move[0]):
            if cost < bound and ((future := state.future) in alike or len(alike) < _WIDTH):
                facts = h.facts if fact is None else (*h.facts, fact)
                shares = h.shares if fact is None else {**h.shares, fact: 1.0}
                alike.setdefault(future, []).append(Hypothesis(cost, state, facts, shares, habits))
        return sorted(map(_merged, alike.values()), key=lambda h: h.cost)

    def _weighed(self) -> Iterable[tuple[float, Hypothesis[State, Fact]]]:
        beam = self._beams[-1]
        return zip(_weights([h.cost for h in beam]), beam, strict=True)

    def posterior(self) -> Mapping[Fact, float]:
        """Return the chance of each fact, given all the events."""
        return _mixed([(weight, h.shares) for weight, h in self._weighed()])

    def agreement(self, part: Callable[[State], object]) -> float:
        """Return the chance that some part of the state is as the best hypothesis has it."""
        best = part(self.best.state)
        return sum(weight for weight, h in self._weighed() if part(h.state) == best)
