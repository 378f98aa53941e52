from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from referee.game.entries import Change, Entry, FoulCall, Ruling, Turn
from referee.game.log import Game
from referee.game.tapping import apply_tap
from referee.game.taps import (
    AddFoul,
    AddTurn,
    MarkOut,
    NameLosers,
    Rule,
    Seat,
    Show,
    SimpleTap,
    Spoil,
)
from referee.game.view import game_view, is_secret
from referee.record.exchange import Format, export_game, import_game
from referee.record.store import Store
from referee.rules import Foul, GameKind, RulesError, Variant
from tests.support.games import tap

players, ids = st.sampled_from("ABC"), st.integers(1, 14)
card = st.sampled_from(["AS", "AH", "AC", "KS", "KH", "2D", "joker"])
cards = st.tuples(st.none() | card, st.none() | card)
maybe = st.none() | st.booleans()
changes = st.builds(
    Change,
    target=ids,
    cards=st.none() | cards,
    match=maybe,
    player=st.none() | players,
    returned=maybe,
    struck=maybe,
)
doubts = st.lists(st.sampled_from(["cards", "verdict", "player"]), unique=True).map(tuple)
names = st.lists(players, unique=True).map(tuple)
turns = st.builds(Turn, player=players, cards=cards, match=st.booleans(), doubts=doubts)
seen = (
    turns
    | st.builds(FoulCall, foul=st.sampled_from(Foul), player=players, turn=st.none() | ids)
    | st.builds(Ruling, changes=st.tuples(changes))
)
taps = st.one_of(
    st.builds(Rule, change=changes, insist=st.booleans()),
    st.builds(SimpleTap, insist=st.booleans()),
    st.builds(AddTurn, player=st.none() | players, cards=cards, match=maybe, after=st.none() | ids),
    st.builds(AddFoul, player=st.none() | players),
    st.builds(Seat, players=names),
    st.builds(MarkOut, player=players, out=st.booleans()),
    st.builds(NameLosers, players=names),
    st.builds(Show, cards=st.lists(card, max_size=4).map(tuple)),
    st.builds(Spoil, call=ids),
)
variants = st.builds(
    Variant,
    game=st.sampled_from(GameKind),
    players=st.just(("A", "B", "C")),
    ranks=st.just("K-A"),
    rounds=st.integers(1, 2),
)


@st.composite
def games(draw):
    game = Game.start(draw(variants))
    for event in [*draw(st.lists(turns, max_size=6)), *draw(st.lists(seen | taps, max_size=25))]:
        if hasattr(event, "kind"):
            game.add(event)
        else:
            with suppress(RulesError):
                apply_tap(game, event)
    return game


def view(game, *leaving_out):
    shown = game_view("id", game.state, 0, lambda call: is_secret(game.state, call))
    return shown.model_dump(exclude=set(leaving_out))


@given(games())
def test_any_order_of_rulings_gives_a_valid_state(game):
    state = game.state
    assert view(game)["pairs_made"] >= 0
    assert state.round.up_next in state.round.players
    assert all(state.totals[name] >= 0 for name in state.round.players)
    assert set(state.winners) <= set(state.totals)
    if not game.variant.is_old_maid:
        assert sum(state.totals.values()) == sum(call.scores for call in state.calls.values())


@given(games())
def test_undo_then_redo_changes_nothing(game):
    before = view(game)
    with suppress(RulesError):
        tap(game, "undo")
        assert game.state.to_redo
        tap(game, "redo")
    assert view(game) == before


@given(games(), taps)
def test_a_retried_tap_counts_once(game, action):
    before = len(game.entries)
    for _ in range(3):
        with suppress(RulesError):
            apply_tap(game, action, key="one")
    assert len(game.entries) <= before + 1


@given(games())
def test_a_replay_of_the_log_equals_the_live_state(game):
    replayed = Game([Entry.model_validate_json(entry.model_dump_json()) for entry in game.entries])
    assert replayed.state == game.state


@settings(max_examples=25)
@given(games())
def test_export_then_import_is_the_same_game(game):
    with (
        TemporaryDirectory() as folder,
        closing(Store(Path(folder, "here"))) as here,
        closing(Store(Path(folder, "there"))) as there,
    ):
        here.add("0123456789ab", "2026-01-01T00:00:00+00:00", game).close()
        game_id = import_game(there, export_game(here, "0123456789ab", Format.JSON))
        assert there.read(game_id).entries == game.entries
        assert there.games() == here.games()
