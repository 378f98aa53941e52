"""How far the hypotheses agree with a call, part by part."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from referee.game.entries import Doubt
from referee.umpire.events import Call
from referee.umpire.search import Beam, chances

SURE = 0.96
_SAME_MOMENT = 3.0


def counterpart(call: Call, among: Iterable[Call]) -> Call | None:
    """The same turn or foul, as another hypothesis has it. `among` is the latest first."""
    found, gap = None, _SAME_MOMENT
    for other in among:
        if other is call or (
            other.foul is call.foul and any(call.spells) and other.spells == call.spells
        ):
            return other
        if other.time < call.time - 4 * _SAME_MOMENT:
            break
        if other.foul is call.foul and abs(other.time - call.time) < gap and _are_one(call, other):
            found, gap = other, abs(other.time - call.time)
    return found


def _are_one(a: Call, b: Call) -> bool:
    has_one_end = a.spells[1] is not None and a.spells[1] == b.spells[1]
    return bool(a.foul) or has_one_end or set(a.faces) == set(b.faces)


class Agreement(NamedTuple):
    """For each part of a call, the chance that it is right."""

    happened: float
    cards: float
    verdict: float
    player: float
    spread: float
    """The entropy of who scored by it: how much an answer would settle."""

    @classmethod
    def on(cls, call: Call, beam: Beam) -> "Agreement":
        happened = cards = verdict = player = 0.0
        scorers = Counter[object]()
        for chance, hypothesis in zip(chances(beam), beam, strict=True):
            other = counterpart(call, reversed(hypothesis.calls))
            scorers[other and other.scores and other.player] += chance  # type: ignore[assignment]
            if other:
                happened += chance
                cards += chance * (set(other.faces) == set(call.faces))
                verdict += chance * (other.match == call.match)
                player += chance * (other.player == call.player)
        spread = -sum(p * math.log(p) for p in scorers.values())
        return cls(happened, cards, verdict, player, spread)

    def doubts(self, call: Call) -> frozenset[Doubt]:
        """A miss that may not have happened scores nothing either way, so its verdict stands."""
        given = max(self.happened, 1e-9)
        parts: dict[Doubt, float] = {
            "cards": self.cards,
            "verdict": self.verdict if call.match else self.verdict / given,
            "player": self.player / given,
        }
        return frozenset(part for part, chance in parts.items() if chance < SURE)
