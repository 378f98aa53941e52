"""What is acknowledged is kept, through full disks, damaged files and restarts."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from referee.dashboard.keys import Keys, Role
from referee.game.entries import Shown
from referee.record.store import Store
from tests.support.command import cardref, eventually
from tests.support.homes import full_disk, running, turns
from tests.support.routes import device

CLASS = {"Class 2": ["Ann", "李"]}


def groups(host):
    return host.get("api/setup").json()["groups"]


def notices(host):
    return host.server.app.store.notices.standing()


def fill(home):
    """Store a group and a game that Bob wins. Returns the game's id."""
    with running(home) as host:
        host.put("api/groups?name=Class 2", json=CLASS["Class 2"]).raise_for_status()
        host.post("api/game", json={"players": ["Ann", "Bob"], "ranks": "K-A", "suits": "HS"})
        return turns(host, "AS KH", "AS AH", "KS KH")["id"]


def test_a_link_that_is_revoked_on_a_full_disk_never_works_again(home):
    with running(home, lan=True) as host:
        token = {"Authorization": f"Bearer {host.server.lan.keys.token(Role.PLAYER)}"}
        with full_disk():
            answer = host.delete("api/links/player")
        host.delete("api/network")
        host.put("api/network").raise_for_status()
        host.server.lan = host.server.context.lan
        with device(host.server) as phone:
            assert phone.get("api/table", headers=token).status_code == 401
    with running(home, lan=True) as host, device(host.server) as phone:
        assert phone.get("api/table", headers=token).status_code == 401
    assert "the link is revoked, but" in answer.json()["detail"]


def test_another_copy_of_the_program_does_not_bring_a_revoked_key_back(home):
    token = Keys(home).token(Role.PLAYER)
    other = Keys(home)
    Keys(home).revoke(Role.PLAYER)
    other.token(Role.VIEWER)
    assert Keys(home).role_of(token) is None


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("PUT", "groups?name=Family", ["Cy"]),
        ("DELETE", "groups?name=Class 2", None),
        ("PUT", "setup/preferences", {"keep_evidence": False}),
        ("POST", "players/rename", {"old": "Ann", "new": "Anne"}),
        ("POST", "packs/make", {"name": "Words", "text": "chat, cat\nchien, dog"}),
    ],
)
def test_a_change_that_a_full_disk_cannot_keep_is_refused(home, method, path, body):
    fill(home)
    with running(home) as host:
        before = host.get("api/setup").json()
        with full_disk():
            assert host.request(method, f"api/{path}", json=body).status_code == 422
        assert host.get("api/setup").json() == before


def test_settings_that_play_cannot_wait_for_are_warned_of_and_written_once_there_is_room(home):
    with running(home, lan=True) as host:
        host.put("api/network").raise_for_status()
        with full_disk():
            host.patch("api/setup/emblems", json={"Ann": "fish"}).raise_for_status()
            assert "a restart would open it again" in host.delete("api/network").text
            assert "could not be saved" in host.get("api/table").json()["warnings"][0]
        eventually(lambda: not host.get("api/table").json()["warnings"])
        saved = json.loads((home / "settings.json").read_bytes())
    assert (saved["emblems"], saved["network"]) == ({"Ann": "fish"}, False)


@pytest.mark.parametrize("key", ["groups", "camera", "phones_may_rule", "one_flip"])
def test_a_changed_letter_in_the_settings_costs_no_group_and_no_other_setting(home, key):
    fill(home)
    with running(home) as host:
        host.put("api/setup/preferences", json={"keep_evidence": False})
    text = (home / "settings.json").read_text("utf-8")
    (home / "settings.json").write_text(damaged := text.replace(key, f"x{key[1:]}"), "utf-8")
    with running(home) as host:
        setup = host.get("api/setup").json()
        assert (setup["groups"], setup["preferences"]["keep_evidence"]) == (CLASS, False)
        assert len(notices(host)) == (damaged != text)


def test_groups_of_an_earlier_format_that_cannot_be_read_are_set_aside_and_said_to_be(home):
    shutil.copytree(Path(__file__).parents[1] / "record/format-2-classroom", home)
    damaged = (home / "settings.json").read_bytes().replace(b"groups", b"grouqs")
    (home / "settings.json").write_bytes(damaged)
    with running(home) as host:
        host.put("api/setup/preferences", json={})
        assert [path.read_bytes() for path in home.glob("settings.damaged*")] == [damaged]
        assert "“grouqs”" in notices(host)[0].words


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_load_however_an_editor_saved_them(home, encoding):
    home.mkdir()
    (home / "settings.json").write_text('{"emblems": {"李": "sun"}}\r\n', encoding)
    with running(home) as host:
        assert (host.get("api/setup").json()["emblems"], notices(host)) == ({"李": "sun"}, [])


@pytest.mark.parametrize("text", ["{", "[1]", "", '{"preferences": 1}', r'{"\ud800": 1}'])
def test_settings_that_cannot_be_read_are_set_aside(home, text):
    home.mkdir()
    (home / "settings.json").write_text(text)
    with running(home) as host:
        assert "set aside" in notices(host)[0].words
    assert [path.read_text() for path in home.glob("settings.damaged*")] == [text]


def change(home, old, new):
    data = (home / "games.sqlite").read_bytes()
    assert old in data
    (home / "games.sqlite").write_bytes(data.replace(old, new))


def flip_a_player(home):
    """One bit makes a valid entry that gives Bob's pair to somebody else."""
    change(home, b'"player":"Bob","cards":["AS","AH"]', b'"player":"Bnb","cards":["AS","AH"]')


@pytest.mark.parametrize(
    "spoil",
    [
        lambda home: (home / "games.sqlite").write_bytes(b""),
        lambda home: (home / "games.sqlite").unlink(),
        lambda home: change(home, b'["Ann", ', b'["Anl", '),
        lambda home: change(home, b"+00:00", b"+01:00"),
        flip_a_player,
    ],
    ids=["emptied", "missing", "a group", "a date", "an entry"],
)
def test_damage_is_mended_from_a_backup_and_told_of_until_that_is_dismissed(home, spoil):
    def seen(host):
        return host.get(f"api/games/{game}").json(), host.get("api/games").json(), groups(host)

    game = fill(home)
    with running(home) as host:
        before = seen(host)
    spoil(home)
    with running(home) as host:
        assert seen(host) == before
    with running(home) as host:
        [notice] = notices(host)
        assert "Recovered whole: 1 game." in notice.words
        with full_disk():
            host.delete(f"api/notices/{notice.id}").raise_for_status()
    with closing(Store(home)) as store:
        assert store.notices.standing() == []


def test_with_no_backup_a_flipped_bit_costs_its_entry_in_the_game_and_in_history_alike(home):
    game = fill(home)
    shutil.rmtree(home / "backups", ignore_errors=True)
    flip_a_player(home)
    with running(home) as host:
        page, [line] = host.get(f"api/games/{game}").json(), host.get("api/games").json()
        totals = {player["name"]: player["total"] for player in page["players"]}
        assert totals == line["summary"]["totals"] == {"Ann": 0, "Bob": 1}
        assert "Lost: part of the game" in notices(host)[0].words


def test_with_no_backup_an_emptied_file_is_not_taken_for_a_new_one(home):
    home.mkdir()
    (home / "games.sqlite").touch()
    for _ in range(2):
        done = cardref("history")
        assert ("yet" in done.stdout, "was empty" in done.stderr) == (False, True)


def test_export_refuses_a_round_that_is_being_played_or_has_cards_set_aside(server, host):
    host.post("api/game", json={"game": "old-maid", "remove_unseen": 1})
    game = host.get("api/table").json()["game"]["id"]
    during = cardref("export", game)
    server.app.live_game.game.add(Shown(purpose="removed", cards=("QS",)), "person")
    host.delete("api/game")
    for done in (during, cardref("export", game)):
        assert (done.returncode, done.stdout) == (2, "")
        assert "would give its cards away" in done.stderr
