"""The upright crops that the readers see, in training and in play alike."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.geometry import (
    Floats,
    Image,
    Quad,
    area,
    centre,
    floats,
    homography,
    project,
    rectangle,
    resized,
    sides,
    turned_box,
)


@dataclass(frozen=True)
class CropShape:
    """A crop's size, and the margin left round its subject, in pixels."""

    width: int
    height: int
    margin_x: int = 0
    margin_y: int = 0
    corner_unit: float = 1.0
    """The crop pixels that one unit of a reader's corner output stands for."""

    @property
    def subject(self) -> Quad:
        right, bottom = self.width - self.margin_x, self.height - self.margin_y
        return rectangle(self.margin_x, self.margin_y, right, bottom)

    def encode(self, box: Quad, outline: Quad) -> Floats:
        """Where a card's corners lie in the crop of `box`, as a reader gives them."""
        in_crop = project(outline, homography(box, self.subject))
        return floats((in_crop - self.subject).ravel() / self.corner_unit)

    def decode(self, box: Quad, corners: Floats) -> Quad:
        in_crop = self.subject + corners.reshape(4, 2) * self.corner_unit
        return project(in_crop, homography(self.subject, box))

    def cut(self, image: Image, quad: Quad) -> Image:
        """Straighten `quad` into this shape."""
        to_image = homography(self.subject, quad)
        shrink = (area(self.subject) / max(area(quad), 1.0)) ** 0.5
        if shrink < 0.7:
            # A warp samples single points, which would break up thin strokes.
            reach = project(rectangle(0, 0, self.width, self.height), to_image)
            limit = np.array(image.shape[1::-1])
            left, top = np.clip(reach.min(0), 0, limit - 1).astype(int)
            right, bottom = np.clip(reach.max(0) + 2, (left + 1, top + 1), limit).astype(int)
            image = resized(image[top:bottom, left:right], shrink * 1.2)
            scale = (image.shape[1] / (right - left), image.shape[0] / (bottom - top))
            to_image = homography(self.subject, floats((quad - (left, top)) * scale))
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        crop = cv2.warpPerspective(image, to_image, (self.width, self.height), flags=flags)
        return np.asarray(crop, np.uint8)


CARD_CROP = CropShape(96, 128, 10, 11, corner_unit=10)
INDEX_CROP = CropShape(48, 64, 13, 10, corner_unit=120)
TILE_CROP = CropShape(80, 80, 15, 15, corner_unit=6)
KEEPSAKE = CropShape(240, 320, 25, 28)
"""A card as it is kept: for evidence, and in a saved pack."""

Example = tuple[str, Image]
"""A face's name, and its keepsake."""


def index_box(quad: Quad) -> Quad:
    """An index's box at fixed proportions, so that narrow and wide glyphs keep their shapes."""
    down = quad[2] + quad[3] - quad[0] - quad[1]
    height = sides(quad)[1]
    return turned_box(centre(quad), height / 2, height, float(np.arctan2(-down[0], down[1])))
