"""Cards with only a word or a sum, compared by their ink: border and paper count for nothing."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.geometry import Floats, Image, floats

_SIDE = 80
_RADIUS = 0.22 * _SIDE
"""The ink's root mean square distance from its middle, once it is scaled."""
_STROKE = 0.13
_THICKEST_STROKE = np.ones((23, 23), np.uint8)
# Shares of the card.
_MARGIN, _LONGEST, _TALLEST = 0.13, 0.85, 0.45
# Shares of the paper's brightness.
_FAINTEST, _MOST_UNEVEN, _SECOND_INK = 0.12, 0.07, 0.025
_BLURS = ((1, 1), (1.5, 1), (1, 1.5), (2.2, 1), (1, 2.2))
"""One of two looks is often the sharper."""
_ALIGNING = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 20, 1e-3)


def _blur(values: Floats, sigma: float) -> Floats:
    return floats(cv2.GaussianBlur(values, (0, 0), sigma))


def _unit(values: Floats) -> Floats:
    return floats(values / (np.linalg.norm(values) + 1e-6))


def _strokes(ink: Floats, sigma: float, stroke: float) -> Floats:
    """Blurred by `sigma` strokes, and less what is much broader than a stroke."""
    return _unit(floats(_blur(ink, sigma * stroke) - _blur(ink, 3.5 * stroke)))


def _bounds(ink: Floats) -> tuple[slice, slice] | None:
    """The rows and columns of the marks that are no part of the card's edge or border."""
    side, margin = len(ink), round(_MARGIN * len(ink))
    darkest = float(ink[2 * margin : -2 * margin, 2 * margin : -2 * margin].max())
    _, _, stats, middles = cv2.connectedComponentsWithStats((ink > 0.4 * darkest).view(np.uint8))
    offsets, lengths = np.abs(middles / side - 0.5).max(axis=1), stats[:, 2:4].max(axis=1) / side
    # The nearer the edge, the shorter a mark must be, or it is a piece of the border.
    is_print = (offsets < 0.5 - _MARGIN) & (lengths < _LONGEST - 1.4 * offsets)
    marks = stats[is_print & (stats[:, cv2.CC_STAT_AREA] > 3)]
    if darkest < _FAINTEST or not len(marks):
        return None
    (left, top), (right, bottom) = marks[:, :2].min(0), (marks[:, :2] + marks[:, 2:4]).max(0)
    if min(right - left, bottom - top) > _TALLEST * side:
        return None
    return slice(max(top - 3, 0), bottom + 3), slice(max(left - 3, 0), right + 3)


def _most_and_least(ink: Floats) -> tuple[np.ndarray, np.ndarray]:
    return ink > 0.5 * ink.max(), ink <= np.percentile(ink, 20)


def _has_many_inks(crop: Image) -> bool:
    """With one ink, every colour in the middle lies on a line from the paper's to the ink's."""
    margin = round(1.5 * _MARGIN * len(crop))
    colours = floats(crop[margin:-margin:2, margin:-margin:2].transpose(2, 0, 1)).reshape(3, -1)
    means = colours.mean(axis=1, keepdims=True)
    colours -= means
    _, spreads, _ = cv2.eigen(colours @ colours.T / (colours.shape[1] - 1))
    return bool(spreads[1] > (_SECOND_INK * means.mean()) ** 2)


@dataclass(frozen=True)
class Lettering:
    ink: Floats
    """Centred, and scaled to one size."""
    stroke: float
    """About half the width of one, in its pixels, going by the height of the line."""
    colour: Floats
    """What share of the light that the ink takes is blue, green and red."""

    @classmethod
    def on(cls, crop: Image, in_view: Image | None = None) -> "Lettering | None":
        """None unless the card is blank but for one line of print, and all of that is in view."""
        if _has_many_inks(crop):
            return None
        grey, margin = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY), round(_MARGIN * len(crop))
        paper = floats(cv2.morphologyEx(grey, cv2.MORPH_CLOSE, _THICKEST_STROKE)) + 1
        levels = np.log(paper[margin:-margin:2, margin:-margin:2])
        if (levels - _blur(floats(levels), 8)).std() > _MOST_UNEVEN:
            return None
        ink = floats(1 - (grey + 1.0) / paper)
        if not (bounds := _bounds(ink)) or (in_view is not None and in_view[bounds].min() < 255):
            return None
        ink = floats((ink[bounds] - np.median(ink)).clip(0))
        if not ink.any():  # On a dark, patterned card, the ground is darker than the marks.
            return None
        inked, blank = (crop[bounds][at].mean(axis=0) + 1 for at in _most_and_least(ink))
        taken = (1 - inked / blank).clip(0.01)
        moments = cv2.moments(np.square(ink))
        scale = _RADIUS / ((moments["mu20"] + moments["mu02"]) / moments["m00"] + 1) ** 0.5
        x, y = ((_SIDE - 1) / 2 - scale * moments[m] / moments["m00"] for m in ("m10", "m01"))
        ink = _blur(ink, 0.4 / scale)
        ink = floats(cv2.warpAffine(ink, floats([[scale, 0, x], [0, scale, y]]), (_SIDE, _SIDE)))
        across = (min(moments["mu20"], moments["mu02"]) / moments["m00"] + 1) ** 0.5
        return cls(ink, _STROKE * scale * across, floats(taken / taken.sum()))

    @cached_property
    def _turns(self) -> Floats:
        coarse = _unit(floats(cv2.pyrDown(_strokes(self.ink, 1.3, 1.8))))
        return np.stack([np.rot90(coarse, turn).ravel() for turn in range(4)])

    def rough_fits(self, other: "Lettering") -> Floats:
        """Their correlation at each quarter turn, with no alignment."""
        return floats(self._turns @ other._turns[0])

    def misfit(self, other: "Lettering") -> float:
        """The largest local difference in their strokes, from 0 to about 1, at the best turn."""
        turns = np.argsort(-self.rough_fits(other))[:2].tolist()
        stroke = (self.stroke + other.stroke) / 2
        return min(_misfit(np.rot90(self.ink, turn).copy(), other.ink, stroke) for turn in turns)


def _aligned(ink: Floats, to: Floats, stroke: float) -> Floats:
    try:
        warp = np.eye(2, 3, dtype=np.float32)
        for size in (2.5, stroke):
            pair = _strokes(to, 1, size), _strokes(ink, 1, size)
            warp = floats(cv2.findTransformECC(*pair, warp, cv2.MOTION_AFFINE, _ALIGNING)[1])
    except cv2.error:  # Unlike words do not converge.
        return ink
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    is_slight = np.abs(warp[:, :2] - np.eye(2)).max() < 0.3
    return floats(cv2.warpAffine(ink, warp, (_SIDE, _SIDE), flags=flags)) if is_slight else ink


def _misfit(a: Floats, b: Floats, stroke: float) -> float:
    b = _aligned(b, a, stroke)
    pairs = ((_strokes(a, first, stroke), _strokes(b, second, stroke)) for first, second in _BLURS)
    a, b = max(pairs, key=lambda pair: float(np.vdot(*pair)))
    busy = _blur(floats(a * a + b * b), 2.2 * stroke)
    return float((_blur(floats((a - b) ** 2), 2.2 * stroke) / (busy + 0.5 * busy.max())).max())
