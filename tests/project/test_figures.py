"""The figures on real photos and independent films, held so that they cannot slip."""

import json
import sys
import time

import httpx
import pytest

from tests.support.command import eventually, json_lines, serving
from tests.support.figures import FIGURES, ON_TWO_PYTHONS, held_figures
from tests.support.needs import ROOT

MARIO = [False, True, False, True, True, True, True]


@pytest.mark.parametrize(("what", "only"), [part for part in FIGURES if part not in ON_TWO_PYTHONS])
def test_the_figures_hold(shared, what, only):
    """test_install.py holds the rest, on this Python and the newest."""
    assert held_figures(shared, what, only)[-1].startswith(what)


@pytest.mark.parametrize(
    "clip", ["arm-passes-1", "arm-passes-2", "arm-lifts-a-card", "light-changes-4C"]
)
def test_real_clips_give_no_turn_and_no_false_foul(shared, clip):
    *events, result = json_lines("watch", shared / "check/clips" / f"{clip}.mp4")
    assert events == []
    assert not result["finished"]


def tracked(shared, clip):
    """The sure cards on the table, at each change."""
    lines = json_lines("track", shared / "check/clips" / f"{clip}.mp4")
    return [sorted(card["card"] for card in line["cards"] if card["sure"]) for line in lines]


@pytest.mark.parametrize("clip", ["arm-passes-1", "arm-passes-2"])
def test_seven_real_backs_stay_on_the_table_while_an_arm_passes(shared, clip):
    tables, seven = tracked(shared, clip), ["back"] * 7
    assert seven in tables
    assert all(cards == seven for cards in tables[tables.index(seven) :])


def test_one_of_seven_real_backs_is_seen_to_be_lifted(shared):
    counts = [cards.count("back") for cards in tracked(shared, "arm-lifts-a-card")]
    assert 7 in counts
    assert min(counts[counts.index(7) :]) == 6


def test_a_real_card_is_the_same_card_under_changing_light(shared):
    assert tracked(shared, "light-changes-4C") in ([["4C"]], [[], ["4C"]])


def test_a_real_picture_game_is_called_from_its_photos(shared):
    events = json_lines("watch", shared / "check/pictures/mario-2", "--pack", "pictures")
    verdicts = [event["match"] for event in events if event["event"] == "turn"]
    assert verdicts == MARIO


def finished_game(program, seconds):
    def look():
        time.sleep(1)
        table = httpx.get(f"{program.url}/api/table", trust_env=False, timeout=60).json()
        is_over = table["game"]["finished"] or table["status"] == "the film has ended"
        return is_over and table["game"]

    return eventually(look, seconds)


def test_a_brisk_game_is_refereed_through_a_webcam_at_its_full_rate(shared, tmp_path):
    film, signal = shared / "check/games/brisk-52.mp4", tmp_path / "roll"
    truth = json.loads(film.with_suffix(".json").read_text("utf-8"))
    command = sys.executable, "-m", "tests.support.webcams", film, signal
    options = "--players", ",".join(truth["players"]), "--match", truth["match"]
    with serving("play", "Webcam", *options, command=command, cwd=ROOT) as program:
        signal.touch()
        game = finished_game(program, truth["turns"][-1]["time"] + 120)
    turns = [call for call in game["calls"] if not (call["foul"] or call["struck"])]
    assert [(turn["player"], sorted(turn["cards"])) for turn in turns] == [
        (turn["player"], sorted(turn["cards"])) for turn in truth["turns"]
    ]
    assert {player["name"]: player["total"] for player in game["players"]} == truth["scores"]


def test_a_real_picture_game_is_played_on_the_dashboard(shared):
    with serving("play", shared / "check/pictures/mario-2", "--pack", "pictures") as program:
        calls = finished_game(program, 180)["calls"]
    assert [call["match"] for call in calls] == MARIO
