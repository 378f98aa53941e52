import pytest

from referee.game.log import Game
from referee.rules import GameKind, Side, Variant
from tests.support.table import Table

PLAYERS = "A", "parent", "B", "Ann"
BESIDE = {"A": (6, 0), "parent": (0, 3), "B": (-6, 0), "Ann": (0, -3)}


def seated(**settings):
    seats = Side.RIGHT, Side.NEAR, Side.LEFT, Side.FAR
    variant = Variant(GameKind.OLD_MAID, PLAYERS, passing=True, seats=seats, **settings)
    return Table(game=Game.start(variant))


def pass_a_card(table, by):
    to = PLAYERS[(PLAYERS.index(by) + 1) % len(PLAYERS)]
    return table.put("AS", BESIDE[to], by=by, wait=2)


@pytest.fixture
def table():
    table = seated(ranks="9-A")
    table.lay("AS AH", by="B")
    return table


def test_the_card_is_followed_step_by_step(table):
    first = pass_a_card(table, "Ann")
    assert table.umpire.status.startswith("A: look at the card")
    pass_a_card(table, "A")
    assert table.umpire.status == "A: now pick up the unmatched card"
    table.take(first, by="A", wait=2)
    assert table.umpire.status.startswith("parent: look at the card")
    assert table.fouls == []


def test_a_card_that_is_looked_at_and_put_back_is_not_passed_on(table):
    table.take(pass_a_card(table, "Ann"), by="A")
    table.put("AS", (6.2, 0), by="A", wait=2)
    assert table.umpire.status.startswith("A: look at the card")
    pass_a_card(table, "A")
    assert table.fouls == []


def test_play_is_followed_on_when_a_card_is_picked_up_early(table):
    table.take(pass_a_card(table, "Ann"), by="A")
    pass_a_card(table, "A")
    assert table.umpire.status.startswith("parent: look at the card")


def test_a_card_that_makes_a_pair_is_picked_up_fairly(table):
    table.take(pass_a_card(table, "Ann"), by="A")
    table.lay("KS KH", (0, 0.2), by="A")
    assert table.umpire.status == "A: pass a card"
    pass_a_card(table, "A")
    assert (table.turns[-1], table.fouls) == ("A KS KH", [])


def test_once_every_card_has_gone_round_the_players_are_told_to_draw():
    table = seated(ranks="Q-A", remove=("QC",))
    for player, cards in zip(PLAYERS, ("AS AH", "KS KH", "QS QH"), strict=False):
        table.cover(*table.places)
        table.lay(cards, by=player)
    lying, said = pass_a_card(table, "Ann"), []
    for player in 2 * PLAYERS:
        before, lying = lying, pass_a_card(table, player)
        table.take(before, by=player, wait=2)
        said.append("finish by drawing" in table.umpire.status)
    assert said[:4] == [False] * 4
    assert said[-1]
