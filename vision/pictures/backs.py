"""This pack's back, learnt from the deal: it is whatever most of the cards look like."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.crops import CropShape
from vision.geometry import Floats, Image, Quad, floats, grown

_CROP = CropShape(36, 36)
_FEWEST = 3
_MOST_EXAMPLES = 60
_TINT_WEIGHT = 0.35
_ALIKE = (0.05, 0.16)
"""The least and the most that two backs may be allowed to differ."""


def sketch(image: Image, outline: Quad) -> Floats:
    """A card at twelve pixels a side, free of the light's level and mostly of its tint."""
    crop = _CROP.cut(image, grown(outline, 0.88)).astype(np.float32) + 12
    small = np.log(cv2.resize(cv2.blur(crop, (5, 5)), (12, 12), interpolation=cv2.INTER_AREA))
    tint = small.mean(axis=(0, 1))
    return floats(small - tint + _TINT_WEIGHT * (tint - tint.mean()))


def _gaps(card: Floats, examples: Floats) -> Floats:
    """The root mean square difference from each example, at the card's best quarter turn."""
    turns = np.stack([np.rot90(card, turn).ravel() for turn in range(4)])
    rows = examples.reshape(len(examples), -1)
    squares = np.square(rows).sum(axis=1) + turns[0] @ turns[0] - 2 * (rows @ turns.T).max(axis=1)
    return floats(np.sqrt(np.maximum(squares, 0) / card.size))


class PackBack:
    def __init__(self) -> None:
        self._examples: Floats | None = None
        self._tolerance = 0.0

    @property
    def known(self) -> bool:
        return self._examples is not None

    def learn(self, sketches: Sequence[Floats]) -> None:
        """Learn afresh if most of the cards are alike. Otherwise keep what was known."""
        if len(sketches) < _FEWEST:
            return
        sample = np.stack(sketches[:: 1 + len(sketches) // _MOST_EXAMPLES])
        gaps = np.stack([_gaps(card, sample) for card in sample])
        typical = gaps[np.argmin(np.median(gaps, axis=1))]
        spread = float(np.median(typical))
        tolerance = float(np.clip(2.2 * spread, *_ALIKE))
        if spread < _ALIKE[1] and np.sum(typical < tolerance) >= _FEWEST:
            self._examples, self._tolerance = sample[typical < tolerance], tolerance

    def unlikeness(self, image: Image, outline: Quad) -> float:
        """Under 1, it is this pack's back. Infinite until the back is known."""
        if self._examples is None:
            return float("inf")
        return float(_gaps(sketch(image, outline), self._examples).min()) / self._tolerance
