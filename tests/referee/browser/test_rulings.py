"""Taps and dialogs, on pages that may be out of date."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from referee.dashboard.keys import Role
from referee.game.entries import Question, Turn
from referee.game.tapping import apply_tap
from referee.play.cameras import PHONE as PHONE_CAMERA
from referee.rules import Variant
from tests.support.games import call
from tests.support.pages import PHONE, button, expect_players, expect_scores, in_full, press
from tests.support.sending import referee


@pytest.fixture
def page(open_page, server):
    server.app.start(Variant(players=("Ann", "Bob"), ranks="9-A", rounds=2))
    return open_page(server.url, **PHONE)


def test_a_double_tap_scores_once_the_buttons_stay_put_and_undo_says_what_it_does(page):
    def boxes():
        names = ("A pair", "No match", "Undo")
        return [page.get_by_role("button", name=n, exact=True).bounding_box() for n in names]

    before = boxes()
    x, y = before[0]["x"] + 20, before[0]["y"] + 20
    page.mouse.click(x, y)
    page.wait_for_timeout(120)
    page.mouse.click(x, y)
    press(page, "No match")
    expect(page.locator("#turn")).to_have_text("Bob’s turn")
    expect_scores(page, 1, 0)
    assert boxes() == before

    expect(button(page, "Undo")).to_have_accessible_description("A miss by Ann.")
    press(page, "Undo")
    expect(page.locator("#toast span")).to_have_text("Undone: a miss by Ann.")
    assert boxes() == before


def test_a_dialog_left_open_gives_the_news_and_reverses_nothing(page, host):
    press(page, "A pair")
    press(page, "Look again")
    dialog = page.get_by_role("dialog")
    in_full(dialog)
    host.post("api/game/taps", json={"do": "rule", "change": {"target": 2, "player": "Bob"}})
    expect_scores(page, 0, 1)
    press(dialog, "Save the ruling")
    expect(dialog).to_contain_text("it is now a pair for Bob", timeout=5000)
    expect(dialog.get_by_label("Player")).to_have_value("Bob")
    dialog.get_by_label("Player").select_option("Ann")
    press(dialog, "Save the ruling")
    expect_scores(page, 1, 0)


def test_players_insist_on_a_turn_and_a_renamed_player_keeps_the_score(page):
    press(page, "Menu", "Add a turn")
    page.get_by_label("First card").select_option("9S")
    page.get_by_label("Second card").select_option("9S")
    press(page, "Add it")
    expect(page.get_by_role("dialog")).to_contain_text(
        "This pack holds 9♠ only once.", timeout=5000
    )
    press(page, "Add it anyway")
    expect_scores(page, 1, 0)

    press(page, "Menu", "End the round", "Do it anyway")
    press(page, "Change players")
    page.get_by_role("textbox", name="Player 2").fill("Anne")
    press(page, "Save")
    press(page, "Next round")
    expect_players(page, "Anne", "Bob")
    expect_scores(page, 1, 0)


def test_old_calls_can_be_reached_and_a_refused_export_says_why(page, server):
    for _ in range(40):
        server.app.live_game.game.add(Turn(player="Ann", cards=("9S", "KH"), match=False))
    server.app.publish()
    press(page, "Menu")
    page.get_by_role("link", name="History").click()
    press(page, "More")
    page.get_by_role("link", name="CSV").click()
    expect(page.get_by_role("dialog")).to_contain_text("The round is not over", timeout=5000)
    press(page, "Close")
    page.get_by_role("link", name="Table").click()
    press(page, "Menu", "Calls")
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_count(40)


def test_a_stale_devices_page_restores_no_permission(open_page, server, host):
    host.put("api/setup/preferences", json={"phones_may_rule": True})
    page = open_page(f"{server.url}#/devices")
    may_rule, keep = page.get_by_label("may overrule"), page.get_by_label("Keep pictures")
    expect(may_rule).to_be_checked()
    host.put("api/setup/preferences", json={"phones_may_rule": False})
    keep.click()
    expect(page.locator("#toast")).to_contain_text("may not overrule", timeout=5000)
    expect(may_rule).not_to_be_checked()
    with page.expect_response("**/preferences"):
        keep.uncheck()
    preferences = server.app.settings.preferences
    assert (preferences.phones_may_rule, preferences.keep_evidence) == (False, False)


def test_a_tv_that_is_revoked_is_told_so(open_page, server, host):
    tv = open_page(server.lan.link(Role.VIEWER))
    expect(tv.locator("#status")).to_have_text("No camera.")
    host.delete("api/links/viewer")
    expect(tv.locator("#alerts")).to_contain_text("no longer valid", timeout=10_000)
    tv.reload()
    expect(tv.get_by_role("paragraph")).to_contain_text("scan the new code")


def test_ending_a_round_with_pairs_left_is_asked_about_first(page, server):
    press(page, "A pair", "Menu", "End the round")
    expect(page.get_by_role("dialog")).to_contain_text("ends the round with 11 pairs left")
    press(page, "Play on")
    assert not server.app.live_game.game.state.round.over


def test_an_open_review_follows_a_ruling_that_is_made_from_it(open_page, server):
    server.app.start(Variant(players=("Ann", "Bob"), ranks="A"))
    for cards in ("AS AH", "AC AD"):
        call(server.app.live_game.game, cards)
    page = open_page(server.url)
    press(page, "Review", "The next turn", "Look again", "Give it to Bob")
    expect(page.locator(".told")).to_contain_text("A pair for Bob.")
    expect(page.locator(".memories .row")).to_contain_text(["0 pairs", "1 pair"])
    press(page, "Look again", "Strike this call")
    expect(page.get_by_role("dialog", name="Review")).to_contain_text(
        "This round is in play again."
    )


@pytest.mark.parametrize(("path", "reopen"), [("film", "Correct a call"), ("history", "Reopen")])
def test_reopening_a_game_asks_before_it_replaces_one_in_play(
    open_page, server, host, small_film, path, reopen
):
    if path == "film":
        earlier = referee(host, small_film)
    else:
        server.app.start(Variant(ranks="A", suits="HS"))
        call(server.app.live_game.game, "AS AH")
        earlier = server.app.live_game.id
    server.app.start(Variant(players=("Cy", "Di")))
    call(server.app.live_game.game, "KS KH")
    page = open_page(f"{server.url}#/{path}")
    if path == "history":
        button(page.locator("li", has_text="Won by"), "More").click()
    press(page, reopen)
    expect(page.get_by_role("dialog").last).to_contain_text("Are you sure?")
    press(page, "Play on")
    assert server.app.live_game.game.variant.players == ("Cy", "Di")
    press(page, reopen, "Do it anyway")
    expect(button(page, "Rematch")).to_be_visible()
    assert server.app.live_game.id == earlier


def test_the_score_can_be_tapped_while_the_camera_gives_no_picture(page, server):
    server.app.cameras.choose(PHONE_CAMERA)
    server.app.publish()
    expect(page.locator("#status")).to_have_text("Waiting for the phone.")
    press(page, "No match", "A pair")
    expect_scores(page, 0, 1)


@pytest.mark.parametrize("is_asked", [False, True], ids=["a ruling", "an answer"])
def test_a_ruling_that_would_change_other_calls_can_stand_alone(
    page, server, monkeypatch, is_asked
):
    def apply(game, tap, key, seen, *_, **__):
        apply_tap(game, tap, key, seen, lambda _: [replace(game.state.calls[first], player="Bob")])

    monkeypatch.setattr("referee.play.live_game.apply_tap", apply)
    game = server.app.live_game.game
    first, second = call(game, "AS AH"), call(game, "KS KH", doubts=("player",))
    if is_asked:
        game.add(Question(about=second, topic="player"))
    server.app.publish()
    if is_asked:
        press(page.locator(".question"), "Bob")
    else:
        press(page, "Look again")
        in_full(page)
        page.get_by_label("Player").select_option("Bob")
        press(page, "Save the ruling")
    words = "also give 1 other turn to Bob, and make the score Ann: 0, Bob: 2."
    expect(page.get_by_role("dialog")).to_contain_text(words)
    expect(button(page, "Change them all")).to_be_visible()
    press(page, "Only this call")
    expect_scores(page, 1, 1)
    assert game.entries[-1].body.changes[0].alone


def test_a_foul_is_noted_from_the_menu(page):
    press(page, "Menu", "Note a foul")
    page.get_by_label("Player").select_option("Bob")
    press(page, "A third card was turned up.")
    expect(page.locator("#call h2")).to_have_text("A foul by Bob. A third card was turned up.")
