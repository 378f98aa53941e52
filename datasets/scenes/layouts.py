"""Ways that cards lie. Lengths are in card widths; the first card of a layout is the lowest."""

from collections.abc import Callable

import numpy as np

from datasets.chance import Chance

Pose = tuple[float, float, float]
"""x, y and the angle in radians."""
Layout = Callable[[Chance, float, float], list[Pose]]


def grid(chance: Chance, reach: float, aspect: float) -> list[Pose]:
    gap, untidy = chance.scale(0.04, 0.7), chance.uniform(0.1, 0.3)
    shift_x, shift_y = chance.uniform(-0.5, 0.5), chance.uniform(-0.7, 0.7)
    return [
        (
            shift_x + column * (1 + gap) + chance.gauss(0, gap * untidy),
            shift_y + row * (aspect + gap) + chance.gauss(0, gap * untidy),
            chance.gauss(0, gap * untidy * 0.7),
        )
        for row in range(-3, 4)
        for column in range(-3, 4)
        if max(abs(column) * (1 + gap), abs(row) * (aspect + gap)) < reach + 0.4
        and chance.happens(0.85)
    ][:22]


def scatter(chance: Chance, reach: float, aspect: float) -> list[Pose]:
    poses: list[Pose] = []
    clearance = chance.choice((0.6, 1.1, 1.55, 1.55))
    for _ in range(chance.randint(2, 16)):
        x, y = (chance.uniform(-1, 1) * max(0.2, reach - 0.4) for _ in range(2))
        if all(np.hypot(x - other[0], y - other[1]) > clearance for other in poses):
            poses.append((x, y, chance.angle()))
    return poses


def pairs(chance: Chance, reach: float, aspect: float) -> list[Pose]:
    poses: list[Pose] = []
    for x, y, angle in scatter(chance, reach * 0.8, aspect)[:3]:
        step, drop = chance.uniform(0.2, 0.9), chance.gauss(0, 0.2)
        cos, sin = np.cos(angle), np.sin(angle)
        upper = x + step * cos - drop * sin, y + step * sin + drop * cos
        poses += [(x, y, angle), (*upper, angle + chance.gauss(0.1, 0.3))]
    return poses


def heap(chance: Chance, reach: float, aspect: float) -> list[Pose]:
    spread, twist = chance.scale(0.06, 0.5), chance.scale(0.1, 1.5)
    return [
        (chance.gauss(0, spread), chance.gauss(0, spread), chance.gauss(0, twist))
        for _ in range(chance.randint(3, 14))
    ]


def fan(chance: Chance, reach: float, aspect: float) -> list[Pose]:
    count, radius = chance.randint(4, 13), chance.scale(0.5, 8)
    step = chance.uniform(0.15, 0.33) / (radius + aspect / 2)
    angles = np.cumsum([step * chance.uniform(0.8, 1.25) for _ in range(count)])
    return [
        (radius * np.sin(angle), 0.3 + radius * (1 - np.cos(angle)) + chance.gauss(0, 0.03), angle)
        for angle in (angles - angles.mean() + step).tolist()
    ]


def bare(chance: Chance, reach: float, aspect: float) -> list[Pose]:
    return []


LAYOUTS: dict[Layout, float] = {
    grid: 0.27,
    scatter: 0.22,
    pairs: 0.15,
    heap: 0.15,
    fan: 0.11,
    bare: 0.1,
}
