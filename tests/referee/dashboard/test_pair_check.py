"""“Is this a pair?”, from photos and from the camera."""

import cv2
import numpy as np
import pytest

from datasets.films.stills import laid_out
from referee.cli import main
from referee.game.entries import Turn
from referee.rules import Variant
from tests.support.films import plain_style
from tests.support.games import faces
from tests.support.packs import save_deck
from vision.sources.photos import encode_jpeg, load_photo


@pytest.fixture(scope="module")
def sixes(art):
    return encode_jpeg(laid_out(art, 1, Variant(), plain_style(art), faces("6C 6D")).image)


def verdicts(host, photo):
    answers = (host.post(f"api/check/photo?rule={r}", content=photo) for r in ("rank", "colour"))
    return [answer.json().get("match") for answer in answers]


def test_the_chosen_rule_holds_during_a_picture_game_and_after_it(host, sixes):
    host.post("api/game", json={"pack": "pictures"}).raise_for_status()
    assert verdicts(host, sixes) == [True, False]
    host.delete("api/game")
    assert verdicts(host, sixes) == [True, False]


def test_the_chosen_rule_holds_once_the_last_games_pack_is_deleted(host, home, art, sixes):
    save_deck(home, art, "Ours")
    host.post("api/game", json={"saved_pack": "Ours"}).raise_for_status()
    host.delete("api/game")
    host.delete("api/packs?name=Ours")
    assert verdicts(host, sixes) == [True, False]


def scene(shared, *cards):
    """Each is a face, its left and top, and its width."""
    table = np.full((720, 1280, 3), (60, 100, 40), np.uint8)
    for face, left, top, width in cards:
        drawn = cv2.imread(str(shared / f"train/decks/fomin-english/{face}.webp"))
        card = cv2.resize(drawn, (width, width * 7 // 5), interpolation=cv2.INTER_AREA)
        table[top : top + len(card), left : left + width] = card
    return encode_jpeg(table, 92)


HEAP = [(face, 100 + 60 * n, 200 + 25 * n, 150) for n, face in enumerate(["KS", "KH", "9C", "9D"])]
PILES = [("KS", 60, 60, 150), ("KH", 260, 60, 150), ("9C", 60, 400, 150), ("9D", 260, 400, 150)]


@pytest.mark.parametrize(
    ("lying", "width", "laid"),
    [(HEAP, 150, []), (PILES, 230, []), (PILES, 150, ["KS KH", "9C 9D"])],
    ids=["off the heap", "nearer the camera", "not yet laid"],
)
def test_among_other_cards_the_two_that_are_held_up_are_judged(
    server, host, shared, lying, width, laid
):
    host.post("api/game", json={"game": "old-maid"})
    for cards in laid:
        server.app.live_game.game.add(Turn(player=None, cards=tuple(cards.split()), match=True))
    photo = scene(shared, *lying, ("6C", 700, 200, width), ("7D", 980, 200, width))
    opinion = host.post("api/check/photo", content=photo).json()
    assert (opinion["match"], sorted(opinion["cards"])) == (False, ["6C", "7D"])


def test_a_heap_alone_gets_no_ruling(host, shared):
    assert host.post("api/check/photo", content=scene(shared, *HEAP)).json()["match"] is None


ONE_INDEX = pytest.mark.xfail(
    strict=True, reason="the lower card shows one index alone, from which it is not read for sure"
)


@pytest.mark.parametrize(
    "number", ["020", "028", "030", "031", pytest.param("034", marks=ONE_INDEX), "042"]
)
def test_two_real_cards_that_overlap_are_two(shared, eyes, number):
    path = shared / f"check/photos/animanoproject/{number}.jpg"
    assert len(eyes.read_photo(load_photo(path).image)) == 2
    with pytest.raises(SystemExit) as ending:
        main(["check", str(path)])
    assert ending.value.code == 1
