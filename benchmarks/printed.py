"""A list that is printed, cut and played: in colour and in grey, in simulated films."""

from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated
from zlib import crc32

import cv2
import numpy as np
import pypdfium2
import typer

from benchmarks.scoring import Score, score
from datasets.art.decks import Print
from datasets.art.library import Art
from datasets.chance import Chance
from datasets.films.pelmanism import film_pelmanism
from datasets.films.seeded import recording
from datasets.films.stage import Style
from referee.game.log import Game
from referee.play.core import Referee
from referee.play.pack_loader import PackLoader
from referee.printing.making import made_pack
from referee.printing.paper import Paper
from referee.printing.sheets import A_SHEET, card_corners, sheets
from referee.printing.word_list import read_word_list
from referee.record.saved_pack import SavedPack
from referee.rules import Face, Variant, parse_face
from vision.geometry import Image
from vision.pictures.dots import HEIGHT, WIDTH
from vision.sources.video import VideoFile

NEAR_TWINS = """
ship, navire
shop, magasin
sheep, mouton
chip, puce
chop, hacher
cat, chat
cap, casquette
cup, tasse
bad, mauvais
bed, lit
bud, bourgeon
dad, papa
"""
TUNING, SEALED = range(10), range(4000, 4010)
_PIXELS_A_MILLIMETRE = 4.2
_ASKEW = 0.7
"""Millimetres by which scissors stray from the line."""


def cut_out(
    pack: SavedPack, is_grey: bool, chance: Chance, pdf: bytes | None = None
) -> tuple[Mapping[Face, Print], Print]:
    """Return a pack's faces and its back, cut from the pages of a PDF, or else of a new one."""

    def cards_on(page: pypdfium2.PdfPage, cards: int) -> list[Image]:
        drawn = page.render(_PIXELS_A_MILLIMETRE * 25.4 / 72, grayscale=is_grey).to_pil()
        sheet = cv2.cvtColor(np.asarray(drawn.convert("RGB")), cv2.COLOR_RGB2BGR)
        inked = (25 + 0.85 * sheet).astype(np.uint8)  # Neither paper nor ink is perfect.
        width, height = (round(side * _PIXELS_A_MILLIMETRE) for side in (WIDTH, HEIGHT))
        across, down = (side / _PIXELS_A_MILLIMETRE for side in drawn.size)
        cuts = (
            [round((at + chance.gauss(0, _ASKEW)) * _PIXELS_A_MILLIMETRE) for at in corner]
            for corner in card_corners(across, down, cards)
        )
        return [inked[y : y + height, x : x + width] for x, y in cuts]

    pages = [
        cards_on(page, min(A_SHEET, len(pack.cards) - number // 2 * A_SHEET))
        for number, page in enumerate(pypdfium2.PdfDocument(pdf or sheets(pack, Paper.A4)))
    ]
    cards = zip(pack.faces, (card for page in pages[::2] for card in page), strict=True)
    faces = {parse_face(face): Print(face, card, rounding=0.01) for face, card in cards}
    return faces, Print("back", pages[1][0], rounding=0.01)


def near_twins() -> SavedPack:
    return made_pack("Words", read_word_list(NEAR_TWINS).pairs, {})


def play(
    art: Art,
    pack: SavedPack,
    seed: int,
    is_grey: bool,
    home: Path,
    films: Path,
    pdf: bytes | None = None,
) -> Score:
    """Print, film and referee a pack. A turn is right only with the very cards turned."""
    pack_loader, chance = PackLoader(home), Chance(f"printed {seed}")
    pack_loader.pack_store.save(pack)
    variant = pack_loader.pack_store.completed(Variant(players=("A", "B"), **pack.settings()))
    faces, back = cut_out(pack, is_grey, chance, pdf)
    style = Style(brisk=True, rough=seed % 2 == 1, prints=faces, back=back)
    film = film_pelmanism(art, seed, variant, style)
    looks = crc32(b"".join(face.image.tobytes() for face in faces.values()))
    path = recording(films / f"printed-{seed}-{looks:08x}.mp4", film)
    referee = Referee(Game.start(variant), pack_loader.eyes_for(variant.pack, pack.name))
    with closing(VideoFile(path)) as video:
        list(referee.follow(video.frames()))
    return score(referee.game.state, film.truth)


def _play(art: Path, films: Path, game: tuple[int, bool]) -> Score:
    cv2.setNumThreads(1)
    with TemporaryDirectory() as home:
        return play(Art(art, held_out=True), near_twins(), *game, Path(home), films)


def main(
    art: Annotated[Path, typer.Option(help="The folder of art.")],
    films: Annotated[Path, typer.Option(help="Where films are kept.")] = Path("runs/films"),
    tuning: Annotated[bool, typer.Option(help="The tuning seeds, with every miss.")] = False,
) -> None:
    """Each seed is played in colour and in grey. Sealed seeds give totals and nothing else."""
    games, totals = [*product(TUNING if tuning else SEALED, (False, True))], [Score(), Score()]
    with ProcessPoolExecutor() as pool:
        for (seed, is_grey), result in zip(
            games, pool.map(partial(_play, art, films), games), strict=True
        ):
            lines = [f"seed {seed}: {result}", *result.notes] if tuning else [f"{seed} played"]
            print(*lines, sep="\n    ", flush=True)
            totals[is_grey] += result
    for name, total in zip(
        ("colour", "grey", "both"), (*totals, totals[0] + totals[1]), strict=True
    ):
        print(f"simulated, {name}: {total}")


if __name__ == "__main__":
    typer.run(main)
