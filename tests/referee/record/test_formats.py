"""A teacher's home, and its exports, as each format stored them. They are never made again."""

import shutil
from pathlib import Path

import pytest

from referee.record.call_report import CallReport
from referee.record.game_file import GameFile
from referee.record.packs import PackStore
from tests.support.homes import running

HOMES = [Path(__file__).with_name(name) for name in ("format-2-classroom", "format-3")]
"""Each has a game of the pack Words, which was then renamed French."""
each_home = pytest.mark.parametrize("stored", HOMES, ids=lambda path: path.name)


def progress(host):
    return [(p["name"], p["missed"]) for p in host.get("api/progress?pack=French").json()["pairs"]]


@each_home
def test_a_home_opens_whole(home, stored):
    shutil.copytree(stored, home)
    for _ in range(2):
        with running(home) as host:
            setup, [game] = host.get("api/setup").json(), host.get("api/games").json()
            assert setup["groups"] == {"Class 2": ["Ann", "李"]}
            assert not setup["preferences"]["keep_evidence"]
            assert [(p["name"], p["cards"]) for p in setup["packs"]] == [("French", 6), ("Ours", 2)]
            assert (setup["variant"]["saved_pack"], setup["variant"]["pictures"]) == ("French", [])
            assert game["summary"]["totals"] == {"Ann": 3, "李": 0}
            assert progress(host) == [("chien and dog", 1)]
            host.post("api/game/resume", json={"id": game["id"]}).raise_for_status()
            assert host.get("api/table").json()["warnings"] == []
            assert host.post(
                "api/games", content=(stored / "exported.json").read_bytes()
            ).is_success
    assert not (home / "notices").exists()


@each_home
def test_a_group_that_is_deleted_does_not_come_back_from_the_settings(home, stored):
    shutil.copytree(stored, home)
    with running(home) as host:
        host.delete("api/groups?name=Class 2").raise_for_status()
    with running(home) as host:
        assert host.get("api/setup").json()["groups"] == {}


@each_home
def test_an_exported_game_finds_its_exported_pack(host, stored):
    host.post("api/games", content=(stored / "exported.json").read_bytes()).raise_for_status()
    host.post("api/packs", content=(stored / "exported.cardpack").read_bytes()).raise_for_status()
    assert progress(host) == [("chien and dog", 1)]


def test_cards_that_format_2_printed_keep_their_dots_through_edits_and_copies(host, home):
    def dots(name):
        pack = PackStore(home).load(name)
        return {pack.names[face]: code for face, code in pack.codes.items()}

    host.post("api/packs", content=(HOMES[0] / "exported.cardpack").read_bytes())
    host.post("api/packs/copy", json={"source": "French", "name": "Few", "faces": ["picture-1"]})
    printed = {"chat": 9991404, "cat": 9229139, "chien": 6862490, "dog": 3097452}
    for name in ("French", "Few"):
        for text in ("vache, cow\nloup, wolf", "dog, chien\nchat, cat"):
            host.post("api/packs/make", json={"name": name, "text": text, "replaces": name})
        assert dots(name) == printed


def test_format_3_keeps_calls_keys_rulings_that_stand_alone_and_retired_cards():
    _, turn, ruling, *_ = GameFile.from_bytes((HOMES[1] / "exported.json").read_bytes()).entries
    assert (turn.body.key, ruling.body.changes[0].alone) == ("turn 1", True)
    assert [card.cell for card in PackStore(HOMES[1]).load("French").retired] == ["loup", "wolf"]


def test_a_report_of_format_2_opens_whole():
    report = CallReport.from_bytes((HOMES[0] / "report.zip").read_bytes())
    assert str(report.manifest.called) == "Player 1: invalid-pair"
    assert (len(report.entries), len([*report.steps()])) == (15, 885)
