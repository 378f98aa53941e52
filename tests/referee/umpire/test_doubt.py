"""What was not seen, what is asked about it, and what people's answers settle."""

import pytest

from referee.game.entries import Question
from referee.game.log import Game
from referee.game.tapping import apply_tap
from referee.game.taps import AddTurn, ScoreSoFar
from tests.support.games import rule, tap
from tests.support.table import DEAL, Table, under_way


def hitch(table, seconds):
    table.look_elsewhere()
    table.wait(seconds)
    table.look_again()


def test_a_short_hitch_at_the_start_leaves_no_doubt():
    table = Table(DEAL)
    hitch(table, 0.8)
    table.miss(0, 2, "A")
    table.clear_up(*range(0, 16, 2), by="B")
    assert [turn for turn in table.turns if "?" in turn] == []
    assert (table.state.winners, table.state.sure, table.asked) == (["B"], True, [])


def test_five_frozen_seconds_between_two_turns_first_cards_give_no_foul():
    table = under_way()
    table.flip(0, "A")
    table.look_elsewhere()
    table.flip(2, "A", wait=1.5)
    table.turn_back(0, 2, wait=2)
    table.flip(4, "B", wait=0.3)
    table.look_again()
    table.flip(5, "B")
    table.take(4, 5, pile="B", wait=5)
    assert (table.turns[-1], table.fouls) == ("B QS QH", [])
    assert table.state.totals == {"A": 1, "B": 2}


def test_five_frozen_seconds_in_which_a_pair_is_finished_give_no_foul():
    table = under_way()
    table.flip(0, "A")
    table.look_elsewhere()
    table.flip(1, "A", wait=1.5)
    table.take(0, 1, pile="A", wait=2.3)
    table.look_again(3)
    table.miss(2, 4, "A")
    table.wait(3)
    assert (table.state.totals, table.fouls) == ({"A": 2, "B": 1}, [])


def joined_late():
    """Three pairs have gone. Then B, whose turn it is, takes one."""
    table = Table("AS AH - -  - - JS JH  AC AD - -  QC QD JC JD")
    table.pair(0, 1, "B", pile="B")
    table.wait(3)
    return table


def test_a_game_that_is_joined_late_has_no_winner_until_the_score_is_told():
    table = joined_late()
    assert (table.state.round.joined.pairs, table.state.finished) == (3, False)
    [question] = table.state.questions
    rule(table.game, question.about, player="B")
    table.miss(6, 8, "B")
    table.clear_up(6, 8, 12, 14, by="A")
    assert (table.state.finished, table.state.winners, table.state.sure) == (True, [], False)

    apply_tap(table.game, ScoreSoFar(scores={"A": 1, "B": 2}))
    table.wait(1)
    assert (table.state.totals, table.state.winners) == ({"A": 5, "B": 3}, ["A"])
    assert (table.state.sure, table.fouls) == (True, [])


def test_whose_turn_it_was_is_asked_though_the_next_turn_is_already_waiting():
    table = Table("AS AH - -  - - JS JH  AC AD - -  QC QD JC JD")
    table.miss(0, 6, "B")
    table.flip(8, "A")
    table.flip(9, "A", wait=1.5)
    assert (len(table.turns), table.asked) == (1, ["player"])


def test_backs_that_are_found_late_show_that_the_first_player_began_after_all():
    table = Table("AS AH KS KH  - - - -  AC AD KC KD  QC QD JC JD")
    table.miss(0, 2, "A")
    for column, face in enumerate(("QS", "QH", "JS", "JH")):
        table.put(face, (column, 1), wait=0, laid=-99.0)
    table.wait(8)
    table.pair(0, 1, "B", pile="B")
    assert table.turns[-1] == "B AS AH"


def test_a_game_that_is_joined_late_is_followed_on_from_the_score_that_is_told():
    table = joined_late()
    apply_tap(table.game, ScoreSoFar(scores={"A": 0, "B": 3}))
    table.wait(1)
    [question] = table.state.questions
    rule(table.game, question.about, player="B")
    table.clear_up(6, by="B")
    table.miss(8, 12, "B")
    table.clear_up(8, 12, 14, by="A")
    assert (table.state.totals, table.state.winners) == ({"A": 3, "B": 5}, ["B"])
    assert (table.state.sure, table.fouls, table.asked) == (True, [], ["player"])


def test_told_that_no_pair_had_been_won_it_takes_the_pack_to_be_short():
    table = joined_late()
    apply_tap(table.game, ScoreSoFar(scores={"A": 0, "B": 0}))
    table.wait(1)
    table.clear_up(6, 8, 12, 14, by="B")
    table.wait(3)
    assert (table.state.round.counted, table.state.round.pairs_made) == (10, 5)
    assert table.state.finished


def test_a_game_is_resumed_where_it_was_left():
    before = under_way()
    table = Table(" ".join(DEAL.split()[:12]), game=Game(before.game.entries))
    table.miss(0, 2, "A")
    table.clear_up(*range(0, 12, 2), by="B")
    for question in table.state.questions:
        rule(table.game, question.about, player="B")
    table.wait(1)
    assert table.turns[:4] == before.turns
    assert (table.state.totals, table.state.winners) == ({"A": 1, "B": 7}, ["B"])
    assert (table.state.sure, table.fouls) == (True, [])


@pytest.fixture
def unsure():
    """After a spell unwatched, somebody whose hand is never made out takes three pairs."""
    table = Table(DEAL)
    table.miss(12, 14)
    hitch(table, 8)
    for first in (0, 2, 4):
        table.pair(first, first + 1)
    table.wait(10)
    return table


def test_one_question_is_asked_at_a_time(unsure):
    assert [turn[-1] for turn in unsure.turns[1:]] == ["?"] * 3
    assert (unsure.asked, unsure.state.sure) == (["player"], False)


@pytest.mark.parametrize("player", ["A", "B"])
def test_a_ruling_settles_the_doubts_before_it_and_after_it(unsure, player):
    rule(unsure.game, unsure.state.round.pairs[1].id, player=player)
    unsure.wait(1)
    assert unsure.turns[-3:] == [f"{player} {cards}" for cards in ("AS AH", "KS KH", "QS QH")]
    assert (unsure.state.totals[player], unsure.state.questions) == (3, [])
    assert unsure.state.sure


def test_undoing_a_ruling_brings_back_the_doubts_that_it_settled(unsure):
    before = unsure.turns
    rule(unsure.game, unsure.state.round.pairs[1].id, player="A")
    unsure.wait(1)
    tap(unsure.game, "undo")
    unsure.wait(1)
    assert unsure.turns == before
    assert (len(unsure.state.questions), unsure.state.sure) == (1, False)


def test_nobody_is_asked_who_missed():
    table = Table(DEAL)
    table.miss(12, 14)
    hitch(table, 8)
    table.miss(0, 2)
    table.miss(4, 6)
    table.wait(15)
    assert [turn[-1] for turn in table.turns[1:]] == ["?"] * 2
    assert (table.asked, table.state.sure) == ([], True)


def test_a_doubt_that_play_settles_leaves_a_sure_result():
    table = under_way()
    hitch(table, 8)
    table.pair(0, 1)
    table.wait(2)
    assert not table.state.sure
    table.clear_up(2, 4, 6, 8, 10, by="B")
    assert (table.state.totals, table.state.winners) == ({"A": 1, "B": 7}, ["B"])
    assert (table.state.sure, table.state.questions) == (True, [])


def test_a_miss_that_a_person_adds_passes_the_turn():
    table = Table(DEAL)
    table.miss(0, 2)
    apply_tap(table.game, AddTurn(match=False))
    table.wait(1)
    table.pair(0, 1)
    assert table.turns == ["A AS KS", "B ? ?", "A AS AH"]


def test_a_pair_that_a_person_adds_is_not_counted_again_when_its_cards_are_missed():
    table = Table(DEAL)
    table.miss(0, 2, "A")
    table.look_elsewhere()
    table.pair(4, 5)
    apply_tap(table.game, AddTurn(player="B", cards=("QS", "QH")))
    table.look_again(6)
    table.miss(6, 8, "B")
    assert table.turns == ["A AS KS", "B QS QH", "B JS AC"]
    assert (table.fouls, table.asked) == ([], [])


def test_a_miss_that_is_added_between_two_turns_gives_the_later_one_to_the_other_player():
    table = Table(DEAL)
    table.miss(0, 2)
    table.pair(0, 1)
    apply_tap(table.game, AddTurn(player="B", match=False, after=table.state.round.turns[0].id))
    table.wait(1)
    assert table.turns == ["A AS KS", "B ? ?", "A AS AH"]


def test_a_turn_that_a_person_strikes_is_not_called_again():
    table = Table(DEAL)
    table.miss(0, 2)
    tap(table.game, "undo")
    table.wait(5)
    table.pair(0, 1)
    assert (table.turns, table.fouls) == (["A AS AH"], [])
    assert not any(isinstance(entry.body, Question) for entry in table.game.entries)
