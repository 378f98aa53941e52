"""Weights against scenes of held-out decks: figures, a confusion matrix and a sheet of misreads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from rich.progress import track

from datasets.art.library import Art
from datasets.scenes.compose import compose_scene
from datasets.scenes.scene import CardLabel, Scene
from vision.crops import CARD_CROP
from vision.faces import BACK, FACES, NOTHING, PICTURE, SURE
from vision.geometry import Image, overlap
from vision.reading.eyes import Eyes
from vision.reading.sighting import Sighting

_FIRST_SEED = 10**6
"""Past any that calibration uses."""
_BANDS = (0, 0.5, 0.8, SURE, 0.99, 1.01)
_ON_THE_SHEET = 60


@dataclass(frozen=True)
class ReadResult:
    truth: str
    said: str
    confidence: float
    crop: Image

    @property
    def is_of_a_face(self) -> bool:
        """Whether a face was there, or was said to be."""
        return not {self.truth, self.said} <= {BACK, NOTHING}


def _can_be_read(card: CardLabel) -> bool:
    marks = [card.outline, *card.indices]
    return card.name != PICTURE and any(mark and mark.showing > 0.85 for mark in marks)


def outcomes(scene: Scene, sightings: Sequence[Sighting]) -> Iterator[ReadResult]:
    """Return a result for each card that can be read, and for each sighting of no card."""
    cards = [(card, card.outline.quad) for card in scene.cards if card.outline]
    fits = [
        (fit + (sighting.face == card.name), row, column)
        for row, (card, quad) in enumerate(cards)
        for column, sighting in enumerate(sightings)
        if (fit := overlap(quad, sighting.outline)) > 0.1
    ]
    found: dict[int, int] = {}
    for _, row, column in sorted(fits, reverse=True):
        if row not in found and column not in found.values():
            found[row] = column
    for row, (card, quad) in enumerate(cards):
        if _can_be_read(card):
            seen = sightings[found[row]] if row in found else Sighting(quad, {NOTHING: 0.0})
            yield ReadResult(
                card.name, seen.face, seen.confidence, CARD_CROP.cut(scene.image, quad)
            )
    for column, extra in enumerate(sightings):
        if column not in found.values():
            crop = CARD_CROP.cut(scene.image, extra.outline)
            yield ReadResult(NOTHING, extra.face, extra.confidence, crop)


def summary(results: Sequence[ReadResult]) -> str:
    cards = max(1, sum(result.truth != NOTHING for result in results))
    sure = [result.said == result.truth for result in results if result.confidence >= SURE]
    lines = [
        f"{cards} simulated cards: {sum(sure) / cards:.1%} right and sure, "
        f"{sure.count(False) / cards:.2%} wrong but sure"
    ]
    for low, high in pairwise(_BANDS):
        band = [
            r.said == r.truth for r in results if r.said != NOTHING and low <= r.confidence < high
        ]
        share = f"{np.mean(band):.1%} right of {len(band)}" if band else "none"
        lines.append(f"confidence {low:.2f} to {min(high, 1):.2f}: {share}")
    return "\n".join(lines)


def _draw_confusion(results: Sequence[ReadResult], path: Path) -> None:
    counts = np.zeros((len(FACES), len(FACES)))
    for result in results:
        counts[FACES.index(result.truth), FACES.index(result.said)] += 1
    figure = Figure((12, 12), layout="constrained")
    axes = figure.subplots()
    axes.imshow(np.log1p(counts), cmap="Greens")
    axes.set_xticks(range(len(FACES)), FACES, rotation=90)
    axes.set_yticks(range(len(FACES)), FACES)
    axes.set(xlabel="read as", ylabel="truth", title="Best guesses, on a logarithmic scale")
    figure.savefig(path)


def _draw_misreads(results: Sequence[ReadResult], path: Path) -> None:
    misreads = sorted((r for r in results if r.said != r.truth), key=lambda r: -r.confidence)
    figure = Figure((14, 9), layout="constrained")
    for number, result in enumerate(misreads[:_ON_THE_SHEET], 1):
        axes = figure.add_subplot(5, _ON_THE_SHEET // 5, number)
        axes.imshow(result.crop[..., ::-1])
        axes.set_title(f"{result.truth} as\n{result.said} {result.confidence:.2f}", size=9)
        axes.set_axis_off()
    figure.savefig(path)


def evaluate_weights(art: Path, weights: Path | None, output: Path, scenes: int) -> str:
    held_out, eyes = Art(art, held_out=True), Eyes(weights)
    results: list[ReadResult] = []
    for seed in track(range(_FIRST_SEED, _FIRST_SEED + scenes), "Reading scenes"):
        scene = compose_scene(held_out, seed)
        # The back of a picture tile is no back of a standard deck, and is not asked of this path.
        if all(card.name != PICTURE for card in scene.cards):
            results += outcomes(scene, eyes.read_photo(scene.image))
    output.mkdir(parents=True, exist_ok=True)
    _draw_confusion(results, output / "confusion.png")
    _draw_misreads(results, output / "misreads.png")
    return f"{summary(results)}\nconfusion.png and misreads.png are in {output}"
