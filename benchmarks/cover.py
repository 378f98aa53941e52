"""The segmenter against OpenCV's MOG2, on sealed simulated pairs of pictures of one table.

MOG2 cannot tell a hand from a card, so both are scored on finding either.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import cv2
import numpy as np
import typer
from rich.progress import track

from benchmarks.games import ArtFolder
from datasets.art.library import Art
from datasets.chance import Chance
from datasets.drawing.optics import noisy
from datasets.scenes.changes import draw_change, filmed
from vision.geometry import Image, as_bytes, resized
from vision.reading.network import shipped_weights
from vision.tracking.cover import Segmenter
from vision.tracking.grid import Mask

_FIRST_SEED = 7 * 10**6
_HISTORY = 20
_THRESHOLDS = (16, 32, 64, 128, 256)
"""MOG2's default, and stricter ones."""


def _by_mog2(history: Sequence[Image], now: Image, threshold: float) -> Mask:
    """With the exposure levelled, shadows left out and specks removed."""
    subtractor = cv2.createBackgroundSubtractorMOG2(_HISTORY, threshold)
    for image in history:
        subtractor.apply(image)
    gains = np.median((history[-1] + 8.0) / (now + 8.0), axis=(0, 1))
    found = as_bytes(255 * (subtractor.apply(as_bytes(now * gains), learningRate=0) == 255))
    return np.asarray(resized(as_bytes(cv2.medianBlur(found, 5)), 0.5) > 127)


def _masks(art: Art, segmenter: Segmenter, seed: int) -> Iterator[tuple[str, Mask, Mask]]:
    """Each method's name, what it found, and the truth."""
    change = filmed(draw_change(art, chance := Chance(seed)), chance)
    truth = resized(change.labels, 0.5)[..., :2].max(axis=2) > 127
    planes = segmenter.compare(change.now, change.before)
    yield "the segmenter", np.maximum(planes.cover, planes.change) > 0, truth
    history = [noisy(change.before, chance, 2) for _ in range(_HISTORY)]
    for threshold in _THRESHOLDS:
        yield f"MOG2 at {threshold}", _by_mog2(history, change.now, threshold), truth


def main(art: ArtFolder, scenes: int = 200) -> None:
    cv2.setNumThreads(1)
    library, segmenter = Art(art, held_out=True), Segmenter(shipped_weights())
    cells = defaultdict[str, np.ndarray](lambda: np.zeros(3))
    for seed in track(range(_FIRST_SEED, _FIRST_SEED + scenes), "Comparing"):
        for name, found, truth in _masks(library, segmenter, seed):
            cells[name] += (found & truth).sum(), found.sum(), truth.sum()
    for name, (both, found_in_all, true_in_all) in cells.items():
        print(
            f"{name}: overlap {both / (found_in_all + true_in_all - both):.1%},",
            f"precision {both / found_in_all:.1%}, recall {both / true_in_all:.1%}",
        )


if __name__ == "__main__":
    typer.run(main)
