"""Seeded simulated games, on decks and tables left out of training, with nobody answering."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from enum import StrEnum
from functools import cache, partial
from pathlib import Path
from statistics import median
from typing import Annotated

import cv2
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
from referee.rules import GameKind, MatchRule, PackKind, Picture, Variant
from referee.rules.matching import STANDARD_RULES
from vision.pictures.gallery import Gallery
from vision.pictures.likeness import PICTURE_CROP
from vision.reading.eyes import Eyes
from vision.reading.pack_eyes import PackEyes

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
    size = PICTURE_CROP.width, PICTURE_CROP.height
    taught = [
        (piece.face.code, cv2.resize(piece.front[..., :3], size, interpolation=cv2.INTER_AREA))
        for piece in film.pieces
        if isinstance(piece.face, Picture)
    ]
    return Gallery(taught, closed=True)  # type: ignore[arg-type]


_art, _eyes = cache(Art), cache(Eyes)


def _play(folder: Path, weights: Path | None, suite: Suite, seed: int) -> Score:
    cv2.setNumThreads(1)
    film = SUITES[suite][0](_art(folder, held_out=True), seed)
    referee = Referee(Game.start(film.variant), PackEyes(_eyes(weights), gallery_for(film)))
    list(referee.follow(film.frames()))
    return score(referee.game.state, film.truth)


def main(
    suite: Suite,
    art: Annotated[Path, typer.Option(help="The folder of art.")],
    first_seed: int = 0,
    games: Annotated[int | None, typer.Option(help="How many, if not the whole suite.")] = None,
    weights: Path | None = None,
    details: Annotated[bool, typer.Option(help="List every miss.")] = False,
) -> None:
    seeds = range(first_seed, first_seed + (games or SUITES[suite][1]))
    total = Score()
    with ProcessPoolExecutor() as pool:
        for seed, result in zip(seeds, pool.map(partial(_play, art, weights, suite), seeds), strict=True):
            print(f"seed {seed}: {result}", *(result.notes if details else ()), sep="\n    ", flush=True)
            total += result
    print(f"{suite}, simulated: {total}")
    print(f"delay: median {median(total.delays or [0]):.2f} s, worst {max(total.delays or [0]):.2f} s")


if __name__ == "__main__":
    typer.run(main)
