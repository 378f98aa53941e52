"""The score of a game that was joined late."""

from dataclasses import replace

from playwright.sync_api import expect

from referee.game.entries import Joined
from tests.support.films import SMALL
from tests.support.pages import expect_scores, press


def test_the_score_so_far_is_asked_for_and_what_is_typed_outlasts_a_call(open_page, server):
    server.app.start(replace(SMALL, players=("A", "<b>Bob")))
    server.app.live_game.game.add(Joined(pairs=2))
    page = open_page(server.url)
    form = page.get_by_role("region", name="A question")
    expect(form).to_contain_text("How many has each player?")
    form.get_by_label("<b>Bob").fill("9")
    press(page, "A pair")
    expect_scores(page, 1, 0)
    press(form, "Set the score")
    expect(page.locator("#toast")).to_contain_text("That makes 9 pairs, but at most 3")

    form.get_by_label("<b>Bob").fill("2")
    press(form, "Set the score")
    expect_scores(page, 1, 2)
    expect(form).to_have_count(0)

    press(page, "Undo")
    press(form, "Set the score")
    expect(form).to_have_count(0)
    expect(page.locator("#progress")).to_contain_text("1 pair taken")
    assert server.app.live_game.game.state.round.joined.scores == {"A": 0, "<b>Bob": 0}
