from dataclasses import replace

import pytest

from referee.game.entries import Change, FoulCall, Question, Ruling, Turn
from referee.game.log import Game
from referee.game.plausibility import OverturningError
from referee.game.tapping import apply_tap
from referee.game.taps import AddFoul, AddTurn, Rule, Seat
from referee.game.view import is_secret
from referee.rules import Foul, GameKind, IllegalMoveError, Variant
from tests.support.games import call, new_game, rule, tap


def players_of(game):
    return [turn.player for turn in game.state.round.turns]


def test_a_corrected_card_decides_the_verdict_and_the_first_call_stays_on_record():
    game = new_game()
    misread = call(game, "QS KH")
    rule(game, misread, cards=("QS", "QH"))
    assert game.state.totals == {"A": 1, "B": 0}
    assert game.state.calls[misread].first.body.cards == ("QS", "KH")


def test_later_turns_stay_with_those_who_played_them():
    game = new_game()
    first, *_ = [call(game, cards) for cards in ("QS KH", "AS AH", "KS KC")]
    rule(game, first, match=True)
    assert players_of(game) == ["A", "B", "B"]
    assert game.state.totals == {"A": 1, "B": 2}


def test_one_answer_settles_the_turns_that_were_guessed_from_it():
    game = new_game()
    asked = call(game, "QS KH", doubts=("player",))
    game.add(Question(about=asked, topic="player"))
    call(game, "AS AH", doubts=("player",))
    assert not game.state.sure
    rule(game, asked, player="B")
    assert players_of(game) == ["B", "A"]
    assert game.state.sure
    assert not game.state.questions


def test_a_ruling_that_stands_alone_leaves_the_turns_that_were_guessed_from_it():
    game = new_game()
    first = call(game, "QS KH", doubts=("player",))
    call(game, "AS AH", doubts=("player",))
    rule(game, first, player="B", alone=True)
    assert players_of(game) == ["B", "B"]


@pytest.mark.parametrize(("insist", "alone"), [(True, False), (False, True)])
def test_a_ruling_that_would_overturn_other_calls_says_so_first(insist, alone):
    def overturned(change):
        others = (turn for turn in game.state.round.turns if turn.id != change.target)
        return [replace(turn, player=change.player) for turn in others]

    game = new_game()
    first, *_ = [call(game, cards) for cards in ("QS QH", "AS AH", "KS KH")]
    words = "also give 2 other turns to other players, and make the score A: 0, B: 3"
    with pytest.raises(OverturningError, match=words):
        apply_tap(game, Rule(change=Change(target=first, player="B")), overturned=overturned)
    assert game.state.totals == {"A": 3, "B": 0}
    ruling = Rule(change=Change(target=first, player="B", alone=alone), insist=insist)
    apply_tap(game, ruling, overturned=overturned)
    assert [(c.player, c.alone) for c in game.entries[-1].body.changes] == [("B", alone)]


def test_a_person_notes_a_foul_of_this_game_which_hides_nothing_and_can_be_undone():
    game = new_game()
    apply_tap(game, AddFoul(foul=Foul.PEEK, player="B"))
    [noted] = game.state.calls.values()
    assert (noted.foul, noted.player, is_secret(game.state, noted)) == (Foul.PEEK, "B", False)
    tap(game, "undo")
    assert game.state.calls[noted.id].struck
    with pytest.raises(IllegalMoveError, match="no foul in this game"):
        apply_tap(new_game(game=GameKind.OLD_MAID), AddFoul(foul=Foul.PICKED_UP_EARLY))


def test_a_person_outranks_the_camera_whichever_spoke_last():
    game = new_game()
    turn = call(game, "QS KH")
    rule(game, turn, match=True)
    game.add(Ruling(changes=(Change(target=turn, match=False),)))
    assert game.state.calls[turn].match


def test_a_foul_falls_with_the_call_that_it_rests_on():
    game = new_game()
    turn = call(game, "QS KH")
    foul = game.add(FoulCall(foul=Foul.INVALID_PAIR, player="A", turn=turn)).id
    rule(game, turn, match=True)
    assert game.state.calls[foul].struck


def test_a_missed_turn_is_added_where_it_was_played():
    game = new_game()
    first, last = call(game, "QS KH"), call(game, "AS KS", "A")
    apply_tap(game, AddTurn(player="B", match=False, after=first))
    assert [turn.id for turn in game.state.round.turns] == [first, last + 1, last]


def test_a_turn_that_is_noticed_late_can_be_the_first():
    game = new_game()
    called = call(game, "QS KH", "B")
    late = game.add(Turn(player="A", cards=(None, None), match=False, after=0)).id
    assert [turn.id for turn in game.state.round.turns] == [late, called]


def test_rounds_add_up_the_deal_moves_left_and_a_tie_is_played_off():
    game = new_game(ranks="A", suits="HS", rounds=2)
    for first_to_play in "AB":
        assert game.state.round.up_next == first_to_play
        call(game, "AS AH")
        tap(game, "next-round" if first_to_play == "A" else "play-off")
    assert not game.state.finished
    tap(game, "next-round")
    call(game, "AS AH")
    assert (game.state.totals, game.state.winners) == ({"A": 2, "B": 1}, ["A"])


def test_players_join_and_leave_between_rounds():
    game = new_game(ranks="A", suits="HS", rounds=2)
    call(game, "AS AH")
    apply_tap(game, Seat(players=("C", "B")))
    tap(game, "next-round")
    call(game, "AS AH")
    assert game.state.totals == {"A": 1, "B": 0, "C": 1}


@pytest.mark.parametrize("action", ["undo", "redo", "next-round", "play-off"])
def test_a_tap_that_cannot_be_done_is_refused_and_leaves_no_entry(action):
    game = new_game()
    with pytest.raises(IllegalMoveError):
        tap(game, action)
    assert len(game.entries) == 1


def test_a_call_is_committed_before_it_can_be_seen():
    seen_at_commit = []
    game = Game(
        Game.start(Variant()).entries, lambda *_: seen_at_commit.append(len(game.state.calls))
    )
    call(game, "QS QH")
    assert (seen_at_commit, len(game.state.calls)) == ([0], 1)
