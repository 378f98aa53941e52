"""The camera and the light, and what goes wrong with them in the course of a game."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from datasets.chance import Chance
from datasets.drawing.optics import noisy
from datasets.drawing.stamps import blank
from datasets.films.actors import Motion
from vision.geometry import Floats, Image, floats

_GRAINS = 5


@dataclass(frozen=True)
class Lens:
    size: tuple[int, int]
    barrel: float = 0.0
    """How much more the middle is magnified than the corners, which stay where they are."""

    def _stretch(self, offsets: Floats) -> Floats:
        """From offsets about the picture's middle to those that a perfect lens would give."""
        squares = np.square(offsets).sum(axis=-1, keepdims=True) / np.square(self.size).sum() * 4
        return floats((1 + self.barrel * np.minimum(squares, 2)) / (1 + self.barrel))

    def distort(self, points: Floats) -> Floats:
        """Where points of a perfect picture fall in this one."""
        middle = floats(self.size) / 2
        offsets = seen = floats(points - middle)
        for _ in range(8 if self.barrel else 0):
            seen = offsets / self._stretch(seen)
        return floats(seen + middle)

    def holds(self, points: Floats, border: float = 0.0) -> NDArray[np.bool_]:
        """Which points of a perfect picture are at least `border` pixels inside this one."""
        seen = self.distort(points)
        return np.asarray(((seen >= border) & (seen < floats(self.size) - border)).all(axis=1))

    def mounted(self, mount: ArrayLike) -> Floats:
        """What a roll in degrees, a zoom, and a lean across and down do to the picture."""
        degrees, zoom, *lean = floats(mount).tolist()
        centred = np.array([[1, 0, -self.size[0] / 2], [0, 1, -self.size[1] / 2], [0, 0, 1]])
        turned = cv2.getRotationMatrix2D((0, 0), degrees, zoom)
        matrix = np.vstack([turned, [*np.divide(lean, max(self.size) / 2), 1]])
        return floats(np.linalg.inv(centred) @ matrix @ centred)

    @cached_property
    def _sources(self) -> Floats:
        middle = floats(self.size) / 2
        offsets = floats(np.dstack(np.meshgrid(*map(np.arange, self.size))) - middle)
        return floats(np.moveaxis(offsets * self._stretch(offsets) + middle, -1, 0))

    def bend(self, image: Image) -> Image:
        if not self.barrel:
            return image
        x, y = self._sources
        bent = cv2.remap(image, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(bent, np.uint8)


class FilmCamera:
    def __init__(self, chance: Chance, size: tuple[int, int], rate: float = 15) -> None:
        self.size, self.rate = size, rate
        self.mirrored = False
        self.jitter = 0.0
        """How uneven the time between frames is, as a share of it."""
        self.pose = Motion([0, 0, 0, 1])
        """Shift across and down as shares of the width, roll in degrees, and zoom."""
        self.mount = Motion([0, 1, 0, 0])
        """How it is held, as `Lens.mounted` takes it."""
        self.lens = Lens(size)
        self.sway = 0.0
        """How far the picture wanders, in pixels."""
        self.drift = 0.0
        """How far the exposure wanders, as a share of it."""
        self.shadow: Floats | None = None
        """How far a low lamp throws an arm's shadow, in card widths."""
        self._bands: tuple[Image, int, float] | None = None
        self.lamp, self.exposure, self.blur = Motion([0]), Motion([1]), Motion([0])
        self.dropped: list[tuple[float, float]] = []
        self._chance = Chance(chance.random())
        tint = chance.gauss(0.02, 0.05)
        self._daylight = floats(
            np.exp(chance.waves(32, 18, 3)[..., None] * 0.07 + (-tint, 0, tint))
            * chance.uniform(0.7, 0.95)
        )
        x, y = np.meshgrid(
            np.linspace(-1, 1, 32) - chance.uniform(-1, 1), np.linspace(-0.6, 0.6, 18)
        )
        self._lamplight = floats(np.exp(-(x * x + y * y))[..., None] * (0.12, 0.3, 0.42))
        spread = chance.uniform(1, 4)
        self._grain = [noisy(blank(*size, (128,) * 3), chance, spread) for _ in range(_GRAINS)]
        self._field = lru_cache(maxsize=1)(self._light)

    def dim(self, level: float, noise: float) -> None:
        self._daylight, self._lamplight = self._daylight * level, self._lamplight * level
        grey = blank(*self.size, (128,) * 3)
        self._grain = [noisy(grey, self._chance, noise) for _ in range(_GRAINS)]

    def flicker(self, depth: float) -> None:
        """Dark bands roll down the picture."""
        (width, height), chance = self.size, self._chance
        period = round(height / chance.uniform(2, 5))
        gain = 1 + depth * np.sin(np.arange(height + period) * 2 * np.pi / period)
        bands = np.tile((128 * gain).astype(np.uint8)[:, None, None], (1, width, 3))
        self._bands = bands, period, period * chance.scale(0.3, 2.5)

    def bump(self, time: float, force: float = 1.0, seconds: float = 0.3) -> None:
        chance = self._chance
        shift = [chance.uniform(-0.035, 0.035), chance.uniform(-0.02, 0.02), chance.uniform(-3, 3)]
        zoom = 1 - (force > 1) * chance.uniform(0.05, 0.14)
        self.pose.go(time, time + seconds, [*(force * value for value in shift), zoom])

    def hunt(self, time: float) -> None:
        """Focus and exposure swing out and come back."""
        for motion, far, home in (
            (self.blur, 2.5, 0),
            (self.exposure, self._chance.uniform(0.7, 1.3), 1),
        ):
            motion.go(time, time + 0.4, [far])
            motion.go(time + 0.5, time + 0.9, [home])

    def shift(self, time: float) -> Floats:
        x, y, degrees, zoom = self.pose.at(time).tolist()
        matrix = cv2.getRotationMatrix2D((self.size[0] / 2, self.size[1] / 2), degrees, zoom)
        matrix[:, 2] += x * self.size[0], y * self.size[0]
        shift, mount = floats(np.vstack([matrix, [0, 0, 1]])), self.mount.at(time)
        return shift if mount is self.mount.values[0] else floats(shift @ self.lens.mounted(mount))

    def is_dropped(self, time: float) -> bool:
        return any(start < time < end for start, end in self.dropped)

    def times(self, duration: float, started: float = 0.0) -> Iterator[float]:
        """The time of each frame, counted from when the camera `started`."""
        chance, time = Chance(0), 0.0
        while time < duration:
            if not self.is_dropped(started + time):
                yield time
            time += (1 + chance.uniform(-1, 1) * self.jitter) / self.rate

    def _light(self, lamp: float, exposure: float) -> Image:
        gain = (self._daylight + lamp * self._lamplight) * exposure
        return np.asarray(cv2.resize(cv2.convertScaleAbs(gain, alpha=128), self.size), np.uint8)

    def _swayed(self, image: Image, time: float) -> Image:
        waves = np.sin(time * np.array([[1.9, 4.7], [2.6, 5.9], [1.3, 3.7]]) + self.sway * 40)
        x, y, roll = (waves @ (0.7, 0.3) * self.sway).tolist()
        matrix = cv2.getRotationMatrix2D((self.size[0] / 2, self.size[1] / 2), roll * 0.05, 1)
        matrix[:, 2] += x, y
        moved = cv2.warpAffine(image, matrix, self.size, borderMode=cv2.BORDER_REFLECT)
        return np.asarray(moved, np.uint8)

    def expose(self, image: Image, time: float) -> Image:
        image = self.lens.bend(self._swayed(image, time) if self.sway else image)
        gain = 1 + self.drift * (0.65 * np.sin(time * 0.45) + 0.35 * np.sin(time * 1.3) - 0.2)
        field = self._field(float(self.lamp.at(time)[0]), float(self.exposure.at(time)[0]))
        if self._bands:
            bands, period, speed = self._bands
            top = int(time * speed) % period
            rolled = cv2.multiply(field, bands[top : top + len(field)], scale=1 / 128)
            field = np.asarray(rolled, np.uint8)
        sigma = 0.6 + float(self.blur.at(time)[0])
        soft = cv2.GaussianBlur(
            cv2.multiply(image, field, scale=gain / 128), (2 * int(2 * sigma) + 1,) * 2, sigma
        )
        picture = cv2.addWeighted(soft, 1, self._grain[int(time * 97) % _GRAINS], 1, -128)
        return np.asarray(cv2.flip(picture, 1) if self.mirrored else picture, np.uint8)
