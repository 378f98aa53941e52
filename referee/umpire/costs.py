"""Every number by which one explanation is weighed against another.

`python -m benchmarks.ablation` shows a tuning game that needs each.
"""

from typing import NamedTuple

# In nats. A name with a comma is added to the one before it, where its condition holds.
COSTS = {
    # A face that is no new card.
    "false": -2.3,
    "false, plain": 1.3,
    "false, whole": 2.7,
    "again": 1.2,
    "again, in view": 4.0,
    "again, a second on": 1.5,
    "won": 2.5,
    "won, on top": 3.5,
    "another card left": 3.0,
    # A card that is played, and a turn.
    "stale": 7.0,
    "brief": 2.5,
    "invalid-pair": 3.1,
    "invalid-pair, pictures": 1.5,
    "stopped short": 3.0,
    "overruled": 4.5,
    # Pelmanism.
    "another hand": 2.0,
    "left up": 5.5,
    "nudged": 2.3,
    "unseen": 2.3,
    "lost back": 3.0,
    "a card miscounted": 0.8,
    "wrong fate": 3.3,
    "returned": 4.0,
    "third-card": 3.5,
    "out of turn": 6.0,
    # Old Maid.
    "in hand": 1.5,
    "a width inside": 3.0,
    "new heap": 0.7,
    "wrong spot": 4.5,
    "laid, held": 2.2,
    "apart, a width": 1.5,
    "another waiting": 3.2,
    "waiting, a second": 0.9,
    "partner hidden": 4.4,
    "miscounted hands": 4.5,
}


class Tendency(NamedTuple):
    """Something that some tables often do, and the rest seldom. Each game has to find out which."""

    prior: float
    often: float
    seldom: float


HABITS = {
    "card from nowhere": Tendency(0.15, 0.4, 0.03),
    "bare like a back": Tendency(0.1, 0.3, 0.04),
    "one at a time": Tendency(0.1, 0.9, 0.02),
    "half seen": Tendency(0.08, 0.15, 0.005),
    "early start": Tendency(0.2, 0.5, 0.05),
    "unseen turns": Tendency(0.2, 0.15, 0.002),
    "dithering": Tendency(0.25, 0.35, 0.06),
    "stray stirs": Tendency(0.008, 0.3, 0.001),
    "pointing": Tendency(0.3, 0.8, 0.2),
    "telling hands": Tendency(0.97, 0.97, 0.3),
    "own piles": Tendency(0.75, 0.95, 0.02),
}
