import io
import zipfile
from contextlib import closing

import pytest

from referee.game.entries import Spoiled
from referee.game.tapping import apply_tap
from referee.game.taps import Seat
from referee.play.recorder import Recorder
from referee.play.recording_referee import RecordingReferee
from referee.play.replay import replayed
from referee.record.call_report import CallReport
from referee.record.home import StoreError
from referee.record.names import anonymous
from referee.record.truth import truth_of
from referee.rules import Variant
from tests.support.command import cardref, json_lines
from tests.support.games import call, new_game, rule, tap
from tests.support.sending import referee
from tests.support.table import DEAL, Table
from vision.reading.deck_eyes import DeckEyes


class RecordedTable(Table):
    """Its observations go through the referee that keeps them."""

    def __init__(self, store, eyes, opened=None):
        self.opened = opened or store.start(Variant(players=("A", "B"), ranks="J-A"))
        self.evidence, self.recorder = store.evidence, Recorder(store.evidence, self.opened.id)
        self.referee = RecordingReferee(self.opened.game, DeckEyes(eyes), self.recorder)
        super().__init__(DEAL, self.opened.game)

    def _show(self, unwatched=0.0):
        self.umpire = type("Relay", (), {"see": lambda table: self.referee.judge([table])})
        super()._show(unwatched)

    def rule(self, call_id, **change):
        rule(self.game, call_id, **change)
        self.referee.reconsider()

    def report(self, call_id):
        self.recorder.trace.flush()
        made = CallReport.make(self.evidence, self.opened.id, self.game, call_id)
        return CallReport.from_bytes(made.data)

    @property
    def ids(self):
        return [turn.id for turn in self.state.round.turns]


@pytest.fixture
def table(store, eyes):
    table = RecordedTable(store, eyes)
    with closing(table.recorder):
        yield table


def test_a_call_that_rests_on_an_earlier_ruling_is_made_again(table):
    table.miss(0, 2)
    table.rule(table.ids[0], player="B")
    table.pair(4, 5)
    table.wait(6)
    table.rule(table.ids[1], player="B")
    report = table.report(table.ids[1])
    called, ruled = report.manifest.called, report.manifest.ruled
    assert (called.player, ruled.player, replayed(report)) == ("Player 1", "Player 2", called)
    assert not ruled.agrees_with(called)


def test_a_report_is_replayed_by_an_umpire_that_numbers_its_calls_otherwise(table):
    table.miss(0, 2)
    table.game.add(Spoiled(about=1))  # No umpire makes this entry.
    table.miss(1, 3)
    table.rule(table.ids[1], player="A")
    table.pair(4, 5)
    table.wait(6)
    report = table.report(table.ids[2])
    assert replayed(report) == report.manifest.called
    assert report.manifest.called.player == "Player 2"


def test_cards_that_were_shown_in_a_pause_are_no_turn_in_a_replay(table):
    table.miss(0, 2, "A")
    table.referee.umpire.is_looking = False
    table.miss(8, 10, "B")
    table.referee.umpire.is_looking = True
    table.wait(4)
    table.pair(4, 5)
    table.wait(6)
    report = table.report(table.ids[-1])
    assert (len(table.ids), replayed(report)) == (2, report.manifest.called)


def test_calls_from_before_and_after_a_resumption_can_each_be_reported(store, eyes, table):
    table.miss(0, 2, "A")
    table.recorder.close()
    table.opened.close()
    again = RecordedTable(store, eyes, store.resume(table.opened.id))
    again.pair(4, 5, "B", pile="B")
    again.wait(6)
    reports = [again.report(number) for number in again.ids]
    assert [replayed(report).cards for report in reports] == [("AS", "KS"), ("QS", "QH")]


def test_after_a_film_every_doubt_that_is_left_is_asked_about(table):
    table.recorder.is_live = False
    doubted = [call(table.game, cards, doubts=("player",)) for cards in ("AS AH", "KS KH")]
    call(table.game, "QS JH", doubts=("player",))
    table.referee.finish()
    assert sorted(question.about for question in table.state.questions) == doubted


def test_with_evidence_off_nothing_is_observed_for_a_report(table, home):
    table.recorder.keeping = False
    table.miss(0, 2, "A")
    with pytest.raises(StoreError, match="was not kept"):
        table.report(table.ids[0])
    assert not [*home.glob("evidence/*/*")]


def test_no_name_is_left_in_a_log():
    game = new_game(players=("Zoë", "AS"), ranks="A", rounds=2, head_start={"Zoë": 1})
    rule(game, call(game, "AS AH"), player="AS")
    call(game, "AC AD")
    apply_tap(game, Seat(players=("Zed", "AS"), renamed={"Zoë": "Zed"}))
    tap(game, "next-round")
    entries = anonymous(game.entries)
    assert not any(name in entry.model_dump_json() for entry in entries for name in ("Zoë", "Zed"))
    state = type(game)(entries).state
    assert state.totals == {"Player 3": 1, "Player 2": 2}
    assert state.rounds[0].turns[0].cards == ("AS", "AH")


def test_a_game_is_no_truth_while_a_turn_is_in_doubt():
    game = new_game(ranks="A")
    unsure = call(game, "AS AH", doubts=("player",))
    with pytest.raises(StoreError, match="finished"):
        truth_of(game)
    call(game, "AC AD")
    with pytest.raises(StoreError, match="still to confirm 1 turn"):
        truth_of(game)
    rule(game, unsure, player="B")
    assert truth_of(game)["scores"] == {"Player 1": 1, "Player 2": 1}


def test_a_call_from_a_film_is_saved_and_replayed_by_the_command(host, small_film, tmp_path):
    game = referee(host, small_film)
    number = host.get(f"api/games/{game}").json()["calls"][1]["id"]
    host.post("api/game/resume", json={"id": game})
    host.post("api/game/taps", json={"do": "rule", "change": {"target": number, "player": "Ann"}})
    contents = host.get(f"api/games/{game}/reports/{number}").json()
    assert contents["ruled"] == "Player 1: AH and AS, a pair"
    data = host.get(f"api/games/{game}/reports/{number}/file").content
    archive = zipfile.ZipFile(io.BytesIO(data))
    assert set(archive.namelist()) == set(contents["files"]) > {"clip.mp4", "observations.jsonl"}
    texts = b"".join(archive.read(name) for name in archive.namelist() if ".json" in name)
    assert not any(word.encode() in texts for word in ("Ann", "Bob", game))
    (tmp_path / "call.zip").write_bytes(data)
    [said] = json_lines("replay", tmp_path / "call.zip")
    assert (said["replayed"], said["as_called"], said["as_ruled"]) == (said["called"], True, False)

    for damaged in (data[: len(data) // 2], b"words"):
        (tmp_path / "call.zip").write_bytes(damaged)
        done = cardref("replay", tmp_path / "call.zip")
        assert (done.returncode, "not the report of a call" in done.stderr) == (2, True)


def test_a_report_waits_for_the_end_of_the_round(host):
    host.post("api/game", json={})
    host.post("api/game/taps", json={"do": "add-turn", "cards": ["AS", "KH"]})
    game = host.get("api/table").json()["game"]["id"]
    assert "round is not over" in host.get(f"api/games/{game}/reports/2/file").text
    assert host.get(f"api/games/{game}/review").json() == []
