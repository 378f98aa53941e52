"""Things that move on a table. Lengths are in card widths, from the table's middle."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from referee.rules import Face
from vision.geometry import Floats, Image, floats


class Motion:
    """Values that ease from one key to the next."""

    def __init__(self, start: ArrayLike) -> None:
        self.times, self.values = [-1.0], [floats(start)]

    @property
    def last(self) -> Floats:
        return self.values[-1]

    def go(self, start: float, end: float, to: ArrayLike) -> None:
        """Any move that was planned for after `start` gives way to this one."""
        here, kept = self.at(start), bisect_right(self.times, start)
        self.times[kept:] = [start, max(end, start + 1e-3)]
        self.values[kept:] = [here, floats(to)]

    def at(self, time: float) -> Floats:
        after = bisect_right(self.times, time)
        if after == len(self.times) or after == 0:
            return self.values[max(after - 1, 0)]
        a, b = self.values[after - 1 : after + 1]
        if a is b:
            return a
        share = (time - self.times[after - 1]) / (self.times[after] - self.times[after - 1])
        return floats(a + (b - a) * share * share * (3 - 2 * share))


@dataclass(eq=False)
class Piece:
    """A card, or with no `face` some other thing."""

    face: Face | None
    front: Image
    back: Image
    pose: Motion
    """x, y, angle, and half turns made: an odd number is face up."""
    size: tuple[float, float]
    handled: list[float] = field(default_factory=lambda: [-1.0])
    """When it was picked up. The last thing handled lies on top."""

    @property
    def spot(self) -> Floats:
        return floats(self.pose.last[:2])

    @property
    def face_up(self) -> bool:
        return round(float(self.pose.last[3])) % 2 == 1

    def at_rest(self) -> "Piece":
        """A copy that never leaves the place where it began."""
        return replace(self, pose=Motion(self.pose.values[0]), handled=[-1.0])

    def move(
        self,
        start: float,
        end: float,
        spot: ArrayLike,
        angle: float | None = None,
        turn: bool = False,
    ) -> None:
        _, _, was, turns = self.pose.last
        self.pose.go(start, end, [*floats(spot), was if angle is None else angle, turns + turn])
        self.handled.append(start)


@dataclass(eq=False)
class Arm:
    sprite: Image
    shoulder: Floats
    rest: Floats
    tip: Motion

    def towards_body(self, spot: ArrayLike, length: float) -> Floats:
        way = self.shoulder - floats(spot)
        return floats(floats(spot) + way / np.linalg.norm(way) * length)
