"""Where players sit, and what the camera sees of them beside their arms."""

from collections.abc import Collection
from dataclasses import dataclass

import cv2
import numpy as np

from datasets.art.library import Art
from datasets.chance import Chance
from datasets.drawing.arms import HAND_LENGTH, arm
from datasets.films.habits import Habit
from vision.geometry import Floats, Image, as_bytes, floats

SIDES = ("right", "near", "left", "far")
"""Clockwise, a quarter turn apart."""
ARM_LENGTH = 1500

_ELBOW_ROOM = 2.2
_HAIR = ((20, 22, 28), (30, 45, 75), (45, 75, 120), (105, 165, 200), (40, 85, 165), (170,) * 3)


@dataclass(frozen=True)
class SeatPosition:
    bearing: float
    """From the table's middle, in radians clockwise from the right."""
    offset: float = 0.0
    """Card widths clockwise along the table's side."""

    @property
    def side(self) -> int:
        """An index of `SIDES`."""
        return round(self.bearing / (np.pi / 2)) % 4

    @property
    def out(self) -> Floats:
        return floats([np.cos(self.bearing), np.sin(self.bearing)])

    @property
    def along(self) -> Floats:
        return floats([-np.sin(self.bearing), np.cos(self.bearing)])

    def on(self, half_size: Floats) -> Floats:
        """Where the seat meets a rectangle about the table's middle."""
        return floats(self.out / np.abs(self.out / half_size).max() + self.along * self.offset)


def seating(
    chance: Chance, players: int, habits: Collection[Habit], portrait: bool
) -> list[SeatPosition]:
    """Seat the players clockwise. A sofa, or twos side by side, are on the picture's long sides."""
    first = chance.choice((0, 2) if portrait else (1, 1, 3))
    if Habit.SOFA in habits:
        room = chance.uniform(2.4, 3.6) if players < 4 else chance.uniform(2.2, 2.8)
        offsets = (np.arange(players) - (players - 1) / 2) * room
        return [SeatPosition(first * np.pi / 2, offset) for offset in offsets.tolist()]
    if Habit.SIDE_BY_SIDE in habits:
        return [
            SeatPosition((first + number // 2 * 2) * np.pi / 2, _ELBOW_ROOM * (number % 2 * 2 - 1))
            for number in range(players)
        ]
    first = chance.choice((0, 0, 2, 2, 1, 3)) + portrait
    steps = (0, chance.choice((2, 2, 2, 1, 3))) if players == 2 else range(players)
    return [
        SeatPosition((first + step) * np.pi / 2 + chance.uniform(-0.15, 0.15)) for step in steps
    ]


def _cuff(sprite: Image) -> int | None:
    """The column at which an arm's sleeve begins, if it has one."""
    widths = (sprite[:, HAND_LENGTH:, 3] > 128).sum(axis=0)
    if widths[-1] <= 94:
        return None
    steps = np.flatnonzero(np.diff(widths) > 4)
    return HAND_LENGTH + (int(steps[0]) + 1 if len(steps) else 0)


def arms_in_one_jumper(art: Art, chance: Chance) -> tuple[Image, Image]:
    """Two players' arms with the same sleeve, and skin of nearly the same tone."""
    cuff = None
    while cuff is None:
        first = arm(art, chance, ARM_LENGTH)
        cuff = _cuff(first)
    second = first.copy()
    second[:, :cuff, :3] = as_bytes(first[:, :cuff, :3] * chance.uniform(0.8, 1.1))
    return first, second


def bare_arms(art: Art, chance: Chance, count: int) -> list[Image]:
    """Draw the sleeveless arms of a family who all have one skin."""
    first = arm(art, chance, ARM_LENGTH)
    while _cuff(first) is not None:
        first = arm(art, chance, ARM_LENGTH)
    gains = (chance.uniform(0.96, 1.04) for _ in range(count))
    return [as_bytes(first * np.array([gain, gain, gain, 1])) for gain in gains]


def head(chance: Chance, sleeve: Image) -> Image:
    """A head and back from above, crown to the left, at an arm's scale and in its colour."""
    height, length = 380, 1000
    y, x = np.mgrid[-height // 2 : height // 2, :length].astype(np.float32)
    skull = np.hypot((x - 125) / 125, y / 105)
    back = np.hypot(np.minimum(x - 330, 0) / 140, y / 185)
    bearings = np.arctan2(y, x - 150)
    strands = np.interp(bearings, np.linspace(-np.pi, np.pi, 240), chance.arrays().random(240))
    shine = (0.7 + 0.5 * strands) * (1 - 0.35 * skull**2)
    hair = shine[..., None] * chance.near(chance.choice(_HAIR), 10)
    folds = 1.1 - 0.35 * back**2 + 0.06 * chance.waves(length, height, 9)
    cloth = folds[..., None] * cv2.mean(sleeve[50:70, 300:600])[:3]
    alpha = np.maximum(1 - skull, 1 - back) * 255 * 40
    return as_bytes(np.dstack([np.where(skull[..., None] < 1, hair, cloth), alpha]))
