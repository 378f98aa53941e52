"""What the seats that were given say about whose hand, or whose pile, lies some way off."""

import math
from collections.abc import Sequence
from statistics import fmean

from referee.rules import Side, Variant
from vision.observation import Point

_BEARINGS = {Side.RIGHT: 0, Side.NEAR: 90, Side.LEFT: 180, Side.FAR: 270}
_SPREAD = 20
"""Degrees, as seen from the middle of the picture, by which a player strays from their side."""
# In the picture's longer sides.
_ELBOW_ROOMS = 0.06, 0.1, 0.15, 0.25
_JITTER, _EITHER_ARM = 0.02, 0.07
_AGAIN = 0.6
"""The weight of where a player sits, once they have been seen there."""


def _bell(offset: float, spread: float) -> float:
    return float((1 + (offset / spread) ** 2 / 6) ** -3.5 / spread)


class SeatModel:
    def __init__(self, variant: Variant, names: Sequence[str]) -> None:
        """Those who share a side sit along it clockwise, whoever deals."""
        self._sides = [variant.seat_of(name) for name in names]
        first = next((n for n, side in enumerate(variant.seats) if side != variant.seats[0]), 0)
        clockwise = (*variant.players[first:], *variant.players[:first])
        self._ranks: list[float] = []
        """Each player's distance along their side from its middle, in seats."""
        for name, side in zip(names, self._sides, strict=True):
            sharing = [other for other in clockwise if variant.seat_of(other) is side]
            self._ranks.append(sharing.index(name) - (len(sharing) - 1) / 2 if side else 0)

    def likelihoods(self, spot: Point, earlier: Sequence[Point | None]) -> list[float]:
        """Weigh each player. `earlier` is where the like of `spot` was last seen for each."""
        return [self._likelihood(seat, spot, earlier) for seat in range(len(self._sides))]

    def _likelihood(self, seat: int, spot: Point, earlier: Sequence[Point | None]) -> float:
        if (side := self._sides[seat]) is None:
            return 1
        bearing, sharing = math.radians(_BEARINGS[side]), self._sides.count(side)
        off = (math.degrees(math.atan2(*spot[::-1]) - bearing) + 180) % 360 - 180
        likelihood = 130 * _bell(off, _SPREAD * min(sharing, 2.5))
        if sharing > 1:

            def along(point: Point) -> float:
                return point[1] * math.cos(bearing) - point[0] * math.sin(bearing)

            # How much room each has is not known, but their order is.
            ranks = [r for r, other in zip(self._ranks, self._sides, strict=True) if other is side]
            either_arm = _EITHER_ARM if sharing > 2 else _JITTER
            fits = {
                rank: fmean(
                    _bell(along(spot) - rank * room, room / 3 + either_arm) for room in _ELBOW_ROOMS
                )
                for rank in ranks
            }
            fit = fits[self._ranks[seat]] / fmean(fits.values())
            for rank, other, seen in zip(self._ranks, self._sides, earlier, strict=True):
                if seen and other is side and rank != self._ranks[seat]:
                    ahead = (along(spot) - along(seen)) * math.copysign(1, self._ranks[seat] - rank)
                    fit *= 1 + 0.9 * math.tanh(ahead / (2 * _JITTER))
            # Somebody who sits oddly does so every time, which is little further evidence.
            likelihood *= fit ** (_AGAIN if earlier[seat] else 1)
        return 0.03 + likelihood
