"""How many cards each player of Old Maid holds, worked out from who laid each pair.

The deal fixes every hand's size, and a turn with no pair only moves one card on round the table.
So the turns that nobody saw can be played out, up to the player who laid. What stays open is where
the opening pairs ended and when passing gave way to drawing, so each story is kept with its chance.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from random import Random
from statistics import NormalDist, fmean, pstdev
from typing import NamedTuple, TypeVar

from referee.rules.cards import Face
from referee.rules.matching import MatchRule
from referee.rules.variant import Variant

T = TypeVar("T", bound=Hashable)

SURE = 0.99

_MOST_STORIES, _DEALS = 40, 60
_NEGLIGIBLE = 1e-3


class Step(Enum):
    OPEN = auto()
    """Everybody is laying the pairs that they were dealt."""
    DRAW = auto()
    LOOK = auto()
    """At the card that was passed."""
    PASS = auto()


class Story(NamedTuple):
    """How a round may stand: the step that comes next, and the seat that takes it."""

    sizes: tuple[int, ...]
    """A card in transit counts for the seat that it lies beside."""
    step: Step = Step.OPEN
    seat: int = 0

    def next_with_cards(self, seat: int, way: int = 1) -> int:
        """Return the nearest seat with cards to the left, or with a `way` of -1 to the right."""
        count = len(self.sizes)
        others = ((seat + way * n) % count for n in range(1, count))
        return next((other for other in others if self.sizes[other]), seat)

    @property
    def is_one_each(self) -> bool:
        """Whether there is no choice of what to pass, so that passing may never end."""
        return self.step is Step.LOOK and sum(self.sizes) == sum(map(bool, self.sizes)) + 1

    @property
    def to_play(self) -> int:
        return self.seat if self.sizes[self.seat] else self.next_with_cards(self.seat)

    def begun(self, passing: bool) -> "Story":
        dealer = len(self.sizes) - 1
        seat = dealer if passing and self.sizes[dealer] else self.next_with_cards(dealer)
        return Story(self.sizes, Step.PASS if passing else Step.DRAW, seat)

    def adding(self, cards: int, seat: int) -> "Story":
        sizes = self.sizes
        return self._replace(sizes=(*sizes[:seat], sizes[seat] + cards, *sizes[seat + 1 :]))

    def after_step(self, pairs: int = 0) -> "Story":
        seat, left = self.seat, self.next_with_cards(self.seat)
        if self.step is Step.DRAW:
            drawn = self.adding(-1, self.next_with_cards(seat, -1)).adding(1 - 2 * pairs, seat)
            return drawn._replace(seat=drawn.next_with_cards(seat))
        if self.step is Step.LOOK:
            return self.adding(-2 * pairs, seat)._replace(step=Step.PASS)
        if not self.sizes[seat] or left == seat:
            return self._replace(seat=left)
        return self.adding(-1, seat).adding(1, left)._replace(step=Step.LOOK, seat=left)

    @property
    def chance_of_a_pair(self) -> float:
        """Roughly, that the partner of the card which comes to this seat is in this hand."""
        is_alone = self.next_with_cards(self.seat) == self.seat
        if self.step is Step.PASS or (self.step is Step.DRAW and is_alone):
            return 0
        return min(max(self.sizes[self.seat] / sum(self.sizes), 0.2), 0.6)


def _without_a_pair(story: Story) -> Iterator[tuple[Story, float]]:
    """The stories of one circuit with no pair, each with the chance of getting so far."""
    seen, chance = set(), 1.0
    while story not in seen:
        seen.add(story)
        yield story, chance
        story, chance = story.after_step(), chance * (1 - story.chance_of_a_pair)
    # Players lose count of the passes, so any of them may be the first to draw.
    stuck = [other for other in seen if other.is_one_each and sum(other.sizes) > 3]
    for other in sorted(stuck, key=lambda other: other.seat):
        for drawing, share in _without_a_pair(other._replace(step=Step.DRAW)):
            yield drawing, share * chance / len(stuck)


@lru_cache(maxsize=4096)
def _next_pairs(story: Story) -> list[tuple[int, Story, float]]:
    """Each seat that may lay the next pair, the story after it, and its chance."""
    chances = defaultdict[tuple[int, Story], float](float)
    if story.step is Step.OPEN:
        able = [seat for seat, size in enumerate(story.sizes) if size > 1]
        return [(seat, story.adding(-2, seat), 1 / len(able)) for seat in able]
    for later, chance in _without_a_pair(story):
        if later.chance_of_a_pair:
            chances[later.seat, later.after_step(pairs=1)] += chance * later.chance_of_a_pair
    return [(*pair, chance / sum(chances.values())) for pair, chance in chances.items()]


@dataclass(frozen=True, eq=False)
class HandSizes:
    """Every story that fits the pairs so far, with its chance. Seats are in the order of play."""

    stories: Mapping[Story, float]
    passing: bool
    opening_pairs: NormalDist
    pairs: int = 0
    fit: float = 1.0
    """How likely the last thing that it was told was."""
    overlooked: float = 0.0
    """The chance that no story is true: there was no room for it, or something did not fit."""

    @classmethod
    def as_dealt(cls, variant: Variant, seats: int) -> "HandSizes":
        return _dealt(variant.cards.faces, variant.dealt, variant.rule, variant.passing, seats)

    @property
    def is_lost(self) -> bool:
        return self.overlooked == 1

    def after_pair(self, by: Sequence[float]) -> "HandSizes":
        """Return the count after a pair, which each seat laid with the likelihood in `by`."""
        return _after_pair(self, tuple(by))

    def knowing(self, seat: int, is_out: bool) -> "HandSizes":
        """Keep the stories in which a seat is out, or is not. It may go out with no pair."""
        stories = {}
        for story, chance in self.stories.items():
            later = story.begun(self.passing) if story.step is Step.OPEN else story
            for _ in range(2 * is_out):
                later = later.after_step()
            if (not (later if is_out else story).sizes[seat]) == is_out:
                stories[story] = chance
        return self._keeping(stories)

    def has_cards(self, seat: int) -> bool:
        """Say whether a seat is likelier than not to hold cards."""
        return self.likeliest(lambda story: story.sizes[seat] > 0)[0]

    def likeliest(self, part: Callable[[Story], T]) -> tuple[T, float]:
        """The likeliest value of some part of the stories, and its chance."""
        chances = defaultdict[T, float](float)
        for story, chance in self.stories.items():
            chances[part(story)] += chance
        best = max(chances, key=chances.__getitem__)
        return best, chances[best] * (1 - self.overlooked)

    def _keeping(self, stories: Mapping[Story, float]) -> "HandSizes":
        """Keep the likeliest stories. With none, the old ones stand and nothing is sure."""
        if not (fit := sum(stories.values())):
            return replace(self, fit=0, overlooked=1)
        kept = sorted(stories.items(), key=lambda item: -item[1])[:_MOST_STORIES]
        total = sum(chance for _, chance in kept)
        overlooked = 1 - (1 - self.overlooked) * total / fit if fit > _NEGLIGIBLE else 1
        chances = {story: chance / total for story, chance in kept}
        return replace(self, stories=chances, fit=fit, overlooked=overlooked)


@lru_cache(maxsize=512)
def _after_pair(before: HandSizes, by: tuple[float, ...]) -> HandSizes:
    laid, opening = before.pairs, before.opening_pairs
    goes_on = _more_than(opening, laid) / _more_than(opening, laid - 1)
    stories = defaultdict[Story, float](float)
    for story, chance in before.stories.items():
        ways = [(story, chance)]
        if story.step is Step.OPEN:
            ways = [
                (story, chance * goes_on),
                (story.begun(before.passing), chance * (1 - goes_on)),
            ]
        for way, share in ways:
            for seat, later, likelihood in _next_pairs(way):
                if chance := share * likelihood * by[seat]:
                    stories[later] += chance
    return replace(before._keeping(stories), pairs=laid + 1)


def _more_than(opening: NormalDist, pairs: int) -> float:
    """The chance of more opening pairs than this, exact far out in the tail."""
    return max(math.erfc(opening.zscore(pairs + 0.5) / math.sqrt(2)) / 2, 1e-300)


@lru_cache(maxsize=16)
def _dealt(
    cards: tuple[Face, ...], dealt: int, rule: MatchRule, passing: bool, seats: int
) -> HandSizes:
    """Return the count at the deal, with the opening pairs to expect found by trial deals."""
    random = Random(0)
    deals = (random.sample(cards, dealt) for _ in range(_DEALS))
    pairs = [sum(rule.pairs_in(deal[seat::seats]) for seat in range(seats)) for deal in deals]
    sizes = tuple(Counter(card % seats for card in range(dealt))[seat] for seat in range(seats))
    # The spread is widened, since a pack that is badly shuffled deals more pairs, or fewer.
    return HandSizes(
        {Story(sizes): 1}, passing, NormalDist(fmean(pairs), 1.2 * pstdev(pairs) + 0.1)
    )
