"""A game is taken up again, on a table where play may have gone on."""

from contextlib import closing
from itertools import count
from types import SimpleNamespace

import pytest

from referee.game.entries import FilmPosition
from referee.game.log import Game
from referee.play.app import App
from referee.record.exchange import import_game
from referee.record.game_file import GameFile
from referee.rules import PackKind, Variant
from tests.support.command import eventually
from tests.support.films import SMALL, called
from tests.support.games import call, rule
from tests.support.table import BACK, DEAL, LONG_AGO, PILES, Table, corners, under_way
from vision.observation import Place
from vision.sources import open_source, paced

BESIDE_THE_LAYOUT = {"A": (4, 1), "B": (-1, 2)}


def resumed(takers, piles):
    """Each player had one pair. `takers` have taken one more each, to face-down `piles`."""
    cards = ["-"] * 2 * len(takers) + DEAL.split()[2 * len(takers) : 12]
    table = Table(" ".join(cards), game=Game(under_way().game.entries))
    for player, spot in piles.items():
        number = table.piles[player] = len(table.faces)
        table.faces[number] = BACK
        table.places[number] = Place(number, corners(*spot), BACK, LONG_AGO, LONG_AGO)
    table.wait(2)
    return table


@pytest.mark.parametrize("takers", ["", "A", "AA", "BB", "AB"])
@pytest.mark.parametrize(
    "piles",
    [{}, {name: PILES[name] for name in "AB"}, BESIDE_THE_LAYOUT],
    ids=["hidden", "apart", "close"],
)
def test_pairs_taken_meanwhile_are_asked_about_and_piles_are_not_layout(takers, piles):
    table, first = resumed(takers, piles), 2 * len(takers)
    table.miss(first, first + 2, "A")
    for place in range(first, 12, 2):
        table.pair(place, place + 1, "B", pile="B" if piles else None)
    table.wait(15)
    assert (table.state.finished, table.state.round.pairs_made, table.fouls) == (True, 8, [])
    assert not table.state.sure

    answers = list(takers)
    while table.state.questions:
        asked = table.state.calls[table.state.questions[0].about]
        rule(table.game, asked.id, match=True, player="B" if asked.faces else answers.pop())
        table.wait(1)
    won_by_a = 1 + takers.count("A")
    assert (table.state.totals, table.state.sure) == ({"A": won_by_a, "B": 8 - won_by_a}, True)


@pytest.fixture
def unpaced(monkeypatch):
    """Recordings play as fast as they can."""
    clock = (100.0 * tick for tick in count())
    monkeypatch.setattr(paced, "time", SimpleNamespace(monotonic=lambda: next(clock)))


def watched(home, source, game):
    """Plays `source` to its end, in a new game of a variant or in a stored one."""
    with closing(App(home)) as app:
        app.cameras.watch(lambda: open_source(str(source)))
        app.start(game) if isinstance(game, Variant) else app.resume(game)
        live_game = app.live_game
        eventually(lambda: app.cameras.watcher.ended)
        app.cameras.stop()
        return live_game.id, live_game.game


def killed_after(store, game, turns, **changes):
    """Stores the game as it was when it had so many turns."""
    last = game.state.round.turns[turns - 1].id
    entries = [entry.model_copy(update=changes) for entry in game.entries[:last]]
    file = GameFile(f"{turns:012}", "2026-01-01T00:00:00+00:00", entries)
    return import_game(store, file.to_bytes())


def test_a_film_is_resumed_where_it_was_left(home, store, small_film, unpaced):
    _, whole = watched(home, small_film, SMALL)
    assert len(called(whole)) == 6
    format_1 = {"version": 1, "film": None}
    for turns, changes in ((1, {}), (2, format_1), (5, {})):
        _, game = watched(home, small_film, killed_after(store, whole, turns, **changes))
        assert [turn[1:] for turn in called(game)] == [turn[1:] for turn in called(whole)]
        assert game.state.totals == whole.state.totals or not game.state.sure


def test_a_folder_is_resumed_at_its_next_photo(home, store, shared, unpaced):
    folder = shared / "check/pictures/mario-2"
    _, whole = watched(home, folder, Variant(pack=PackKind.PICTURES))
    _, game = watched(home, folder, killed_after(store, whole, 3))
    assert [match for *_, match in called(game)] == [match for *_, match in called(whole)]


def test_another_film_is_played_from_its_start(home, store, small_film):
    opened = store.start(SMALL)
    opened.game.film = FilmPosition(fingerprint="another", time=9)
    call(opened.game, "AS KH")
    opened.close()
    with closing(App(home)) as app:
        app.cameras.watch(lambda: open_source(str(small_film)))
        first = app.cameras.watcher
        app.resume(opened.id)
        assert app.cameras.watcher is first
