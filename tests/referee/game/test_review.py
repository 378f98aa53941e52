import random

import pytest

from referee.game.review import review
from referee.rules import MatchRule, PackKind
from tests.support.games import call, new_game, rule, tap
from tests.support.table import DEAL, Table, corners


def marks(game):
    return [turn.mark for turn in review(game.state)[0].turns]


def flip(game, cards, *spots):
    return call(game, cards, on_table=tuple(corners(spot, 0) for spot in spots))


def test_a_small_game_that_is_worked_out_by_hand():
    game = new_game()
    script = {
        "AS KS": "exploring",
        "AH QS": "forgotten",  # The ace of spades had been seen.
        "KH KS": "remembered",
        "QH QC": "lucky",  # A knew of the queen of spades, and found another.
        "KC AC": "exploring",  # The two kings that were seen have gone.
        "KD QD": "forgotten",
        "QS QD": "remembered",
        "AD AS": "remembered",
        "KD KC": "remembered",
        "AH AC": "remembered",
    }
    for cards in script:
        call(game, cards)
    [played] = review(game.state)
    assert marks(game) == list(script.values())
    assert played.memory == {"A": (5, 6), "B": (0, 2)}
    assert [turn.pairs["A"] for turn in played.turns] == [0, 0, 1, 2, 2, 2, 3, 4, 5, 6]
    assert played.is_whole


def test_there_is_no_review_of_a_round_until_it_is_over():
    game = new_game(ranks="A", rounds=2)
    call(game, "AS AH")
    assert review(game.state) == []
    call(game, "AC AD")
    assert marks(game) == ["lucky", "remembered"]  # The last pair takes no luck.
    tap(game, "next-round")
    call(game, "AS AH")
    assert [played.number for played in review(game.state)] == [1]


def test_a_tile_that_is_turned_again_is_not_its_own_partner():
    game = new_game(pack=PackKind.PICTURES, pairs=3)
    flip(game, "picture-1 picture-2", 0, 1)
    flip(game, "picture-1 picture-3", 0, 2)
    flip(game, "picture-1 picture-2", 3, 1)
    flip(game, "picture-2 picture-2", 1, 4)
    tap(game, "end-round")
    assert marks(game)[:3] == ["exploring", "exploring", "forgotten"]


def test_a_turn_that_was_not_read_has_no_mark_until_it_is_ruled_on():
    game = new_game()
    unsure = call(game, "AS KS", doubts=("cards",))
    tap(game, "end-round")
    assert (marks(game), review(game.state)[0].is_whole) == ([None], False)
    rule(game, unsure, cards=("AS", "QS"))
    assert (marks(game), review(game.state)[0].is_whole) == (["exploring"], True)


@pytest.mark.parametrize(
    "settings",
    [
        {"ranks": "A-K"},
        {"ranks": "9-A", "match": "colour"},
        {"ranks": "9-A", "match": "opposite-colour", "decks": 2},
        {"ranks": "9-A", "match": "identical", "decks": 2},
        {"pack": PackKind.PICTURES, "pairs": 12},
    ],
)
@pytest.mark.parametrize("seed", range(5))
def test_a_perfect_player_forgets_nothing(settings, seed):
    game = new_game(**settings | {"match": MatchRule(settings.get("match", "rank"))})
    chance, matches = random.Random(seed), game.variant.rule.matches
    deal = chance.sample(list(game.variant.cards), len(game.variant.cards))
    left, seen = set(range(len(deal))), set()
    while left:
        # Any first card will do, even one that has been seen.
        first = chance.choice(sorted(left))
        partners = [n for n in seen & left - {first} if matches(deal[first], deal[n])]
        second = chance.choice(partners or sorted(left - seen - {first} or left - {first}))
        flip(game, f"{deal[first].code} {deal[second].code}", first, second)
        seen |= {first, second}
        left -= {first, second} if matches(deal[first], deal[second]) else set()
    [played] = review(game.state)
    assert "forgotten" not in marks(game)
    assert {"remembered", "exploring"} <= set(marks(game))
    assert all(took == had for took, had in played.memory.values())


def test_the_map_has_the_whole_deal_with_each_turn_at_its_own_cards():
    table = Table(DEAL)
    table.miss(0, 6, "A")
    table.pair(7, 6, "B", pile="B")
    tap(table.game, "end-round")
    [played] = review(table.state)
    assert sorted(spot.corners for spot in played.spots) == sorted(
        corners(n % 4, n // 4) for n in range(16)
    )
    lay = [[played.spots[n].corners for n in turn.spots] for turn in played.turns]
    assert lay == [[corners(0, 0), corners(2, 1)], [corners(3, 1), corners(2, 1)]]
