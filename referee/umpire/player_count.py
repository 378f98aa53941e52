"""How many are playing Pelmanism, from whose hands turn the cards."""

import math
from collections.abc import Sequence
from itertools import combinations

from referee.rules.seats import MOST_PLAYERS
from referee.umpire.hands import HandModel
from vision.observation import Hand

_CLEAR_LEAD = 3.0
"""Nats by which one number of players must beat every other."""
_MOST_SAID = 2.0
"""Nats that one comparison of two hands can count for, since hands are often mistaken."""


def count_players(goes: Sequence[Sequence[Hand]]) -> int | None:
    """`goes` are the hands seen between one miss and the next. None if they do not tell.

    With the right number of players, goes that are so many apart are the same player's.
    """

    likeness = HandModel().likeness

    def evidence(a: Sequence[Hand], b: Sequence[Hand]) -> float:
        odds = [math.log(likeness(one, [other])) for one in a for other in b]
        return max(-_MOST_SAID, min(sum(odds) / len(odds), _MOST_SAID)) if odds else 0

    pairs = [(n - m, evidence(a, b)) for (m, a), (n, b) in combinations(enumerate(goes), 2)]
    fits = {
        count: sum(said for apart, said in pairs if apart % count == 0)
        for count in range(1, MOST_PLAYERS + 1)
    }
    best, second, *_ = sorted(fits, key=fits.__getitem__, reverse=True)
    return best if fits[best] > max(fits[second], 0) + _CLEAR_LEAD else None
