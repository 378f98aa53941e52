"""`python -m datasets.films.demos ART` makes the films that ship, from CC0 art alone."""

from pathlib import Path

import typer

from datasets.art.decks import Print, load_image
from datasets.art.library import Art
from datasets.chance import Chance
from datasets.drawing.surfaces import covering
from datasets.films.film import Film
from datasets.films.pelmanism import PelmanismDirector
from datasets.films.stage import Style
from datasets.films.untidy_old_maid import film_old_maid
from referee.play.demos import DEMOS
from referee.rules import Foul, GameKind, parse_face
from vision.faces import BACK
from vision.sources.video import write_film

_DECK, _TABLE = "pysol-me-uk", "wood_129_sh3d_american_oak.jpg"
_SIZE = 1280, 720
_SEED = 3
_DEAL = "KS JH QC AD AS QD KH JC JD KC AH QH QS AC JS KD"
_TURNS = (
    (0, 1), (7, 1), (2, 3), (4, 3), (5, 6), (6, 0), (2, 5), (8, 9), (9, 15), (10, 13), (11, 12),
    (8, 14),
)  # fmt: skip
_TO_READ = 4
"""Seconds for which play waits, while the page explains."""
_DISPUTED = 5, 6
"""A queen and a king, which are taken as if they were a pair."""


def demo_film(art: Art, game: GameKind) -> Film:
    [deck] = (deck for deck in art.decks if deck.name == _DECK)
    table = covering(load_image(art.folder / "tables" / _TABLE), Chance(1), *_SIZE)
    back = Print(BACK, deck.image("back1"))
    style, variant = Style(size=_SIZE, deck=deck, table=table, back=back), DEMOS[game].variant
    if game is GameKind.OLD_MAID:
        return film_old_maid(art, _SEED, variant, style)
    director = PelmanismDirector(art, _SEED, variant, style)
    director.deal(variant, [parse_face(card) for card in _DEAL.split()])
    director.stage.time += _TO_READ
    for turn in _TURNS:
        is_disputed = turn == _DISPUTED
        director.turn(*turn, Foul.INVALID_PAIR if is_disputed else None)
        director.stage.time += _TO_READ * is_disputed
    director.end_round()
    return director.stage.wrap()


def main(art: Path) -> None:
    for game, demo in DEMOS.items():
        film = demo_film(Art(art), game)
        write_film(film.frames(), demo.film, quality=27)
        print(f"{demo.film}: {film.duration:.0f} s, {film.truth.scores or film.truth.losers}")


if __name__ == "__main__":
    typer.run(main)
