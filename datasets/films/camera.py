"""The camera and the light, and what goes wrong with them in the course of a game."""

from collections.abc import Iterator
from functools import lru_cache

import cv2
import numpy as np

from datasets.chance import Chance
from datasets.drawing.optics import noisy
from datasets.drawing.stamps import blank
from datasets.films.actors import Motion
from vision.geometry import Floats, Image, floats

_GRAINS = 5


class Camera:
    def __init__(self, chance: Chance, size: tuple[int, int], rate: float = 15) -> None:
        self.size, self.rate = size, rate
        self.mirrored = False
        self.jitter = 0.0
        """How uneven the time between frames is, as a share of it."""
        self.pose = Motion([0, 0, 0, 1])
        """Shift across and down as shares of the width, roll in degrees, and zoom."""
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
        return floats(np.vstack([matrix, [0, 0, 1]]))

    def times(self, duration: float) -> Iterator[float]:
        chance, time = Chance(0), 0.0
        while time < duration:
            if not any(start < time < end for start, end in self.dropped):
                yield time
            time += (1 + chance.uniform(-1, 1) * self.jitter) / self.rate

    def _light(self, lamp: float, exposure: float) -> Image:
        gain = (self._daylight + lamp * self._lamplight) * exposure
        return np.asarray(cv2.resize(cv2.convertScaleAbs(gain, alpha=128), self.size), np.uint8)

    def expose(self, image: Image, time: float) -> Image:
        field = self._field(float(self.lamp.at(time)[0]), float(self.exposure.at(time)[0]))
        sigma = 0.6 + float(self.blur.at(time)[0])
        soft = cv2.GaussianBlur(
            cv2.multiply(image, field, scale=1 / 128), (2 * int(2 * sigma) + 1,) * 2, sigma
        )
        picture = cv2.addWeighted(soft, 1, self._grain[int(time * 97) % _GRAINS], 1, -128)
        return np.asarray(cv2.flip(picture, 1) if self.mirrored else picture, np.uint8)
