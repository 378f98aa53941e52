"""What is in front of the table, and what has changed on it, apart from light and shadow."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.geometry import Floats, Image, floats
from vision.reading.network import OnnxModel

_LEVELS = floats(np.log(np.arange(256) + 8))


def segmenter_input(now: Image, before: Image) -> Floats:
    """Six planes of logarithms: the frame, and its ratio to `before`, each less its median."""
    planes = np.empty((6, *now.shape[:2]), np.float32)
    for plane, channel in zip(planes, (*cv2.split(now), *cv2.split(before)), strict=True):
        cv2.LUT(channel, _LEVELS, plane)
    np.subtract(planes[:3], planes[3:], out=planes[3:])
    sample = np.sort(planes[:, 4::8, 4::8].reshape(6, -1), axis=1)
    medians = sample[:, sample.shape[1] // 2]
    medians[:3] = medians[:3].mean()
    planes -= medians[:, None, None]
    return planes


@dataclass(frozen=True)
class Planes:
    """Logits for each cell of the grid."""

    cover: Floats
    change: Floats
    tips: Floats


class Segmenter:
    def __init__(self, weights: Path) -> None:
        self._network = OnnxModel(weights / "segmenter.onnx", outputs=1)

    def compare(self, now: Image, before: Image) -> Planes:
        [planes] = self._network.run(segmenter_input(now, before)[None])
        return Planes(*planes[0])
