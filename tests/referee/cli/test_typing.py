"""Lists and choices, as people type them."""

import re
import shlex

import pytest

from referee.cli import main
from referee.cli import play as play_command
from referee.rules import MalformedError, Variant
from referee.rules.packs import parse_ranks
from tests.support.command import cardref
from tests.support.games import call


@pytest.fixture
def set_up(monkeypatch):
    """Gives the variant that `cardref` would start, or its status if it refuses."""

    def set_up(options):
        started = []
        app = type("App", (), {"start": staticmethod(started.append)})
        monkeypatch.setattr(play_command, "_look_through", lambda *_: None)
        monkeypatch.setattr(play_command, "_serve", lambda begin, *_: begin(app, False))
        with pytest.raises(SystemExit) as ending:
            main(shlex.split(options))
        return started[0] if started else ending.value.code

    return set_up


@pytest.mark.parametrize(
    ("typed", "players"),
    [
        ("Ann and Bob", ("Ann", "Bob")),
        ("Ann, Bob AND Cy", ("Ann", "Bob", "Cy")),
        ("Ann, Bob, and Mary Jane", ("Ann", "Bob", "Mary Jane")),
        ("Andy & Sandy", ("Andy", "Sandy")),
        ("Mum and Dad, Kids", ("Mum and Dad", "Kids")),
        ("Kids, Mum and Dad,", ("Kids", "Mum and Dad")),
        ("3", ("Player 1", "Player 2", "Player 3")),
        ("1,2", ("1", "2")),
    ],
)
def test_players(set_up, typed, players):
    assert set_up(f"--players '{typed}'").players == players


@pytest.mark.parametrize(
    ("typed", "plainly"),
    [
        ("--game Old-Maid", "--game old-maid"),
        ("--game 'old maid'", "--game old-maid"),
        ("--game Memory", "--game pelmanism"),
        ("--game concentration", "--game pelmanism"),
        ("--ranks '9 TO A'", "--ranks 9-A"),
        ("--ranks 'nine through ace'", "--ranks 9-A"),
        ("--ranks 'Sixes, Kings and aces'", "--ranks 6,K,A"),
        ("--suits 'hearts and spades'", "--suits HS"),
        ("--remove 'QC KS'", "--remove QC,KS"),
        ("--remove 'queen of clubs and the king of spades 10 ♥'", "--remove QC,KS,10H"),
        ("--players Ann,Bob --head-start ann=2", "--players Ann,Bob --head-start Ann=2"),
        ("--head-start 'player 1: 2 and PLAYER 2 = 1'", "--head-start 'Player 1=2,Player 2=1'"),
        ("--seats 'Left and far'", "--seats left,far"),
        ("--match 'Opposite Colors'", "--match opposite-colour"),
    ],
)
def test_other_options(set_up, typed, plainly):
    def meaning(variant):
        return variant.game, variant.cards, variant.head_start, variant.seats, variant.rule

    assert meaning(set_up(typed)) == meaning(set_up(plainly))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("--players 11", "1 to 10 players, not 11"),
        ("--players 'Ann Bob'", "“Ann Bob” is taken for one player. For 2, put commas between."),
        ("--game snap", "there is no game “snap”: use pelmanism or old-maid"),
        ("--remove 'QC 11H KS'", "“11H” is not a card"),
        ("--remove 'eleven of hearts'", "there is no rank “eleven”"),
        ("--head-start 2", "write it like Ann=2"),
    ],
)
def test_what_is_unclear_is_named(set_up, capsys, typed, cause):
    set_up(typed)
    assert cause in capsys.readouterr().err


def test_the_page_is_read_as_the_command_is(host):
    variant = {"game": "Old Maid", "ranks": "9 TO A", "suits": "clubs and spades"}
    host.post("api/game", json=variant | {"remove": ["QC KS"]}).raise_for_status()
    game = host.get("api/table").json()["game"]
    assert (game["variant"]["game"], game["variant"]["remove"]) == ("old-maid", ["QC", "KS"])
    assert game["pairs_left"] == [4, 4]


def test_a_format_and_an_id_are_read_in_any_case(store):
    opened = store.start(Variant())
    call(opened.game, "AS AH")
    opened.close()
    assert "A♠ and A♥" in cardref("export", opened.id.upper(), "--format", "CSV").stdout


def test_no_run_of_spaces_reaches_a_pattern(monkeypatch):
    """A pattern that may begin with spaces takes the square of their number to fail."""
    texts, sub = [], re.sub
    monkeypatch.setattr(re, "sub", lambda *given: texts.append(given[2]) or sub(*given))
    assert parse_ranks(f"K{' ' * 10_000}A") == parse_ranks("K,A")
    assert max(map(len, texts)) == 3
    with pytest.raises(MalformedError, match="no ranks are named"):
        parse_ranks(" " * 10_000)
