"""Whether two crops show the same picture, at any turn and under any light."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.crops import CropShape
from vision.geometry import Floats, Image, floats

PICTURE_CROP = CropShape(128, 128)

_SIDE = 64
_EDGE = 5
_LEAST_IN_VIEW = 0.2
_ALIGNING = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 25, 2e-3)


def _blur(values: Floats, sigma: float) -> Floats:
    return floats(cv2.GaussianBlur(values, (0, 0), sigma))


def _correlation(a: Floats, b: Floats) -> float:
    return float(np.vdot(a, b) / (np.linalg.norm(a) * np.linalg.norm(b) + 1e-6))


class Appearance:
    """A crop's detail, with the light's level, slope and tint taken out."""

    def __init__(self, crop: Image, in_view: Image | None = None) -> None:
        self.crop = crop
        small = cv2.resize(crop, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA).astype(np.float32)
        self.weight = np.zeros((_SIDE, _SIDE, 1), np.float32)
        self.weight[_EDGE:-_EDGE, _EDGE:-_EDGE] = 1
        if in_view is not None:
            self.weight[cv2.resize(in_view, (_SIDE, _SIDE)) < 255] = 0
        levels = np.log(small + 0.25 * small.mean() + 1)
        ground = _blur(floats(levels * self.weight), 7) / (_blur(self.weight, 7)[..., None] + 1e-4)
        self.detail = _blur(floats((levels - ground) * self.weight), 0.9)
        tint = np.log((small * self.weight).sum(axis=(0, 1)) + 1)
        self.tint = tint - tint.mean()

    @cached_property
    def sketches(self) -> Floats:
        """Coarse enough to compare without aligning: one for each quarter turn."""
        coarse = cv2.resize(_blur(self.detail, 1.6), (16, 16), interpolation=cv2.INTER_AREA)
        turns = np.stack([np.rot90(coarse, turn).ravel() for turn in range(4)])
        return floats(turns / (np.linalg.norm(turns[0]) + 1e-6))


@dataclass(frozen=True)
class Likeness:
    overall: float
    """The correlation of the two, once aligned."""
    worst_patch: float
    """The largest local difference, against the pictures' own contrast: a word, or a colour."""
    tint: float


def compare(a: Appearance, b: Appearance, turn: int) -> Likeness:
    """`turn` is the number of quarter turns that bring `a` the same way up as `b`."""
    detail, weight = floats(np.rot90(a.detail, turn)), floats(np.rot90(a.weight, turn))
    warp = _alignment(detail, weight, b)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    other, other_weight = (
        floats(cv2.warpPerspective(layer, warp, (_SIDE, _SIDE), flags=flags))
        for layer in (b.detail, b.weight)
    )
    shared = cv2.erode(weight[..., 0] * other_weight, np.ones((3, 3), np.uint8))[..., None]
    tint = float(np.abs(a.tint - b.tint).max())
    if shared.mean() < _LEAST_IN_VIEW:
        return Likeness(0, np.inf, tint)
    first, second = floats(detail * shared), floats(other * shared)
    first, second = (
        x / (np.sqrt(np.square(x).sum() / shared.sum()) + 1e-6) for x in (first, second)
    )
    misfit = cv2.blur(np.square(first - second).sum(axis=2), (7, 7))
    # Where edges are strong, a little blur or misalignment leaves a misfit of its own.
    busy = cv2.blur((np.square(first) + np.square(second)).sum(axis=2), (7, 7))
    return Likeness(_correlation(first, second), float((misfit / (1 + 0.25 * busy)).max()), tint)


def _alignment(detail: Floats, weight: Floats, other: Appearance) -> Floats:
    warp = np.eye(3, dtype=np.float32)
    try:
        mask = (other.weight[..., 0] > 0).astype(np.uint8)
        _, found = cv2.findTransformECC(
            detail.sum(axis=2), other.detail.sum(axis=2), warp.copy(),
            cv2.MOTION_HOMOGRAPHY, _ALIGNING, mask, 3,
        )  # fmt: skip
    except cv2.error:  # Unlike pictures do not converge.
        return warp
    corners = floats([[[0, 0], [_SIDE, 0], [_SIDE, _SIDE], [0, _SIDE]]])
    is_slight = np.abs(cv2.perspectiveTransform(corners, found) - corners).max() < 0.18 * _SIDE
    return floats(found) if is_slight else warp
