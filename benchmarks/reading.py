"""Reading, on sealed simulated scenes from held-out decks, fonts and tables. Totals only."""

from collections import Counter
from pathlib import Path

import cv2
import typer

from benchmarks.games import ArtFolder
from datasets.art.library import Art
from datasets.drawing.deck_kinds import DeckKind
from datasets.scenes.compose import compose_scene
from datasets.scenes.layouts import bare, grid, scatter
from datasets.scenes.lookalikes import Kinship, lookalikes
from models.evaluation import ReadResult, outcomes, summary
from vision.faces import SURE
from vision.pictures.gallery import Gallery
from vision.reading.eyes import Eyes
from vision.reading.similarity import Appearance

FIRST_SEED = 5 * 10**6
_EMPTY_SCENES = PAIRS = 200


def _faces(art: Art, eyes: Eyes, kind: DeckKind, scenes: int) -> list[ReadResult]:
    """Of cards that lie apart, as in Pelmanism. A back that is missed or imagined is left out."""
    first, results = FIRST_SEED + 1000 * list(DeckKind).index(kind), list[ReadResult]()
    for seed in range(first, first + scenes):
        scene = compose_scene(art, seed, kind, (grid, scatter)[seed % 2])
        results += outcomes(scene, eyes.read_photo(scene.image))
    return [result for result in results if result.is_of_a_face]


def verdict(art: Art, kinship: Kinship, seed: int) -> str:
    gallery = Gallery()
    first, second = (gallery.read(Appearance(crop))[0] for crop in lookalikes(art, kinship, seed))
    name = max(second, key=second.__getitem__)
    return "unsure" if second[name] < SURE else "twins" if name in first else "different"


def main(art: ArtFolder, weights: Path | None = None, scenes: int = 60) -> None:
    """`scenes` are drawn of each kind of deck."""
    cv2.setNumThreads(1)
    library, eyes, everything = Art(art, held_out=True), Eyes(weights), []
    for kind in DeckKind:
        everything += (results := _faces(library, eyes, kind, scenes))
        print(f"{kind}: {summary(results).splitlines()[0]}", flush=True)
    print(f"all: {summary(everything)}", flush=True)
    seeds = range(FIRST_SEED, FIRST_SEED + _EMPTY_SCENES)
    empty = (compose_scene(library, seed, layout=bare).image for seed in seeds)
    fooled = sum(any(card.sure for card in eyes.read_photo(image)) for image in empty)
    print(f"{_EMPTY_SCENES} scenes with no card: a sure card in {fooled}", flush=True)
    for kinship in Kinship:
        verdicts = Counter(verdict(library, kinship, FIRST_SEED + n) for n in range(PAIRS))
        print(f"{PAIRS} of {kinship}: {dict(verdicts.most_common())}", flush=True)


if __name__ == "__main__":
    typer.run(main)
