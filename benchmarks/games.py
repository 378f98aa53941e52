"""Seeded simulated games, on decks and tables left out of training, with nobody answering."""

import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from enum import StrEnum
from functools import cache, partial
from pathlib import Path
from statistics import median
from typing import Annotated

import cv2
import numpy as np
import typer

from benchmarks.scoring import Score, score
from datasets.art.library import Art
from datasets.chance import Chance
from datasets.films.film import Film
from datasets.films.old_maid import film_old_maid
from datasets.films.pelmanism import film_pelmanism
from datasets.films.stage import Style
from referee.game.log import Game
from referee.play.core import Referee
from referee.rules import GameKind, MatchRule, PackKind, Variant
from referee.rules.matching import STANDARD_RULES
from vision.crops import KEEPSAKE
from vision.geometry import rectangle
from vision.pictures.gallery import Gallery
from vision.reading.eyes import Eyes
from vision.reading.pack_eyes import PackEyes
from vision.sources.video import VideoFile, write_film

_NAMES = ("A", "B", "C", "D")


class Suite(StrEnum):
    PELMANISM = "pelmanism"
    OLD_MAID = "old-maid"
    PICTURES = "pictures"


def pelmanism(art: Art, seed: int) -> Film:
    chance, rule = Chance(seed), STANDARD_RULES[seed // 4 % 4]
    is_full = seed % 10 == 9 and rule is not MatchRule.IDENTICAL
    variant = Variant(
        players=_NAMES[: chance.choice((2, 2, 2, 3, 4, 1))],
        match=rule,
        ranks="A-K" if is_full else chance.choice(("9-A", "2-6", "7-J", "10-A", "A-5")),
        **({"suits": "HS", "decks": 2} if rule is MatchRule.IDENTICAL else {}),  # type: ignore[arg-type]
        one_flip=chance.happens(0.15),
    )
    rough, size = seed % 2 == 1, (1280, 720) if is_full else (960, 540)
    return film_pelmanism(art, seed, variant, Style(seed % 8 > 0, rough, 0.15 * rough, size=size))


def old_maid(art: Art, seed: int) -> Film:
    chance, rule = Chance(seed), STANDARD_RULES[seed // 4 % 4]
    is_double = rule is MatchRule.IDENTICAL
    variant = Variant(
        GameKind.OLD_MAID,
        _NAMES[: chance.randint(2, 4)],
        rule,
        ranks="9-A" if is_double else chance.choice(("A-K", "7-A", "7-A")),
        decks=1 + is_double,
        remove=chance.choice(((), ("QC",), ("KS",))),
    )
    rough = seed % 2 == 1
    style = Style(chance.happens(0.7), rough, 0.06 * rough, own_piles=seed % 4 > 1)
    return film_old_maid(art, seed, variant, style)


def pictures(art: Art, seed: int) -> Film:
    game = GameKind.OLD_MAID if seed % 5 == 3 else GameKind.PELMANISM
    rule = MatchRule.PARTNERS if seed % 5 == 4 else MatchRule.IDENTICAL
    variant = Variant(game, _NAMES[:2], rule, pack=PackKind.PICTURES, pairs=6 + seed % 4 * 2)
    stage = film_old_maid if variant.is_old_maid else film_pelmanism
    return stage(art, seed, variant, Style(brisk=seed % 2 == 1, rough=seed % 3 == 2))


SUITES: dict[Suite, tuple[Callable[[Art, int], Film], int]] = {
    Suite.PELMANISM: (pelmanism, 40),
    Suite.OLD_MAID: (old_maid, 20),
    Suite.PICTURES: (pictures, 10),
}


def gallery_for(film: Film) -> Gallery | None:
    """Pairs that differ are taught beforehand, as they would be at the table."""
    if film.variant.rule is not MatchRule.PARTNERS:
        return Gallery() if film.variant.has_pictures else None
    taught = []
    for piece in film.pieces:
        if piece.face:
            card = np.ascontiguousarray(piece.front[..., :3])
            taught.append(
                (piece.face.code, KEEPSAKE.cut(card, rectangle(0, 0, *card.shape[1::-1])))
            )
    return Gallery(taught, closed=True)


_art, _eyes = cache(Art), cache(Eyes)


def recording(path: Path, film: Film) -> Path:
    """Compressed as a camera's film is, and kept: drawing one takes longer than judging it."""
    if not path.exists():
        print(f"Drawing {path}", file=sys.stderr, flush=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_film(film.frames(), path.with_suffix(".part"), quality=23)
        path.with_suffix(".part").replace(path)
    return path


def _play(art: Path, films: Path, weights: Path | None, suite: Suite, seed: int) -> Score:
    cv2.setNumThreads(1)
    film = SUITES[suite][0](_art(art, held_out=True), seed)
    referee = Referee(Game.start(film.variant), PackEyes(_eyes(weights), gallery_for(film)))
    with closing(VideoFile(recording(films / f"{suite}-{seed}.mp4", film))) as video:
        list(referee.follow(video.frames(referee.tracker.wants)))
    return score(referee.game.state, film.truth)


def main(
    suite: Suite,
    art: Annotated[Path, typer.Option(help="The folder of art.")],
    films: Annotated[Path, typer.Option(help="Where films are kept.")] = Path("runs/films"),
    first_seed: int = 0,
    games: Annotated[int | None, typer.Option(help="How many, if not the whole suite.")] = None,
    weights: Path | None = None,
    details: Annotated[bool, typer.Option(help="List every miss.")] = False,
) -> None:
    seeds = range(first_seed, first_seed + (games or SUITES[suite][1]))
    total = Score()
    with ProcessPoolExecutor() as pool:
        for seed, result in zip(
            seeds, pool.map(partial(_play, art, films, weights, suite), seeds), strict=True
        ):
            print(
                f"seed {seed}: {result}",
                *(result.notes if details else ()),
                sep="\n    ",
                flush=True,
            )
            total += result
    print(f"{suite}, simulated: {total}")
    print(
        f"delay: median {median(total.delays or [0]):.2f} s, worst {max(total.delays or [0]):.2f} s"
    )


if __name__ == "__main__":
    typer.run(main)
