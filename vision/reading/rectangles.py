"""Finding a card by its four straight sides alone, for one that the networks do not know."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision.geometry import Floats, Image, Quad, floats, grown, project, rectangle, resized

_WIDTH = 24
"""A card's, in the pixels that are searched."""
_ANGLE_STEP, _MOST_ANGLES = 3, 2
_SCALES = {1.0: 1.0, 1.15: 0.88}
"""Each with its weight. A card that is held up looks larger, but so does the gap round one."""
_PLAIN_STEP = 0.1
"""The step in colour from pixel to pixel, in logarithms, at which an edge is beyond doubt."""
_LEAST_WITHIN = 0.5
_BINS = 12


@dataclass(frozen=True)
class Rectangle:
    outline: Quad
    plainness: float
    """Of its sides, from 0 to 1."""
    novelty: float
    """The share of it whose colours are rare round about. Those of a gap are the table's."""


def _edges(levels: Floats) -> tuple[Floats, Floats]:
    """Return how plainly an edge runs down through each pixel, and across, from 0 to 1."""
    x, y = (
        np.sqrt(cv2.transform(np.square(cv2.Sobel(levels, -1, *way, scale=0.25)), np.ones((1, 3))))
        for way in ((1, 0), (0, 1))
    )
    # A texture's edges run every way.
    down = (x - y) / (x + y + _PLAIN_STEP) * 1.5
    return floats(down.clip(0, 1)), floats((-down).clip(0, 1))


def _best_spot(
    down: Floats, across: Floats, within: Floats, width: int, height: int
) -> tuple[float, Quad]:
    """The upright rectangle whose sides are plainest, with most weight on its worst."""
    tall = cv2.dilate(cv2.blur(down, (1, height - 3)), np.ones((1, 3), np.uint8))
    wide = cv2.dilate(cv2.blur(across, (width - 3, 1)), np.ones((3, 1), np.uint8))
    x, y = width // 2, height // 2
    rows, columns = slice(y, y - height), slice(x, x - width)
    four = tall[rows, :-width], tall[rows, width:], wide[:-height, columns], wide[height:, columns]
    scores = sum(four) / 8 + np.minimum.reduce(four) / 2
    scores *= cv2.blur(within, (width, height))[rows, columns] > _LEAST_WITHIN
    _, score, _, (left, top) = cv2.minMaxLoc(scores)
    return score, rectangle(left, top, left + width, top + height)


def _likely_angles(levels: Floats, within: Floats) -> list[int]:
    """Return the degrees, up to a right angle, along which most edges run."""
    x, y = (cv2.Scharr(levels, -1, *way, scale=1 / 16) for way in ((1, 0), (0, 1)))
    cosine, sine = (part.sum(axis=2) for part in (x * x - y * y, 2 * x * y))
    strength = np.minimum(np.hypot(cosine, sine), 4 * _PLAIN_STEP**2)
    steps = (np.degrees(np.arctan2(sine, cosine)) / 2 / _ANGLE_STEP).round().astype(np.intp)
    count, weights = 90 // _ANGLE_STEP, strength * cv2.dilate(within, np.ones((5, 5), np.uint8))
    votes = np.bincount(steps.ravel() % count, weights.ravel(), count)
    votes = 2 * votes + np.roll(votes, 1) + np.roll(votes, -1)
    is_peak = (votes >= np.roll(votes, 1)) & (votes >= np.roll(votes, -1))
    return [int(step) * _ANGLE_STEP for step in np.argsort(-votes * is_peak)[:_MOST_ANGLES]]


def _candidates(levels: Floats, within: Floats, aspect: float) -> Iterator[tuple[float, Quad]]:
    size = within.shape[::-1]
    for angle in _likely_angles(levels, within):
        turn = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), angle, 1)
        edges = _edges(floats(cv2.warpAffine(levels, turn, size, borderMode=cv2.BORDER_REPLICATE)))
        turned = floats(cv2.warpAffine(within, turn, size))
        back = floats(np.linalg.inv([*turn, (0, 0, 1)]))
        for scale, weight in _SCALES.items():
            short, long = round(_WIDTH * scale), round(_WIDTH * scale * aspect)
            for shape in {(short, long), (long, short)}:
                score, outline = _best_spot(*edges, turned, *shape)
                yield weight * score, project(outline, back)


def _novelty(levels: Floats, outline: Quad) -> float:
    zones = np.zeros(levels.shape[:2], np.uint8)
    for zone, factor in enumerate((2.2, 1.15, 0.85), 1):
        cv2.fillConvexPoly(zones, grown(outline, factor).round().astype(np.int32), (zone,))
    steps = ((levels - np.log(24)) / np.log(280 / 24) * _BINS).astype(np.intp).clip(0)
    colours = steps @ (_BINS**2, _BINS, 1)
    around, inside = (
        np.bincount(found, minlength=_BINS**3) / max(len(found), 1)
        for found in (colours[zones == 1], colours[zones == 3])
    )
    return float((inside - 4 * around).clip(0).sum())


def plainest_rectangle(
    image: Image, within: Image, to_picture: Floats, shape: tuple[float, float]
) -> Rectangle:
    """Return the rectangle with the plainest sides that lies mostly `within` a mask.

    `to_picture` takes the mask's pixels to those of `image`. `shape` is a short and a long side.
    """
    width, height = shape
    spots = project(floats(cv2.findNonZero(within)).reshape(-1, 2) + 0.5, to_picture)
    middle, radius = cv2.minEnclosingCircle(spots)
    side = 2 * round(max(radius + 0.35 * height, height))
    window = np.asarray(cv2.getRectSubPix(image, (side, side), middle), np.uint8)
    window = resized(window, _WIDTH / width)
    scale = side / len(window)
    left, top = np.subtract(middle, (side - scale) / 2)
    from_window = floats(np.array([[scale, 0, left], [0, scale, top], [0, 0, 1]]))
    centred = floats(np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]]))
    mask = cv2.warpPerspective(
        floats(within), np.linalg.solve(from_window, to_picture @ centred), window.shape[1::-1]
    )
    levels = floats(np.log(window + np.float32(24)))
    found = _candidates(levels, floats(mask), height / width)
    score, outline = max(found, key=lambda scored: scored[0])
    return Rectangle(project(outline, from_window), score, _novelty(levels, outline))
