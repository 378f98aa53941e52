"""The figures of a suite of simulated games: tracked once, and then refereed from the record."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from statistics import median
from typing import Annotated

import cv2
import typer

from benchmarks.scoring import Score, score
from benchmarks.suites import SEALED, TUNING, Suite, recording, staged, taught
from datasets.art.library import Art
from datasets.films.film import Film, Truth
from referee.game.entries import Change
from referee.game.log import Game
from referee.game.taps import Rule, ScoreSoFar, apply_tap
from referee.rules import MatchRule, Variant
from referee.umpire import Umpire
from vision.observation import Observation
from vision.pictures.gallery import Gallery
from vision.pictures.picture_eyes import PictureEyes
from vision.reading.deck_eyes import DeckEyes
from vision.reading.eyes import Eyes
from vision.recording import record, replay
from vision.sources.video import VideoFile
from vision.tracking.tracker import Tracker

ArtFolder = Annotated[Path, typer.Option(help="The folder of art.")]
FilmFolder = Annotated[Path, typer.Option(help="Where films and observations are kept.")]

_art, _eyes = cache(Art), cache(Eyes)


def tracked(film: Film, path: Path, eyes: Eyes) -> Iterator[Observation]:
    variant = film.variant
    gallery = Gallery(taught(film), closed=variant.rule is MatchRule.PARTNERS)
    pack = PictureEyes(eyes, gallery) if variant.has_pictures else DeckEyes(eyes)
    tracker = Tracker(pack, is_heaped=variant.is_old_maid)
    with closing(VideoFile(recording(path, film))) as video:
        for frame in video.frames(tracker.wants):
            yield from tracker.see(frame)


def observed(
    art: Path, films: Path, suite: Suite, seed: int, weights: Path | None = None, anew: bool = False
) -> tuple[Film, list[Observation]]:
    cv2.setNumThreads(1)
    film, path = staged(_art(art, held_out=True), suite, seed), films / f"{suite}-{seed}.mp4"
    kept = path.with_suffix(".jsonl.gz")
    if anew or not kept.exists():
        record(list(tracked(film, path, _eyes(weights))), kept)
    return film, list(replay(kept))


def refereed(variant: Variant, observations: Iterable[Observation], truth: Truth) -> Umpire:
    """Nobody answers, except to say how a game stood that was joined late, which no film shows."""
    umpire, is_late = Umpire(game := Game.start(variant)), any(truth.earlier.values())
    for observation in observations:
        umpire.see(observation)
        if is_late and game.state.round.lacks_score:
            apply_tap(game, ScoreSoFar(scores=truth.earlier))
        elif is_late and game.state.round.has_told_score and (questions := game.state.questions):
            call, is_late = game.state.calls[questions[0].about], False
            played = umpire.decoder.reporter.calls[call.id].time  # A doubt delays its call.
            turn = min(truth.turns, key=lambda turn: abs(turn.time - played))
            apply_tap(game, Rule(change=Change(target=call.id, player=turn.player)))
    umpire.finish()
    return umpire


def _play(
    art: Path, films: Path, suite: Suite, weights: Path | None, anew: bool, seed: int
) -> Score:
    film, observations = observed(art, films, suite, seed, weights, anew)
    return score(refereed(film.variant, observations, film.truth).game.state, film.truth)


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
    """Sealed seeds give totals and nothing else: for steady cameras, for the rest, and for all."""
    seeds, totals = (TUNING if tuning else SEALED)[suite], [Score(), Score()]
    play = partial(_play, art, films, suite, weights, not from_record)
    with ProcessPoolExecutor() as pool:
        for done, (seed, result) in enumerate(zip(seeds, pool.map(play, seeds), strict=True), 1):
            lines = [f"seed {seed}: {result}", *result.notes] if tuning else [f"{done} played"]
            print(*lines, sep="\n    ", flush=True)
            totals[seed % 2] += result
    for name, total in zip(
        ("steady", "unsteady", "all"), (*totals, totals[0] + totals[1]), strict=True
    ):
        print(f"{suite}, simulated, {name}: {total}; median delay {median(total.delays):.2f} s")


if __name__ == "__main__":
    typer.run(main)
