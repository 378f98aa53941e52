"""Whether two crops show the same picture, at any turn and under any light."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.crops import CropShape
from vision.geometry import Floats, Image, floats, homography, project, quarter_turned, rectangle
from vision.pictures.lettering import Lettering

PICTURE_CROP = CropShape(128, 128)

_SIDE = 64
_EDGE = 5
_LEAST_IN_VIEW = 0.2
_FEWEST_KEYPOINTS = 6
_INK_TINT = 3.0
_COARSE, _SLACK = 16, 3
_ALIGNING = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 25, 2e-3)


def _blur(values: Floats, sigma: float) -> Floats:
    return floats(cv2.GaussianBlur(values, (0, 0), sigma))


def _correlation(a: Floats, b: Floats) -> float:
    return float(np.vdot(a, b) / (np.linalg.norm(a) * np.linalg.norm(b) + 1e-6))


def _unit_rows(patches: Floats) -> Floats:
    rows = patches.reshape(len(patches), -1)
    return floats(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6))


class Appearance:
    """A crop's detail, with the light's level, slope and tint taken out."""

    def __init__(self, crop: Image, in_view: Image | None = None) -> None:
        self.crop, self._in_view = crop, in_view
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
    def lettering(self) -> Lettering | None:
        return Lettering.on(self.crop, self._in_view)

    def rough_fits(self, other: "Appearance") -> Floats:
        """For each of its `middles` and the other's `windows`. Like lettering adds to the fit."""
        ours, theirs = self.lettering, other.lettering
        words = ours.rough_fits(theirs)[:, None].clip(0) if ours and theirs else 0
        return floats(self.middles @ other.windows.T + words)

    @cached_property
    def _coarse(self) -> Floats:
        return floats(
            cv2.resize(_blur(self.detail, 1.6), (_COARSE,) * 2, interpolation=cv2.INTER_AREA)
        )

    @cached_property
    def middles(self) -> Floats:
        """The picture's middle, coarsely, at each quarter turn."""
        middle = self._coarse[_SLACK:-_SLACK, _SLACK:-_SLACK]
        return _unit_rows(np.stack([np.rot90(middle, turn) for turn in range(4)]))

    @cached_property
    def windows(self) -> Floats:
        """Each place where another crop's middle could lie, if its corners were badly placed."""
        side = _COARSE - 2 * _SLACK
        windows = sliding_window_view(self._coarse, (side, side, 3))
        return _unit_rows(windows.reshape(-1, side, side, 3))

    @cached_property
    def keypoints(self) -> tuple[Floats, Floats]:
        """Where they are, in the pixels of `detail`, and how they look."""
        grey = cv2.cvtColor(self.crop, cv2.COLOR_BGR2GRAY)
        found, looks = cv2.SIFT.create(120, contrastThreshold=0.02).detectAndCompute(grey, None)
        spots = floats([keypoint.pt for keypoint in found]) * (_SIDE / len(grey))
        return floats(spots), _unit_rows(floats(looks)) if found else floats([])


@dataclass(frozen=True)
class Likeness:
    overall: float
    """The correlation of the two, once aligned."""
    worst_patch: float
    """The largest local difference, against the pictures' own contrast: a word, or a colour."""
    tint: float
    lettering: float | None = None
    """The largest local difference in their print, if each bears only a word or a sum."""


def rough_warp(turn: int, window: int) -> Floats:
    """From one crop to another, by which of its `middles` fits which of the other's `windows`."""
    square = rectangle(0, 0, _SIDE - 1, _SIDE - 1)
    down, across = (np.array(divmod(window, 2 * _SLACK + 1)) - _SLACK) * _SIDE / _COARSE
    return homography(quarter_turned(square, turn), floats(square + (across, down)))


def keypoint_warp(a: Appearance, b: Appearance) -> Floats | None:
    """From one crop to another, for print too fine or too even for `rough_warp` to line up."""
    (here, looks), (there, other_looks) = a.keypoints, b.keypoints
    if min(len(here), len(there)) < _FEWEST_KEYPOINTS:
        return None
    likeness = looks @ other_looks.T
    is_kept = likeness.max(axis=1) > 0.9
    if is_kept.sum() < _FEWEST_KEYPOINTS:
        return None
    ends = here[is_kept], there[likeness.argmax(axis=1)[is_kept]]
    warp, agreeing = cv2.estimateAffine2D(*ends, ransacReprojThreshold=1.5, maxIters=300)
    if warp is None or agreeing.sum() < _FEWEST_KEYPOINTS:
        return None
    return floats([*warp, (0, 0, 1)]) if 0.5 < np.linalg.det(warp[:, :2]) < 2 else None


def compare(a: Appearance, b: Appearance, rough: Floats) -> Likeness:
    """`rough` takes points of `a` to about where they are in `b`."""
    detail, weight = a.detail, a.weight
    warp = _alignment(a, b, rough)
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
    worst = float((misfit / (1 + 0.25 * busy)).max())
    overall = _correlation(first, second)
    if a.lettering and b.lettering:
        ink = _INK_TINT * float(np.abs(a.lettering.colour - b.lettering.colour).max())
        return Likeness(overall, worst, max(tint, ink), a.lettering.misfit(b.lettering))
    # Where only one is seen to be lettered, they may be alike in nothing but paper and border.
    return Likeness(overall, np.inf if a.lettering or b.lettering else worst, tint)


def _alignment(a: Appearance, b: Appearance, rough: Floats) -> Floats:
    try:
        mask = (b.weight[..., 0] > 0).astype(np.uint8)
        _, found = cv2.findTransformECC(
            a.detail.sum(axis=2), b.detail.sum(axis=2), rough.copy(),
            cv2.MOTION_HOMOGRAPHY, _ALIGNING, mask, 3,
        )  # fmt: skip
    except cv2.error:  # Unlike pictures do not converge.
        return rough
    corners = rectangle(0, 0, _SIDE, _SIDE)
    is_slight = np.abs(project(corners, found) - project(corners, rough)).max() < 0.18 * _SIDE
    return floats(found) if is_slight else rough
