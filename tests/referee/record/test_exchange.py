import csv
import io
import json
from contextlib import closing

import pytest

from referee.record.evidence import Exhibit
from referee.record.exchange import Format, export_game, import_game
from referee.record.game_file import LARGEST_IMPORT
from referee.record.home import StoreError
from referee.record.settings import Settings
from referee.rules import Variant
from tests.support.games import AWKWARD_NAMES, call


@pytest.fixture
def game_id(store):
    with closing(store.start(Variant(players=AWKWARD_NAMES))) as opened:
        for _ in AWKWARD_NAMES:
            call(opened.game, "6C 7D")
    store.evidence.keep(opened.id, 2, Exhibit.FIRST_CARD, b"picture")
    return opened.id


def test_names_stay_text_in_a_spreadsheet(store, game_id):
    data = export_game(store, game_id, Format.CSV)
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert data.startswith(b"\xef\xbb\xbf")
    assert [row["player"] for row in rows] == ["<script>", "'=1+1", "O'Brien", "../x", "李"]
    assert rows[0]["reason"] == "6♣ and 7♦ have different ranks"


def test_a_report_holds_its_pictures_and_names_stay_text(store, game_id):
    report = export_game(store, game_id, Format.HTML).decode()
    assert "<script>" not in report
    assert all(name in report for name in ("&lt;script&gt;", "O&#x27;Brien", "李"))
    assert report.count("src=") == report.count('src="data:image/jpeg') == 1


def test_no_name_becomes_a_file_name(game_id, tmp_path):
    stored = {path.name for path in tmp_path.rglob("*")}
    assert stored <= {"home", "games.sqlite", "locks", "evidence", game_id, "2-first.jpg"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_imports_however_an_editor_saved_it(store, game_id, encoding):
    text, entries = export_game(store, game_id, Format.JSON).decode(), store.read(game_id).entries
    store.delete(game_id)
    for _ in range(2):
        assert import_game(store, text.replace("\n", "\r\n").encode(encoding)) == game_id
    assert store.read(game_id).entries == entries


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda game: game.update(version=99), "newer Card Referee"),
        (lambda game: game.update(id="../../etc"), "id: String should match"),
        (lambda game: game["entries"].pop(1), "not numbered"),
        (lambda game: game["entries"].pop(), "already stored, with other calls"),
        (lambda game: game["entries"][1]["body"].update(cards=["11H", "2C"]), "no rank “11”"),
        (lambda game: game.update(padding="x" * LARGEST_IMPORT), "over the limit"),
    ],
)
def test_a_bad_import_names_its_cause_and_changes_nothing(store, game_id, change, cause):
    before = export_game(store, game_id, Format.JSON)
    change(game := json.loads(before))
    with pytest.raises(StoreError, match=cause):
        import_game(store, json.dumps(game).encode())
    assert export_game(store, game_id, Format.JSON) == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_load_however_an_editor_saved_them(tmp_path, encoding):
    (tmp_path / "settings.json").write_text('{"camera": "李"}\r\n', encoding)
    assert Settings.load(tmp_path).camera == "李"


def test_damaged_settings_are_set_aside(tmp_path):
    (tmp_path / "settings.json").write_text("{")
    with pytest.raises(StoreError, match="set aside"):
        Settings.load(tmp_path)
    assert (tmp_path / "settings.damaged.json").read_text() == "{"
