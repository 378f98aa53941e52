"""Where a round's cards lay, worked out from the log."""

import math
from dataclasses import dataclass

from referee.game.entries import Corners, Turn
from referee.game.rounds import Round

_SAME_SPOT = 0.8
"""Card widths. A card that is turned is seldom put down just where it lay."""
_TURNS_TO_DEAL = 2
"""The deal is noted by then, and lacks the cards that were up at that moment."""


@dataclass(frozen=True)
class Spot:
    corners: Corners
    since: int
    """How many turns had been played when a card came to lie here. It is 0 for the deal."""


@dataclass(frozen=True)
class TableMap:
    spots: list[Spot]
    turned: dict[int, tuple[int | None, int | None]]
    """For each turn's id, the numbers of its cards' spots."""

    @classmethod
    def of(cls, played: Round) -> "TableMap":
        """Map a round. Where no deal was seen, the spots are those of the cards turned."""
        found = cls([Spot(corners, 0) for corners in played.layout if len(corners) == 4], {})
        for number, turn in enumerate(() if played.variant.is_old_maid else played.turns):
            body = turn.first.body
            assert isinstance(body, Turn)
            first, second = (*body.on_table, None, None)[:2]
            since = number if played.layout and number >= _TURNS_TO_DEAL else 0
            spot = found._locate(first, since)
            found.turned[turn.id] = spot, found._locate(second, since, other_than=spot)
        return found

    def _locate(
        self, corners: Corners | None, since: int, other_than: int | None = None
    ) -> int | None:
        """The number of the nearest spot, which is added if none is near."""
        if not corners or len(corners) != 4:
            return None
        centre, width = _centre(corners), math.dist(*corners[:2])
        gaps = (
            (math.dist(centre, _centre(spot.corners)), number)
            for number, spot in enumerate(self.spots)
            if number != other_than
        )
        gap, nearest = min(gaps, default=(math.inf, 0))
        if gap < _SAME_SPOT * width:
            return nearest
        self.spots.append(Spot(corners, since))
        return len(self.spots) - 1


def _centre(corners: Corners) -> tuple[float, float]:
    (x0, y0), _, (x2, y2), _ = corners
    return (x0 + x2) / 2, (y0 + y2) / 2
