"""The figures of a suite of simulated games: tracked once, and then refereed from the record."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from statistics import median
from typing import Annotated

import cv2
import typer

from benchmarks.replays import replayed, save
from benchmarks.scoring import Score
from benchmarks.suites import SEALED, TUNING
from datasets.art.library import Art
from datasets.films.film import Film
from datasets.films.seeded import Suite, has_sofa, recording, staged, taught
from referee.rules import MatchRule
from vision.observation import Observation
from vision.pictures.gallery import Gallery
from vision.pictures.picture_eyes import PictureEyes
from vision.reading.deck_eyes import DeckEyes
from vision.reading.eyes import Eyes
from vision.sources.video import VideoFile
from vision.tracking.tracker import Tracker

ArtFolder = Annotated[Path, typer.Option(help="The folder of art.")]
FilmFolder = Annotated[Path, typer.Option(help="Where films and observations are kept.")]

_art, _eyes = cache(Art), cache(Eyes)


def tracked(film: Film, path: Path, eyes: Eyes) -> Iterator[Observation]:
    variant = film.variant
    gallery = Gallery(taught(film), closed=variant.rule is MatchRule.PARTNERS)
    pack = PictureEyes(eyes, gallery) if variant.has_pictures else DeckEyes(eyes)
    tracker = Tracker(pack)
    with closing(VideoFile(recording(path, film))) as video:
        for frame in video.frames():
            yield from tracker.see(frame)


def _play(
    art: Path, films: Path, suite: Suite, weights: Path | None, anew: bool, seed: int
) -> Score:
    cv2.setNumThreads(1)
    path = films / f"{suite}-{seed}"
    if anew or not path.with_suffix(".jsonl.gz").exists():
        film = staged(_art(art, held_out=True), suite, seed)
        observations = list(tracked(film, path.with_suffix(".mp4"), _eyes(weights)))
        save(path, film.variant, film.truth, observations)
    return replayed(path)


def main(
    suite: Suite,
    art: ArtFolder,
    films: FilmFolder = Path("runs/films"),
    tuning: Annotated[bool, typer.Option(help="The tuning seeds, with every miss.")] = False,
    from_record: Annotated[
        bool, typer.Option(help="Keep the tracker's last observations.")
    ] = False,
    weights: Path | None = None,
) -> None:
    """Sealed seeds give totals and nothing else: for players apart, on a sofa, and for all."""
    seeds, totals = (TUNING if tuning else SEALED)[suite], [Score(), Score()]
    play = partial(_play, art, films, suite, weights, not from_record)
    with ProcessPoolExecutor() as pool:
        for done, (seed, result) in enumerate(zip(seeds, pool.map(play, seeds), strict=True), 1):
            lines = [f"seed {seed}: {result}", *result.notes] if tuning else [f"{done} played"]
            print(*lines, sep="\n    ", flush=True)
            totals[has_sofa(seed)] += result
    for name, total in zip(
        ("apart", "on a sofa", "all"), (*totals, totals[0] + totals[1]), strict=True
    ):
        print(f"{suite}, simulated, {name}: {total}; median delay {median(total.delays):.2f} s")


if __name__ == "__main__":
    typer.run(main)
