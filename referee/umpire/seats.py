"""Where each player's arm comes into the picture, learnt from turns whose player is known."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import partial

from vision.snapshot import Point

# Distances along the picture's edge, where its width and height are each 1.
NEAR = 0.2
FAR = 0.38
_CLEAR_MARGIN = 0.12
_REMEMBERED = 8


def apart(a: Point | None, b: Point | None) -> bool:
    return a is not None and b is not None and math.dist(a, b) > FAR


def alike(a: Point | None, b: Point | None) -> bool:
    return a is not None and b is not None and math.dist(a, b) < NEAR


def shared_reach(reaches: Iterable[Point | None]) -> Point | None:
    """One reach for a turn, unless its cards were turned from different sides."""
    known = [reach for reach in reaches if reach]
    if not known or apart(known[0], known[-1]):
        return None
    return sum(x for x, _ in known) / len(known), sum(y for _, y in known) / len(known)


class Seats:
    def __init__(self, reaches: Iterable[tuple[str, Point]]) -> None:
        self._reaches: dict[str, list[Point]] = defaultdict(list)
        for player, reach in reaches:
            self._reaches[player].append(reach)

    def knows(self, player: str) -> bool:
        return player in self._reaches

    def distance(self, player: str, reach: Point) -> float:
        gaps = sorted(math.dist(reach, known) for known in self._reaches[player][-_REMEMBERED:])
        # Not the very nearest, once there are several: one of them may be another's arm.
        return gaps[len(gaps) // 3]

    def who(self, reach: Point | None) -> str | None:
        """The player who plainly sits there."""
        if reach is None or not self._reaches:
            return None
        (nearest, player), *others = sorted((self.distance(p, reach), p) for p in self._reaches)
        is_clear = nearest < NEAR and all(gap > nearest + _CLEAR_MARGIN for gap, _ in others)
        return player if is_clear else None

    def are_two(self, players: Collection[str], a: Point | None, b: Point | None) -> bool:
        """Whether two reaches are two players'. One player's two arms can be far apart."""
        if a is None or b is None or not apart(a, b):
            return False
        if not all(map(self.knows, players)):
            return True
        first, second = (min(players, key=partial(self.distance, reach=r)) for r in (a, b))
        return first != second

    def rules_out(self, player: str, reach: Point | None) -> bool:
        return reach is not None and self.knows(player) and self.distance(player, reach) > FAR
