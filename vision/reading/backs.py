"""This pack's back, learnt from the deal: it is whatever most of the cards look like."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import TypeVar

import numpy as np

from vision.reading.similarity import Appearance, log_odds

_FEWEST, _LEAST_SHARE = 3, 0.4
MOST_EXAMPLES, _MOST_SEEDS = 30, 3
_SAMPLED = 6
_ALIKE, _PLAINLY, _WIDEST_MARGIN = -0.5, 4.0, 2.5
_UNLIKE = -3.0
"""Log-likelihood ratios."""

_Card = TypeVar("_Card")


def sampled(cards: Sequence[_Card]) -> Sequence[_Card]:
    """Return as many as are worth comparing, from all over the table."""
    return cards[:: 1 + len(cards) // MOST_EXAMPLES]


def _gaps(looks: Sequence[Appearance], others: Sequence[Appearance]) -> np.ndarray:
    ours, theirs = (np.array([look.summary for look in some]) for some in (looks, others))
    return np.asarray(np.linalg.norm(ours[:, None] - theirs, axis=2))


def _most_alike(looks: Sequence[Appearance]) -> list[Appearance]:
    """Return the largest group of looks that are of one print."""
    largest: list[Appearance] = []
    for _ in range(_MOST_SEEDS):
        if len(looks) <= len(largest):
            break
        crowding = np.sort(_gaps(looks, looks))[:, : 2 + len(looks) // 3].sum(axis=1)
        seed = looks[int(crowding.argmin())]
        group = [
            look for look in looks if look is seed or log_odds(look, seed, is_back=True) > _ALIKE
        ]
        largest, looks = max(largest, group, key=len), [x for x in looks if x not in group]
    return largest


class PackBack:
    """It keeps looks from all over the table, since light and perspective differ across it."""

    def __init__(self) -> None:
        self._examples: Sequence[Appearance] = ()
        self._is_blank, self._margin = False, 0.0
        """Midway between what two of these backs score, and what a face on their paper does."""

    @property
    def known(self) -> bool:
        return bool(self._examples)

    def learn(self, looks: Sequence[Appearance], fewest: int = _FEWEST) -> bool:
        """Learn afresh, and say so, if many of the `sampled` looks are alike. Or change nothing."""
        if len(looks) < fewest or len(alike := _most_alike(looks)) < max(
            fewest, _LEAST_SHARE * len(looks)
        ):
            return False
        self._examples = alike
        self._is_blank = sum(x.has_print or bool(x.lettering) for x in alike) < len(alike) / 4
        usual = median(log_odds(a, b, is_back=True) for a, b in pairwise(alike[:_SAMPLED]))
        self._margin = min((usual + _UNLIKE) / 2, _WIDEST_MARGIN)
        return True

    def forget(self) -> None:
        self._examples = ()

    def follow(self, looks: Sequence[Appearance]) -> None:
        """Add looks at cards that are known to be backs, and let the oldest go."""
        self._examples = [*self._examples, *looks][-MOST_EXAMPLES:]

    def log_odds(self, look: Appearance, is_a_card: bool = True) -> float:
        """Return how much likelier a look is of the back than of a face.

        No face is blank, but unless the look `is_a_card`, the table may be.
        """
        best = -math.inf
        for nearest in np.argsort(_gaps([look], self._examples)[0])[:2] if self.known else ():
            if (
                abs(best := max(best, log_odds(look, self._examples[nearest], is_back=True)))
                > _PLAINLY
            ):
                break
        # A word is too little ink to tell from the same paper with none, except by being a word.
        is_its_paper = best > _UNLIKE and self._is_blank
        if is_its_paper and look.lettering:
            return _UNLIKE
        is_blank = is_a_card and is_its_paper and not look.has_print
        margin = 0 if is_blank else self._margin * look.share**4
        return best - margin
