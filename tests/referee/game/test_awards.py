import pytest

from referee.game.awards import Award, awards
from referee.game.tapping import apply_tap
from referee.game.taps import NameLosers
from referee.rules import GameKind
from tests.support.games import call, new_game, tap

# A misses twice and then remembers both. B finds two pairs that nobody has seen.
TURNS = ("AS KS", "QS QH", "QC QD", "AH KH", "AH AS", "KH KS", "AC AD", "KC KD")


def played(turns=TURNS, doubted=None):
    game = new_game()
    for cards in turns:
        call(game, cards, doubts=("cards",) if cards == doubted else ())
    return game


def test_each_award_names_who_earned_it():
    assert awards(played().state) == [
        Award("run", ["A"], 4),
        Award("memory", ["A"], 2, 2),
        Award("luck", ["B"], 2),
    ]


def test_there_are_none_until_the_end():
    assert awards(played(TURNS[:-1]).state) == []


def test_memory_and_luck_need_every_card_to_have_been_read():
    assert [award.kind for award in awards(played(doubted="AS KS").state)] == ["run"]


def test_there_are_none_while_the_score_is_in_doubt():
    game = played(TURNS[:-1])
    call(game, TURNS[-1], doubts=("player",))
    assert awards(game.state) == []
    tap(game, "accept-all")
    assert Award("run", ["A"], 4) in awards(game.state)


@pytest.mark.parametrize(("layers", "given"), [("AAAB", [Award("laid", ["A"], 3)]), ("AABB", [])])
def test_an_award_that_everybody_shares_is_none(layers, given):
    game = new_game(game=GameKind.OLD_MAID, ranks="K-A")
    for player, cards in zip(layers, ("AS AH", "AC AD", "KS KH", "KC KD"), strict=True):
        call(game, cards, player)
    apply_tap(game, NameLosers(players=("B",)))
    assert awards(game.state) == given
