from collections import Counter
from random import Random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.rules import IllegalMoveError, MatchRule, Pelmanism, Variant
from referee.rules.matching import STANDARD_RULES
from referee.rules.pelmanism import best_choice, perfect_turns
from tests.support.games import faces

variants = st.builds(
    Variant,
    players=st.integers(1, 6).map(lambda count: tuple("ABCDEF"[:count])),
    match=st.sampled_from(STANDARD_RULES),
    ranks=st.sampled_from(["A", "K-A", "J-A"]),
    decks=st.just(2),
    jokers=st.integers(0, 3),
    remove=st.sampled_from([(), ("AS",), ("AS", "AH", "AD")]),
    one_flip=st.booleans(),
)


@given(variants, st.integers())
def test_no_card_is_lost_or_made_and_points_equal_pairs_taken(variant, seed):
    random = Random(seed)
    game, taken = Pelmanism(variant, random.sample(variant.cards.faces, len(variant.cards))), 0
    while not game.over:
        take = random.random() < 0.9
        flip = game.flip(*random.sample([*game.layout], 2), take)
        taken += flip.verdict.match and take
        won = [face for pile in game.piles.values() for pair in pile for face in pair]
        assert Counter([*game.layout.values(), *won]) == Counter(variant.cards)
        assert sum(game.scores.values()) == taken
    assert taken == variant.rule.pairs_in(variant.cards)
    assert all(game.scores[name] == max(game.scores.values()) for name in game.winners)


def test_a_perfect_player_takes_the_published_number_of_turns():
    variant, random = Variant(players=("A",), match=MatchRule.COLOUR), Random(0)

    def turns():
        game = Pelmanism(variant, random.sample(variant.cards.faces, 52))
        known, unknown, count = set(), iter(range(52)), 0
        while game.layout:
            known |= set(game.flip(*best_choice(game, known, unknown)).places)
            count += 1
        return count

    assert perfect_turns(26) == pytest.approx(41.44, abs=0.01)
    assert mean(turns() for _ in range(300)) == pytest.approx(41.44, abs=0.15)


@pytest.mark.parametrize(
    ("second", "take", "one_flip", "next_player", "points"),
    [
        (1, True, False, "A", 1),
        (1, True, True, "B", 1),
        (1, False, False, "B", 0),
        (2, True, False, "B", 0),
    ],
)
def test_who_plays_next(second, take, one_flip, next_player, points):
    game = Pelmanism(Variant(players=("A", "B"), one_flip=one_flip), faces("AS AH KS KH"))
    game.flip(0, second, take)
    assert (game.player, game.scores["A"]) == (next_player, points)


def test_a_head_start_counts_towards_the_win():
    game = Pelmanism(Variant(players=("A", "B"), head_start={"B": 1}), faces("AS AH"))
    game.flip(0, 1)
    assert game.winners == ["A", "B"]


@pytest.mark.parametrize(("places", "cause"), [((0, 0), "two different"), ((0, 9), "no card at")])
def test_an_illegal_flip_is_refused(places, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        Pelmanism(Variant(), faces("AS AH")).flip(*places)
