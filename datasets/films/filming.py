"""Setting up a camera and moving it, so that the play stays in the picture and can be read."""

from collections.abc import Collection

import numpy as np
from numpy.typing import ArrayLike

from datasets.chance import Chance
from datasets.drawing.surfaces import viewpoint
from datasets.films.actors import Motion
from datasets.films.camera import FilmCamera, Lens
from datasets.films.habits import Filming
from vision.geometry import Floats, floats, project, rectangle, sides, turned_box

NARROWEST = 45
"""The fewest pixels across a card."""

_BORDER = 10
"""Pixels left round the play, which a swaying camera may use up."""
_ENLARGEMENTS = (1, 4 / 3, 2)


class Framing:
    """A camera, its view of the table, and the area that it must keep in the picture."""

    def __init__(
        self,
        chance: Chance,
        filming: Collection[Filming],
        least_size: tuple[int, int],
        span: float,
        area: Floats,
        tilt: float,
        narrowest: int = NARROWEST,
    ) -> None:
        """`area` is half a width and height. The picture is enlarged if cards would be small."""
        self._chance, self._area, self._narrowest = chance, area, narrowest
        self._corners = rectangle(*(-area).tolist(), *area.tolist())
        self._turn = chance.choice((90, -90)) if Filming.QUARTER_TURN in filming else 0
        if Filming.STEEP in filming:
            tilt = np.radians(chance.uniform(45, 60))
        barrel = chance.uniform(0.12, 0.25) if Filming.LENS_DISTORTION in filming else 0
        moves_freely = Filming.ZOOM in filming or Filming.PICKED_UP in filming
        roll = chance.gauss(0, 0.02)
        for enlargement in _ENLARGEMENTS:
            width, height = (round(side * enlargement) for side in least_size)
            self._lens = Lens((width, height), barrel)
            self.scale = height / span * (0.9 if moves_freely else 1)
            while True:
                self.view = viewpoint(width, height, self.scale, tilt, roll)
                if all(self._holds(view) for view in self._resting_views()):
                    break
                self.scale *= 0.98
            if self._card_width(self.view) >= narrowest + 2 + 4 * moves_freely:
                break
        self.camera = FilmCamera(chance, self._lens.size)
        self.camera.lens = self._lens
        _spoil(self.camera, chance, filming)

    def _resting_views(self) -> list[Floats]:
        return [floats(self._lens.mounted([d, 1, 0, 0]) @ self.view) for d in {0, self._turn}]

    def _holds(self, view: Floats) -> bool:
        outline = np.vstack([self._corners, (self._corners + np.roll(self._corners, 1, 0)) / 2])
        return bool(self._lens.holds(project(outline, view), _BORDER).all())

    def _card_width(self, view: Floats) -> float:
        """Of the smallest card. One that is much foreshortened counts as narrower."""
        cards = (turned_box(spot - np.sign(spot) * 0.7, 1, 1.4) for spot in self._corners)
        shapes = [sides(self._lens.distort(project(card, view))) for card in cards]
        return min(min(width, height * 1.15) for width, height in shapes)

    def is_out_of_view(self, spot: Floats) -> bool:
        """Whether a card there would be out of the picture, before and after any quarter turn."""
        views, card = self._resting_views(), turned_box(spot, 2.6, 2.6)
        points = np.vstack([card, spot])
        return not any(self._lens.holds(project(points, view), -_BORDER).any() for view in views)

    def restrain(self, motion: Motion) -> None:
        """Cut short the camera's last move, as far as is needed to keep the play in view."""
        was, wanted = motion.values[-2:]
        for share in np.linspace(1, 0, 11):
            motion.values[-1] = floats(was + (wanted - was) * share)
            view = floats(self.camera.shift(np.inf) @ self.view)
            if self._holds(view) and self._card_width(view) >= self._narrowest:
                return

    def _go(self, motion: Motion, start: float, end: float, to: ArrayLike) -> float:
        motion.go(start, end, to)
        self.restrain(motion)
        return end

    def move(self, kind: Filming, time: float) -> float:
        """Make one of `CAMERA_MOVES`, and return the time at which play goes on."""
        time = max(time, self.camera.pose.times[-1], self.camera.mount.times[-1])
        if kind is Filming.ZOOM:
            self._zoom(time)
            return time
        return self._pick_up(time) if kind is Filming.PICKED_UP else self._quarter_turn(time)

    def _zoom(self, time: float) -> None:
        """In or out, whichever has more room."""
        mount, reached = self.camera.mount, []
        was = mount.last
        for factor in (1.3, 0.75):
            self._go(mount, time, time + 1.2, was * (1, factor, 1, 1))
            reached.append(mount.last)
        mount.go(time, time + 1.2, max(reached, key=lambda to: abs(np.log(to[1] / was[1]))))

    def _pick_up(self, time: float) -> float:
        camera, chance = self.camera, self._chance
        upright, zoom = camera.mount.last[:2].tolist()
        camera.hunt(time + 0.5)
        for force in (1, 1, 1, 1, 0.5):
            end, sign = time + chance.uniform(0.4, 0.7), chance.choice((1, -1))
            lean = [chance.uniform(-0.12, 0.12) * force for _ in range(2)]
            roll = upright + sign * chance.uniform(3, 8) * force
            smaller = zoom * (1 - chance.uniform(0.04, 0.14) * force)
            self._go(camera.mount, time, end, [roll, smaller, *lean])
            shift = [chance.uniform(-0.06, 0.06) * force for _ in range(2)]
            time = self._go(camera.pose, time, end, [*shift, 0, 1])
        return time

    def _quarter_turn(self, time: float) -> float:
        """The camera is lifted as it turns, or the corners of the play would leave the picture."""
        camera, zoom = self.camera, 1.0
        while not all(
            self._holds(floats(self._lens.mounted([self._turn * share, zoom, 0, 0]) @ self.view))
            for share in np.linspace(0, 1, 10)
        ):
            zoom *= 0.97
        camera.pose.go(time, time + 0.4, [0, 0, 0, 1])
        camera.mount.go(time, time + 0.4, [0, zoom, 0, 0])
        camera.mount.go(time + 0.4, time + 1.7, [self._turn, zoom, 0, 0])
        camera.mount.go(time + 1.7, time + 2.1, [self._turn, 1, 0, 0])
        return time + 2.1


def _spoil(camera: FilmCamera, chance: Chance, filming: Collection[Filming]) -> None:
    """Give the camera the faults that last for the whole film."""
    if Filming.SWAY in filming:
        camera.sway = chance.uniform(2, 5)
    if Filming.FLICKER in filming:
        camera.flicker(chance.uniform(0.08, 0.2))
    if Filming.DRIFTING_EXPOSURE in filming:
        camera.drift = chance.uniform(0.2, 0.35)
    if Filming.LONG_SHADOWS in filming:
        bearing = chance.angle()
        camera.shadow = floats([np.cos(bearing), np.sin(bearing)]) * chance.uniform(1.6, 2.6)
    if Filming.DIM in filming:
        camera.dim(chance.uniform(0.3, 0.45), chance.uniform(5, 8))
    if Filming.SIX_FRAMES in filming:
        camera.rate = 6
