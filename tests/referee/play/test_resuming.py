"""A game is taken up again, on a table where play may have gone on."""

import pytest

from referee.game.log import Game
from tests.support.games import rule
from tests.support.table import BACK, DEAL, LONG_AGO, PILES, Table, corners, under_way
from vision.observation import Place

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
        call = table.state.calls[table.state.questions[0].about]
        rule(table.game, call.id, match=True, player="B" if call.faces else answers.pop())
        table.wait(1)
    won_by_a = 1 + takers.count("A")
    assert (table.state.totals, table.state.sure) == ({"A": won_by_a, "B": 8 - won_by_a}, True)
