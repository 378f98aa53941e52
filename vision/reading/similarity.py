"""How likely two looks are to be of one print, at any turn and under any light.

They are aligned and correlated. A small fitted function turns that, and how much of each was
seen, into a log-likelihood ratio. `python -m models likeness` fits it.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.crops import CropShape
from vision.geometry import Floats, Image, floats
from vision.reading.lettering import Lettering
from vision.reading.perceptron import logits
from vision.reading.readers import Look

PICTURE_CROP = CropShape(128, 128)
CALIBRATION = Path(__file__).with_name("likeness.json")
SHARPER = 1.6
"""Real pictures are made to be told apart, more than the drawn ones that gave the odds."""

_SIDE, _EDGE = 64, 5
_WITHIN_THE_EDGE = np.pad(np.ones((_SIDE - 2 * _EDGE,) * 2, np.float32), _EDGE)
_LEAST_IN_VIEW = 0.12
_COARSE, _SLACK = 16, 2
_ROUND_TURNS = 24
_A_DETAIL, _IN_DOUBT = 0.3, 2.5
"""The worst patch that shows a detail to differ, and the most odds that two looks then have."""
_FAINTEST_PRINT = 0.08
_UNLIKE = 0.4
"""The coarse correlation under which a closer alignment is not worth its time."""
_ALIGNING = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 3e-3)
_FURTHEST = 0.18 * _SIDE
_CORNERS = floats([[0, 0, 1], [_SIDE, 0, 1], [0, _SIDE, 1], [_SIDE, _SIDE, 1]])
_OPPONENTS = floats([[0.577, 0.577, 0.577], [-0.707, 0, 0.707], [-0.408, 0.816, -0.408]])
"""From the logarithms of blue, green and red, to brightness and two hues that no shadow changes."""
_ALL, _HUES, _ALIGNED_BY = floats([[1, 1, 1]]), floats([[0, 1, 1]]), floats([[1, 0.7, 0.7]])
"""Weights of those three."""


def _blur(values: Floats, sigma: float) -> Floats:
    return floats(cv2.GaussianBlur(values, (0, 0), sigma))


def _coarsened(values: Floats) -> Floats:
    return floats(cv2.resize(values, (_COARSE,) * 2, interpolation=cv2.INTER_AREA))


def _local(values: cv2.typing.MatLike) -> Floats:
    return floats(cv2.blur(values, (7, 7)))


def _thrice(plane: Floats) -> Floats:
    """Return a plane in three channels, since NumPy is slow to broadcast along so short an axis."""
    return floats(cv2.merge([plane] * 3))


def _sums(values: Floats) -> Sequence[float]:
    return cv2.sumElems(values)[:3]


def _energy(values: Floats) -> float:
    return float(np.vdot(values, values))


def _correlation(product: float, *energies: float) -> float:
    return product / (math.sqrt(math.prod(energies)) + 1e-6)


def _unit_rows(patches: Floats) -> Floats:
    rows = patches.reshape(len(patches), -1)
    return floats(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6))


def _turn(side: int, degrees: float) -> Floats:
    return floats(cv2.getRotationMatrix2D(((side - 1) / 2,) * 2, degrees, 1))


class Appearance:
    """What shows of a crop, parted into its detail and the ground that light changes most."""

    def __init__(self, crop: Image, in_view: Image | None = None) -> None:
        self._crop = crop
        self._in_view = np.full((1, 1), 255, np.uint8) if in_view is None else in_view
        shows = cv2.resize(self._in_view, (_SIDE, _SIDE)) == 255
        self.weight = shows * _WITHIN_THE_EDGE
        small = floats(cv2.resize(crop, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA))
        levels = cv2.transform(np.log(small + np.float32(0.25 * small.mean() + 1)), _OPPONENTS)
        weight = _thrice(self.weight)
        seen, known = (_blur(_coarsened(x), 1.75) for x in (floats(levels * weight), self.weight))
        self._coarse_ground = seen / (known[..., None] + 1e-4)
        self.detail = _blur(floats((levels - self.ground) * weight), 0.9)
        self.share = float(shows[12:-12, 12:-12].mean())
        """How much of its middle is in view."""
        # A round tile lacks its corners, and may lie at any angle.
        is_round = (
            np.count_nonzero(shows[5::53, 5::53])
            < 2
            < np.count_nonzero(shows[(5, 32, 32, -6), (32, 5, -6, 32)]) + 1
        )
        self.turns = np.arange(0, 360, 360 // _ROUND_TURNS if is_round else 90)

    @classmethod
    def of(cls, image: Image, look: Look) -> "Appearance":
        return cls(PICTURE_CROP.cut(image, look.outline), look.in_view)

    @property
    def ground(self) -> Floats:
        return floats(cv2.resize(self._coarse_ground, (_SIDE, _SIDE)))

    @property
    def has_print(self) -> bool:
        middle = self.detail[12:-12, 12:-12]
        return float(np.linalg.norm(middle)) > _FAINTEST_PRINT * len(middle)

    @cached_property
    def summary(self) -> Floats:
        """Its brightness, hues and contrast."""
        count = self.weight.sum() + 1
        colour = self.weight.ravel() @ self.ground.reshape(-1, 3) / count * (0.4, 1, 1)
        return floats([*colour, 0.2 * _size(float(np.linalg.norm(self.detail) / count**0.5))])

    @cached_property
    def lettering(self) -> Lettering | None:
        in_view = cv2.resize(self._in_view, self._crop.shape[:2], interpolation=cv2.INTER_NEAREST)
        return Lettering.on(self._crop, np.asarray(in_view, np.uint8))

    def rough_fits(self, other: "Appearance") -> Floats:
        """Return the correlation for each of its turns and each small shift, coarsely."""
        return floats(self._middles @ other._windows.T)

    def nearness(self, other: "Appearance") -> float:
        """Return a quick measure by which to choose what is worth comparing closely."""
        ours, theirs = self.lettering, other.lettering
        words = max(float(ours.rough_fits(theirs).max()), 0) if ours and theirs else 0
        tint = float(np.linalg.norm(self.summary - other.summary)) / 2
        return float(self.rough_fits(other).max()) + words - tint

    @cached_property
    def _coarse(self) -> Floats:
        return _coarsened(_blur(self.detail, 1.6))

    @cached_property
    def _middles(self) -> Floats:
        turned = [
            cv2.warpAffine(self._coarse, _turn(_COARSE, d), (_COARSE,) * 2)
            for d in self.turns.tolist()
        ]
        return _unit_rows(floats(turned)[:, _SLACK:-_SLACK, _SLACK:-_SLACK])

    @cached_property
    def _windows(self) -> Floats:
        side = _COARSE - 2 * _SLACK
        return _unit_rows(
            sliding_window_view(self._coarse, (side, side, 3)).reshape(-1, side, side, 3)
        )


class Likeness(NamedTuple):
    """What is measured of two looks, once they are aligned. Sizes are logarithms.

    The first two correlations are Fisher's transforms, which tell close fits apart.
    """

    correlation: float
    coarse_correlation: float
    hue_correlation: float
    worst_patch: float
    """The largest local difference against the pictures' own contrast: a word, or a colour."""
    worst_hue: float
    lesser_contrast: float
    greater_contrast: float
    sharpness: float
    """The share of the blurrier one's contrast that is in fine detail."""
    detail_misfit: float
    hue_misfit: float
    tint: float
    brightness: float
    in_view: float
    lettered: float
    """How many of the two bear only a word or a sum."""
    word_misfit: float = 0.0
    ink: float = 0.0


def _alignment(a: Appearance, b: Appearance) -> Floats:
    """Return the affine map from points of `a` to where they are in `b`."""
    fits = a.rough_fits(b)
    turn, window = np.unravel_index(int(fits.argmax()), fits.shape)
    rough = _turn(_SIDE, float(a.turns[turn]))
    rough[:, 2] += (np.array(divmod(int(window), 2 * _SLACK + 1))[::-1] - _SLACK) * _SIDE / _COARSE
    if fits.max() < _UNLIKE:
        return rough
    ours, theirs = (cv2.transform(x.detail, _ALIGNED_BY) for x in (a, b))
    try:
        mask = b.weight.astype(np.uint8)
        _, found = cv2.findTransformECC(
            ours, theirs, rough.copy(), cv2.MOTION_AFFINE, _ALIGNING, mask, 3
        )
    except cv2.error:  # Unlike pictures do not converge.
        return rough
    return floats(found) if np.abs((found - rough) @ _CORNERS.T).max() < _FURTHEST else rough


def _size(value: float) -> float:
    return math.log(value + 0.004)


def measure(a: Appearance, b: Appearance) -> Likeness | None:
    """Return None if too little of the print is in view in both."""
    warp, flags = _alignment(a, b), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    detail, ground, weight = (
        floats(cv2.warpAffine(layer, warp, (_SIDE, _SIDE), flags=flags))
        for layer in (b.detail, b.ground, b.weight)
    )
    shared = floats(cv2.erode(a.weight * weight, np.ones((3, 3), np.uint8)))
    if (count := float(shared.sum())) < _LEAST_IN_VIEW * shared.size:
        return None
    shared = _thrice(shared)
    first, second = a.detail * shared, detail * shared
    ours, theirs, both = _sums(first * first), _sums(second * second), _sums(first * second)
    contrasts = [(sum(energy) / count) ** 0.5 + 1e-6 for energy in (ours, theirs)]
    one, other = first / contrasts[0], second / contrasts[1]
    misfit = _local(cv2.transform(np.square(one - other), _ALL))
    # Where edges are strong, a little blur or misalignment leaves a misfit of its own.
    busy = _local(cv2.transform(np.square(one) + np.square(other), _ALL))
    gaps, unlike = (a.ground - ground) * shared, first - second
    level = [total / count for total in _sums(gaps)]
    tints = unlike + gaps - cv2.transform(shared, np.diag(level))
    hues = cv2.transform(np.square(_local(tints)), _HUES)
    coarse = _local(first), _local(second)
    likeness = Likeness(
        math.atanh(0.998 * _correlation(sum(both), sum(ours), sum(theirs))),
        math.atanh(0.998 * _correlation(float(np.vdot(*coarse)), *map(_energy, coarse))),
        _correlation(sum(both[1:]), sum(ours[1:]), sum(theirs[1:])),
        _size(float((misfit / (1 + 0.25 * busy)).max())),
        _size(float(hues.max()) ** 0.5),
        _size(min(contrasts)),
        _size(max(contrasts)),
        sharpness=1
        - max(
            (_energy(c) / count) ** 0.5 / whole for c, whole in zip(coarse, contrasts, strict=True)
        ),
        detail_misfit=_size((_energy(unlike) / count) ** 0.5),
        hue_misfit=_size((float(hues.sum()) / count) ** 0.5),
        tint=_size(math.hypot(*level[1:])),
        brightness=abs(level[0]),
        in_view=count / _SIDE**2,
        lettered=bool(a.lettering) + bool(b.lettering),
    )
    if not (a.lettering and b.lettering):
        return likeness
    ink = float(np.abs(a.lettering.colour - b.lettering.colour).max())
    return likeness._replace(word_misfit=_size(a.lettering.misfit(b.lettering)) + 1.5, ink=ink)


def log_odds(a: Appearance, b: Appearance, is_back: bool = False) -> float:
    """Return the log-likelihood ratio of two looks being of one print, and not of two of a pack.

    If `b` is the back, less will do: no face is made to be nearly like that.
    """
    if (likeness := measure(a, b)) is None:
        return 0.0
    odds = logits(CALIBRATION, likeness)[is_back]
    # Near twins are too rare in the fit to be guarded against by it, and cost a wrong call.
    may_differ = likeness.lettered == 1 or (
        not likeness.lettered and likeness.worst_patch > _A_DETAIL
    )
    return min(odds, _IN_DOUBT) if may_differ and not is_back else odds
