import json

import cv2

from datasets.films.stills import laid_out
from referee.rules import Variant
from tests.support.films import plain_style
from tests.support.games import faces


def add_turn(host, cards, **headers):
    tap = {"do": "add-turn", "cards": cards.split()}
    host.post("api/game/taps", json=tap, headers=headers).raise_for_status()


def test_a_tap_that_is_sent_again_counts_once(host):
    host.post("api/game", json={"players": ["A", "B"]})
    for _ in range(3):
        add_turn(host, "AS AH", **{"Idempotency-Key": "once"})
    assert [p["total"] for p in host.get("api/table").json()["game"]["players"]] == [1, 0]


def test_the_stream_of_calls_gives_each_call_and_each_change(host):
    host.post("api/game", json={"players": ["A", "B"]})
    add_turn(host, "AS AH")
    with host.stream("GET", "api/calls/stream") as stream:
        events = (json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data: "))
        calls = (event for event in events if "headline" in event)
        assert next(calls)["headline"] == "A pair for A."
        host.post("api/game/taps", json={"do": "rule", "change": {"target": 2, "player": "B"}})
        assert next(calls)["headline"] == "A pair for B."


def test_a_photo_is_ruled_on_with_no_game_and_is_never_a_turn(host, art):
    image = laid_out(art, 1, Variant(), plain_style(art), faces("6C 6D")).image
    photo = cv2.imencode(".jpg", image)[1].tobytes()
    assert host.post("api/check/photo", content=photo).json()["match"] is True
    host.post("api/game", json={"match": "colour"})
    opinion = host.post("api/check/photo", content=photo).json()
    assert opinion["match"] is False
    assert opinion["other_rules"] == ["Under rank and opposite-colour, it would be a pair."]
    assert host.get("api/table").json()["game"]["calls"] == []


def test_set_up_says_how_to_prepare_the_pack(host):
    variant = {"game": "old-maid", "remove": ["queen of clubs"]}
    steps = " ".join(host.post("api/setup/preparation", json=variant).json())
    assert "Take out the queen of clubs. That leaves 1 Old Maid" in steps


def test_a_replay_steps_through_a_stored_game(host):
    host.post("api/game", json={"players": ["A", "B"], "ranks": "A"})
    add_turn(host, "AS AH")
    add_turn(host, "AC AD")
    host.delete("api/game")
    [game] = host.get("api/games").json()
    steps = [host.get(f"api/games/{game['id']}?entries={n}").json() for n in (1, 2, 3)]
    assert [step["players"][0]["total"] for step in steps] == [0, 1, 2]
    assert host.get("api/players").json()[0]["wins"] == 1
