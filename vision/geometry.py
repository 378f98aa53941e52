"""Quadrilaterals and the homographies that move them."""

import math
from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Image = NDArray[np.uint8]
"""Rows of BGR pixels, as OpenCV keeps them."""

Floats = NDArray[np.float32]

Quad = Floats
"""Four corners, clockwise. On a card, the first two span a short side."""

UNIT_SQUARE: Quad = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)


def floats(values: ArrayLike) -> Floats:
    return np.ascontiguousarray(values, np.float32)


def as_bytes(values: ArrayLike) -> Image:
    return np.asarray(np.clip(values, 0, 255), np.uint8)


def rectangle(left: float, top: float, right: float, bottom: float) -> Quad:
    return floats([[left, top], [right, top], [right, bottom], [left, bottom]])


def turned_box(middle: ArrayLike, width: float, height: float, radians: float = 0.0) -> Quad:
    cos, sin = np.cos(radians), np.sin(radians)
    upright = (UNIT_SQUARE - 0.5) * (width, height)
    return floats(upright @ np.array([[cos, sin], [-sin, cos]]) + middle)


def centre(quad: Quad) -> Floats:
    return floats((quad[0] + quad[1] + quad[2] + quad[3]) / 4)


def distance(a: ArrayLike, b: ArrayLike) -> float:
    return float(np.hypot(*np.subtract(a, b)))


def sides(quad: Quad) -> tuple[float, float]:
    """Mean width and height."""
    a, b, c, d = quad.tolist()
    return (math.dist(a, b) + math.dist(d, c)) / 2, (math.dist(a, d) + math.dist(b, c)) / 2


def is_shaped(quad: Quad, shape: Iterable[float], tolerance: float) -> bool:
    """Whether its short and long sides are each within a factor of `shape`'s."""
    ratios = (side / usual for side, usual in zip(sorted(sides(quad)), shape, strict=True))
    return all(1 / tolerance < ratio < tolerance for ratio in ratios)


def area(quad: Quad) -> float:
    return float(cv2.contourArea(quad))


def shared_area(a: Quad, b: Quad) -> float:
    shared, _ = cv2.intersectConvexConvex(a, b)
    return min(max(float(shared), 0.0), area(a), area(b))


def overlap(a: Quad, b: Quad) -> float:
    """Intersection over union."""
    shared = shared_area(a, b)
    return shared / max(area(a) + area(b) - shared, 1e-6)


def contains(quad: Quad, point: ArrayLike) -> bool:
    x, y = floats(point)
    return cv2.pointPolygonTest(quad, (float(x), float(y)), False) >= 0


def grown(quad: Quad, factor: float) -> Quad:
    middle = centre(quad)
    return floats(middle + (quad - middle) * factor)


def slanted(quad: Quad, degrees: float) -> Quad:
    """Turned about its own middle."""
    turn = cv2.getRotationMatrix2D(centre(quad).tolist(), degrees, 1)
    return floats(quad @ turn[:, :2].T + turn[:, 2])


def squared(quad: Quad) -> Quad:
    """A portrait outline, widened to its own height."""
    width, height = sides(quad)
    extra = (height / max(width, 1) - 1) / 2
    return project(rectangle(-extra, 0, 1 + extra, 1), homography(UNIT_SQUARE, quad))


def quarter_turned(quad: Quad, turns: int) -> Quad:
    """The same outline, starting from another corner."""
    return floats(quad[(np.arange(4) + turns) % 4])


def aligned(quad: Quad, like: Quad) -> Quad:
    """The same outline, starting from the corner that best matches `like`."""
    turns = (quarter_turned(quad, turn) for turn in range(4))
    return min(turns, key=lambda turned: float(np.square(turned - like).sum()))


def portrait(quad: Quad) -> Quad:
    width, height = sides(quad)
    return quad if width <= height else quarter_turned(quad, 1)


def boxed(points: ArrayLike) -> Quad:
    """The smallest box round some points."""
    middle, size, degrees = cv2.minAreaRect(floats(points))
    return portrait(turned_box(middle, size[0], size[1], math.radians(degrees)))


def homography(source: Quad, target: Quad) -> Floats:
    return floats(cv2.getPerspectiveTransform(floats(source), floats(target)))


def inverse(matrix: ArrayLike) -> Floats:
    return floats(cv2.invert(np.asarray(matrix, np.float64))[1])


def project(points: ArrayLike, matrix: ArrayLike) -> Floats:
    moved = cv2.perspectiveTransform(floats(points).reshape(-1, 1, 2), floats(matrix))
    return floats(moved.reshape(-1, 2))


def resized(image: Image, scale: float) -> Image:
    """Scale without aliasing. Halving is many times quicker than a general area filter."""
    size = (max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale)))
    while image.shape[1] >= 1.9 * size[0] and min(image.shape[:2]) >= 2:
        half = (image.shape[1] // 2, image.shape[0] // 2)
        image = np.asarray(cv2.resize(image, half, interpolation=cv2.INTER_LINEAR), np.uint8)
    if image.shape[1::-1] == size:
        return image
    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_LINEAR), np.uint8)
