"""A staged game, drawn frame by frame."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import cv2
import numpy as np

from datasets.drawing.canvas import Canvas
from datasets.films.actors import ARM_SCALE, Arm, Piece
from datasets.films.camera import FilmCamera
from datasets.films.habits import Filming, Habit
from datasets.films.people import SIDES
from referee.rules import Foul, Variant
from vision.geometry import Floats, Image, centre, floats, project, sides, turned_box
from vision.sources.frame import Frame

_SHUTTER = 1 / 60
_LONG_SHADOW = 0.55
"""The share of the light that a low lamp's shadow takes."""


@dataclass(frozen=True)
class TrueTurn:
    time: float
    """When the second card came to rest."""
    player: str
    cards: tuple[str, str]
    match: bool
    shown: bool = True
    """Whether somebody who watched the film could read both cards."""
    scored: bool = field(kw_only=True)
    """Whether it was a match that counted. One that was turned back did not."""


@dataclass
class Truth:
    turns: list[TrueTurn] = field(default_factory=list)
    fouls: list[tuple[float, Foul]] = field(default_factory=list)
    scores: dict[str, int] = field(default_factory=dict)
    left_over: list[str] = field(default_factory=list)
    losers: list[str] = field(default_factory=list)
    round_ends: list[float] = field(default_factory=list)
    habits: list[str] = field(default_factory=list)
    """The values of each `Habit` and `Filming` that the film shows."""
    seats: list[str] = field(default_factory=list)
    """Each player's side of the picture at the start: left, far, right or near."""
    earlier: dict[str, int] = field(default_factory=dict)
    """Each player's pairs from before a late camera started. `scores` includes them."""


@dataclass
class Film:
    variant: Variant
    table: Image
    view: Floats
    """From the table to the pixels of a camera that has not been bumped."""
    camera: FilmCamera
    pieces: list[Piece] = field(default_factory=list)
    arms: list[Arm] = field(default_factory=list)
    truth: Truth = field(default_factory=Truth)
    duration: float = 0.0
    start: float = 0.0
    """When the camera started, on the clock of the things that move. The film's is then 0."""
    moments: list[tuple[float, Habit | Filming]] = field(default_factory=list)
    """About when each habit is seen, and the camera is moved."""
    quality: int = 23
    """The rate factor at which its camera compresses it. Higher is worse."""
    _still: tuple[object, Image] | None = None

    def sides_of(self, sides: Iterable[int]) -> list[str]:
        """The names of the table's sides, as the picture shows them."""
        return [SIDES[(2 - side if self.camera.mirrored else side) % 4] for side in sides]

    def frames(self, start: float = 0.0, end: float | None = None) -> Iterator[Frame]:
        for time in self.camera.times(self.duration if end is None else end, self.start):
            if time >= start:
                yield Frame(self.picture(time), time)

    def picture(self, time: float) -> Image:
        time += self.start
        shift = self.camera.shift(time)
        view = floats(shift @ self.view)
        present = (piece for piece in self.pieces if piece.is_present(time))
        pieces = sorted(present, key=lambda piece: piece.layer(time))
        poses = [(piece, piece.pose.at(time), piece.pose.at(time - _SHUTTER)) for piece in pieces]
        still = [(piece, pose) for piece, pose, before in poses if pose is before]
        key = shift.tobytes(), [(id(piece), id(pose)) for piece, pose in still]
        if self._still is None or self._still[0] != key:
            canvas = Canvas(self._shifted_table(shift))
            for piece, pose in still:
                _draw_piece(canvas, view, piece, pose, pose, time)
            self._still = key, canvas.image
        canvas = Canvas(self._still[1].copy())
        for piece, pose, before in poses:
            if pose is not before:
                _draw_piece(canvas, view, piece, pose, before, time)
        arms = [arm for arm in self.arms if arm.is_present(time)]
        if self.camera.shadow is not None:
            for arm in arms:
                _draw_shadow(canvas, view, arm, time, self.camera.shadow)
        for arm in arms:
            _draw_arm(canvas, view, arm, time)
        return self.camera.expose(canvas.image, time)

    def _shifted_table(self, shift: Floats) -> Image:
        size, mirror = self.camera.size, cv2.BORDER_REFLECT
        if shift[2, :2].any():
            table = cv2.warpPerspective(self.table, shift, size, borderMode=mirror)
        else:
            table = cv2.warpAffine(self.table, shift[:2], size, borderMode=mirror)
        return np.asarray(table, np.uint8)


def _draw_piece(
    canvas: Canvas, view: Floats, piece: Piece, pose: Floats, before: Floats, time: float
) -> None:
    x, y, angle, turns = pose.tolist()
    lean, rise = abs(np.cos(np.pi * turns)), abs(np.sin(np.pi * turns))
    width, height = (side * (1 + float(piece.height.at(time)[0])) for side in piece.size)
    flat = turned_box((x, y), width * max(lean, 0.05), height * (1 + 0.1 * rise), angle)
    if np.abs(flat).max() > 40:
        return
    quad, sprite = project(flat, view), piece.front if round(turns) % 2 else piece.back
    dx, dy = (centre(quad) - project(before[:2], view)[0]).tolist()
    lift = sides(quad)[1] * (0.01 if pose is before else 0.06)
    if piece.thickness:
        canvas.lay_sides(sprite, quad, piece.board, piece.thickness)
    if rise < 0.05:
        canvas.lay(sprite, quad, lift=max(lift, 1), smear=(dx, dy))
        return
    # A card bends as it is turned: draw it in two halves, with the fold pushed aside.
    fold = floats((quad[[0, 1]] + quad[[3, 2]]) / 2 + (quad[1] - quad[0]) * 0.25 * rise)
    middle = len(sprite) // 2
    canvas.lay(sprite[:middle], floats([*quad[:2], *fold[::-1]]), lift=lift, smear=(dx, dy))
    canvas.lay(sprite[middle:], floats([*fold, *quad[2:]]), lift=lift, smear=(dx, dy))


def _length_in_view(canvas: Canvas, view: Floats, arm: Arm, tip: Floats, way: Floats) -> float:
    """How much of an arm must be drawn for it to leave the picture. Zero if it is not in it."""
    lengths = np.arange(0, arm.sprite.shape[1] * ARM_SCALE, 0.5)
    half = len(arm.sprite) * ARM_SCALE / 2
    inside = np.zeros(len(lengths), bool)
    for across in (-half, 0, half):
        points = tip + way * lengths[:, None] + way[::-1] * (across, -across)
        seen = project(points, view)
        in_front = points @ view[2, :2] + view[2, 2] > 0.3
        inside |= in_front & ((seen >= 0) & (seen < canvas.image.shape[1::-1])).all(axis=1)
    return float(lengths[inside].max()) + 0.7 if inside.any() else 0.0


def _stretched(arm: Arm, tip: Floats, way: Floats, length: float) -> tuple[Image, Floats]:
    """So much of an arm's sprite, and its outline on the table."""
    sprite = arm.sprite[:, : int(length / ARM_SCALE) + 1]
    length = sprite.shape[1] * ARM_SCALE
    middle = tip + way / np.linalg.norm(way) * length / 2
    angle = float(np.arctan2(way[1], way[0]))
    return sprite, turned_box(middle, length, len(sprite) * ARM_SCALE, angle)


def _draw_shadow(canvas: Canvas, view: Floats, arm: Arm, time: float, throw: Floats) -> None:
    """The shadow falls further from the elbow than from the hand, which is nearer the table."""
    way = floats(arm.way(arm.tip.at(time)) + throw * 0.1)
    way, tip = floats(way / np.linalg.norm(way)), floats(arm.tip.at(time) + throw * 0.6)
    if length := _length_in_view(canvas, view, arm, tip, way):
        sprite, flat = _stretched(arm, tip, way, length)
        dark = np.zeros_like(sprite[::4, ::4])
        dark[..., 3] = sprite[::4, ::4, 3] * _LONG_SHADOW
        canvas.lay(dark, project(flat, view), shadow=0, smear=(8, 8))


def _draw_arm(canvas: Canvas, view: Floats, arm: Arm, time: float) -> None:
    tip, before = arm.tip.at(time), arm.tip.at(time - _SHUTTER)
    tip = floats(tip + 0.012 * np.sin(time * np.array([2.3, 3.1]) + arm.shoulder))
    if arm.out is None:
        way = arm.shoulder - tip
        length = float(np.linalg.norm(way))
    else:
        way = arm.way(tip)
        length = _length_in_view(canvas, view, arm, tip, way)
    if not length:
        return
    sprite, flat = _stretched(arm, tip, way, length)
    dx, dy = np.subtract(*project([arm.tip.at(time), before], view)).tolist()
    scale = abs(view[0, 0]) if arm.out is None else np.hypot(view[0, 0], view[1, 0])
    canvas.lay(sprite, project(flat, view), shadow=0.35, lift=0.16 * scale, smear=(dx, dy))
