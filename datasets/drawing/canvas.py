"""Laying pictures with alpha on a table, with their shadows."""

from functools import lru_cache

import cv2
import numpy as np

from datasets.chance import Colour
from vision.geometry import Image, Quad, area, as_bytes, floats, homography, rectangle, resized


@lru_cache(maxsize=256)
def _rounded_mask(width: int, height: int, radius: int) -> Image:
    x = np.maximum(np.abs(np.arange(width) - (width - 1) / 2) - (width / 2 - radius), 0)
    y = np.maximum(np.abs(np.arange(height) - (height - 1) / 2) - (height / 2 - radius), 0)
    return as_bytes((radius + 0.5 - np.hypot(x, y[:, None])) * 255)


def rounded(image: Image, rounding: float) -> Image:
    """Add alpha, with corners of radius `rounding` times the width."""
    height, width = image.shape[:2]
    sprite = np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2BGRA), np.uint8)
    sprite[..., 3] = _rounded_mask(width, height, max(1, int(width * rounding)))
    return sprite


class Canvas:
    """A picture being built up, which knows what is on top at each pixel."""

    def __init__(self, image: Image) -> None:
        self.image = image
        self.owners = np.zeros(image.shape[:2], np.uint8)

    def lay(
        self,
        sprite: Image,
        quad: Quad,
        owner: int = 0,
        shadow: float = 0.3,
        lift: float = 1.0,
        smear: tuple[float, float] = (0, 0),
    ) -> None:
        """`lift` is the shadow's offset and softness, and `smear` the motion blur, in pixels."""
        pad = 3 * lift + 2 + max(map(abs, smear))
        limit = self.image.shape[1::-1]
        left, top = np.clip(quad.min(0) - pad, 0, limit).astype(int)
        right, bottom = np.clip(quad.max(0) + pad, 0, limit).astype(int)
        size = int(right - left), int(bottom - top)
        if min(size) < 2 or area(quad) < 4:
            return
        shrink = (area(quad) / (sprite.shape[0] * sprite.shape[1])) ** 0.5
        if shrink < 0.75:
            sprite = resized(sprite, shrink * 1.25)
        whole = rectangle(-0.5, -0.5, sprite.shape[1] - 0.5, sprite.shape[0] - 0.5)
        layer = cv2.warpPerspective(sprite, homography(whole, floats(quad - (left, top))), size)
        if max(map(abs, smear)) >= 2:
            layer = cv2.blur(layer, (1 + int(abs(smear[0])), 1 + int(abs(smear[1]))))
        alpha = cv2.extractChannel(layer, 3)
        region = self.image[top:bottom, left:right]
        if shadow:
            width = 2 * round(lift) + 1
            cast = cv2.blur(alpha, (width, width), anchor=(width - 1 - width // 4, width - 1))
            light = 255 - cv2.convertScaleAbs(cast, alpha=shadow)
            cv2.multiply(region, cv2.merge([light] * 3), region, 1 / 255)
        weight = alpha.astype(np.float32) / 255
        region[:] = cv2.blendLinear(
            cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), region, weight, 1 - weight
        )
        self.owners[top:bottom, left:right][alpha > 128] = owner

    def lay_sides(self, sprite: Image, quad: Quad, colour: Colour, thickness: float) -> None:
        """Draw what shows of a thick tile's sides, before its top. `thickness` is in widths."""
        board = sprite[::3, ::3].copy()
        board[..., :3] = colour
        # The camera is above the near edge of the picture.
        height, width = self.image.shape[:2]
        inward = (np.array([width / 2, 1.3 * height]) - quad.mean(0)) / height
        depth = thickness * area(quad) ** 0.5
        self.lay(board, floats(quad + inward * depth), lift=max(depth, 1))

    def share_showing(self, quad: Quad, owner: int) -> float:
        """How much of `quad` shows `owner`. What is off the picture does not."""
        steps = (np.arange(8) + 0.5) / 8
        u, v = (axis.reshape(-1, 1) for axis in np.meshgrid(steps, steps))
        points = (quad[0] * (1 - u) + quad[1] * u) * (1 - v) + (quad[3] * (1 - u) + quad[2] * u) * v
        inside = ((points >= 0) & (points < self.image.shape[1::-1])).all(axis=1)
        x, y = points[inside].astype(int).T
        return float((self.owners[y, x] == owner).sum() / len(points))
