"""What is in front of the table, and what has changed on it, apart from light and shadow."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.geometry import Floats, Image, floats
from vision.reading.network import OnnxModel
from vision.tracking.grid import CELL, Mask

_LEVELS = floats(np.log(np.arange(256) + 8))

Window = tuple[slice, slice]
"""Rows and columns."""

WHOLE: Window = np.s_[:, :]
NOTHING_THERE = -10.0
_STRIDE = 16
_CONTEXT = 40
"""The pixels shown round what differs. With fewer, fingertips are missed."""


def segmenter_input(now: Image, before: Image, window: Window = WHOLE) -> Floats:
    """Six planes of logarithms: the frame, and its ratio to `before`, each less its median."""
    here, there = (_LEVELS.take(image[4::8, 4::8]).reshape(-1, 3).T for image in (now, before))
    medians = np.sort([*here, *(here - there)])[:, here.shape[1] // 2]
    levels = _LEVELS - medians[:3].mean()
    planes = np.empty((6, *now[window].shape[:2]), np.float32)
    channels = zip(cv2.split(now[window]), cv2.split(before[window]), strict=True)
    for number, (ours, theirs) in enumerate(channels):
        cv2.LUT(ours, levels, planes[number])
        cv2.LUT(theirs, levels + medians[3 + number], planes[3 + number])
    np.subtract(planes[:3], planes[3:], out=planes[3:])
    return planes


def _span(start: int, length: int, limit: int) -> slice:
    """Return the pixels of some cells and their context, in whole strides of the network."""
    first, last = CELL * start - _CONTEXT, CELL * (start + length) + _CONTEXT
    return slice(max(first - first % _STRIDE, 0), min(last + -last % _STRIDE, limit))


@dataclass(frozen=True)
class Planes:
    """Logits for each cell of the grid."""

    cover: Floats
    change: Floats
    tips: Floats


class Segmenter:
    def __init__(self, weights: Path) -> None:
        self._network = OnnxModel(weights / "segmenter.onnx", outputs=1)

    def compare(self, now: Image, before: Image, cells: Mask | None = None) -> Planes:
        """Compare two pictures round some `cells`, or everywhere. The rest is taken to be alike."""
        height, width = now.shape[:2]
        planes = np.full((3, height // CELL, width // CELL), NOTHING_THERE, np.float32)
        cells = np.ones(planes.shape[1:], bool) if cells is None else cells
        if cells.any():
            left, top, across, down = cv2.boundingRect(cells.view(np.uint8))
            window = _span(top, down, height), _span(left, across, width)
            rows, columns = (slice(span.start // CELL, span.stop // CELL) for span in window)
            [found] = self._network.run(segmenter_input(now, before, window)[None])
            planes[:, rows, columns] = found[0]
        return Planes(*planes)
