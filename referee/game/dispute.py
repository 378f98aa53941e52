"""“Is this a pair?”, which is never a turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from referee.game.beliefs import Belief, Judgement
from referee.rules import Card, MatchRule
from referee.rules.matching import STANDARD_RULES
from referee.rules.words import counted, listed


@dataclass(frozen=True)
class Opinion:
    match: bool | None
    """None if it cannot tell."""
    words: str
    cards: tuple[str | None, ...]
    """What was read, at its best guess."""
    other_rules: tuple[str, ...] = ()


def opinion_on(readings: Sequence[Mapping[str, float]], rule: MatchRule) -> Opinion:
    """
    >>> opinion_on([{"6C": 1}, {"6D": 1}], MatchRule.COLOUR).other_rules
    ('Under rank and opposite-colour, it would be a pair.',)
    """
    beliefs = [Belief.of(reading) for reading in readings]
    if sum(belief.sure for belief in beliefs) == 2:
        # Beside two cards that are plain, a faint third is taken for a trick of the light.
        beliefs = [belief for belief in beliefs if belief.confidence > 0.5]
    cards = tuple(belief.code for belief in beliefs)
    if len(beliefs) != 2:
        seen = counted(len(beliefs), "card")
        return Opinion(None, f"Cannot tell: {seen} seen face up. Show just the two.", cards)
    first, second = beliefs
    judgement = Judgement.of(rule, first, second)
    if not (first.face and second.face and judgement.sure):
        guess = f" They look like {first.face} and {second.face}." * all(cards)
        return Opinion(None, f"Cannot tell: the cards are not clear enough.{guess}", cards)
    reason = rule.judge(first.face, second.face).reason
    words = f"{'A pair' if judgement.match else 'Not a pair'}: {reason}."
    if not (first.sure and second.sure):
        words += " A card is not quite clear, but whichever it is, the answer is the same."
    differing = [
        other
        for other in STANDARD_RULES
        if isinstance(first.face, Card)
        and (theirs := Judgement.of(other, first, second)).sure
        and theirs.match != judgement.match
    ]
    note = f"Under {listed(differing)}, it would {'not ' * judgement.match}be a pair."
    return Opinion(judgement.match, words, cards, (note,) if differing else ())
