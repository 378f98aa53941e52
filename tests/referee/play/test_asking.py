"""Play goes on while somebody has “Is this a pair?” open."""

from referee.game.log import Game
from referee.rules import GameKind, Variant
from tests.support.table import DEAL, Table


def hold_up(table, cards, held=True):
    shown = [table.put(c, (6 + n, 0), True, "A", held=held) for n, c in enumerate(cards.split())]
    table.wait(3)
    table.take(*shown, by="A")


def test_pairs_laid_meanwhile_are_counted_and_the_cards_asked_about_are_not():
    table = Table(game=Game.start(Variant(GameKind.OLD_MAID, ("A", "B"), ranks="J-A")))
    table.lay("AS AH", by="A")
    table.umpire.is_asked = True
    hold_up(table, "QS QH")
    table.lay("KS KH", (2, 0), by="B")
    hold_up(table, "JS QD", held=False)
    table.lay("AC AD", (0, 2), by="A")
    table.umpire.is_asked = False
    table.wait(8)
    assert (table.turns, table.fouls) == (["- AS AH", "- KS KH", "- AC AD"], [])


def test_turns_played_meanwhile_are_called_and_the_cards_asked_about_are_not():
    table = Table(DEAL)
    table.miss(0, 2, "A")
    table.umpire.is_asked = True
    hold_up(table, "QS QH")
    table.pair(0, 1, "B", pile="B")
    table.miss(2, 4, "B")
    table.put("JS", (6, 0), True, "A")
    table.put("JH", (7, 0), True, "A")
    table.umpire.is_asked = False
    table.wait(8)
    table.pair(2, 3, "A", pile="A")
    assert (table.turns, table.fouls) == (["A AS KS", "B AS AH", "B KS QS", "A KS KH"], [])
