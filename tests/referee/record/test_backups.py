from contextlib import closing
from datetime import date
from random import Random
from types import SimpleNamespace

from referee.record import backups
from referee.record.names import rename_player
from referee.record.store import Store
from referee.rules import Variant
from tests.support.games import call


def play_on(day, home, monkeypatch):
    monkeypatch.setattr(backups, "date", SimpleNamespace(today=lambda: date(2026, 1, day)))
    with closing(Store(home)) as store, closing(store.start(Variant(players=("A", "B")))) as opened:
        for cards in ("AS KH", "AS AH"):
            call(opened.game, cards)
        store.groups.put(f"Day {day}", ["A", "C"])
    return opened.id


def everything(home):
    with closing(Store(home)) as store:
        logs = {game.id: store.read(game.id).entries for game in store.games()}
        return logs, store.games(), store.groups.all()


def test_the_last_three_days_are_kept(home, monkeypatch):
    for day in (1, 2, 2, 5, 9):
        play_on(day, home, monkeypatch)
    kept = sorted(path.name for path in (home / "backups").iterdir())
    assert kept == [f"games-2026-01-0{day}.sqlite" for day in (2, 5, 9)]


def test_a_backup_undoes_no_deletion_and_no_renaming(home, monkeypatch):
    first, _ = (play_on(day, home, monkeypatch) for day in (1, 2))
    with closing(Store(home)) as store:
        store.delete(first)
        store.groups.delete("Day 1")
        rename_player(store, "A", "Ann")
    before = everything(home)
    assert not any(first.encode() in path.read_bytes() for path in (home / "backups").iterdir())
    (home / "games.sqlite").write_bytes(b"")
    assert everything(home) == before
    assert before[2] == {"Day 2": ["Ann", "C"]}


def test_damage_that_nobody_has_read_is_not_copied_over_the_backup(home, monkeypatch):
    game = play_on(1, home, monkeypatch)
    [log] = everything(home)[0].values()
    file = home / "games.sqlite"
    file.write_bytes(file.read_bytes().replace(b'"KH"', b'"KD"'))
    play_on(1, home, monkeypatch)
    assert everything(home)[0][game] == log


def test_with_a_backup_no_flipped_bit_in_a_row_changes_anything(home, monkeypatch):
    for day in (1, 2):
        play_on(day, home, monkeypatch)
    before, data = everything(home), (home / "games.sqlite").read_bytes()
    chance, rows = Random(0), [n for n in range(4096, len(data)) if data[n] and n % 4096 > 50]
    for position in chance.sample(rows, 60):
        damaged = bytearray(data)
        damaged[position] ^= 1 << chance.randrange(8)
        (home / "games.sqlite").write_bytes(damaged)
        assert everything(home) == before, position
