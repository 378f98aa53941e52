from collections import Counter
from random import Random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.rules import GameKind, IllegalMoveError, MatchRule, OldMaid, PackKind, Variant
from referee.rules.guidance import preparation
from referee.rules.matching import STANDARD_RULES
from referee.rules.old_maid import play_at_random
from tests.support.games import faces

ODD_CARDS = [
    {},
    {"remove": ("QC",)},
    {"remove": ("KS",)},
    {"remove": ("KS", "QC", "JD")},
    {"remove_unseen": 1},
    {"remove_unseen": 4},
    {"remove_unseen": 5},
    {"pack": PackKind.PICTURES, "pairs": 12},
]


def old_maid(players=4, **settings):
    return Variant(GameKind.OLD_MAID, tuple("ABCDEFGHIJ"[:players]), **settings)


@pytest.mark.parametrize("passing", [False, True])
@pytest.mark.parametrize("players", range(2, 11))
def test_every_variant_plays_to_its_end_with_no_card_lost_or_made(players, passing):
    for seed, (odd, rule) in enumerate((o, r) for o in ODD_CARDS for r in STANDARD_RULES):
        decks, ranks = (
            (2, "10-A") if rule is MatchRule.IDENTICAL else (1, ("A-K", "7-A")[seed % 3 > 0])
        )
        variant = old_maid(players, match=rule, decks=decks, ranks=ranks, passing=passing, **odd)
        game = play_at_random(variant, Random(seed))
        laid = [face for pair in game.laid for face in pair.faces]
        assert Counter([*laid, *game.left_over, *game.removed]) == Counter(variant.cards)
        assert all(variant.rule.matches(*pair.faces) for pair in game.laid)
        assert variant.rule.pairs_in(game.left_over) == 0
        assert set(game.losers) == set(variant.players) - game.out


@pytest.mark.parametrize(
    ("rule", "draws"), [("rank", 31.8), ("opposite-colour", 42.1), ("colour", 59.2)]
)
def test_random_games_take_the_published_number_of_draws(rule, draws):
    variant, random = old_maid(match=MatchRule(rule)), Random(0)
    taken = [play_at_random(variant, random).turns for _ in range(500)]
    assert mean(taken) == pytest.approx(draws, rel=0.04)


@given(st.integers())
def test_five_cards_removed_leave_five_three_or_one(seed):
    game = play_at_random(old_maid(remove_unseen=5), Random(seed))
    pairs_removed = sum(count // 2 for count in Counter(c.rank for c in game.removed).values())
    assert len(game.left_over) == {0: 5, 1: 3, 2: 1}[pairs_removed]


@pytest.mark.parametrize(
    ("removed", "left"), [("2C 3C 4C 5C 6C", 5), ("2C 2D 4C 5C 6C", 3), ("2C 2D 4C 4D 6C", 1)]
)
def test_five_named_cards_removed(removed, left):
    assert len(play_at_random(old_maid(remove=tuple(removed.split())), Random(0)).left_over) == left


def test_both_red_queens_removed_strand_both_black_ones():
    variant = old_maid(match=MatchRule.OPPOSITE_COLOUR, remove=("QD", "QH"))
    assert set(play_at_random(variant, Random(0)).left_over) == set(faces("QC QS"))


def test_cards_removed_unseen_can_leave_no_old_maid():
    game = OldMaid(old_maid(2, remove_unseen=2), faces("AS AH KS KH"))
    game.draw(0)
    assert (game.over, game.losers) == (True, [])


def test_a_passed_card_cannot_be_passed_straight_on():
    game = OldMaid(old_maid(2, passing=True), faces("AS KS KH joker QS AH"))
    assert game.player == "B"
    game.pass_on(1)
    assert game.held("A") == faces("AS KH QS joker")
    assert game.choices_to_pass() == faces("AS KH QS")
    with pytest.raises(IllegalMoveError, match="passed now"):
        game.draw(0)


def test_passing_that_goes_round_for_ever_is_finished_by_drawing():
    games = [play_at_random(old_maid(6, passing=True), Random(seed)) for seed in range(150)]
    assert mean(not game.passing for game in games) > 0.75


@pytest.mark.parametrize(
    ("typed", "codes"),
    [
        ("a queen", ("QC",)),
        ("Queen", ("QC",)),
        ("an ace and any king", ("AC", "KC")),
        ("a queen, QC", ("QD", "QC")),
    ],
)
def test_a_card_may_be_taken_out_by_its_rank_alone(typed, codes):
    assert Variant(GameKind.OLD_MAID, remove=(typed,)).remove == codes


def test_the_time_allowed_grows_with_the_draws():
    def minutes(players, **settings):
        words = preparation(Variant(GameKind.OLD_MAID, tuple(players), **settings))[-1]
        return int(words.split()[-2])

    assert 5 <= minutes("AB") < minutes("ABCD") < minutes("ABCD", match=MatchRule.COLOUR) <= 20
