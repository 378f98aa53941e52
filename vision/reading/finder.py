"""Where the cards and their corner indices are."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.geometry import Floats, Image, Quad, floats, portrait, resized, turned_box
from vision.reading.network import OnnxModel

STRIDE = 32
"""The sides of the network's input are multiples of this."""
_LEAST_SCORE = 0.2
_MOST_CANDIDATES = 3000
_LARGEST_LEVEL = 1920
_SMALLEST_LEVEL = 150
# The sizes that the network knows best: a card's width and an index's height, in its own pixels.
_CARD_WIDTHS = (24, 140)
_INDEX_HEIGHTS = (10, 64)


@dataclass(frozen=True)
class Box:
    quad: Quad
    score: float


@dataclass(frozen=True)
class Finds:
    cards: list[Box]
    indices: list[Box]

    def shifted(self, x: float, y: float) -> "Finds":
        cards, indices = (
            [Box(floats(box.quad + (x, y)), box.score) for box in boxes]
            for boxes in (self.cards, self.indices)
        )
        return Finds(cards, indices)


def _brightened(image: Image) -> Floats:
    """The network's input, with a dim picture lifted to the level that it was trained on."""
    levels = np.sort(image[::8, ::8, 1], axis=None)
    bright = float(levels[round(0.99 * (len(levels) - 1))])
    gain = min(max(150 / max(bright, 1), 1), 8)
    height, width = image.shape[:2]
    padding = -height % STRIDE, -width % STRIDE
    padded = cv2.copyMakeBorder(image, 0, padding[0], 0, padding[1], cv2.BORDER_REPLICATE)
    # `blobFromImage` would hold two more copies in floats, which set the program's peak memory.
    planes = np.empty((1, 3, *padded.shape[:2]), np.float32)
    for channel, plane in enumerate(planes[0, ::-1]):
        np.multiply(cv2.extractChannel(padded, channel), np.float32(gain / 255), out=plane)
    return planes


def _distinct(rows: Floats, kind: int, most_overlap: float) -> list[Box]:
    rows = rows[rows[:, 4 + kind] > _LEAST_SCORE]
    rows = rows[np.argsort(-rows[:, 4 + kind])[:_MOST_CANDIDATES]].tolist()
    boxes = [((x, y), (w, h), float(np.degrees(angle))) for x, y, w, h, *_, angle in rows]
    scores = [row[4 + kind] for row in rows]
    kept = cv2.dnn.NMSBoxesRotated(boxes, scores, _LEAST_SCORE, most_overlap)
    return [
        Box(portrait(turned_box(rows[i][:2], rows[i][2], rows[i][3], rows[i][6])), scores[i])
        for i in kept
    ]


class Finder:
    def __init__(self, weights: Path, file_name: str = "finder.onnx") -> None:
        self.network = OnnxModel(weights / file_name, outputs=1)

    def find(self, image: Image, *scales: float) -> Finds:
        """Look at the given scales."""
        return self._sorted(np.concatenate([self._look(image, scale) for scale in scales]))

    def search(self, image: Image, largest: int = _LARGEST_LEVEL) -> Finds:
        """Look at every scale, for cards of unknown size."""
        longest = max(image.shape[:2])
        side = first = max(min(max(longest, 800), largest), _SMALLEST_LEVEL)
        levels = []
        while side >= _SMALLEST_LEVEL:
            scale = side / longest
            rows = self._look(image, scale)
            short, long = np.sort(rows[:, 2:4], axis=1).T * scale
            is_last = side * 0.55 < _SMALLEST_LEVEL
            for column, size, (least, most) in (
                (4, short, _CARD_WIDTHS),
                (5, long, _INDEX_HEIGHTS),
            ):
                too_small = size < least * (0.75 if side == first else 1)
                rows[too_small | ((size > most) & (not is_last)), column] = 0
            levels.append(rows)
            side = round(side * 0.55)
        return self._sorted(np.concatenate(levels))

    def _look(self, image: Image, scale: float) -> Floats:
        """Rows of x, y, width, height, card score, index score and angle."""
        [output] = self.network.run(_brightened(resized(image, scale)))
        rows = output[0].T
        rows = rows[rows[:, 4:6].max(axis=1) > _LEAST_SCORE]
        rows[:, :4] /= scale
        return floats(rows)

    @staticmethod
    def _sorted(rows: Floats) -> Finds:
        return Finds(_distinct(rows, 0, 0.55), _distinct(rows, 1, 0.3))
