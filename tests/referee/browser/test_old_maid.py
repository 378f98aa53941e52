import re
from contextlib import closing

import cv2
import numpy as np
from playwright.sync_api import expect

from datasets.films.old_maid import OldMaidDirector
from datasets.films.stills import laid_out
from referee.record.evidence import Exhibit
from referee.record.exchange import Format
from referee.rules import GameKind, Variant
from tests.support.command import serving
from tests.support.films import plain_style
from tests.support.pages import expect_scores, name_players, press
from tests.support.routes import ROUTES, filled
from tests.support.screen import Screen
from vision.reading.joining import is_face_up
from vision.sources.video import VideoFile


def test_a_joker_game_is_played_from_a_film_to_its_loser(open_page):
    with serving("demo", "--game", "old-maid") as program:
        page = open_page(program.url)
        expect(page.locator("main")).to_contain_text("Right draws from Left.")
        expect(page.locator("main")).to_contain_text("The Old Maid is the joker.")
        expect(page.locator("#progress")).to_have_text("10 pairs laid")
        press(page.locator("section", has_text="Who is left holding cards?").last, "Right")
        press(page, "They lose")
        expect(page.locator("#call")).to_contain_text("Right loses.")
        expect_scores(page, 1, 0)


def everything_served(host, game):
    """Each answer that can be had without changing the game, streams and the check included."""
    calls = [call["id"] for call in game["calls"]] or [1]
    paths = {
        filled(path, game_id=game["id"], call_id=call, exhibit=exhibit, form=form)
        for method, path in ROUTES
        if method == "GET" and path.startswith("/api/")
        for call in calls
        for exhibit in Exhibit
        for form in Format
    }
    for method, path in [*(("GET", path) for path in paths), ("POST", "/api/check/camera")]:
        with host.stream(method, path) as response:
            is_stream = path.endswith("stream")
            body = next(response.iter_bytes()) if is_stream else response.read()
        yield path, response.headers.get("content-type", ""), body


def pictures_in(kind, body, scratch):
    if kind == "image/jpeg":
        yield cv2.imdecode(np.frombuffer(body, np.uint8), cv2.IMREAD_COLOR)
    elif kind == "video/mp4":
        scratch.write_bytes(body)
        with closing(VideoFile(scratch)) as clip:
            yield from (frame.image for frame in list(clip.frames())[::25])


def cards_given_away(host, eyes, scratch):
    named = set()
    for _, kind, body in everything_served(host, host.get("api/table").json()["game"]):
        if "json" in kind or "text" in kind:
            text = body.decode().translate(str.maketrans("♣♦♥♠", "CDHS"))
            named |= set(re.findall(r"\b(?:10|[2-9AJQK])[CDHS]\b", text))
        for image in pictures_in(kind, body, scratch):
            named |= {s.face for s in eyes.read_photo(image) if is_face_up(s) and s.sure}
    return named


def test_passing_old_maid_with_five_cards_unseen_keeps_its_secrets(
    open_page, art, eyes, server, host, tmp_path
):
    variant = Variant(GameKind.OLD_MAID, ("A", "B"), ranks="J-A", remove_unseen=5, passing=True)
    director = OldMaidDirector(art, 4, variant, plain_style(art))
    film, truth = director.play(), director.game
    secrets = {face.code for face in (*truth.removed, *truth.left_over)}
    screen = Screen(film)
    server.evening.cameras.watch(screen.source)

    page = open_page(server.url)
    page.locator("input[value=old-maid]").check()
    name_players(page, "A", "B")
    page.get_by_label("Size").select_option("J-A")
    page.get_by_text("More options", exact=True).click()
    page.get_by_label("Cards removed unseen").fill("5")
    page.get_by_label("Passing Old Maid").check()
    press(page, "Start the game")
    expect(page.locator("main")).to_contain_text("Now pick up the unmatched card.")

    press(page, "Show the removed cards")
    expect(page.get_by_role("dialog")).to_contain_text("Nobody is told")
    shown = laid_out(art, 4, variant, plain_style(art), truth.removed).image
    assert {s.face for s in eyes.read_photo(shown) if is_face_up(s)} == {
        face.code for face in truth.removed
    }
    screen.hold(shown, server.evening)
    press(page, "Read them")
    expect(page.get_by_role("dialog")).to_contain_text("They have been read")
    assert cards_given_away(host, eyes, tmp_path / "clip.mp4") == set()
    screen.hold(film.picture(0), server.evening)
    press(page, "Close")
    expect(page.locator("#status")).to_have_text("Waiting for a pair.")

    screen.play(until=film.truth.turns[-1].time - 1)
    expect(page.locator("#progress")).to_contain_text(f"{len(truth.laid) - 1} pairs laid")
    laid = {card for turn in film.truth.turns[:-1] for card in turn.cards}
    assert cards_given_away(host, eyes, tmp_path / "clip.mp4") == laid
    assert not laid & secrets

    screen.play()
    expect(page.locator("main")).to_contain_text("Old Maid")
    note = page.locator(".note", has_text="The Old Maid")
    assert set(re.findall(r"\w+[♣♦♥♠]", note.inner_text())) == set(map(str, truth.left_over))
    for loser in truth.losers:
        press(page.locator("section", has_text="Who is left holding cards?").last, loser)
    press(page, "They lose")
    expect_scores(page, *(int(name in truth.losers) for name in "AB"))
