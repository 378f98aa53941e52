import io
import json
import shutil
import socket
import zipfile
from contextlib import closing

import cv2
import numpy as np
import pytest

from referee.play.app import App
from referee.record.films import LARGEST_FILM
from tests.support.command import cardref, eventually
from tests.support.films import SMALL, SMALL_OPTIONS
from tests.support.sending import SMALL_GAME, film_at, left_in, referee, send
from vision.sources.frame import Frame
from vision.sources.video import VideoFile, write_film


def test_a_film_ends_in_history_with_evidence_for_every_call_and_is_deleted(host, home, small_film):
    game = referee(host, small_film)
    [listed] = host.get("api/games").json()
    assert (listed["summary"]["totals"], listed["has_film"]) == ({"Ann": 2, "Bob": 2}, False)
    calls = host.get(f"api/games/{game}").json()["calls"]
    assert len(calls) == 6
    for call in calls:
        for exhibit in ("first.jpg", "second.jpg", "clip.mp4"):
            assert host.get(f"api/games/{game}/calls/{call['id']}/{exhibit}").status_code == 200
    assert left_in(home) == [game]
    report = host.get(f"api/games/{game}/export/html").text
    assert all(
        part in report for part in ("as it was dealt", "turn by turn", "exploring", "memory")
    )


def test_the_deal_is_counted_from_the_film(host, small_film):
    send(host, small_film)
    assert host.get("api/film/proposal").json()["cards"] == 8
    assert host.get("api/film/picture").headers["content-type"] == "image/jpeg"


def test_watch_saves_the_same_evidence(home, small_film):
    assert cardref("watch", small_film, *SMALL_OPTIONS, "--save").returncode == 0
    kinds = ("first.jpg", "second.jpg", "clip.mp4", "trace.gz")
    assert [len([*home.glob(f"evidence/*/*-{kind}")]) for kind in kinds] == [6, 6, 6, 1]


def test_a_kept_film_is_exported_with_its_truth_and_deleted_with_its_game(
    host, home, small_film, tmp_path
):
    game = referee(host, small_film, keep=True)
    assert host.get(f"api/games/{game}/film").status_code == 422
    archive = zipfile.ZipFile(io.BytesIO(host.get(f"api/games/{game}/film?confirmed=yes").content))
    assert archive.read(f"game-{game}.mp4") == small_film.read_bytes()
    truth = json.loads(archive.read(f"game-{game}.json"))
    assert (truth["cards"], truth["scores"]) == (8, {"Player 1": 2, "Player 2": 2})
    first = truth["turns"][0]
    assert first.pop("time") > 0
    assert first == {"player": "Player 1", "cards": ["AS", "KS"], "match": False}
    assert "Ann" not in json.dumps(truth)

    assert "--confirmed" in cardref("truth", game, tmp_path / "a.zip").stderr
    assert cardref("truth", game, tmp_path / "a.zip", "--confirmed").returncode == 0
    assert zipfile.ZipFile(tmp_path / "a.zip").namelist() == archive.namelist()
    host.delete(f"api/games/{game}")
    assert left_in(home) == []


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "notes.mp4 is empty"),
        (b"chat, cat\n" * 999, "notes.mp4 is not a video"),
        (cv2.imencode(".jpg", np.zeros((90, 90, 3), np.uint8))[1].tobytes(), "a still photo"),
    ],
    ids=["empty", "text", "photo"],
)
def test_a_file_that_is_no_film_is_named_and_leaves_nothing(host, home, data, reason):
    refusal = host.put("api/film?name=notes.mp4", content=data)
    detail = refusal.json()["detail"]
    assert reason in detail
    assert (refusal.status_code, film_at(host, "failed")["trouble"]) == (422, detail)
    assert (left_in(home), str(home) in detail) == ([], False)


def test_a_playlist_is_no_film_and_opens_no_other_file(host, home, small_film):
    (home / "films").mkdir()
    shutil.copy(small_film, home / "films/other")
    refusal = host.put("api/film", content=b"ffconcat version 1.0\nfile other\n")
    assert "is not a video" in refusal.text


def test_an_upload_that_breaks_off_leaves_nothing(server, host, home, small_film):
    with socket.create_connection(("127.0.0.1", server.port)) as phone:
        phone.sendall(
            b"PUT /api/film HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 999999\r\n\r\n"
        )
        phone.sendall(bytes(99_999))
        eventually(lambda: left_in(home))
        assert "another film" in host.get("api/film/room?size=1").json()["detail"]
    assert "nothing of it was kept" in film_at(host, "failed")["trouble"]
    assert left_in(home) == []
    assert send(host, small_film).json()["stage"] == "ready"


def test_a_film_with_no_room_is_refused_before_it_is_sent(host, home, monkeypatch, small_film):
    assert "over the limit of 64.0 GB" in host.get(f"api/film/room?size={LARGEST_FILM + 1}").text
    usage = shutil.disk_usage(small_film)._replace(free=2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert "the disk is too full" in host.get("api/film/room?size=1000").text
    assert "the disk is too full" in send(host, small_film).text
    assert left_in(home) == []


def test_a_disk_that_fills_meanwhile_leaves_nothing(host, home, small_film):
    (home / "films").mkdir()
    (home / "films/incoming").symlink_to("/dev/full")
    assert (
        send(host, small_film).json()["detail"] == "the film could not be saved: the disk is full"
    )
    assert left_in(home) == []


def test_cancelling_a_film_takes_its_game_away_too(server, host, home, small_film):
    send(host, small_film)
    job = server.app.films.job

    def wait_to_be_cancelled():
        if job.view.calls and job.view.stage == "refereeing":
            eventually(lambda: job._is_cancelled)

    job._advance = lambda share, calls: job._show(calls=calls)
    server.app.listeners.add(wait_to_be_cancelled)
    host.post("api/film/game", json={"variant": SMALL_GAME, "keep": True})
    eventually(lambda: job.view.calls)
    assert host.delete("api/film").status_code == 204
    assert (left_in(home), host.get("api/games").json()) == ([], [])


def test_a_film_of_no_game_is_held_for_another_try(host, tmp_path):
    grey = np.full((90, 160, 3), 99, np.uint8)
    write_film((Frame(grey, n / 10) for n in range(10)), tmp_path / "wall.mp4")
    send(host, tmp_path / "wall.mp4")
    host.post("api/film/game", json={"variant": SMALL_GAME})
    assert "I saw no turn" in film_at(host, "ready")["trouble"]
    assert host.get("api/games").json() == []


def test_the_film_that_a_crash_left_is_deleted_at_the_next_start(home):
    (home / "films").mkdir(parents=True)
    (home / "films/incoming").write_bytes(b"half")
    with closing(App(home)):
        assert left_in(home) == []


def test_a_pause_stops_a_film_that_is_being_played(server, host, small_film):
    cameras = server.app.cameras
    cameras.watch(lambda: VideoFile(small_film))
    server.app.start(SMALL)
    eventually(lambda: server.app.live_game.game.state.calls)
    host.post("api/game/look-away", json={"reason": "pause"})
    paused_at = cameras.frame.time
    with pytest.raises(AssertionError, match="never happened"):
        eventually(lambda: cameras.frame.time > paused_at + 0.3, seconds=2)
    host.post("api/game/look-away", json={"reason": "pause", "on": False})
    eventually(lambda: server.app.live_game.game.state.finished)
    assert server.app.live_game.game.state.totals == {"A": 2, "B": 2}
