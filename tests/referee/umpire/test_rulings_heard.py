"""A ruling does what it says, and undo restores what was there."""

import pytest

from referee.game.entries import Change
from referee.game.tapping import apply_tap
from referee.game.taps import Rule
from tests.support.games import rule, tap
from tests.support.table import DEAL, Table, under_way


def shown(table):
    table.wait(2)
    return table.turns, table.state.totals, table.state.sure, table.state.finished


@pytest.fixture
def run_of_three():
    """A has missed, and B has taken three pairs."""
    table = Table(DEAL)
    table.miss(0, 2, "A")
    table.clear_up(8, 10, 12, by="B")
    assert shown(table)[1:3] == ({"A": 0, "B": 3}, True)
    return table


def test_the_calls_that_a_ruling_would_overturn_are_those_that_it_does(run_of_three):
    table, before = run_of_three, run_of_three.state.round.turns
    change = Change(target=before[-1].id, player="A")
    foretold = {call.id: call.player for call in table.umpire.overturned_by(change)}
    assert table.state.round.turns == before
    apply_tap(table.game, Rule(change=change, insist=True))
    table.wait(2)
    after = zip(before[:-1], table.state.round.turns, strict=False)
    assert foretold == {new.id: new.player for old, new in after if new.player != old.player} != {}


def test_a_ruling_on_one_call_alone_changes_no_other(run_of_three):
    table, before = run_of_three, run_of_three.turns
    rule(table.game, table.state.round.turns[-1].id, player="A", alone=True)
    assert shown(table)[:2] == ([*before[:-1], "A QC QD"], {"A": 1, "B": 2})


@pytest.mark.parametrize("which", [-1, -3])
def test_a_pair_that_is_struck_at_the_end_is_not_made_up_for(which):
    table = under_way()
    table.clear_up(*range(0, 12, 2), by="A")
    before = shown(table)
    assert before[1:] == ({"A": 7, "B": 1}, True, True)
    rule(table.game, table.state.round.turns[which].id, struck=True)
    table.wait(40)
    table.umpire.finish()
    assert (table.state.totals, len(table.turns)) == ({"A": 6, "B": 1}, len(before[0]) - 1)
    tap(table.game, "undo")
    assert shown(table) == before


@pytest.mark.parametrize("answers", ["A", "B", "AB", "BA"])
def test_answers_that_are_undone_leave_what_was_shown_before(answers):
    table = Table(DEAL)
    for first in range(0, 16, 2):
        if first in (2, 10):
            table.look_elsewhere()
            table.wait(12)
            table.look_again()
        table.pair(first, first + 1)
    table.wait(30)
    views = []
    for player in answers:
        views.append(shown(table))
        rule(table.game, table.state.questions[0].about, player=player)
    assert shown(table) != views[0]
    for view in reversed(views):
        tap(table.game, "undo")
        assert shown(table) == view
