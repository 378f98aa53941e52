"""The score of a game that was joined late, and where the players sit."""

from dataclasses import replace

from playwright.sync_api import expect

from referee.game.entries import Joined
from tests.support.films import SMALL
from tests.support.pages import choose_ranks, expect_scores, name_players, press


def test_the_score_so_far_is_asked_for_and_what_is_typed_outlasts_a_call(open_page, server):
    server.evening.start(replace(SMALL, players=("A", "<b>Bob")))
    server.evening.sitting.game.add(Joined(pairs=2))
    page = open_page(server.url)
    form = page.get_by_role("form", name="The score so far")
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
    assert server.evening.sitting.game.state.round.joined.scores == {"A": 0, "<b>Bob": 0}


def test_seats_stay_with_their_players_as_the_deal_moves(open_page, server):
    def seated():
        expect(page.locator("#progress")).to_contain_text("2 pairs left")
        variant = server.evening.sitting.game.variant
        return [(name, variant.seat_of(name)) for name in variant.players]

    page = open_page(server.url)
    name_players(page, "A", "B", "Ann")
    choose_ranks(page, "A")
    for number, side in enumerate(("left", "far", "near"), 1):
        page.get_by_label(f"Seat of player {number}").select_option(side)
    page.get_by_label("Dealer").select_option(label="A")
    press(page, "Start the game")
    assert seated() == [("B", "far"), ("Ann", "near"), ("A", "left")]

    press(page, "End the round")
    press(page, "Rematch")
    assert seated() == [("Ann", "near"), ("A", "left"), ("B", "far")]

    press(page, "Leave the game")
    press(page, "Remove player 2")
    press(page, "Start the game")
    assert seated() == [("Ann", "near"), ("B", "far")]

    press(page, "Leave the game")
    page.get_by_label("Seat of player 2").select_option("")
    press(page, "Start the game")
    assert seated() == [("Ann", None), ("B", None)]
