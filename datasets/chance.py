"""Seeded randomness, in the forms that drawing needs."""

import colorsys
import math
import random

import cv2
import numpy as np

from vision.geometry import Floats, floats

Colour = tuple[int, int, int]


class Chance(random.Random):
    def happens(self, probability: float) -> bool:
        return self.random() < probability

    def scale(self, low: float, high: float) -> float:
        """Uniform in the logarithm, so that small values are as common as large."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def angle(self) -> float:
        return self.uniform(0, 2 * math.pi)

    def colour(self, saturation: float = 0.0, low: float = 0.1, high: float = 1.0) -> Colour:
        hsv = self.random(), self.uniform(saturation, 1), self.uniform(low, high)
        red, green, blue = colorsys.hsv_to_rgb(*hsv)
        return int(blue * 255), int(green * 255), int(red * 255)

    def near(self, colour: Colour, spread: int) -> Colour:
        b, g, r = (min(255, max(0, value + self.randint(-spread, spread))) for value in colour)
        return b, g, r

    def arrays(self) -> np.random.Generator:
        return np.random.default_rng(self.getrandbits(63))

    def waves(self, width: int, height: int, cells: int) -> Floats:
        """Smooth noise of about unit spread, with `cells` bumps a side."""
        coarse = self.arrays().standard_normal((cells, cells), np.float32)
        return floats(cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC))
