"""Taps that would lead to an impossible score, or to what the players may not have meant."""

import pytest

from referee.game.entries import Change, Deal, Joined
from referee.game.narration import round_notes
from referee.game.plausibility import ImplausibleError
from referee.game.tapping import apply_tap
from referee.game.taps import AddTurn, Rule, ScoreSoFar, Show, SimpleTap
from referee.rules import GameKind, IllegalMoveError, PackKind
from tests.support.games import call, new_game, rule, tap


def tapped(game, *matches):
    for match in matches:
        apply_tap(game, AddTurn(match=match))
    return game


def refuses_a_third_pair(game, action):
    before = list(game.entries)
    with pytest.raises(IllegalMoveError, match="3 pairs, but the pack holds 2") as refusal:
        apply_tap(game, action)
    assert not isinstance(refusal.value, ImplausibleError)
    assert game.entries == before


@pytest.mark.parametrize(
    "action",
    [
        Rule(change=Change(target=2, match=True), insist=True),
        Rule(change=Change(target=2, cards=("AS", "AH")), insist=True),
        AddTurn(match=True, after=2, insist=True),
    ],
    ids=["a verdict", "two cards", "a late turn"],
)
@pytest.mark.parametrize("rounds", [1, 2])
def test_four_aces_never_make_three_pairs(action, rounds):
    game = tapped(new_game(ranks="A", rounds=rounds), False, True, True)
    if rounds > 1:
        tap(game, "next-round")
    refuses_a_third_pair(game, action)


@pytest.mark.parametrize("reason", ["struck", "returned"])
def test_a_pair_that_was_taken_away_does_not_come_back_as_a_third(reason):
    game = new_game(ranks="A")
    first = call(game, "AS AH")
    rule(game, first, **{reason: True})
    call(game, "AS AH")
    call(game, "AC AD")
    refuses_a_third_pair(game, Rule(change=Change(target=first, **{reason: False}), insist=True))
    refuses_a_third_pair(game, SimpleTap(do="undo", insist=True))


def test_neither_redo_nor_an_earlier_score_brings_a_third_pair_back():
    game = tapped(new_game(ranks="A"), True)
    tap(game, "undo")
    apply_tap(other := new_game(ranks="A"), ScoreSoFar(scores={"A": 1}))
    apply_tap(other, ScoreSoFar(scores={"A": 0}))
    for each, action in ((game, "redo"), (other, "undo")):
        call(each, "AS AH")
        call(each, "AC AD")
        refuses_a_third_pair(each, SimpleTap(do=action, insist=True))


def test_a_miss_becomes_a_pair_once_the_false_pair_is_corrected():
    game = tapped(new_game(ranks="A"), False, True, True)
    rule(game, 3, match=False)
    rule(game, 2, match=True)
    assert (game.state.totals, game.state.sure) == ({"A": 1, "B": 1}, True)


@pytest.mark.parametrize("seen", [Deal(count=8), Joined(pairs=1)])
def test_a_larger_deal_makes_room_and_pairs_that_nobody_claims_take_none(seen):
    game = new_game(ranks="A")
    game.add(seen)
    miss = call(game, "AS KH")
    tapped(game, *[True] * (2 if isinstance(seen, Deal) else 1))
    apply_tap(game, Rule(change=Change(target=miss, match=True)))
    assert game.state.totals["A"] == 1


def test_the_players_can_insist_on_more_pairs_than_the_camera_counted():
    game = new_game(pack=PackKind.PICTURES)
    game.add(Deal(count=4))
    tapped(game, False, True, True)
    with pytest.raises(ImplausibleError, match="3 pairs, from a deal of 4 cards"):
        apply_tap(game, Rule(change=Change(target=3, match=True)))
    rule(game, 3, match=True)
    assert (game.state.totals, game.state.sure) == ({"A": 1, "B": 2}, True)


def test_a_log_with_too_many_pairs_is_not_sure_until_one_is_struck():
    game = new_game(ranks="A")
    *_, last = [call(game, cards) for cards in ("AS AH", "AC AD", "AS AD")]
    assert not game.state.sure
    assert "3 pairs are scored, but the pack holds 2" in round_notes(game.state.round)[0]
    rule(game, last, player="B")
    rule(game, last, struck=True)
    assert game.state.sure


@pytest.mark.parametrize("kind", GameKind)
def test_ending_a_round_with_pairs_left_needs_insisting(kind):
    game = tapped(new_game(game=kind), True)
    with pytest.raises(ImplausibleError, match="with 5 pairs left"):
        apply_tap(game, SimpleTap(do="end-round"))
    assert not game.state.round.over
    tap(game, "end-round")
    assert game.state.round.over


def test_a_round_that_may_have_no_pair_left_ends_with_no_warning():
    game = tapped(new_game(game=GameKind.OLD_MAID, remove_unseen=2), *[True] * 4)
    apply_tap(game, SimpleTap(do="end-round"))
    assert game.state.round.over


def test_a_ruling_warns_unless_it_insists_and_gives_every_warning_at_once():
    game = new_game(game=GameKind.OLD_MAID, ranks="K", remove_unseen=1)
    apply_tap(game, Show(purpose="removed", cards=("KC",)))
    misread = call(game, "KS QH")
    with pytest.raises(ImplausibleError, match=r"2♠ is not in this pack.*cards were set aside"):
        apply_tap(game, Rule(change=Change(target=misread, cards=("2S", "2H"))))
