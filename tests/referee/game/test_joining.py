"""A round that the referee began to watch in the middle."""

import pytest
from pydantic import TypeAdapter, ValidationError

from referee.game.entries import Joined
from referee.game.tapping import apply_tap
from referee.game.taps import ScoreSoFar, Tap
from referee.game.view import game_view
from referee.rules import GameKind, IllegalMoveError, Side
from tests.support.games import call, new_game, tap


def unclaimed(game):
    return game_view("game", game.state, len(game.entries), lambda call: False).unclaimed_pairs


def tell(game, **scores):
    apply_tap(game, ScoreSoFar(scores=scores))


@pytest.fixture
def game():
    """Of six pairs, four had gone, and A has taken the other two."""
    game = new_game()
    game.add(Joined(pairs=4))
    call(game, "AS AH")
    call(game, "KS KH")
    return game


def test_earlier_pairs_end_the_round_but_nobody_wins_until_they_are_claimed(game):
    assert (game.state.finished, game.state.winners, game.state.sure) == (True, [], False)
    assert unclaimed(game) == 4
    tell(game, B=4)
    assert (game.state.totals, game.state.winners) == ({"A": 2, "B": 4}, ["B"])
    assert (game.state.sure, unclaimed(game)) == (True, 0)


def test_nought_for_everybody_is_an_answer_and_reopens_the_round(game):
    tell(game, A=0, B=0)
    assert (game.state.round.pairs_made, game.state.finished, unclaimed(game)) == (2, False, 0)


def test_a_person_outranks_the_camera_and_the_later_of_each_wins(game):
    game.add(Joined(pairs=3))
    assert unclaimed(game) == 3
    tell(game, A=1, B=1)
    tell(game, A=3, B=1)
    game.add(Joined(pairs=1))
    assert (game.state.totals, game.state.round.pairs_made) == ({"A": 5, "B": 1}, 6)


def test_the_answer_can_be_undone_and_redone(game):
    tell(game, A=1, B=3)
    tap(game, "undo")
    assert (game.state.totals, unclaimed(game)) == ({"A": 2, "B": 0}, 4)
    tap(game, "redo")
    assert game.state.totals == {"A": 3, "B": 3}


def test_an_answer_in_the_next_round_goes_to_the_round_that_lacks_it():
    game = new_game(rounds=2)
    game.add(Joined(pairs=5))
    call(game, "AS AH")
    tap(game, "next-round")
    call(game, "AS AH")
    call(game, "KS KH")
    tell(game, A=2, B=3)
    assert [played.pairs_made for played in game.state.rounds] == [6, 2]
    assert (game.state.totals, unclaimed(game)) == ({"A": 3, "B": 5}, 0)


@pytest.mark.parametrize(
    ("scores", "reason"), [({"Ann": 1}, "“Ann” is not playing"), ({"A": 3, "B": 2}, "at most 4")]
)
def test_an_impossible_score_is_refused_with_the_reason(game, scores, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        tell(game, **scores)
    assert unclaimed(game) == 4


def test_a_negative_score_is_no_tap():
    with pytest.raises(ValidationError, match="greater than or equal to 0"):
        TypeAdapter(Tap).validate_python({"do": "score-so-far", "scores": {"A": -1}})


def test_old_maid_has_no_score_so_far():
    with pytest.raises(IllegalMoveError, match="only in Pelmanism"):
        tell(new_game(game=GameKind.OLD_MAID), A=1)


def test_a_rematch_drops_seats_that_only_the_order_told_apart():
    assert new_game(seats=(Side.NEAR, Side.NEAR)).state.rematch().seats == ()
