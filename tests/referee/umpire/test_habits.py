"""Harmless ways of playing, none of which may cost a point or earn a foul."""

import pytest

from referee.rules import MatchRule, PackKind, Side
from tests.support.table import BACK, BARE, DEAL, PILES, Table, under_way


@pytest.fixture
def table():
    return under_way()


def turn_like_a_page(table, number, by):
    """It lands face up, half over the card to its right."""
    table.take(number, by=by, wait=0)
    table.cover(number + 1)
    return table.put(table.faces[number], (number % 4 + 0.6, number // 4), True, by, wait=1)


def test_cards_are_turned_like_pages(table):
    pages = [turn_like_a_page(table, number, "A") for number in (0, 6)]
    for page, home in zip(pages, (0, 6), strict=True):
        table.take(page, by="A", wait=0)
        table.become(BACK, home, hand=table.hand("A"))
        table.cover(home + 1, covered=False)
    table.wait(2)
    table.take(*[turn_like_a_page(table, number, "B") for number in (2, 10)], by="B", wait=0)
    table.cover(3, 11, covered=False)
    table.wait(5)
    assert (table.turns[4:], table.fouls) == (["A AS JS", "B KS KC"], [])
    assert table.state.totals == {"A": 1, "B": 2}


def show_in_hand(table, number, by):
    table.take(number, by=by, wait=0.3)
    held = table.put(table.faces[number], (5, 1), True, by, wait=1.2, held=True, showing=0.7)
    table.become(BARE, held)


def test_the_second_card_is_looked_at_in_the_hand(table):
    table.flip(0, "A")
    show_in_hand(table, 2, "A")
    table.turn_back(0, 2, by="A", wait=2)
    table.flip(4, "B")
    show_in_hand(table, 5, "B")
    table.take(4, pile="B", wait=5)
    assert (table.turns[4:], table.fouls) == (["A AS KS", "B QS QH"], [])


@pytest.fixture
def sofa():
    table = Table(DEAL)
    table.seats |= {"A": "near right", "B": "near left"}
    table.miss(8, 10, "A")
    table.miss(9, 11, "B")
    return table


def test_side_by_side_a_miss_that_is_only_tipped_up_passes_the_turn(sofa):
    sofa.touch(4, "A")
    sofa.touch(14, "A", wait=2)
    sofa.pair(0, 1, "B", pile="B")
    assert (sofa.turns[-1], sofa.fouls, sofa.asked) == ("B AS AH", [], [])
    assert (sofa.state.totals, sofa.state.sure) == ({"A": 0, "B": 1}, True)


def test_a_first_turn_that_may_have_been_tipped_up_is_asked_about():
    table = Table(DEAL)
    table.touch(4, "A", disturbs=False)
    table.touch(14, "A", disturbs=False)
    table.pair(0, 1, "B", pile="B")
    table.wait(15)
    assert (table.turns[-1], table.asked, table.state.sure) == ("A AS AH ?", ["player"], False)


def test_pointing_at_the_first_card_of_the_game_is_no_turn():
    table = Table(DEAL)
    table.touch(0, "B")
    table.pair(0, 1, "A", pile="A")
    assert table.turns == ["A AS AH"]


def test_a_touch_just_before_the_first_flip_leaves_no_time_for_a_turn():
    table = Table(DEAL)
    table.touch(4, "B", disturbs=False, wait=0.4)
    table.pair(0, 1, "A", pile="A")
    assert (table.turns, table.state.sure) == (["A AS AH"], True)


def test_two_touches_on_one_card_are_no_turn():
    table = Table(DEAL)
    table.touch(4, "B", disturbs=False)
    table.touch(4, "B", disturbs=False)
    table.pair(0, 1, "A", pile="A")
    table.wait(4)
    assert [turn[:7] for turn in table.turns] == ["A AS AH"]


def test_a_finger_that_dithers_over_the_cards_passes_no_turn(sofa):
    for number in (4, 14):
        sofa.touch(number, "A", seconds=0.5, disturbs=False)
    sofa.pair(0, 1, "A", pile="A")
    assert (sofa.turns[2:], sofa.fouls) == (["A AS AH"], [])


def test_a_pair_is_carried_face_up_over_the_layout(table):
    table.flip(0, "A")
    table.flip(1, "A")
    table.take(0, 1, by="A", wait=0.1)
    for column in (1.5, 3.2):
        carried = [
            table.put(face, (column + n / 2, 1), True, "A", wait=0, held=True, showing=0.7)
            for n, face in enumerate(("AS", "AH"))
        ]
        table.wait(0.4)
        table.become(BARE, *carried)
    table.lay("AS AH", PILES["A"], "A")
    table.miss(2, 4, "A")
    assert (table.turns[4:], table.fouls) == (["A AS AH", "A KS QS"], [])
    assert table.state.totals == {"A": 2, "B": 1}


def test_a_pair_is_left_lying_until_its_winner_has_missed(table):
    table.flip(0, "A")
    table.flip(1, "A", wait=2)
    table.miss(2, 4, "A")
    table.take(0, 1, pile="A")
    table.pair(6, 7, "B", pile="B")
    table.wait(5)
    assert (table.turns[4:], table.fouls) == (["A AS AH", "A KS QS", "B JS JH"], [])
    assert table.state.totals == {"A": 2, "B": 2}


def test_in_a_double_deck_a_card_pairs_with_its_twin():
    table = Table(
        "AS KS AH KH  AS KS AH KH", ranks="K-A", suits="HS", decks=2, match=MatchRule.IDENTICAL
    )
    table.miss(0, 2, "A")
    for first in range(4):
        table.pair(first + 4, first, "B", pile="B")
    assert table.turns == ["A AS AH", "B AS AS", "B KS KS", "B AH AH", "B KH KH"]
    assert (table.state.winners, table.state.sure, table.fouls) == (["B"], True, [])


def test_a_picture_pairs_with_its_twin_in_a_pack_of_unknown_size():
    table = Table(" ".join(f"picture-{n}" for n in (1, 2, 3, 4) * 2), pack=PackKind.PICTURES)
    table.miss(0, 1, "A")
    for first in range(4):
        table.pair(first + 4, first, "B", pile="B")
    assert table.turns[:2] == ["A picture-1 picture-2", "B picture-1 picture-1"]
    assert (table.state.totals, table.state.winners) == ({"A": 0, "B": 4}, ["B"])
    assert (table.state.sure, table.fouls) == (True, [])


def test_a_card_that_is_nudged_while_face_up_is_not_its_own_twin():
    table = Table(
        "AS KS AH KH  AS KS AH KH", ranks="K-A", suits="HS", decks=2, match=MatchRule.IDENTICAL
    )
    table.flip(3, "A")
    table.take(3, by="A", wait=0)
    table.put("KH", (3.6, 0), True, "A", wait=1)
    table.flip(0, "A", wait=2)
    assert (table.turns, table.fouls) == (["A KH AS"], [])


def test_a_parent_turns_the_misses_back(table):
    table.miss(0, 2, "A", back_by="parent")
    table.miss(4, 6, "B", back_by="parent")
    table.touch(3, "parent", seconds=0.5, disturbs=False, wait=2)
    table.pair(0, 1, "A", pile="A")
    assert (table.turns[4:], table.fouls) == (["A AS KS", "B QS JS", "A AS AH"], [])


def test_a_player_changes_seats(table):
    table.miss(0, 2, "A")
    table.wait(10)
    table.seats["B"] = "near right"
    table.pair(0, 1, "B", pile="B")
    table.miss(4, 6, "B")
    table.pair(2, 3, "A", pile="A")
    assert table.turns[5:] == ["B AS AH", "B QS JS", "A KS KH"]
    assert (table.fouls, table.asked) == ([], [])


def test_a_long_pause_changes_nothing(table):
    table.flip(0, "A", wait=60)
    table.flip(1, "A")
    table.take(0, 1, pile="A", wait=60)
    table.miss(2, 4, "A")
    assert (table.turns[4:], table.fouls, table.asked) == (["A AS AH", "A KS QS"], [], [])


@pytest.mark.parametrize(("side", "player"), [("right", "A"), ("left", "B")])
def test_seats_say_who_is_playing_before_any_hand_has_been_learnt(side, player):
    table = Table(DEAL, seats=(Side.RIGHT, Side.LEFT))
    table.look_elsewhere()
    table.wait(6)
    table.look_again()
    table.seats[player] = side
    table.pair(0, 1, player, pile=player)
    table.wait(3)
    assert table.turns == [f"{player} AS AH"]


def test_players_who_share_a_side_sit_along_it_clockwise():
    table = Table(DEAL, seats=(Side.NEAR, Side.NEAR))
    table.seats |= {"A": "near right", "B": "near left"}
    table.colours["B"] = table.colours["A"]
    table.look_elsewhere()
    table.miss(4, 6, "A")
    table.look_again()
    table.clear_up(0, 2, by="B")
    table.wait(3)
    assert table.state.totals == {"A": 0, "B": 2}


def test_of_three_players_one_who_is_passed_over_gets_no_point():
    table = Table(DEAL, players=("A", "B", "Ann"))
    for player, first in (("A", 0), ("B", 4), ("Ann", 8), ("A", 12)):
        table.miss(first, first + 2, player)
    table.clear_up(0, 2, by="Ann")
    table.wait(3)
    assert table.state.totals == {"A": 0, "B": 0, "Ann": 2}


def test_the_first_card_may_always_go_back_before_the_second_comes_up():
    table = Table(DEAL)
    for player, cards in zip("ABABA", ((0, 2), (4, 6), (1, 3), (5, 8), (9, 10)), strict=True):
        for card in cards:
            table.flip(card, player, wait=1.2)
            table.turn_back(card, by=player, wait=0.8)
        table.wait(1)
    table.wait(3)
    assert table.turns == ["A AS KS", "B QS JS", "A AH KH", "B QH AC", "A AD KC"]
    assert table.fouls == []


def test_cards_that_lie_face_up_to_be_studied_are_no_turns():
    table = Table()
    cards = [
        table.put(face, (n % 4, n // 4), up=True, wait=0) for n, face in enumerate(DEAL.split())
    ]
    table.wait(8)
    for card in cards:
        table.turn_back(card, by="parent", wait=0.3)
    table.wait(2)
    table.miss(0, 2, "A")
    table.clear_up(*range(0, 16, 2), by="B")
    table.wait(3)
    assert (table.turns[0], len(table.turns), table.fouls) == ("A AS KS", 9, [])
    assert (table.state.totals, table.state.finished) == ({"A": 0, "B": 8}, True)


def test_a_first_turn_whose_cards_were_seen_to_be_tipped_passes_to_the_next_player():
    table = Table(DEAL)
    table.touch(4, "A")
    table.touch(14, "A", wait=2)
    table.pair(0, 1, "B", pile="B")
    assert table.turns[-1].startswith("B AS AH")
