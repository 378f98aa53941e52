from functools import cache
from itertools import product
from random import Random

import pytest

from referee.game.entries import Turn
from referee.game.log import Game
from referee.game.narration import result_words, round_notes
from referee.game.plausibility import ImplausibleError
from referee.game.tapping import apply_tap
from referee.game.taps import AddTurn, MarkOut, NameLosers, Show, SimpleTap
from referee.game.view import game_view
from referee.rules import GameKind, IllegalMoveError, MatchRule, PackKind, Variant
from referee.rules.old_maid import play_at_random
from tests.support.games import call, faces, new_game, rule, tap

PACKS = {
    "a joker": {},
    "a queen": {"ranks": "9-A", "remove": ("a queen",)},
    "several": {"ranks": "7-A", "remove": ("KS", "QC", "JD")},
    "colour": {"ranks": "9-A", "match": MatchRule.COLOUR},
    "both red queens": {"ranks": "9-A", "match": MatchRule.OPPOSITE_COLOUR, "remove": ("QH", "QD")},
    "two decks": {"ranks": "J-A", "decks": 2, "match": MatchRule.IDENTICAL},
    "unseen": {"ranks": "7-A", "remove_unseen": 4},
    "pictures": {"pack": PackKind.PICTURES, "pairs": 10},
}


def old_maid(players="ABC", **settings):
    return new_game(game=GameKind.OLD_MAID, players=tuple(players), **settings)


def lay(game, players, **fields):
    """Pairs whose cards are not named, by each of `players` in turn."""
    turns = (Turn(player=name, cards=(None, None), match=True, **fields) for name in players)
    return [game.add(turn).id for turn in turns]


def view(game):
    return game_view("id", game.state, len(game.entries), lambda _: False)


@cache
def played_out(pack, passing):
    """Twenty rounds, each with its truth."""
    rounds = []
    for players, seed in product(("AB", "ABC", "ABCD", "ABCDEF"), range(5)):
        variant = Variant(GameKind.OLD_MAID, tuple(players), passing=passing, **PACKS[pack])
        truth, game = play_at_random(variant, Random(seed)), Game.start(variant)
        lay(game, [pair.player for pair in truth.laid])
        if not game.state.round.over:
            tap(game, "end-round")
        rounds.append((game.state.round, truth))
    return rounds


@pytest.mark.parametrize("passing", [False, True], ids=["drawing", "passing"])
@pytest.mark.parametrize("pack", PACKS)
def test_who_lays_each_pair_gives_the_losers_or_a_doubt(pack, passing):
    for played, truth in played_out(pack, passing):
        assert played.losers in (None, tuple(truth.losers))
        assert played.out <= truth.out


@pytest.mark.parametrize("passing", [False, True], ids=["drawing", "passing"])
@pytest.mark.parametrize("pack", PACKS)
def test_the_losers_are_mostly_named(pack, passing, request):
    if passing and pack == "unseen":
        reason = "nothing shows how many cards were passed after the last pair, or who holds them"
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    assert sum(played.losers is not None for played, _ in played_out(pack, passing)) >= 14


def test_the_deal_gives_each_hand_its_size_and_a_pair_takes_two():
    game = old_maid(ranks="A-K")
    assert [player.cards for player in view(game).players] == [18, 18, 17]
    lay(game, "BB")
    assert [player.cards for player in view(game).players] == [18, 14, 17]
    assert view(game).up_next is None


def test_a_player_goes_out_and_the_draw_passes_over_them():
    game = old_maid(ranks="10-A", match=MatchRule.COLOUR)
    lay(game, "ACBACBCA")
    assert game.state.round.out == {"C"}
    assert view(game).up_next == "B"
    assert "A draws from B." in view(game).guidance


@pytest.fixture
def two_stories():
    """Each holds a queen, and somebody lays a pair."""
    game = old_maid(ranks="Q", remove=("QC",), rounds=2)
    lay(game, [None])
    return game


def test_where_two_stories_fit_the_players_are_asked(two_stories):
    assert two_stories.state.round.losers is None
    assert result_words(two_stories.state).endswith("Who is still holding a card?")


def test_marking_a_player_out_settles_it(two_stories):
    for name in "BC":
        apply_tap(two_stories, MarkOut(player=name))
    assert two_stories.state.round.losers == ("A",)


def test_a_mark_that_is_taken_back_leaves_the_count_as_it_was():
    game = old_maid(ranks="A-K")
    for is_out in (True, False):
        apply_tap(game, MarkOut(player="A", out=is_out))
    assert [player.cards for player in view(game).players] == [18, 18, 17]


def test_a_pair_from_a_player_who_must_be_out_stands_and_is_queried_until_it_is_ruled_on():
    game = old_maid(ranks="10-A", match=MatchRule.COLOUR)
    *_, last = lay(game, "ACBACBCAC")
    assert (game.state.round.pairs_made, game.state.round.out) == (9, set())
    assert "C could not have laid pair number 9" in round_notes(game.state.round)[0]
    rule(game, last, player="B")
    assert (round_notes(game.state.round), game.state.round.out) == ([], {"C"})


def test_pairs_whose_players_are_in_doubt_name_no_sure_loser():
    sure, doubted = old_maid(ranks="10-A"), old_maid(ranks="10-A")
    lay(sure, "ACBACBCABB")
    lay(doubted, "ACBACBCABB", doubts=("player",))
    assert (sure.state.round.losers, doubted.state.round.losers) == (("A",), None)


def test_a_picture_pack_of_unknown_size_is_counted_once_play_is_over():
    game = old_maid(pack=PackKind.PICTURES)
    lay(game, "ACBACBCABB")
    tap(game, "end-round")
    assert game.state.round.losers == ("A",)


def test_a_round_that_is_ended_with_pairs_unseen_names_nobody():
    game = old_maid(ranks="10-A")
    lay(game, "ACBACBCA")
    tap(game, "end-round")
    assert game.state.round.losers is None


def test_cards_that_were_never_named_are_not_claimed(two_stories):
    assert two_stories.state.round.left_over == []
    assert "Never laid" not in " ".join(round_notes(two_stories.state.round))
    with_a_joker = old_maid("AB", ranks="Q")
    lay(with_a_joker, "AB")
    assert with_a_joker.state.round.left_over == faces("joker")


@pytest.mark.parametrize(("losers", "reason"), [("", "somebody has lost"), ("AB", "cannot lose")])
def test_as_many_lose_as_can_hold_the_cards_left(two_stories, losers, reason):
    with pytest.raises(IllegalMoveError, match=f"1 card should be left in hand.*{reason}"):
        apply_tap(two_stories, NameLosers(players=tuple(losers)))


def test_a_loser_is_still_asked_for_once_the_next_round_has_begun(two_stories):
    tap(two_stories, "next-round")
    assert view(two_stories).losers_wanted.round == 1
    apply_tap(two_stories, NameLosers(players=("B",), round=1))
    assert view(two_stories).losers_wanted is None
    assert two_stories.state.totals == {"A": 0, "B": 1, "C": 0}


@pytest.mark.parametrize(
    "ending",
    [SimpleTap(do="end-round"), AddTurn(cards=("KS", "KH"))],
    ids=["play is over", "the last pair"],
)
def test_a_tap_that_gives_the_secret_away_warns_and_is_noted_for_good(ending):
    game = old_maid("AB", ranks="K", remove_unseen=1)
    apply_tap(game, Show(purpose="removed", cards=("KC",)))
    with pytest.raises(ImplausibleError, match="shows which cards were set aside"):
        apply_tap(game, ending)
    assert round_notes(game.state.round) == []
    apply_tap(game, ending.model_copy(update={"insist": True}))
    tap(game, "undo")
    assert not game.state.round.over
    assert "showed which cards were set aside" in round_notes(game.state.round)[0]


def test_a_tap_that_keeps_the_secret_is_not_noted():
    game = old_maid("AB", ranks="Q-K", remove_unseen=1)
    apply_tap(game, Show(purpose="removed", cards=("KC",)))
    apply_tap(game, AddTurn(cards=("QS", "QH")))
    call(game, "QC QD")
    call(game, "KS KH")
    assert round_notes(game.state.round) == ["The Old Maid is K♦."]
