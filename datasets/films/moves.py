"""Ways of handling a card. Each takes the time at which it starts, and returns when it ends."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from datasets.films.actors import Arm, Piece
from datasets.films.stage import Stage
from vision.geometry import Floats, floats

_GRIP = 0.55
"""From the fingertips to the middle of a card that is held by its edge."""


def carry(
    stage: Stage,
    hand: Arm,
    time: float,
    piece: Piece,
    spot: ArrayLike,
    angle: float | None = None,
) -> float:
    start = stage.reach(hand, time, piece.spot)
    end = stage.reach(hand, start, spot)
    piece.move(start, end, spot, angle)
    return end


def turn_to(
    stage: Stage, hand: Arm, time: float, piece: Piece, spot: Floats, angle: float
) -> float:
    """Turn a card over so that it lands at `spot`."""
    start = stage.reach(hand, time, piece.spot)
    end = start + (0.22 + 0.1 * float(np.linalg.norm(piece.spot - spot))) * stage.pace
    hand.tip.go(start, end, spot)
    piece.move(start, end, spot, angle, turn=True)
    return end


def tip_up(stage: Stage, hand: Arm, time: float, piece: Piece) -> float:
    """Lift one edge of a card for a look, and let it fall. The camera sees only its back."""
    chance, home = stage.chance, piece.spot
    start = stage.reach(hand, time, hand.towards_body(home, 0.35))
    fall = start + 0.2 + chance.uniform(0.3, 0.7)
    lifted = home - hand.way(home) * 0.15
    piece.tilt(start, start + 0.2, lifted, chance.uniform(0.26, 0.38))
    piece.tilt(fall, fall + 0.15, stage.nudged(home, 0.03), 0)
    return fall + 0.15


def hold(
    stage: Stage, hand: Arm, start: float, end: float, pieces: Sequence[Piece], spot: Floats
) -> float:
    """Move cards to `spot` in the air, face up, fanned, and held by their edge."""
    way = hand.way(spot)
    hand.tip.go(start, end, spot + way * _GRIP * pieces[0].size[1] / 1.4)
    angle = float(np.arctan2(way[1], way[0])) - np.pi / 2 + stage.chance.gauss(0, 0.08)
    for number, piece in enumerate(pieces):
        fan = number - (len(pieces) - 1) / 2
        turned = piece.angle + (angle + 0.3 * fan - piece.angle + np.pi / 2) % np.pi - np.pi / 2
        beside = spot + floats((way[1], -way[0])) * 0.5 * fan
        piece.tilt(start, end, beside, stage.chance.uniform(0.9, 1), turned, height=0.15)
        piece.handled[-1] += 1e-3 * number
    return end


def show_in_hand(
    stage: Stage, hand: Arm, time: float, piece: Piece, area: Floats
) -> tuple[float, float]:
    """Pick a card up and hold it face up within `area`. Returns when it is seen from and until."""
    start = stage.reach(hand, time, piece.spot)
    spot = hand.towards_body(piece.spot, stage.chance.uniform(0.3, 1.2))
    spot = floats(np.clip(spot, 0.9 - area, area - 0.9))
    shown = hold(stage, hand, start, start + 0.35 * stage.pace, [piece], spot)
    end = shown + stage.chance.uniform(0.7, 1.1) * stage.pace
    return shown, hold(stage, hand, shown, end, [piece], stage.nudged(spot, 0.08))


def lay_from_hand(
    stage: Stage, hand: Arm, start: float, piece: Piece, spot: Floats, angle: float
) -> float:
    """Turn a held card face down on its way to the table."""
    end = start + 0.35 * stage.pace
    hand.tip.go(start, end, spot)
    piece.tilt(start, end, spot, 0, angle)
    return end


def wave(stage: Stage, hand: Arm, time: float, pieces: Sequence[Piece], spot: Floats) -> float:
    """Wave held cards from side to side about `spot`."""
    across, chance = floats(hand.way(spot)[::-1] * (1, -1)), stage.chance
    time = hold(stage, hand, time, time + 0.5, pieces, spot)
    for swing in range(chance.randint(3, 6)):
        to = stage.nudged(spot + across * (-1) ** swing * chance.uniform(0.4, 1.1), 0.15)
        time = hold(stage, hand, time, time + chance.uniform(0.25, 0.45), pieces, to)
    return time


def hover(stage: Stage, hand: Arm, time: float, spots: Sequence[Floats]) -> float:
    """Dither over some cards, touching none."""
    for spot in spots:
        time = stage.reach(hand, time, stage.nudged(spot, 0.2)) + stage.chance.uniform(0.15, 0.7)
    return time


def point_at(stage: Stage, hand: Arm, time: float, piece: Piece) -> float:
    """Rest a finger on a card, which shifts a little, and take the hand away."""
    start = stage.reach(hand, time, piece.spot)
    end = start + stage.chance.uniform(0.3, 1.1)
    piece.move(start, end, stage.nudged(piece.spot, 0.02))
    return (end + stage.withdraw(hand, end)) / 2


def drop(stage: Stage, hand: Arm, time: float, piece: Piece, home: Floats, angle: float) -> float:
    """A card slips as it is turned back, falls askew over its neighbours, and is put right."""
    chance, start = stage.chance, stage.reach(hand, time, piece.spot)
    inwards = -home / max(float(np.linalg.norm(home)), 0.1) * chance.uniform(0.5, 1)
    spin = chance.choice((1, -1)) * chance.uniform(0.4, 1.2)
    piece.move(start, start + 0.25, stage.nudged(home + inwards, 0.15), angle + spin, turn=True)
    time = stage.draw_back(hand, start + 0.15) + chance.uniform(0.3, 0.9)
    return carry(stage, hand, time, piece, home, angle)
