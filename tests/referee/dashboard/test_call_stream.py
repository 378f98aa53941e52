import json

import pytest


def add_turn(host, cards):
    host.post("api/game/taps", json={"do": "add-turn", "cards": cards.split()}).raise_for_status()


def backlog(host, after=None):
    """The lines of each event, up to the first heartbeat."""
    headers, events = {"Last-Event-ID": after} if after else {}, [{}]
    with host.stream("GET", "api/calls/stream", headers=headers) as stream:
        for line in stream.iter_lines():
            if line.startswith(":"):
                return events[:-1]
            field, _, value = line.partition(": ")
            events[-1].update({field: value}) if line else events.append({})
    return pytest.fail("the stream ended")


def kinds(events):
    return [event["event"] for event in events]


@pytest.fixture
def finished(host):
    host.post("api/game", json={"players": ["A", "B"], "ranks": "A"})
    add_turn(host, "AS AH")
    add_turn(host, "AC AD")


@pytest.mark.usefixtures("finished")
def test_every_event_has_its_name_and_its_id_before_its_data(host):
    assert [list(event) for event in backlog(host)] == [["event", "id", "data"]] * 4


@pytest.mark.usefixtures("finished")
def test_the_stream_says_who_won(host):
    events = backlog(host)
    assert kinds(events) == ["call", "call", "round", "result"]
    played, result = (json.loads(event["data"]) for event in events[2:])
    assert (played["over"], played["points"], result["winners"]) == (True, {"A": 2, "B": 0}, ["A"])


@pytest.mark.usefixtures("finished")
def test_a_listener_takes_up_after_any_event(host):
    events = backlog(host)
    for number, event in enumerate(events, 1):
        assert backlog(host, event["id"]) == events[number:]


@pytest.mark.usefixtures("finished")
def test_a_listener_that_was_away_hears_only_what_has_changed(host):
    last = backlog(host)[-1]["id"]
    host.post("api/game/taps", json={"do": "undo"})
    news = backlog(host, last)
    assert kinds(news) == ["call", "round", "result"]
    assert json.loads(news[-1]["data"])["finished"] is False
    assert backlog(host, news[0]["id"]) == news[1:]
    host.post("api/game", json={})
    assert kinds(backlog(host, last)) == ["round"]


@pytest.mark.usefixtures("finished")
@pytest.mark.parametrize("form", ["nonsense", "{}:9:1:1", "{}:0:999:1"])
def test_an_id_that_makes_no_sense_starts_from_the_beginning(host, form):
    game = host.get("api/table").json()["game"]["id"]
    assert backlog(host, form.format(game)) == backlog(host)


def test_taking_up_again_gives_no_miss_away(host):
    host.post("api/game", json={"players": ["A", "B"]})
    add_turn(host, "AS KH")
    first = backlog(host)[0]["id"]
    assert "KH" not in json.dumps(backlog(host, first.rpartition(":")[0] + ":0"))
