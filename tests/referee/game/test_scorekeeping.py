"""Taps that put the score or the turn right, with the camera watching and without."""

import pytest

from referee.game.entries import Change, Ruling
from referee.game.scorekeeping import AddPair, SetScore, Swap, TurnOf
from referee.game.tapping import apply_tap
from referee.game.taps import AddTurn, SimpleTap
from referee.game.view import game_view
from referee.rules import IllegalMoveError, Side
from tests.support.games import call, new_game, rule, tap
from tests.support.table import Table

DEAL = "AS AH KS KH QS QH JS JH AC AD KC KD QC QD JC JD"


def heard(table, tapped):
    apply_tap(table.game, tapped)
    table.umpire.reconsider()


def test_a_swap_holds_for_the_turns_that_follow_and_undo_takes_all_of_it_back():
    table = Table(DEAL, seats=(Side.RIGHT, Side.LEFT))
    table.pair(0, 1, "A", pile="A")
    table.miss(2, 4, "A")
    seats = table.state.variant.seats
    heard(table, Swap(players=("A", "B")))
    assert (table.state.totals, table.state.round.up_next) == ({"A": 0, "B": 1}, "A")
    assert table.state.variant.seats == seats[::-1]
    table.pair(2, 3, "B", pile="B")
    table.pair(4, 5, "B", pile="B")
    assert table.state.totals == {"A": 2, "B": 1}
    assert table.state.sure
    table.game.time = table.time
    apply_tap(table.game, SimpleTap(do="undo"))
    table.umpire.reconsider()
    assert (table.state.totals, table.state.variant.seats) == ({"A": 1, "B": 2}, seats)


def test_giving_the_turn_changes_what_follows_and_nothing_before():
    table = Table(DEAL, players=("A", "B", "Ann"))
    table.pair(0, 1)
    heard(table, TurnOf(player="Ann"))
    assert table.state.round.up_next == "Ann"
    table.pair(2, 3)
    table.miss(4, 6)
    assert [turn.player for turn in table.state.round.turns] == ["A", "Ann", "Ann"]
    assert (table.state.round.up_next, table.state.sure) == ("A", True)


def test_a_missed_pair_leaves_the_turn_where_it_was():
    game = new_game(players=("A", "B", "C"))
    for cards in ("AS KS", "AH KH"):
        call(game, cards)
    for name in "ABC":
        apply_tap(game, AddPair(player=name))
        assert (game.state.totals[name], game.state.round.up_next) == (1, "C")


def test_a_score_that_is_set_outright_yields_to_people_and_not_to_the_camera():
    game = new_game(head_start={"B": 1})
    first = call(game, "AS AH", doubts=("player",))
    apply_tap(game, SetScore(scores={"A": 2, "B": 3}))
    game.add(Ruling(changes=(Change(target=first, player="B", match=False),)))
    assert (game.state.totals, game.state.sure) == ({"A": 2, "B": 3}, True)
    rule(game, first, player="B")
    assert game.state.totals == {"A": 1, "B": 4}
    for cards in ("KS KH", "QS QH"):
        call(game, cards)
    assert game.state.finished


@pytest.mark.parametrize(
    ("scores", "words"),
    [({"A": 7}, "the pack holds 6"), ({"B": 0}, "“B” had 1 before"), ({"C": 1}, "is not playing")],
)
def test_a_score_that_cannot_be_is_refused(scores, words):
    with pytest.raises(IllegalMoveError, match=words):
        apply_tap(new_game(head_start={"B": 1}), SetScore(scores=scores, insist=True))


def test_a_turn_can_be_added_before_the_first():
    game = new_game()
    call(game, "AS KS")
    apply_tap(game, AddTurn(cards=("QS", "QH"), player="A", after=0))
    assert [turn.match for turn in game.state.round.turns] == [True, False]


def test_a_round_is_given_its_own_time_and_not_the_whole_game_s():
    def guidance(game):
        return game_view("", game.state, 1, bool).guidance

    game = new_game(rounds=5)
    tap(game, "end-round")
    tap(game, "next-round")
    assert guidance(game) == guidance(new_game())
