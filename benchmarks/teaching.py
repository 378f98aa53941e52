"""How much one taught spread helps with an odd deck, in simulated scenes on held-out tables."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from datasets.art.decks import Deck
from datasets.art.library import Art
from datasets.chance import Chance
from datasets.films.stage import Style
from datasets.films.stills import Still, laid_out
from referee.rules import Face, Variant
from vision.crops import KEEPSAKE, Example
from vision.geometry import contains
from vision.pictures.spreads import spread_in
from vision.reading.eyes import Eyes

_PACK = Variant()
_CARDS_A_SCENE = 26


def teach(art: Art, eyes: Eyes, deck: Deck) -> list[Example]:
    """Teach a deck from one spread. The simulator's truth stands in for a user's corrections."""
    spread = laid_out(art, 0, _PACK, Style(size=(1920, 1080), deck=deck), _PACK.cards.faces)
    return [
        (face.code, KEEPSAKE.cut(spread.image, sighting.outline))
        for sighting in spread_in(spread.image, eyes)
        for face, middle in zip(_PACK.cards, spread.centres, strict=True)
        if contains(sighting.outline, middle)
    ]


def faults(eyes: Eyes, scene: Still, faces: Sequence[Face]) -> tuple[int, int]:
    """Cards that were not read both rightly and surely, and cards that were wrong but sure."""
    sure = [sighting for sighting in eyes.read_photo(scene.image) if sighting.sure]
    right = sum(
        any(s.face == face.code and contains(s.outline, middle) for s in sure)
        for face, middle in zip(faces, scene.centres, strict=True)
    )
    return len(faces) - right, len(sure) - right


def main(
    art: Annotated[Path, typer.Option(help="The folder of art.")],
    scenes: int = 6,
    weights: Path | None = None,
) -> None:
    eyes, held_out = Eyes(weights), Art(art, held_out=True)
    for deck in [*held_out.decks, *(deck for deck in Art(art).decks if not deck.is_trained_on)]:
        examples, began = teach(held_out, eyes, deck), time.process_time()
        taught, seconds = eyes.taught(examples), time.process_time() - began
        totals = np.zeros((2, 2), int)
        for seed in range(1, scenes + 1):
            faces = Chance(seed).sample(_PACK.cards.faces, _CARDS_A_SCENE)
            style = Style(rough=True, size=(960, 540) if seed % 2 else (1280, 720), deck=deck)
            scene = laid_out(held_out, seed, _PACK, style, faces)
            totals += [faults(reader, scene, faces) for reader in (eyes, taught)]
        (missed, wrong), (still_missed, still_wrong) = totals
        print(
            f"{deck.name:24} of {scenes * _CARDS_A_SCENE} cards,",
            f"missed {missed} then {still_missed}; wrong but sure {wrong} then {still_wrong};",
            f"{len(examples)} taught in {seconds:.1f} s",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(main)
