import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from referee.game.entries import FORMAT_VERSION
from referee.record.evidence import Exhibit
from referee.record.exchange import import_game
from referee.record.home import StoreError
from referee.record.packs import PackStore
from referee.record.schema import MIGRATIONS
from referee.record.settings_file import SettingsFile
from referee.record.store import Store
from referee.record.summary import Summary, player_records
from referee.rules import Side, Variant
from tests.support.games import call

VARIANT = Variant(players=("A", "B"), ranks="K-A")
FORMAT_1 = Path(__file__).with_name("format-1")
"""Stored by the first release. These files are never made again."""
FORMAT_2 = Path(__file__).with_name("format-2")
"""With seats, and a game that was joined late. Nor are these."""


def played(store, *turns):
    with closing(store.start(VARIANT)) as opened:
        for cards in turns:
            call(opened.game, cards)
    return opened


def test_a_call_is_on_disk_before_it_can_be_seen(store, home):
    opened = store.start(VARIANT)
    call(opened.game, "AS AH")
    with closing(Store(home)) as other:
        assert other.read(opened.id).state.totals == {"A": 1, "B": 0}


def test_there_is_a_migration_for_every_version():
    assert len(MIGRATIONS) == FORMAT_VERSION


def test_games_stored_in_format_1_open_whole(home):
    shutil.copytree(FORMAT_1, home)
    with closing(Store(home)) as store:
        old_maid, pelmanism = (store.read(game.id) for game in store.games())
        assert [game.summary for game in store.games()] == [
            Summary.of(game.state) for game in (old_maid, pelmanism)
        ]
        assert store.evidence.read(store.games()[1].id, 3, Exhibit.FIRST_CARD)[:2] == b"\xff\xd8"
        assert not store.warnings
    assert (len(pelmanism.entries), len(old_maid.entries)) == (19, 7)
    assert pelmanism.state.totals == {"李": 3, "O'Brien": 2}
    assert pelmanism.state.calls[3].cards == ("AS", "KH")
    assert pelmanism.state.calls[3].first.body.cards == ("AS", "KD")
    assert old_maid.state.round.losers == ("B",)
    assert [face.code for face in old_maid.state.round.old_maids] == ["AS"]
    kinds = {entry.body.kind for entry in (*pelmanism.entries, *old_maid.entries)}
    assert len(kinds) == 16


def test_settings_packs_and_exports_of_format_1_open_whole(store, home):
    shutil.copy(FORMAT_1 / "settings.json", home)
    assert SettingsFile(store).now.variant.head_start == {"李": 1}
    assert [face for face, _ in PackStore(FORMAT_1).load("Farm").examples()] == ["picture-1"]
    game_id = import_game(store, (FORMAT_1 / "exported.json").read_bytes())
    assert store.read(game_id).state.totals == {"李": 3, "O'Brien": 2}


def test_format_1_is_migrated_once_and_takes_new_games(home):
    shutil.copytree(FORMAT_1, home)
    with closing(Store(home)) as store:
        played(store, "AS AH")
        entries = [entry for game in store.games() for entry in store.read(game.id).entries]
    assert (len(entries), {entry.version for entry in entries}) == (28, {FORMAT_VERSION})
    [turn] = (entry for entry in entries if getattr(entry.body, "places", None))
    assert (turn.body.on_table, turn.film.time) == (turn.body.places, 4.5)
    migrated = (home / "games.sqlite").read_bytes()
    Store(home).close()
    assert (home / "games.sqlite").read_bytes() == migrated


def test_games_settings_and_exports_of_format_2_open_whole(home):
    shutil.copytree(FORMAT_2, home)
    with closing(Store(home)) as store:
        [listed] = store.games()
        stored = store.read(listed.id)
        assert listed.summary == Summary.of(stored.state)
        assert store.evidence.read(listed.id, 4, Exhibit.FIRST_CARD)[:2] == b"\xff\xd8"
        store.delete(listed.id)
        imported = store.read(import_game(store, (FORMAT_2 / "exported.json").read_bytes()))
        last = SettingsFile(store).now.variant
        assert not store.warnings
    assert imported.entries == stored.entries
    assert stored.variant.seats == last.seats == (Side.LEFT, Side.FAR)
    joined = [entry for entry in stored.entries if entry.body.kind == "joined"]
    assert [(entry.origin, entry.body.scores) for entry in joined] == [
        ("camera", None),
        ("person", {"Ann": 2, "Bob": 0}),
    ]
    assert (stored.state.totals, stored.state.winners) == ({"Ann": 3, "Bob": 1}, ["Ann"])


def test_a_newer_format_is_refused_and_left_untouched(store, home):
    played(store, "AS AH")
    store.database.use(
        lambda database: database.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    )
    before = (home / "games.sqlite").read_bytes()
    with pytest.raises(StoreError, match="from a newer Card Referee"):
        Store(home)
    assert (home / "games.sqlite").read_bytes() == before


@pytest.mark.parametrize(
    "spoil", [lambda b: b"not a database" * 99, lambda b: b[:4096] + b"\1" * 9999]
)
def test_a_damaged_database_is_set_aside_and_play_goes_on(home, spoil):
    with closing(Store(home)) as store:
        played(store, "AS AH")
    damaged = spoil((home / "games.sqlite").read_bytes())
    (home / "games.sqlite").write_bytes(damaged)
    with closing(Store(home)) as store:
        opened = played(store, "KS KH")
        assert store.read(opened.id).state.totals["A"] == 1
        assert "set aside" in store.notices.standing()[0].words
    assert [path.read_bytes() for path in home.glob("games.damaged-*")] == [damaged]


def test_a_full_store_gives_up_evidence_then_warns_and_loses_no_call(store, home):
    opened = store.start(Variant(players=("A", "B")))
    store.evidence.keep(opened.id, 2, Exhibit.CLIP, b"clip")
    store.database.use(lambda database: database.execute("PRAGMA max_page_count = 10"))
    while opened.is_saved:
        call(opened.game, "2C 3C")
    assert "Is the disk full" in store.warnings["unsaved"]
    assert store.evidence.read(opened.id, 2, Exhibit.CLIP) is None
    with closing(Store(home)) as other:
        assert other.read(opened.id).entries == opened.game.entries[:-1]

    store.database.use(lambda database: database.execute("PRAGMA max_page_count = 1000"))
    call(opened.game, "2C 2D")
    assert store.read(opened.id).entries == opened.game.entries
    assert not store.warnings


def test_a_read_only_database_is_warned_of(store):
    opened = store.start(VARIANT)
    store.database.use(lambda database: database.execute("PRAGMA query_only = ON"))
    call(opened.game, "AS AH")
    assert opened.game.state.totals["A"] == 1
    assert "read-only" in store.warnings["unsaved"]


def test_a_folder_that_cannot_be_made_is_warned_of(tmp_path):
    (tmp_path / "file").touch()
    with closing(Store(tmp_path / "file" / "home")) as store:
        assert played(store, "AS AH").game.state.totals["A"] == 1
        assert "Games cannot be saved" in store.warnings["folder"]


def test_two_copies_do_not_harm_each_others_games(store, home):
    with closing(Store(home)) as other:
        mine, theirs = store.start(VARIANT), other.start(VARIANT)
        for opened, cards in ((mine, "AS AH"), (theirs, "AS KH"), (mine, "KS KH")):
            call(opened.game, cards)
        assert other.unfinished() is None
        for meddle in (other.resume, other.delete):
            with pytest.raises(StoreError, match="being played"):
                meddle(mine.id)
        assert [other.read(g.id).state.totals["A"] for g in (mine, theirs)] == [2, 0]
        mine.close()
        assert other.unfinished().id == mine.id


def test_a_summary_is_rebuilt_from_the_log(store):
    played(store, "AS AH")
    before = store.games()
    store.database.use(lambda database: database.execute("UPDATE games SET summary = '?'"))
    assert store.games() == before


def test_deleting_a_game_deletes_its_pictures(store, home):
    opened = played(store, "AS AH")
    store.evidence.keep(opened.id, 2, Exhibit.FIRST_CARD, b"picture")
    store.delete(opened.id)
    assert not store.games()
    assert not list((home / "evidence").iterdir())
    with closing(sqlite3.connect(home / "games.sqlite")) as database:
        assert not database.execute("SELECT * FROM entries").fetchall()


def test_evidence_keeps_to_its_cap_and_the_oldest_goes_first(store):
    store.evidence.cap = 3500
    for number in range(6):
        store.evidence.keep("game", number, Exhibit.CLIP, bytes(1000))
        os.utime(store.folder / "evidence" / "game" / f"{number}-clip.mp4", (number, number))
    assert [n for n in range(6) if store.evidence.read("game", n, Exhibit.CLIP)] == [3, 4, 5]


def test_records_count_wins_streaks_and_pairs_seen_before(store):
    played(store, "AS KH", "AH AS", "KS KH", "AC AD", "KC KD")
    played(store, "AS KH", "AH KS", "AC AS", "KC KH", "AD AH", "KD KS")
    played(store, "AS AH", "KS KH", "AC AD", "KC KD")
    a, b = player_records(reversed(store.games()))
    assert (a.name, a.wins, a.losses, a.streak) == ("A", 2, 1, 2)
    assert (b.wins, b.losses, b.streak, b.best_streak) == (1, 2, 0, 1)
    assert [tuple(counts) for _, *counts in b.recall] == [(2, 2), (0, 1)]
