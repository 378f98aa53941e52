import pytest

from referee.game.log import Game
from referee.play.public_cards import PublicCards
from referee.rules import GameKind, PackKind, Side, Variant
from tests.support.games import rule
from tests.support.table import PILES, Table


def public(table):
    return [*PublicCards.laid_in(table.umpire).on(table.umpire.table)]


@pytest.fixture
def table():
    return Table(game=Game.start(Variant(GameKind.OLD_MAID, ("A", "B"), ranks="Q-A")))


def test_a_heap_is_counted_to_the_end_and_what_is_left_is_named(table):
    for cards in ("AS AH", "KS KH", "QS QH", "AC AD", "KC KD", "QC QD"):
        table.cover(*table.places)
        table.lay(cards)
    assert table.turns[:2] == ["- AS AH", "- KS KH"]
    assert (table.state.finished, table.state.sure) == (True, True)
    assert [face.code for face in table.state.round.left_over] == ["joker"]


@pytest.mark.parametrize("has_frozen", [True, False])
def test_a_film_that_ends_a_pair_short_is_over_only_if_it_froze_for_long_enough(table, has_frozen):
    table.lay("AS AH")
    if has_frozen:
        table.look_elsewhere()
        table.wait(5)
        table.look_again()
    for cards in ("QS QH", "AC AD", "KC KD", "QC QD"):
        table.cover(*table.places)
        table.lay(cards)
    table.umpire.finish()
    assert table.turns[:2] == ["- AS AH", "- ? ? ?" if has_frozen else "- QS QH"]
    assert (table.state.finished, table.state.result_is_sure) == (has_frozen, False)


def test_a_pair_may_come_one_card_at_a_time(table):
    table.put("AS", (0, 0), up=True, wait=3)
    assert (table.turns, table.umpire.status) == ([], "one card is down")
    table.put("AH", (1, 0), up=True)
    assert table.turns == ["- AS AH"]


def test_in_the_opening_rush_each_card_finds_its_own_partner(table):
    for face, column in (("AS", 0), ("KS", 5), ("KH", 6), ("AH", 1)):
        table.put(face, (column, 0), up=True, wait=0.2)
    table.wait(6)
    assert (sorted(table.turns), table.fouls) == (["- AS AH", "- KS KH"], [])


def test_a_card_that_shows_again_when_the_heap_is_tidied_is_not_laid_twice(table):
    table.lay("AS AH")
    table.lay("KS KH")
    table.take(*table.places, wait=0)
    table.lay("AH KS", spot=(1, 1), wait=8)
    assert (len(table.turns), table.fouls) == (2, [])


def test_cards_in_a_hand_or_face_down_are_not_laid_and_are_not_public(table):
    held = [table.put(face, (0, 0), up=True, held=True) for face in ("AS", "AH")]
    table.put("KS", (3, 0), wait=8)
    assert public(table) == []
    table.take(*held, wait=8)
    assert table.turns == []


def test_an_invalid_pair_is_called_at_once_and_undone_when_it_is_taken_back(table):
    cards = table.lay("AS KH", wait=1)
    assert table.fouls == [("invalid-pair", None)]
    assert table.umpire.status == "waiting for those cards to be taken back"
    table.take(*cards)
    table.lay("AS AH")
    assert [call.returned for call in table.state.round.turns] == [True, False]
    assert table.state.round.pairs_made == 1


def test_a_doubtful_card_does_not_make_a_pair_invalid(table):
    table.lay(("AS", {"KH": 0.7, "AH": 0.29}), wait=3)
    assert (table.fouls, table.turns[0][:7]) == ([], "- AS AH")


def test_a_card_that_the_pack_cannot_hold_is_doubted(table):
    table.lay(("AS", {"4H": 0.99}), wait=5)
    assert (table.fouls, table.state.sure) == ([], False)


def test_a_card_whose_partner_was_never_seen_makes_the_count_unsure(table):
    lone = table.put("AS", (0, 0), up=True, wait=2)
    table.cover(lone)
    table.lay("KS KH", wait=6)
    assert sorted(table.turns) == ["- AS ? ?", "- KS KH"]
    assert not table.state.round.count_is_sure


def test_a_pair_is_credited_only_to_a_hand_that_is_known():
    table = Table(game=Game.start(Variant(GameKind.OLD_MAID, ("A", "B", "Ann"), ranks="Q-A")))
    table.lay("AS AH", by="A")
    [question] = table.state.questions
    rule(table.game, question.about, player="A")
    table.lay("KS KH", (0, 0.2), by="A")
    table.lay("QS QH", (6, 0), by="B")
    assert table.turns == ["A AS AH", "A KS KH", "- QS QH"]


def test_naming_all_hands_but_one_credits_every_pair_even_those_before(table):
    table.lay("AS AH", by="B")
    table.lay("KS KH", (3, 0), by="A")
    rule(table.game, table.state.round.turns[1].id, player="A")
    table.lay("QS QH", (0, 0.2), by="B")
    assert (table.turns, table.state.questions) == (["B AS AH", "A KS KH", "B QS QH"], [])


def seated(**settings):
    seats = Side.RIGHT, Side.LEFT, Side.FAR
    variant = Variant(GameKind.OLD_MAID, ("A", "B", "Ann"), seats=seats, **settings)
    return Table(game=Game.start(variant))


def test_with_seats_the_loser_is_named_with_no_tap():
    table = seated(ranks="10-A")
    pairs = [f"{rank}{a} {rank}{b}" for a, b in ("SH", "CD") for rank in ("10", *"JQKA")]
    for player, cards in zip(
        ["A", "Ann", "B", "A", "Ann", "B", "Ann", "A", "B", "B"], pairs, strict=True
    ):
        table.cover(*table.places)
        table.lay(cards, by=player)
    assert (table.state.round.losers, table.state.sure, table.asked) == (("A",), True, [])


@pytest.mark.parametrize("players", [("A", "B", "Ann"), ("B", "Ann", "A")])
def test_those_who_share_a_side_keep_their_seats_whoever_deals(players):
    seats = tuple(Side.FAR if name == "Ann" else Side.NEAR for name in players)
    table = Table(game=Game.start(Variant(GameKind.OLD_MAID, players, seats=seats)))
    table.seats |= {"A": "near right", "B": "near left"}
    table.lay("AS AH", by="B")
    assert table.turns == ["B AS AH"]


def test_a_pair_whose_hand_is_not_seen_goes_to_the_owner_of_its_pile_or_else_is_doubted():
    table = seated(ranks="9-A")
    for cards, player in (("AS AH", "A"), ("KS KH", "B"), ("QS QH", "Ann")):
        table.lay(cards, PILES[player], by=player)
    table.cover(*table.places)
    table.lay("JS JH", PILES["B"], wait=5)
    assert table.turns[3] == "B JS JH ?", "one pair each does not show that piles are kept apart"
    for cards, player in (("AC AD", "A"), ("KC KD", "Ann")):
        table.lay(cards, PILES[player], by=player)
    table.lay("9S 9H", (3, 3), wait=5)
    assert (table.turns[3], table.turns[6][-1]) == ("B JS JH", "?")
    assert table.state.round.count_is_sure


def test_cards_at_the_edge_of_the_picture_are_in_a_fan_and_are_never_named(table):
    table.size = 1000, 500
    table.put("KS", (2, 0), up=True, wait=8)
    assert (table.turns, public(table)) == ([], [])
    table.lay("AS AH", (1.8, -1), wait=5)
    assert (table.turns, public(table)) == ([], [])


def test_a_pile_at_the_edge_of_the_picture_is_no_fan_though_its_owner_is_not_known(table):
    table.size = 1000, 500
    table.lay("AS AH", (0.7, 0))
    table.put({"JS": 0.9}, (1.7, 0), up=True, showing=0.1)
    table.cover(*table.places)
    table.lay("KS KH", (0.9, 0))
    assert table.turns == ["- AS AH", "- KS KH"]


def test_showing_the_last_card_names_the_loser_where_the_count_cannot():
    table = seated(ranks="K-A")
    for cards in ("AS AH", "KS KH", "AC AD", "KC KD"):
        table.cover(*table.places)
        table.lay(cards, by="A")
    assert (table.turns[-1], table.state.round.losers) == ("A KC KD", None)
    table.put("joker", (0, 3), up=True, by="B")
    assert table.state.round.losers == ("B",)


def test_a_corner_of_the_old_heap_is_not_paired_with_a_card_that_is_laid_alone(table):
    table.wait(3)
    table.put("AS", (0, 0), up=True, wait=0)
    corner = table.put("AC", (1, 0), up=True, wait=0, showing=0.1)
    table.change(corner, laid=table.time - 3)
    table.wait(1)
    table.put("AH", (1, 0), up=True, wait=3)
    assert table.turns == ["- AS AH"]


def test_a_card_that_is_read_twice_is_not_its_own_partner(table):
    table.put("KD", (0, 0), up=True, wait=0)
    table.put({"KD": 0.91}, (0.3, 0), up=True, wait=0, showing=0.1)
    table.put("AS", (0.4, 0), up=True, wait=1.5, showing=0.6)
    assert (table.turns, table.fouls) == (["- KD AS"], [("invalid-pair", None)])


def test_a_stray_corner_does_not_make_a_likely_pair_invalid(table):
    table.put("KH", (0, 0), up=True, wait=0)
    table.put({"KS": 0.8}, (0.6, 0), up=True, wait=0, showing=0.5)
    table.put("AC", (0.3, 0), up=True, wait=1.5, showing=0.1)
    assert (table.turns, table.fouls) == (["- KH KS"], [])


def test_an_ornament_that_reads_as_a_joker_refuses_no_pair(table):
    table.put("AS", (0, 0), up=True, wait=0)
    table.put("joker", (0.3, 0), up=True, wait=1, showing=0.1)
    table.put("AH", (1, 0), up=True, wait=3)
    assert (table.turns, table.fouls) == (["- AS AH"], [])


def test_an_unseen_partner_is_named_once_only_one_card_can_have_been_it(table):
    lone = table.put("AS", (0, 0), up=True, wait=2)
    table.cover(lone)
    table.lay("KS KH", wait=6)
    table.lay("AH AD", (3, 0))
    assert "- AS AC" in table.turns


@pytest.fixture
def pictures():
    variant = Variant(GameKind.OLD_MAID, ("A", "B"), pack=PackKind.PICTURES, pairs=3)
    return Table(game=Game.start(variant))


def test_a_picture_that_is_poorly_seen_is_named_by_its_twin(pictures):
    pictures.put("picture-1", (0, 0), up=True, wait=0)
    poor = pictures.put("picture-1", (0.5, 0), up=True, wait=0)
    pictures.become({"picture-1": 0.3, "picture": 0.69}, poor)
    pictures.wait(6)
    assert pictures.turns == ["- picture-1 picture-1"]


def test_a_picture_that_is_gone_at_once_was_no_pair(pictures):
    pictures.take(pictures.put("picture-9", (0, 0), up=True, wait=0.6), wait=0)
    pictures.lay("picture-1 picture-1", wait=8)
    assert pictures.turns == ["- picture-1 picture-1"]


def test_a_card_shown_while_the_last_pair_is_in_doubt_names_no_loser():
    table = seated(ranks="K-A", remove=("KS",))
    for cards in ("AS AH", "AC AD"):
        table.lay(cards, by="A")
        table.cover(*table.places)
    table.put("KC", (0, 0), up=True, by="A", wait=12)
    assert (table.state.round.over, table.state.round.count_is_sure) == (True, False)
    table.put("KH", (0, 3), up=True, by="B", wait=0.3)
    assert table.state.round.named_losers is None


def test_pairs_that_are_shown_and_then_turned_down_on_the_heap_are_counted(table):
    pairs = "AS AH", "KS KH", "QS QH", "AC AD", "KC KD", "QC QD"
    for cards in pairs:
        table.turn_back(*table.lay(cards), wait=2)
    assert (table.turns, table.fouls) == ([f"- {cards}" for cards in pairs], [])
    assert (table.state.finished, table.state.sure) == (True, True)
