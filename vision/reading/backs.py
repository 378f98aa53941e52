"""This pack's back, learnt from the deal: it is whatever most of the cards look like."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.crops import CropShape
from vision.geometry import Floats, Image, Quad, floats, grown

_CROP = CropShape(36, 36)
_WINDOW, _SLACK = 8, 2
_EVENLY = np.full((1, _WINDOW**2), 1 / _WINDOW**2, np.float32)
_FEWEST = 3
_MOST_EXAMPLES = 40
_TINT_WEIGHT = 0.5
_ALIKE = (0.04, 0.16)
"""The least and the most that two backs may be allowed to differ."""


def sketch(image: Image, outline: Quad) -> Floats:
    """A card at twelve pixels a side, in logarithms, so that a change of light is a sum."""
    crop = _CROP.cut(image, grown(outline, 0.88)).astype(np.float32) + 12
    size = _WINDOW + 2 * _SLACK
    return floats(
        np.log(cv2.resize(cv2.blur(crop, (5, 5)), (size, size), None, 0, 0, cv2.INTER_AREA))
    )


def _unlit(patches: Floats) -> Floats:
    """Return pictures as rows, with the light's level and part of its tint taken out."""
    pixels = patches.reshape(len(patches), -1, 3)
    tint = _EVENLY @ pixels
    level = tint.sum(axis=2, keepdims=True) / 3
    return floats((pixels - level - (1 - _TINT_WEIGHT) * (tint - level)).reshape(len(patches), -1))


def _middles(card: Floats) -> Floats:
    middle = card[_SLACK:-_SLACK, _SLACK:-_SLACK]
    return _unlit(np.stack([np.rot90(middle, turn) for turn in range(4)]))


def _gaps(card: Floats, middles: Floats) -> Floats:
    """The root mean square difference from each example, at the best turn and shift.

    Corners are least sure on a back with no border, so its logo can lie well off the middle.
    """
    windows = _unlit(
        sliding_window_view(card, (_WINDOW, _WINDOW, 3)).reshape(-1, _WINDOW, _WINDOW, 3)
    )
    squares = np.square(middles).sum(axis=1)[:, None] + np.square(windows).sum(axis=1)
    least = (squares - 2 * middles @ windows.T).reshape(len(middles) // 4, -1).min(axis=1)
    return floats(np.sqrt(np.maximum(least, 0) / windows.shape[1]))


class PackBack:
    def __init__(self) -> None:
        self._examples: Floats | None = None
        self._tolerance = 0.0

    @property
    def known(self) -> bool:
        return self._examples is not None

    def learn(self, sketches: Sequence[Floats], fewest: int = _FEWEST) -> bool:
        """Learn afresh, and say so, if most of the cards are alike. Or keep what was known."""
        if len(sketches) < fewest:
            return False
        sample = np.stack(sketches[:: 1 + len(sketches) // _MOST_EXAMPLES])
        middles = np.concatenate([_middles(card) for card in sample])
        gaps = np.stack([_gaps(card, middles) for card in sample])
        typical = gaps[np.argmin(np.median(gaps, axis=1))]
        spread = float(np.median(typical))
        tolerance = float(np.clip(2.2 * spread, *_ALIKE))
        if spread >= _ALIKE[1] or np.sum(typical < tolerance) < fewest:
            return False
        self._examples, self._tolerance = middles[np.repeat(typical < tolerance, 4)], tolerance
        return True

    def unlikeness(self, image: Image, outline: Quad) -> float:
        """Under 1, it is this pack's back. Infinite until the back is known."""
        if self._examples is None:
            return float("inf")
        return float(_gaps(sketch(image, outline), self._examples).min()) / self._tolerance
