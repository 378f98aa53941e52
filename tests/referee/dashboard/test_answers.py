"""What a player's phone may send, when it may not overrule."""

import pytest

from referee.dashboard.keys import Role
from referee.game.entries import Question
from tests.support.films import SMALL
from tests.support.games import call
from tests.support.routes import device

SURE, ASKED = 2, 3


@pytest.fixture
def game(server):
    server.app.start(SMALL)
    game = server.app.live_game.game
    assert (call(game, "KS KC"), call(game, "AS AC", doubts=("player",))) == (SURE, ASKED)
    game.add(Question(about=ASKED, topic="player"))
    return game


@pytest.fixture
def send(server):
    with device(server, Role.PLAYER) as phone:
        yield lambda **tap: phone.post("api/game/answers", json=tap)


def test_the_first_answer_stands(game, send):
    assert send(do="rule", change={"target": ASKED, "player": "B"}).status_code == 204
    late = send(do="rule", change={"target": ASKED, "player": "A"})
    assert (late.status_code, late.json()["stale"]) == (409, True)
    assert (game.state.totals, game.state.questions) == ({"A": 1, "B": 1}, [])


@pytest.mark.parametrize(
    "tap",
    [
        {"do": "rule", "change": {"target": SURE, "player": "B"}},
        {"do": "rule", "change": {"target": ASKED, "match": False}},
        {"do": "rule", "change": {"target": ASKED, "player": "B", "struck": True}},
        {"do": "losers", "players": ["A"]},
        {"do": "score-so-far", "scores": {"B": 1}},
        {"do": "add-turn", "match": True},
        {"do": "spoil", "call": SURE},
        {"do": "undo"},
        {"do": "end-round"},
    ],
)
def test_nothing_but_an_answer_is_taken(game, send, tap):
    before = len(game.entries)
    assert send(**tap).status_code == 409
    assert len(game.entries) == before


def test_accept_all_makes_the_guesses_sure_and_is_undone_at_once(game, send, host):
    assert send(do="accept-all").status_code == 204
    assert (game.state.totals, game.state.questions) == ({"A": 2, "B": 0}, [])
    assert game.state.calls[ASKED].sure
    assert send(do="accept-all").status_code == 409
    host.post("api/game/taps", json={"do": "undo"})
    assert [question.about for question in game.state.questions] == [ASKED]
