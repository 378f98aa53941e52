"""What a reader has been taught of one deck: examples, compared by the reader's own features."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.faces import FACES
from vision.geometry import Floats, Image, floats, resized

_FAMILIAR = 0.87
"""The likeness under which an example says nothing, so that other cards read as they did."""
_STRENGTH = 200
"""The log-odds that a face gains for each unit of likeness above that."""
_OPEN_MIND = 1e-4


def _unit(features: Floats) -> Floats:
    return floats(features / (np.linalg.norm(features, axis=1, keepdims=True) + 1e-6))


@dataclass(frozen=True)
class Lesson:
    examples: tuple[tuple[int, Floats, float], ...] = ()
    """Each one's face, its features, and how far it is trusted."""

    @classmethod
    def joined(cls, lessons: Iterable["Lesson"]) -> "Lesson":
        return cls(tuple(example for lesson in lessons for example in lesson.examples))

    def extended(self, face: str, features: Sequence[Floats], trust: float) -> "Lesson":
        return Lesson((*self.examples, (FACES.index(face), _unit(floats(features)), trust)))

    def revised(self, odds: Floats, features: Floats) -> Floats:
        """`odds` and `features` have a row for each look."""
        if not self.examples:
            return odds
        gains, seen = np.zeros_like(odds), _unit(features).T
        for face, known, trust in self.examples:
            gain = trust * ((known @ seen).max(axis=0) - _FAMILIAR)
            gains[:, face] = np.maximum(gains[:, face], gain)
        weights = (odds + _OPEN_MIND * (gains > 0)) * np.exp(_STRENGTH * gains)
        return floats(weights / weights.sum(axis=1, keepdims=True))


def other_views(keepsake: Image) -> Iterator[Image]:
    """The card as it was kept, and as a further and a poorer camera would see it."""
    yield keepsake
    for scale in (0.42, 0.28):
        yield np.asarray(cv2.resize(resized(keepsake, scale), keepsake.shape[1::-1]), np.uint8)
