import pytest

from referee.game.dispute import opinion_on
from referee.game.tapping import apply_tap
from referee.game.taps import MarkOut, Show
from referee.game.view import game_view, is_secret
from referee.rules import GameKind, IllegalMoveError, MatchRule
from tests.support.games import call, new_game


def view(game):
    return game_view("id", game.state, 0, lambda call: is_secret(game.state, call))


def unseen_old_maid():
    return new_game(game=GameKind.OLD_MAID, players=("A", "B", "C"), ranks="K-A", remove_unseen=2)


def test_a_miss_is_hidden_until_both_of_its_cards_are_taken():
    game = new_game()
    call(game, "QS KH")
    assert not any(word in view(game).model_dump_json() for word in ("QS", "Q♠", "KH", "K♥"))
    call(game, "QS QH")
    assert view(game).calls[0].hidden
    call(game, "KS KH")
    assert view(game).calls[0].cards == ("QS", "KH")


def test_with_cards_removed_unseen_only_what_follows_from_the_table_is_said():
    game = unseen_old_maid()
    call(game, "AS AH")
    public = view(game)
    assert public.pairs_left == (1, 2)
    apply_tap(game, Show(purpose="removed", cards=("AC", "KC")))
    assert view(game).model_dump(exclude={"undo"}) == public.model_dump(exclude={"undo"})
    assert view(game).undo.words == "the cards that were shown"
    call(game, "KS KH")
    assert view(game).notes == ["The Old Maids are A♦ and K♦."]


def test_the_last_cards_are_checked_when_they_are_shown():
    game = unseen_old_maid()
    call(game, "AS AH")
    call(game, "KS KH")
    with pytest.raises(IllegalMoveError, match="are a pair, so play goes on"):
        apply_tap(game, Show(purpose="held", cards=("KC", "KD")))
    assert not game.state.round.over
    apply_tap(game, Show(purpose="held", cards=("KC", "AD")))
    assert game.state.round.over


def test_guidance_skips_those_who_are_out_and_the_last_one_in_loses():
    game = new_game(game=GameKind.OLD_MAID, players=("A", "B", "C"), ranks="A")
    apply_tap(game, MarkOut(player="B"))
    assert "C draws from A." in view(game).guidance
    apply_tap(game, MarkOut(player="A"))
    call(game, "AS AH")
    call(game, "AC AD")
    assert (view(game).result, game.state.totals) == ("C loses.", {"A": 0, "B": 0, "C": 1})


def test_a_recount_puts_an_unsure_count_right():
    game = new_game(game=GameKind.OLD_MAID)
    call(game, "AS AH", doubts=("cards",))
    assert "The count of pairs is unsure" in view(game).notes[0]
    apply_tap(game, Show(purpose="recount", cards=("AS", "AC", "KS", "KH")))
    assert (view(game).pairs_made, view(game).notes) == (2, [])


@pytest.mark.parametrize(
    ("readings", "rule", "match"),
    [
        ([{"6C": 1}, {"6D": 0.5, "6S": 0.5}], "rank", True),
        ([{"6C": 1}, {"6D": 0.5, "6S": 0.5}], "colour", None),
        ([{"6C": 1}, {"8D": 0.5, "9D": 0.5}], "rank", False),
        ([{"6C": 1}], "rank", None),
        ([{"6C": 1}, {"6D": 1}, {"6H": 1}], "rank", None),
    ],
)
def test_a_dispute_is_ruled_on_only_where_the_doubt_does_not_matter(readings, rule, match):
    assert opinion_on(readings, MatchRule(rule)).match is match
