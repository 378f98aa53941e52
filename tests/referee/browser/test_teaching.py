import cv2
from playwright.sync_api import expect

from datasets.films.pelmanism import PelmanismDirector
from datasets.films.stage import Style
from datasets.films.stills import laid_out
from referee.rules import MatchRule, PackKind, Variant
from tests.support.command import serving
from tests.support.films import saved
from tests.support.pages import expect_scores, go_on, name_players, press

PARTNERS = Variant(players=("A", "B"), match=MatchRule.PARTNERS, pack=PackKind.PICTURES, pairs=3)
SEED = 2
"""One seed draws the same pictures for the spread and for the film."""


def test_a_pack_is_taught_and_played_with_after_a_restart(open_page, art, tmp_path):
    """Its pairs differ, so the game cannot be called rightly without what was taught."""
    faces = PARTNERS.cards.faces
    with serving() as program:
        page = open_page(f"{program.url}/#/packs")
        page.get_by_label("Kind of pack").select_option("partners")
        expect(page.locator("main")).to_contain_text("Lay each pair side by side")
        for pair in range(3):
            lot = laid_out(art, SEED, PARTNERS, Style(), faces[2 * pair : 2 * pair + 2]).image
            cv2.imwrite(str(tmp_path / "lot.jpg"), lot)
            with page.expect_file_chooser() as chooser:
                press(page, "Add a photo")
            chooser.value.set_files(tmp_path / "lot.jpg")
            expect(page.locator(".draft li")).to_have_count(2 * pair + 2)
        expect(page.locator("main")).to_contain_text("Nothing is missing or doubled.")
        page.get_by_label("Name of the pack").fill("Sums")
        press(page, "Save the pack")
        expect(page.locator("main")).to_contain_text("Pairs that differ, 6 cards.")

    director = PelmanismDirector(art, SEED, PARTNERS, Style(brisk=True, size=(640, 360)))
    director.deal(PARTNERS, faces)
    for turn in ((0, 2), (1, 0), (3, 4), (2, 3), (4, 5)):
        director.turn(*turn)
    with serving("play", saved(director.stage.wrap(), tmp_path / "game.mp4")) as program:
        page.goto(program.url)
        name_players(page, "A", "B")
        go_on(page)
        page.get_by_label("Sums").check()
        press(page, "Start the game")
        expect(page.locator("#call")).to_contain_text("A wins.")
        expect_scores(page, 2, 1)
        expect(page.locator(".pile img.card")).to_have_count(6)
