import shutil

import numpy as np
import pytest

from datasets.art.library import Art
from datasets.chance import Chance
from datasets.drawing.deck_kinds import DeckKind, invented_deck
from datasets.drawing.stamps import fonts, has_glyph
from datasets.scenes.compose import compose_scene
from datasets.scenes.ultralytics_format import read_boxes
from vision import InputError

CLASSES = {0: ("QS", "card")}


@pytest.mark.parametrize("kind", ["drawn_art", pytest.param("outside_art", marks=pytest.mark.slow)])
def test_held_out_art_shares_no_family_or_table_with_training(request, kind):
    art = request.getfixturevalue(kind)
    trained_on = Art(art.folder)
    assert art.decks
    assert art.tables
    assert not {deck.family for deck in art.decks} & {deck.family for deck in trained_on.decks}
    assert not set(art.tables) & set(trained_on.tables)


def test_more_fonts_are_taken_from_a_folder_that_must_exist(tmp_path, monkeypatch):
    usual, look_again = fonts(), fonts.__wrapped__
    added = shutil.copy(usual[0], tmp_path / "Added.ttf")
    monkeypatch.setenv("CARDREF_FONTS", str(tmp_path))
    assert set(look_again()) - set(usual) == {added}
    monkeypatch.setenv("CARDREF_FONTS", str(tmp_path / "missing"))
    with pytest.raises(InputError, match="not a folder"):
        look_again()


def test_cyrillic_courts_are_drawn_though_no_held_out_font_has_them(drawn_art):
    art = Art(drawn_art.folder, held_out=True)
    art.fonts = [font for font in fonts() if not has_glyph("Д", font)]
    assert art.fonts
    for seed in range(8):
        assert invented_deck(art, Chance(seed), DeckKind.NATIONAL).face("QC")


@pytest.mark.parametrize("kind", DeckKind)
def test_every_kind_of_deck_draws_each_card_differently(art, kind):
    deck, names = invented_deck(art, Chance(1), kind), ("AS", "AH", "6H", "10H", "QC", "joker")
    faces = [deck.face(name) for name in names]
    assert tuple(face.name for face in faces) == names
    assert len({face.image.tobytes() for face in faces}) == len(names)


def test_a_seed_gives_one_scene(art):
    first, again, other = (compose_scene(art, seed).image for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line", ["0 .5 .5 .2 .4", "0\t.4 .3 .6 .3 .6 .7 .4 .7 "])
def test_labels_are_read_as_people_save_them(tmp_path, encoding, line):
    (tmp_path / "a.txt").write_text(f"{line}\r\n\r\n", encoding)
    [named] = read_boxes(tmp_path / "a.txt", CLASSES, (100, 100))
    assert (named.name, named.box[[0, 2]].round().tolist()) == ("QS", [[40, 30], [60, 70]])


@pytest.mark.parametrize("line", ["7 .5 .5 .2 .4", "0 50 50 20 40", "0 .5 .5 .2", "QS"])
def test_a_bad_label_is_named_by_its_line(tmp_path, line):
    (tmp_path / "a.txt").write_text(f"0 .5 .5 .2 .4\n{line}\n")
    with pytest.raises(InputError, match=r"a\.txt, line 2"):
        read_boxes(tmp_path / "a.txt", CLASSES, (100, 100))
