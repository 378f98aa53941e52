import pytest

from referee.rules import MatchRule, PackKind
from tests.support.games import rule
from tests.support.table import BACK, DEAL, PILES, Table, corners


@pytest.fixture
def table():
    return Table(DEAL)


def test_a_whole_round_is_scored(table):
    table.miss(0, 2, "A")
    for first in range(0, 16, 2):
        table.pair(first, first + 1, "B", pile="B")
    assert table.turns[:3] == ["A AS KS", "B AS AH", "B KS KH"]
    assert (table.state.totals, table.state.winners) == ({"A": 0, "B": 8}, ["B"])
    assert table.state.sure
    assert not table.fouls


def test_the_status_says_what_is_awaited():
    table = Table()
    assert table.umpire.status == "waiting for the deal"
    table.deal(DEAL[:-6])
    assert table.umpire.status.startswith("14 cards face down, where 16 are expected")
    table.flip(0)
    assert table.umpire.status == "one card is up"


def test_the_first_card_may_go_back_as_the_second_comes_up(table):
    table.flip(0, "A", wait=0.4)
    table.turn_back(0, wait=0)
    table.flip(2, "A", wait=0.4)
    table.turn_back(2, wait=2)
    assert table.turns == ["A AS KS"]


def test_the_next_player_may_start_before_the_miss_is_turned_back(table):
    table.flip(0, "A")
    table.flip(2, "A")
    table.flip(4, "B")
    table.turn_back(0, 2)
    table.flip(5, "B")
    assert (table.turns, table.fouls) == (["A AS KS", "B QS QH"], [])


def test_two_hands_may_flip_together(table):
    hand = table.reach(0, 1, by="A")
    for place in (0, 1):
        table.become(table.faces[place], place, hand=hand)
    table.wait(0.5)
    assert table.turns == ["A AS AH"]


def test_a_match_that_is_turned_back_scores_nothing_and_the_turn_passes(table):
    table.miss(0, 1)
    table.wait(2)
    assert (table.state.totals["A"], table.state.round.up_next) == (0, "B")


def test_one_flip_passes_the_turn_after_a_match():
    table = Table(DEAL, one_flip=True)
    table.pair(0, 1)
    table.pair(2, 3)
    assert table.state.totals == {"A": 1, "B": 1}


def test_a_doubtful_look_is_helped_by_what_the_place_held(table):
    table.miss(0, 2)
    table.flip(0, reading={"AS": 0.6, "AC": 0.39})
    table.flip(1)
    assert table.turns[-1] == "B AS AH"


def test_a_doubtful_look_is_helped_by_what_is_left(table):
    table.pair(0, 1)
    table.wait(5)
    table.flip(8, reading={"AS": 0.6, "AC": 0.399})
    table.flip(9)
    assert table.turns[-1] == "A AC AD"


def test_a_doubtful_verdict_is_asked_about_and_then_follows_the_table():
    table = Table(DEAL, match=MatchRule.COLOUR)
    table.flip(0)
    table.flip(8, reading={"AD": 0.6, "AC": 0.39}, wait=15)
    assert [question.topic for question in table.state.questions] == ["verdict"]
    table.take(0, 8, wait=5)
    assert (table.state.totals["A"], table.state.questions, table.fouls) == (1, [], [])


def test_a_pair_taken_in_a_gap_is_worked_out_and_asked_about(table):
    table.miss(0, 2)
    table.look_elsewhere()
    table.miss(4, 6)
    table.pair(2, 3)
    table.look_again(4)
    table.miss(8, 10)
    table.wait(10)
    [question] = table.state.questions
    assert (table.state.round.pairs_made, table.state.sure) == (1, False)
    assert (len(table.turns), question.topic) == (3, "player")
    rule(table.game, question.about, player="A")
    table.wait(1)
    assert (table.state.totals, table.state.sure) == ({"A": 1, "B": 0}, True)


def test_after_a_gap_the_side_that_the_arm_comes_from_says_whose_turn_it_is(table):
    table.miss(0, 2, "A")
    table.miss(4, 6, "B")
    table.look_elsewhere()
    table.miss(8, 10, "A")
    table.look_again()
    table.pair(0, 1, "B")
    assert table.state.totals == {"A": 0, "B": 1}


def test_a_resumed_game_is_checked_against_the_table(table):
    table.pair(0, 1)
    resumed = Table(" ".join(DEAL.split()[4:]), game=table.game)
    resumed.miss(0, 2)
    resumed.wait(2)
    assert (resumed.state.round.pairs_made, resumed.state.sure) == (2, False)


def test_a_pack_with_a_card_missing_is_played_out_and_the_card_is_named():
    table = Table("AS AH KS KH AC AD KC", ranks="K-A")
    for first in (0, 2, 4):
        table.pair(first, first + 1)
    table.wait(3)
    assert table.state.finished
    assert [face.code for face in table.state.round.seems_missing] == ["KC", "KD"]


def test_clearing_up_and_dealing_again_are_no_turn_and_begin_the_next_round():
    table = Table("AS AH KS KH joker", ranks="K-A", suits="HS", jokers=1, rounds=2)
    table.pair(0, 1, "A", pile="A")
    table.pair(2, 3, "A", pile="A")
    table.flip(4, wait=8)
    table.take(*table.places)
    first, second, *_ = table.deal("KS KH AS AH joker")
    table.pair(first, second, "B")
    assert table.turns == ["A AS AH", "A KS KH", "B KS KH"]
    assert (table.state.round.number, table.fouls) == (2, [])


def test_an_arm_resting_on_the_cards_changes_nothing(table):
    table.flip(0)
    table.cover(0, 1, 4, 5)
    table.wait(30)
    table.cover(0, 1, 4, 5, covered=False)
    table.flip(1)
    assert (table.turns, table.fouls) == (["A AS AH"], [])


def test_cards_shown_while_the_referee_looks_away_are_no_turn(table):
    table.umpire.is_looking = False
    table.flip(0)
    table.flip(1)
    table.umpire.is_looking = True
    table.wait(1)
    table.turn_back(0, 1)
    table.miss(2, 4)
    assert (table.turns, table.fouls) == (["A KS QS"], [])


def test_a_pair_that_seemed_taken_is_withdrawn_when_it_shows_again(table):
    table.miss(0, 2)
    table.take(4, 5, wait=8)
    assert table.state.round.pairs_made == 1
    table.turn_back(4, 5, wait=4)
    assert (table.state.round.pairs_made, table.state.questions) == (0, [])
    table.pair(4, 5)
    assert table.state.totals == {"A": 0, "B": 1}


def test_a_back_that_is_misread_for_a_moment_is_no_card(table):
    table.flip(0, "A")
    table.become({"KD": 0.4}, 4)
    table.wait(0.1)
    table.become(BACK, 4)
    table.wait(0.3)
    table.flip(2, "A")
    table.turn_back(0, 2, wait=3)
    assert (table.turns, table.fouls) == (["A AS KS"], [])


def test_a_card_whose_back_was_never_found_joins_the_layout_when_it_comes_up():
    table = Table(DEAL[:-3])
    table.miss(0, 2)
    table.put("JD", (3, 3), up=True)
    table.flip(14)
    assert table.turns[-1] == "B JD JC"


def test_a_first_card_that_is_lost_from_view_is_still_the_first_card(table):
    table.flip(0)
    table.cover(0)
    table.wait(1)
    table.flip(2)
    assert table.turns == ["A AS KS"]


def test_the_deal_moves_left_and_the_rounds_are_added_up():
    table = Table("AS AH KS KH  AC AD KC KD", ranks="K-A", rounds=2)
    table.miss(0, 2, "A")
    table.clear_up(0, 2, 4, 6, by="B")
    assert table.umpire.status == "waiting for the next deal"
    table.take(*table.piles.values(), wait=5)
    table.piles.clear()
    dealt = table.deal("KS KH AS AH  KC KD AC AD")
    table.clear_up(dealt[0], by="B")
    table.miss(dealt[2], dealt[4], "B")
    table.clear_up(*dealt[2::2], by="A")
    assert [played.players for played in table.state.rounds] == [("A", "B"), ("B", "A")]
    assert (table.state.totals, table.state.winners) == ({"A": 3, "B": 5}, ["B"])
    assert (table.state.sure, table.fouls, table.umpire.status) == (True, [], "the game is over")


def test_cards_that_are_dealt_before_their_back_is_known_are_no_turn():
    table = Table(pack=PackKind.PICTURES, pairs=4)
    misread = [table.put("picture-9", (n, 0), up=True, by="B", wait=0.4) for n in range(3)]
    laid = [table.places.pop(number).laid for number in misread]
    pictures = [f"picture-{1 + n // 2}" for n in range(8)]
    dealt = [table.put(pictures[n], (n, 0), wait=0, laid=laid[n]) for n in range(3)]
    dealt += [table.put(pictures[n], (n % 4, n // 4), wait=0.3) for n in range(3, 8)]
    table.wait(2)
    table.miss(dealt[0], dealt[2], "A")
    assert (table.turns, table.state.totals) == (["A picture-1 picture-2"], {"A": 0, "B": 0})


def test_cards_that_are_dealt_on_a_cloth_whose_squares_pass_for_backs_are_no_turn():
    table = Table("picture-1 " * 8, pack=PackKind.PICTURES, pairs=4)
    for x in (1500.0, 1550.0):
        small = (x, 300.0), (x + 40, 300.0), (x + 40, 350.0), (x, 350.0)
        table.put("picture-9", (0, 0), up=True, by="B", wait=0.4, corners=small)
    table.wait(6)
    assert table.turns == []


def pictures_under_way():
    """A has won a pair and is to play, and every picture has been seen."""
    deal = " ".join(f"picture-{1 + n // 2}" for n in range(8))
    table = Table(deal, pack=PackKind.PICTURES, pairs=4)
    table.miss(0, 2, "A")
    table.miss(4, 6, "B")
    table.pair(0, 1, "A", pile="A")
    return table


def test_a_jumble_of_pictures_on_a_pile_is_no_turn():
    table = pictures_under_way()
    turns, (column, row) = table.turns, PILES["A"]
    table.put("picture-8", (column, row + 0.3), up=True, by="A")
    table.put("picture-9", (column + 0.3, row), up=True, by="A", wait=5)
    assert table.turns == turns


def test_a_new_picture_when_all_have_been_seen_is_a_poor_look_at_one_of_them():
    table = pictures_under_way()
    table.flip(2, "A")
    table.flip(3, "A", reading={"picture-9": 0.995})
    table.take(2, 3, pile="A", wait=4)
    first_called = table.state.round.turns[-1].first.body
    assert (first_called.match, table.state.totals, table.fouls) == (True, {"A": 2, "B": 0}, [])


def test_plain_backs_that_are_all_dealt_before_one_is_known_are_never_called():
    table = Table(pack=PackKind.PICTURES, pairs=4)
    for number in range(8):
        table.put("picture-9", (number % 4, number // 4), up=True, by="B", wait=0.8)
    assert not table.state.calls


def test_two_backs_that_pass_for_a_pair_do_not_end_a_deal_of_unknown_size():
    table = Table(pack=PackKind.PICTURES)
    pictures = [f"picture-{1 + n // 2}" for n in range(8)]
    table.put(pictures[0], (0, 0))
    misread = [table.put("picture-9", (n, 0), up=True, by="B", wait=3) for n in (1, 2)]
    assert not table.state.round.over
    for number in misread:
        del table.places[number]
    dealt = [table.put(pictures[n], (n % 4, n // 4), wait=0.3) for n in range(1, 8)]
    table.wait(2)
    table.miss(0, dealt[1], "A")
    assert (table.state.round.counted, table.state.totals) == (8, {"A": 0, "B": 0})


def test_a_card_whose_back_is_never_found_is_counted_once_it_has_been_turned():
    deal = [f"picture-{1 + n // 2}" for n in range(8)]
    table = Table(" ".join([*deal[:5], "-", *deal[6:]]), pack=PackKind.PICTURES)
    for first, by in ((0, "A"), (2, "B")):
        table.flip(first, by)
        unfound = table.put(deal[5], (1, 1), up=True, by=by, wait=1.2)
        table.turn_back(first, by=by, wait=0)
        table.become({"bare": 1.0}, unfound)
        table.wait(1.5)
    table.clear_up(0, 2, 6, by="A")
    assert (table.state.round.counted, table.state.round.over) == (8, False)


def test_a_last_card_that_is_taken_had_a_partner_that_was_never_found():
    table = Table(
        "picture-1 picture-1 picture-2 picture-2 picture-3", pack=PackKind.PICTURES, pairs=3
    )
    table.clear_up(0, 2, by="A")
    table.flip(4, "A", wait=2)
    table.take(4, pile="A", wait=3)
    table.umpire.finish()
    assert table.state.totals == {"A": 3, "B": 0}


@pytest.mark.parametrize(("shift", "turns"), [(6, ["A AS KS", "B KS KH"]), (0, ["A AS KS"])])
def test_a_card_that_is_turned_down_and_up_again_under_hands_is_called_at_once(shift, turns):
    table = Table(DEAL)
    table.flip(0, "A")
    table.flip(2, "A", wait=1.2)
    table.turn_back(0, by="A", wait=0.5)
    table.cover(2)
    table.change(2, disturbed=table.time)
    table.wait(0.7)
    table.change(2, covered=False, corners=tuple((x, y + shift) for x, y in corners(2, 0)))
    table.wait(0.5)
    table.flip(3, "B", wait=0.3)
    assert table.turns == turns
