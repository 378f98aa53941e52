"""What a room's light and a cheap camera do to a picture."""

import cv2
import numpy as np

from datasets.chance import Chance
from vision.geometry import Floats, Image, floats

_FIELD = 48


def illumination(chance: Chance) -> Floats:
    """A small picture of the gain in each channel: uneven, tinted, perhaps with a shadow."""
    gain = np.exp(chance.waves(_FIELD, _FIELD, 3) * chance.uniform(0.02, 0.2))
    if chance.happens(0.3):
        edge = np.clip(chance.waves(_FIELD, _FIELD, 4) * chance.scale(2, 20) - 1, 0, 1)
        gain *= 1 - edge * chance.uniform(0.2, 0.6)
    warmth, green = chance.gauss(0.02, 0.11), chance.gauss(0, 0.03)
    if chance.happens(0.08):
        warmth = chance.uniform(0.2, 0.45) * chance.choice((1, 1, -0.7))
    level = chance.scale(0.15, 0.6) if chance.happens(0.15) else chance.uniform(0.65, 1.12)
    return floats(gain[..., None] * np.exp([-1.3 * warmth, green, 0.7 * warmth]) * level)


def lit(image: Image, gain: Floats) -> Image:
    field = cv2.resize(cv2.convertScaleAbs(gain, alpha=128), image.shape[1::-1])
    return np.asarray(cv2.multiply(image, field, scale=1 / 128), np.uint8)


def _glare(image: Image, chance: Chance) -> Image:
    shine = np.clip(chance.waves(_FIELD, _FIELD, chance.randint(3, 9)) - 0.7, 0, 1)
    veil = cv2.convertScaleAbs(shine, alpha=chance.uniform(80, 240))
    veil = cv2.merge([cv2.resize(veil, image.shape[1::-1])] * 3)
    return np.asarray(cv2.add(image, cv2.multiply(255 - image, veil, scale=1 / 255)), np.uint8)


def _blurred(image: Image, chance: Chance, most: float) -> Image:
    if chance.happens(0.12):
        kernel, bearing = np.zeros((9, 9), np.float32), chance.angle()
        reach = np.array([np.cos(bearing), np.sin(bearing)]) * min(4, 2 * most) * chance.random()
        start, end = (np.round(4 + side * reach).astype(int).tolist() for side in (1, -1))
        cv2.line(kernel, start, end, (1.0,))
        return np.asarray(cv2.filter2D(image, -1, kernel / kernel.sum()), np.uint8)
    soft = cv2.GaussianBlur(image, (0, 0), chance.scale(0.35, most))
    if chance.happens(0.3):
        soft = cv2.addWeighted(soft, 1.8, cv2.GaussianBlur(soft, (7, 7), 1.6), -0.8, 0)
    return np.asarray(soft, np.uint8)


def noisy(image: Image, chance: Chance, spread: float) -> Image:
    coarse = chance.choice((1, 2, 3))
    shape = image.shape[0] // coarse, image.shape[1] // coarse, 3
    noise = cv2.resize(chance.arrays().integers(0, 256, shape, np.uint8), image.shape[1::-1])
    return np.asarray(cv2.addWeighted(image, 1, noise, spread / 74, -spread * 1.72), np.uint8)


def photographed(image: Image, chance: Chance, most_blur: float) -> Image:
    if chance.happens(0.2):
        image = _glare(image, chance)
    grey = cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    vivid = chance.uniform(0.55, 1.25)
    image = np.asarray(cv2.addWeighted(image, vivid, grey, 1 - vivid, 0), np.uint8)
    floor = chance.uniform(0, 0.25) * chance.random()
    curve = (floor + (1 - floor) * np.linspace(0, 1, 256) ** chance.scale(0.7, 1.5)) * 255
    image = lit(np.asarray(cv2.LUT(image, curve.astype(np.uint8)), np.uint8), illumination(chance))
    return noisy(_blurred(image, chance, most_blur), chance, chance.scale(0.7, 7))
