"""A beam search over events, which goes back to wherever one has been revised."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence

from referee.umpire.events import Event
from referee.umpire.hypothesis import Hypothesis

Beam = list[Hypothesis]
"""The likeliest first."""
Moves = Callable[[Beam, Event], Iterable[Hypothesis]]

_WIDTH = 28
FURTHEST_BEHIND = 11.0


def _pruned(hypotheses: Iterable[Hypothesis]) -> Beam:
    """Those in one state become the likeliest of them, with the chances of all."""
    ranked = sorted(hypotheses, key=lambda hypothesis: hypothesis.cost)
    kept: dict[Hashable, Hypothesis] = {}
    for hypothesis in ranked:
        if hypothesis.cost > ranked[0].cost + FURTHEST_BEHIND or len(kept) == _WIDTH:
            break
        if (twin := kept.setdefault(state := hypothesis.state, hypothesis)) is not hypothesis:
            cost = twin.cost - math.log1p(math.exp(twin.cost - hypothesis.cost))
            kept[state] = twin._replace(cost=cost)
    return sorted(kept.values(), key=lambda hypothesis: hypothesis.cost)


def chances(beam: Beam) -> list[float]:
    weights = [math.exp(beam[0].cost - hypothesis.cost) for hypothesis in beam]
    total = sum(weights)
    return [weight / total for weight in weights]


class Search:
    def __init__(self, start: Hypothesis, moves: Moves) -> None:
        self._moves = moves
        self._events: list[Event] = []
        self._beams = [[start]]

    def history(self) -> Iterable[tuple[Event, Beam]]:
        """Each event, and the beam as it was after it."""
        return zip(self._events, self._beams[1:], strict=True)

    @property
    def beam(self) -> Beam:
        return self._beams[-1]

    def explain(self, events: Sequence[Event]) -> None:
        """Bring the beam up to date with all the round's events."""
        pairs = enumerate(zip(self._events, events, strict=False))
        same = next((n for n, (a, b) in pairs if a is not b), min(len(events), len(self._events)))
        del self._events[same:], self._beams[same + 1 :]
        for event in events[same:]:
            extended = list(self._moves(self.beam, event))
            is_as_it_was = len(extended) == len(self.beam) and all(
                a is b for a, b in zip(extended, self.beam, strict=True)
            )
            self._beams.append(self.beam if is_as_it_was else _pruned(extended))
            self._events.append(event)
