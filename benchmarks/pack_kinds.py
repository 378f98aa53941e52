"""How often the referee works out whether a suite's cards are a standard deck or pictures."""

import math
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import Annotated

import cv2
import typer

from benchmarks.games import ArtFolder, FilmFolder
from benchmarks.suites import SEALED, TUNING
from datasets.art.library import Art
from datasets.films.film import Film
from datasets.films.seeded import Suite, recording, staged
from referee.play.pack_choice import PackChoice
from vision.pictures.any_pictures import AnyPictureEyes
from vision.reading.deck_eyes import DeckEyes
from vision.reading.eyes import Eyes
from vision.sources.video import VideoFile
from vision.tracking.tracker import Tracker


def choice(film: Film, path: Path, eyes: Eyes) -> tuple[bool, float]:
    """Return whether a film's cards are taken for pictures, and when that was settled."""
    deck = Tracker(DeckEyes(eyes))
    pack = PackChoice(AnyPictureEyes(eyes), has_layout=not film.variant.is_old_maid)
    with closing(VideoFile(recording(path, film))) as video:
        for frame in video.frames():
            pack.see(frame, deck.see(frame))
            if pack.are_pictures is not None:
                return pack.are_pictures, frame.time
    return False, math.inf


def main(
    suite: Suite,
    art: ArtFolder,
    films: FilmFolder = Path("runs/films"),
    tuning: Annotated[bool, typer.Option(help="The tuning seeds, each with its outcome.")] = False,
) -> None:
    """Play each game until its kind of pack is settled."""
    cv2.setNumThreads(1)
    library, eyes, right, delays = Art(art, held_out=True), Eyes(), 0, []
    for done, seed in enumerate((TUNING if tuning else SEALED)[suite], 1):
        film = staged(library, suite, seed)
        are_pictures, time = choice(film, films / f"{suite}-{seed}.mp4", eyes)
        right += are_pictures == film.variant.has_pictures
        delays.append(time - film.truth.turns[0].time)
        outcome = f"seed {seed}: {'pictures' if are_pictures else 'a deck'} at {time:.1f} s"
        print(outcome if tuning else f"{done} played", flush=True)
    delay = f"a median {median(delays):.1f} s after the first turn"
    print(f"{suite}, simulated: right in {right} of {len(delays)}, {delay}")


if __name__ == "__main__":
    typer.run(main)
