"""Things that move on a table. Lengths are in card widths, from the table's middle."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from datasets.chance import Colour
from datasets.drawing.arms import HAND_LENGTH
from referee.rules import Face
from vision.geometry import Floats, Image, floats

ARM_SCALE = 2.5 / HAND_LENGTH
"""Card widths to a pixel of an arm's sprite."""

_SHORTEST_REACH = 4.0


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
class Actor:
    absent: list[tuple[float, float]] = field(default_factory=list, kw_only=True)
    """Spells when it is away from the table, and not drawn."""

    def is_present(self, time: float) -> bool:
        return not any(start <= time < end for start, end in self.absent)


@dataclass(eq=False)
class Piece(Actor):
    """A card, or with no `face` some other thing."""

    face: Face | None
    front: Image
    back: Image
    pose: Motion
    """x, y, angle, and half turns made: an odd number is face up."""
    size: tuple[float, float]
    handled: list[float] = field(default_factory=lambda: [-1.0])
    """When it was picked up. The last thing handled lies on top."""
    height: Motion = field(default_factory=lambda: Motion([0]))
    """How much larger it looks for being held up, as a share of its size."""
    thickness: float = 0.0
    board: Colour = (200, 200, 200)
    """The colour of its sides."""

    @property
    def spot(self) -> Floats:
        return floats(self.pose.last[:2])

    @property
    def angle(self) -> float:
        return float(self.pose.last[2])

    @property
    def face_up(self) -> bool:
        return round(float(self.pose.last[3])) % 2 == 1

    def layer(self, time: float) -> float:
        """Higher for a thing that lies on top."""
        return self.handled[bisect_right(self.handled, time) - 1]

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

    def tilt(
        self,
        start: float,
        end: float,
        spot: ArrayLike,
        share: float,
        angle: float | None = None,
        height: float = 0.0,
    ) -> None:
        """Move, and turn to `share` of the way from face down to face up."""
        turns = 2 * (float(self.pose.last[3]) // 2) + share
        self.pose.go(start, end, [*floats(spot), self.angle if angle is None else angle, turns])
        self.height.go(start, end, [height])
        self.handled.append(start)


@dataclass(eq=False)
class Arm(Actor):
    """An arm, or a head and back, that comes over the table from a player's seat."""

    sprite: Image
    shoulder: Floats
    rest: Floats
    tip: Motion
    out: Floats | None = None
    """The way from the table to the seat. With it, the player leans back as the hand comes near,
    and the arm is drawn to the picture's edge. Without, it ends at the shoulder."""
    lean: float = 0.0
    """The share of a sideways reach that the player makes by leaning, which moves the shoulder."""

    def way(self, spot: ArrayLike) -> Floats:
        """The unit vector along the arm, from fingertips at `spot`."""
        way = self.shoulder - floats(spot)
        if self.out is not None:
            way = way - self.lean * (way - self.out * float(way @ self.out))
            way = way + self.out * max(0, _SHORTEST_REACH - float(way @ self.out))
        return floats(way / np.linalg.norm(way))

    def covers(self, points: Floats, time: float) -> NDArray[np.bool_]:
        """Which of these points of the table it hides."""
        if not self.is_present(time):
            return np.zeros(len(points), bool)
        tip, (height, length) = self.tip.at(time), self.sprite.shape[:2]
        x, y = self.way(tip).tolist()
        pixels = (points - tip) @ np.array([[x, -y], [y, x]]) / ARM_SCALE + (0, height / 2)
        hidden: NDArray[np.bool_] = ((pixels >= 0) & (pixels < (length, height))).all(axis=1)
        columns, rows = pixels[hidden].astype(int).T
        hidden[hidden.copy()] = self.sprite[rows, columns, 3] > 64
        return hidden

    def towards_body(self, spot: ArrayLike, length: float) -> Floats:
        if self.out is not None:
            return floats(floats(spot) + self.way(spot) * length)
        way = self.shoulder - floats(spot)
        return floats(floats(spot) + way / np.linalg.norm(way) * length)
