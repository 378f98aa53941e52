"""With nothing said of the cards, the first faces show what they are."""

from dataclasses import replace

import pytest

from datasets.chance import Chance
from datasets.drawing.tiles import TileBox
from datasets.films.pelmanism import PelmanismDirector
from referee.game.entries import PackFound
from referee.game.log import Game
from referee.play.core import Referee
from referee.play.pack_loader import PackLoader
from referee.record.saved_pack import SavedPack, Teaching
from referee.rules import PackKind, Picture, Variant
from tests.support.films import TURNS, called, plain_style, scripted, true_turns
from vision.crops import KEEPSAKE
from vision.geometry import rectangle
from vision.sources.photos import encode_jpeg

pytestmark = pytest.mark.slow

UNSAID = Variant(players=("A", "B"), any_pack=True)
DEAL = [Picture(number) for number in (1, 2, 1, 2, 3, 4, 3, 4)]


@pytest.fixture(scope="module")
def tiles(art):
    variant = Variant(players=("A", "B"), pack=PackKind.PICTURES, pairs=4)
    director = PelmanismDirector(art, 2, variant, plain_style(art, box=TileBox(art, Chance(1))))
    director.deal(variant, DEAL)
    for first, second in TURNS:
        director.turn(first, second)
    director.end_round()
    return director.stage.wrap()


def refereed(film, home):
    packs = PackLoader(home)
    referee = Referee(Game.start(UNSAID), packs.eyes_for(PackKind.STANDARD), packs)
    list(referee.follow(film.frames()))
    return referee.game


def verdicts(turns):
    return [(player, match) for player, _, match in turns]


def saved(home, name, faces):
    cards = (
        (code, encode_jpeg(KEEPSAKE.cut(image, rectangle(0, 0, *image.shape[1::-1])), 92))
        for code, image in faces.items()
    )
    PackLoader(home).pack_store.save(SavedPack(name, Teaching.PICTURES, tuple(cards), {}))


def test_tiles_are_found_to_be_pictures_and_no_turn_is_lost(tiles, tmp_path):
    game = refereed(tiles, tmp_path)
    assert game.variant.has_pictures
    assert verdicts(called(game)) == verdicts(true_turns(tiles))
    assert (game.state.totals, game.state.finished) == (tiles.truth.scores, True)
    assert Game(game.entries).variant == game.variant


def test_a_standard_deck_is_left_as_it_is(art, tmp_path):
    game = refereed(film := scripted(art), tmp_path)
    assert not any(isinstance(entry.body, PackFound) for entry in game.entries)
    assert called(game) == true_turns(film)


def test_a_saved_pack_is_recognised_among_others(art, tiles, tmp_path):
    other = TileBox(art, Chance(5))
    saved(tmp_path, "Other", {f"picture-{n}": other.picture().image for n in range(1, 7)})
    saved(tmp_path, "Ours", {p.face.code: p.front[..., :3].copy() for p in tiles.pieces if p.face})
    game = refereed(tiles, tmp_path)
    assert game.variant.saved_pack == "Ours"
    assert called(game) == true_turns(tiles)


def test_a_pack_that_cannot_be_played_is_passed_over():
    game = Game.start(replace(UNSAID, remove=("QS",)))
    game.add(PackFound())
    assert not game.variant.has_pictures
