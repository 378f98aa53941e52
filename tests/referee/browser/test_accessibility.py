import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from referee.game.entries import Question, Turn
from referee.rules import GameKind, Variant
from tests.support.films import SMALL
from tests.support.games import call
from tests.support.pages import press


def tour(page, server):
    """Goes to every page and dialog, and gives the name of each once it is drawn."""

    def showing(words):
        expect(page.locator("body")).to_contain_text(words)
        page.wait_for_function("document.getAnimations().every((a) => a.playState != 'running')")
        return words

    evening = server.evening
    page.get_by_text("More options", exact=True).click()
    yield showing("Deal 52 cards")
    evening.start(SMALL)
    game = evening.sitting.game
    for cards in ("AS KH", "KS KC"):
        call(game, cards)
    unsure = game.add(Turn(player="B", cards=("AC", None), match=False, doubts=("verdict",)))
    game.add(Question(about=unsure.id, topic="verdict"))
    evening.publish()
    yield showing("Was that a pair?")
    for opener, words in (
        ("Is this a pair?", "Asking is never a turn"),
        ("Add a turn", "Verdict"),
        ("Look at it", "spoils the game"),
    ):
        press(page, opener)
        yield showing(words)
        press(page, "Close")
    evening.start(Variant(GameKind.OLD_MAID, ("A", "B"), ranks="A", suits="HS"))
    call(evening.sitting.game, "AS AH")
    evening.publish()
    yield showing("The Old Maid is the joker")
    for path, words in (
        ("#/history", "Won 0, lost 0"),
        ("#/packs", "Teach or check"),
        ("#/devices", "Phones and TVs"),
        ("scoreboard", "Pairs laid"),
        ("camera", "This phone is the camera"),
    ):
        page.goto(server.url + path)
        yield showing(words)


@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1280)])
def test_axe_finds_nothing_serious_and_nothing_overflows(open_page, server, scheme, width):
    size = {"width": width, "height": 800}
    page = open_page(server.url, color_scheme=scheme, viewport=size, bypass_csp=True)
    for name in tour(page, server):
        faults = Axe().run(page).response["violations"]
        serious = [fault for fault in faults if fault["impact"] in ("serious", "critical")]
        assert not [(f["id"], f["nodes"][0]["html"]) for f in serious], name
        assert page.evaluate("document.documentElement.scrollWidth") <= width, name
