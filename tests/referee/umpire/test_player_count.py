import pytest

from referee.play.proposal import goes_of
from referee.umpire.player_count import count_players
from tests.support.table import DEAL, Table

PEOPLE = "A", "B", "Ann", "parent"


def counted(hands):
    table = Table(DEAL, players=("anybody",))
    for turn, by in enumerate(hands):
        table.miss(turn % 4, 4 + turn % 4, by)
    return count_players(goes_of(table.umpire))


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_players_are_counted_by_whose_hands_come_round_again(count):
    assert counted(PEOPLE[turn % count] for turn in range(11)) == count


def test_a_parent_who_turns_one_go_is_no_player():
    assert counted(["A", "B", "A", "parent", "A", "B", "A", "B", "A"]) == 2


@pytest.mark.parametrize("hands", [["A", "B"], [None] * 8])
def test_too_little_says_nothing(hands):
    assert counted(hands) is None
