"""Fitting, on made-up games. It changes the costs in memory, so each test puts them back."""

import runpy
import shutil
from pathlib import Path

import pytest

from benchmarks import fit
from datasets.films.film import TrueTurn, Truth
from referee.umpire import costs, players
from tests.support.table import DEAL, Table


@pytest.fixture(autouse=True)
def costs_put_back():
    before = [(table, dict(table)) for table in (costs.COSTS, costs.SAME_PLAYER)]
    yield
    for table, numbers in before:
        table.update(numbers)
    players.likeness.cache_clear()


@pytest.fixture
def game():
    """Played strictly in turn."""
    table, truth, faces = Table(DEAL), Truth(), DEAL.split()
    for player, *places in (("A", 0, 2), ("B", 4, 6), ("A", 0, 1), ("A", 8, 10), ("B", 4, 5)):
        cards = tuple(faces[place] for place in places)
        match = cards[0][0] == cards[1][0]
        (table.pair if match else table.miss)(*places, player)
        shown = (p.since for o in table.observations[::-1] for p in o.places if p.face == cards[1])
        truth.turns.append(TrueTurn(next(shown), player, cards, match, scored=match))
    return table.game.variant, truth, table.observations


def test_each_pass_lowers_the_loss_and_mends_a_cost_that_is_far_too_low(game):
    source = Path(costs.__file__).read_bytes()
    costs.COSTS.update({"skipped turn": 0.0, "hand": 0.1})
    first, second, third = (fit.fit_costs([game]) for _ in range(3))
    assert first > second > third
    assert costs.COSTS["skipped turn"] > 0.1
    assert Path(costs.__file__).read_bytes() == source


def test_players_hands_are_told_apart_once_they_are_fitted(game):
    costs.SAME_PLAYER.update(dict.fromkeys(costs.SAME_PLAYER, 0.0))
    fit.fit_hands([game])
    table = Table()
    a, b = table.hand("A"), table.hand("B")
    table.wait(0.3)
    assert (players.are_alike(a, table.hand("A")), players.are_alike(a, b)) == (True, False)


def test_the_numbers_are_written_into_a_copy_of_the_table(tmp_path, monkeypatch):
    monkeypatch.setattr(costs, "__file__", shutil.copy(costs.__file__, tmp_path / "costs.py"))
    costs.COSTS["false, plain"], costs.SAME_PLAYER["sleeve"] = -1.25, 7.5
    fit.write_costs()
    written = runpy.run_path(str(tmp_path / "costs.py"))
    assert (written["COSTS"], written["SAME_PLAYER"]) == (costs.COSTS, costs.SAME_PLAYER)
