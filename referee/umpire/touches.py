"""Where fingertips have lingered: a card may have been tipped up there, or a pair put on a pile."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from referee.umpire.events import Touch
from vision.observation import Hand, Place, Point

# Card widths.
_WANDER, _REACH = 0.8, 1.3
# Seconds.
_SHORTEST, _LET_GO = 0.18, 0.35


@dataclass
class _Dwell:
    began: float
    last: float
    hands: list[Hand] = field(default_factory=list)
    spot: Point = (0, 0)

    def add(self, hand: Hand, time: float) -> None:
        self.hands, self.last = [*self.hands[-20:], hand], time
        (x, y), (tip_x, tip_y), count = self.spot, hand.tip, len(self.hands)
        self.spot = x + (tip_x - x) / count, y + (tip_y - y) / count


class Touches:
    def __init__(self) -> None:
        self._dwells: list[_Dwell] = []

    def ended(self, hands: Sequence[Hand], places: Sequence[Place], time: float) -> Iterator[Touch]:
        """Follow the hands for one more frame, and give the touches that are now over."""
        if not (places and (hands or self._dwells)):
            return
        width = places[len(places) // 2].width
        for hand in hands:
            near = (d for d in self._dwells if math.dist(d.spot, hand.tip) < _WANDER * width)
            if (dwell := next(near, None)) is None:
                self._dwells.append(dwell := _Dwell(time, time))
            dwell.add(hand, time)
        for dwell in [dwell for dwell in self._dwells if time - dwell.last > _LET_GO]:
            self._dwells.remove(dwell)
            if dwell.last - dwell.began >= _SHORTEST:
                lying = (place for place in places if not place.is_bare)
                place = min(lying, key=lambda p: math.dist(p.centre, dwell.spot), default=None)
                if place and math.dist(place.centre, dwell.spot) < _REACH * place.width:
                    yield Touch(dwell.began, dwell.last, place, dwell.hands[len(dwell.hands) // 2])
