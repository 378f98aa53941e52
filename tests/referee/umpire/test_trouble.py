"""A film that cannot be followed gives no sure call, and says why."""

from dataclasses import replace

import pytest

from referee.game.log import Game
from referee.rules import MatchRule
from referee.umpire import Umpire
from tests.support.table import Table, under_way

PAIRS_OF_A_COLOUR = "AS AC AH AD  KS KC KH KD"


def seen_again(table, observations):
    umpire = Umpire(Game.start(table.game.variant))
    for observation in observations:
        umpire.see(observation)
    umpire.finish()
    return umpire


def faster(observation, times):
    places = tuple(
        replace(p, since=p.since / times, laid=p.laid / times) for p in observation.places
    )
    return replace(observation, time=observation.time / times, places=places)


def test_a_time_lapse_is_too_fast():
    table = under_way()
    table.clear_up(*range(0, 12, 2), by="A")
    assert (table.umpire.trouble, table.state.sure) == (None, True)
    umpire = seen_again(table, (faster(seen, 8) for seen in table.observations))
    assert "too fast" in umpire.status
    first, *later = umpire.game.state.calls.values()
    assert not any(call.sure or call.foul for call in (first, *later))
    # Until a card has gone there is no telling, so the first call is put in doubt afterwards.
    assert [bool(call.first.body.doubts) for call in later] == [True] * 9


@pytest.mark.parametrize("match", [MatchRule.RANK, MatchRule.COLOUR])
def test_a_picture_with_no_colour_is_trouble_only_under_a_rule_that_needs_it(match):
    table = Table(PAIRS_OF_A_COLOUR, ranks="K-A", match=match)
    table.clear_up(0, 2, 4, 6, by="A")
    umpire = seen_again(table, (replace(seen, has_colour=False) for seen in table.observations))
    needs_it = match is MatchRule.COLOUR
    assert ("no colour" in umpire.status) == needs_it
    assert [call.sure for call in umpire.game.state.round.turns] == [not needs_it] * 4
