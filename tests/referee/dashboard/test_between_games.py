"""Nothing that is left from one game decides the next unseen."""

import numpy as np

from referee.cli.play import _look_through
from referee.dashboard.keys import Role
from tests.support.homes import running, turns
from tests.support.routes import device
from tests.support.webcams import plug_in
from vision.sources.photos import encode_jpeg


def test_host_and_phone_check_a_pair_by_the_rule_that_set_up_shows(server, host):
    def answers():
        sixes = {"cards": ["6C", "6D"]}
        return [
            asker.post("api/check/cards", json=sixes).json()["match"] for asker in (host, phone)
        ]

    with device(server, Role.PLAYER) as phone:
        host.post("api/game", json={"match": "colour"})
        host.put("api/setup/plan", json={"match": "rank"})
        assert answers() == [False, False]
        host.delete("api/game")
        assert answers() == [True, True]
        host.post("api/game", json={"match": "colour"})
        host.delete("api/game")
        assert answers() == [False, False]


def test_reopening_a_game_does_not_replace_one_in_play_unasked(host):
    host.post("api/game", json={"ranks": "A"})
    old = turns(host, "AS AH", "AC AD")["id"]
    host.post("api/game", json={})
    game = turns(host, "KS KH")
    refusal = host.post("api/game/resume", json={"id": old})
    assert (refusal.status_code, turns(host)) == (409, game)
    assert refusal.json()["may_insist"]
    host.post("api/game/resume", json={"id": old, "insist": True}).raise_for_status()
    assert turns(host)["id"] == old


def test_a_restart_waits_for_a_phone_only_if_one_has_been_the_camera(home, monkeypatch):
    def camera_at_the_start(host):
        _look_through(host.server.app, None, lan=True)
        return host.get("api/table").json()["camera"]

    plug_in(monkeypatch)
    with running(home, lan=True) as host:
        assert camera_at_the_start(host) is None
        [phone] = host.get("api/setup").json()["cameras"]
        host.put("api/setup/camera", json={"name": phone}).raise_for_status()
    with running(home, lan=True) as host:
        assert camera_at_the_start(host) is None
        frame = encode_jpeg(np.zeros((90, 160, 3), np.uint8))
        host.post("api/frames", content=frame).raise_for_status()
    with running(home, lan=True) as host:
        assert camera_at_the_start(host) == phone
