"""`python -m datasets.films.demos ART` makes the films that ship, from CC0 art alone."""

from pathlib import Path

import typer

from datasets.art.decks import Print, load_image
from datasets.art.library import Art
from datasets.chance import Chance
from datasets.drawing.surfaces import covering
from datasets.films.film import Film
from datasets.films.pelmanism import film_pelmanism
from datasets.films.stage import Style
from datasets.films.untidy_old_maid import film_old_maid
from referee.play.demos import DEMOS
from referee.rules import GameKind
from vision.faces import BACK
from vision.sources.video import write_film

_DECK, _TABLE = "pysol-me-uk", "wood_129_sh3d_american_oak.jpg"
_SIZE = 1280, 720
_SEED = 3


def demo_film(art: Art, game: GameKind) -> Film:
    [deck] = (deck for deck in art.decks if deck.name == _DECK)
    table = covering(load_image(art.folder / "tables" / _TABLE), Chance(1), *_SIZE)
    back = Print(BACK, deck.image("back1"))
    style = Style(brisk=game is GameKind.PELMANISM, size=_SIZE, deck=deck, table=table, back=back)
    stage = film_old_maid if game is GameKind.OLD_MAID else film_pelmanism
    return stage(art, _SEED, DEMOS[game].variant, style)


def main(art: Path) -> None:
    for game, demo in DEMOS.items():
        film = demo_film(Art(art), game)
        write_film(film.frames(), demo.film, quality=27)
        print(f"{demo.film}: {film.duration:.0f} s, {film.truth.scores or film.truth.losers}")


if __name__ == "__main__":
    typer.run(main)
