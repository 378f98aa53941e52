"""A staged game, drawn frame by frame."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np

from datasets.drawing.arms import HAND_LENGTH
from datasets.drawing.canvas import Canvas
from datasets.films.actors import Arm, Piece
from datasets.films.camera import Camera
from referee.rules import Foul, Variant
from vision.geometry import Floats, Image, centre, floats, project, sides, turned_box
from vision.sources.frame import Frame

_HAND = 2.5
"""A hand's length in card widths."""
_SHUTTER = 1 / 60


@dataclass(frozen=True)
class TrueTurn:
    time: float
    """When the second card came to rest."""
    player: str
    cards: tuple[str, str]
    match: bool


@dataclass
class Truth:
    turns: list[TrueTurn] = field(default_factory=list)
    fouls: list[tuple[float, Foul]] = field(default_factory=list)
    scores: dict[str, int] = field(default_factory=dict)
    left_over: list[str] = field(default_factory=list)
    losers: list[str] = field(default_factory=list)
    round_ends: list[float] = field(default_factory=list)


@dataclass
class Film:
    variant: Variant
    table: Image
    view: Floats
    """From the table to the pixels of a camera that has not been bumped."""
    camera: Camera
    pieces: list[Piece] = field(default_factory=list)
    arms: list[Arm] = field(default_factory=list)
    truth: Truth = field(default_factory=Truth)
    duration: float = 0.0
    _still: tuple[object, Image] | None = None

    def frames(self, start: float = 0.0, end: float | None = None) -> Iterator[Frame]:
        for time in self.camera.times(self.duration if end is None else end):
            if time >= start:
                yield Frame(self.picture(time), time)

    def picture(self, time: float) -> Image:
        shift = self.camera.shift(time)
        view = floats(shift @ self.view)
        pieces = sorted(self.pieces, key=lambda p: p.handled[bisect_right(p.handled, time) - 1])
        poses = [(piece, piece.pose.at(time), piece.pose.at(time - _SHUTTER)) for piece in pieces]
        still = [(piece, pose) for piece, pose, before in poses if pose is before]
        key = shift.tobytes(), [(id(piece), id(pose)) for piece, pose in still]
        if self._still is None or self._still[0] != key:
            table = cv2.warpAffine(
                self.table, shift[:2], self.camera.size, borderMode=cv2.BORDER_REFLECT
            )
            canvas = Canvas(np.asarray(table, np.uint8))
            for piece, pose in still:
                _draw_piece(canvas, view, piece, pose, pose)
            self._still = key, canvas.image
        canvas = Canvas(self._still[1].copy())
        for piece, pose, before in poses:
            if pose is not before:
                _draw_piece(canvas, view, piece, pose, before)
        for arm in self.arms:
            _draw_arm(canvas, view, arm, time)
        return self.camera.expose(canvas.image, time)


def _draw_piece(canvas: Canvas, view: Floats, piece: Piece, pose: Floats, before: Floats) -> None:
    x, y, angle, turns = pose.tolist()
    lean, rise = abs(np.cos(np.pi * turns)), abs(np.sin(np.pi * turns))
    width, height = piece.size
    flat = turned_box((x, y), width * max(lean, 0.05), height * (1 + 0.1 * rise), angle)
    if np.abs(flat).max() > 40:
        return
    quad, sprite = project(flat, view), piece.front if round(turns) % 2 else piece.back
    dx, dy = (centre(quad) - project(before[:2], view)[0]).tolist()
    lift = sides(quad)[1] * (0.01 if pose is before else 0.06)
    if rise < 0.05:
        canvas.lay(sprite, quad, lift=max(lift, 1), smear=(dx, dy))
        return
    # A card bends as it is turned: draw it in two halves, with the fold pushed aside.
    fold = floats((quad[[0, 1]] + quad[[3, 2]]) / 2 + (quad[1] - quad[0]) * 0.25 * rise)
    middle = len(sprite) // 2
    canvas.lay(sprite[:middle], floats([*quad[:2], *fold[::-1]]), lift=lift, smear=(dx, dy))
    canvas.lay(sprite[middle:], floats([*fold, *quad[2:]]), lift=lift, smear=(dx, dy))


def _draw_arm(canvas: Canvas, view: Floats, arm: Arm, time: float) -> None:
    tip, before = arm.tip.at(time), arm.tip.at(time - _SHUTTER)
    tip = floats(tip + 0.012 * np.sin(time * np.array([2.3, 3.1]) + arm.shoulder))
    way = arm.shoulder - tip
    length, scale = float(np.linalg.norm(way)), _HAND / HAND_LENGTH
    sprite = arm.sprite[:, : int(length / scale) + 1]
    length = sprite.shape[1] * scale
    middle = tip + way / np.linalg.norm(way) * length / 2
    flat = turned_box(middle, length, len(sprite) * scale, float(np.arctan2(way[1], way[0])))
    dx, dy = np.subtract(*project([arm.tip.at(time), before], view)).tolist()
    canvas.lay(
        sprite, project(flat, view), shadow=0.35, lift=0.16 * abs(view[0, 0]), smear=(dx, dy)
    )
