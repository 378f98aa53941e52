import pytest

from referee.rules import GameKind, MalformedError, MatchRule, UnplayableError, Variant, parse_face
from referee.rules.guidance import preparation
from referee.rules.packs import parse_ranks
from tests.support.games import faces

OLD_MAID = GameKind.OLD_MAID


@pytest.mark.parametrize(
    "text",
    ["10H", "th", "10♥", "10♥\ufe0f", "ten of hearts", " The Ten of Hearts ", "１０Ｈ", "10-h"],
)
def test_cards_are_read_as_people_type_them(text):
    assert parse_face(text).code == "10H"


@pytest.mark.parametrize(
    ("text", "cause"), [("11H", "no rank “11”"), ("", "not a card"), ("QX", "QX")]
)
def test_what_is_no_card_is_named(text, cause):
    with pytest.raises(MalformedError, match=cause):
        parse_face(text)


@pytest.mark.parametrize(
    ("text", "ranks"), [("9-A", "A 9 10 J Q K"), ("A-3", "A 2 3"), ("k, 2 to 3", "2 3 K")]
)
def test_an_ace_may_start_or_end_a_range(text, ranks):
    assert [rank.value for rank in parse_ranks(text)] == ranks.split()


@pytest.mark.parametrize(
    ("rule", "partners"),
    [
        ("rank", "6C 6D 6H 6S"),
        ("color", "6C 6S"),
        ("opposite-colour", "6D 6H"),
        ("identical", "6C"),
    ],
)
def test_what_the_six_of_clubs_matches(rule, partners):
    rule, joker = MatchRule.parse(rule), parse_face("joker")
    pack = Variant(jokers=2).cards
    assert [face for face in pack if rule.matches(parse_face("6C"), face)] == faces(partners)
    assert [face for face in pack if rule.matches(joker, face)] == [joker, joker]


def test_a_blurred_suit_matters_only_where_the_rule_asks_for_it():
    club, diamond, spade = faces("6C 6D 6S")
    blurred, plain = {diamond: 0.5, spade: 0.5}, {club: 1.0}
    assert MatchRule.RANK.chance(blurred, plain) == 1
    assert MatchRule.COLOUR.chance(blurred, plain) == 0.5


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"players": ("Ann", "ann ")}, "two players are called"),
        ({"players": ("x" * 41,)}, "over 40 letters"),
        ({"players": tuple("ABCDEFGHIJK")}, "1 to 10 players"),
        ({"match": MatchRule.IDENTICAL}, "holds no pair"),
        ({"game": OLD_MAID, "jokers": 0}, "there is no Old Maid"),
        ({"game": OLD_MAID, "players": ("A",)}, "2 to 10 players"),
        ({"remove": ("QC", "QC")}, "too few"),
        ({"ranks": "9-A", "remove": ("2C",)}, "does not hold"),
        ({"passing": True}, "belong to Old Maid"),
        ({"head_start": {"Nobody": 1}}, "is not playing"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused_with_the_reason(settings, cause):
    with pytest.raises(UnplayableError, match=cause):
        Variant(**settings)


@pytest.mark.parametrize(
    ("settings", "size"), [({}, 53), ({"remove": ("QC",)}, 51), ({"remove_unseen": 2}, 52)]
)
def test_old_maid_adds_a_joker_only_if_nothing_else_is_odd(settings, size):
    assert len(Variant(OLD_MAID, **settings).cards) == size


@pytest.mark.parametrize(
    ("variant", "words"),
    [
        (Variant(OLD_MAID, remove=("QC",)), "Take out the queen of clubs."),
        (Variant(OLD_MAID, remove=("KS",)), "That leaves 1 Old Maid: one of K♣, K♦ and K♥."),
        (Variant(OLD_MAID, remove_unseen=5), "That leaves from 1 to 5 Old Maids, and nobody knows"),
        (Variant(ranks="K-A", suits="CHS", match=MatchRule.COLOUR), "will be left: A♥; K♥."),
    ],
)
def test_set_up_says_how_to_prepare_the_pack(variant, words):
    assert words in " ".join(preparation(variant))
