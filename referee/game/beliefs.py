"""What a card is, given how it looks and what the game knows."""

from collections.abc import Mapping
from dataclasses import dataclass

from referee.rules import Face, MatchRule, parse_face
from vision.faces import BACK, NOTHING, PICTURE, SURE

NOT_IN_PACK = 0.01
"""The weight of a face that the pack should not hold: doubted, but not impossible."""
_SOMETHING_ELSE = 0.002


@dataclass(frozen=True)
class Belief:
    odds: Mapping[Face, float]

    @classmethod
    def of(
        cls, reading: Mapping[str, float], weights: Mapping[Face, float] | None = None
    ) -> "Belief":
        """Weigh a reading by `weights`, if given: how many of each face could lie here."""
        seen = {parse_face(f): p for f, p in reading.items() if f not in (BACK, PICTURE, NOTHING)}
        other = max(1 - sum(seen.values()), 0) + _SOMETHING_ELSE
        if weights is not None:
            seen = {face: p * max(weights.get(face, 0), NOT_IN_PACK) for face, p in seen.items()}
        total = sum(seen.values()) + other
        return cls({face: p / total for face, p in seen.items()})

    @property
    def face(self) -> Face | None:
        return max(self.odds, key=self.odds.__getitem__, default=None)

    @property
    def code(self) -> str | None:
        return self.face.code if self.face else None

    @property
    def confidence(self) -> float:
        return max(self.odds.values(), default=0.0)

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE

    def summary(self) -> dict[str, float]:
        likeliest = sorted(self.odds.items(), key=lambda item: -item[1])[:3]
        return {face.code: round(p, 4) for face, p in likeliest}


UNSEEN = Belief({})


@dataclass(frozen=True)
class Judgement:
    match: bool
    confidence: float

    @classmethod
    def of(cls, rule: MatchRule, first: Belief, second: Belief) -> "Judgement":
        match = rule.chance(first.odds, second.odds)
        miss = sum(first.odds.values()) * sum(second.odds.values()) - match
        return cls(match > miss, max(match, miss))

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE**2
