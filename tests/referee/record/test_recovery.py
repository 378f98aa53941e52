from contextlib import closing
from random import Random

import pytest

from referee.game.log import Game
from referee.record.exchange import Format, export_game, import_game
from referee.record.store import NoSuchGameError, Store
from referee.rules import Variant
from tests.support.games import call

GAMES, PAGE = 50, 4096


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """A file of fifty games, and their entries by id."""
    folder, games = tmp_path_factory.mktemp("sound"), {}
    with closing(Store(folder)) as store:
        for number in range(GAMES):
            # The first has names so long that its opening entry spills over from its page.
            names = tuple(f"{n}{'李' * 39}" for n in range(10)) if number == 0 else ("A", "B")
            game = Game.start(Variant(players=names, ranks="K-A"))
            for cards in ("AS KH", "AH AS", "KS KH", "AC AD", "KC KD"):
                call(game, cards)
            game_id = f"{number:012x}"
            store.add(game_id, f"{2000 + number}-01-01T00:00:00+00:00", game).close()
            games[game_id] = game.entries
    return (folder / "games.sqlite").read_bytes(), games


def reopened(home, data):
    """The entries of each game that is listed, and the warnings."""
    home.mkdir(parents=True)
    (home / "games.sqlite").write_bytes(data)
    with closing(Store(home)) as store:
        store.unfinished()
        for game in store.games():
            try:
                store.read(game.id)
            except NoSuchGameError:
                assert "Lost: " in " ".join(store.warnings.values())
        games = {game.id: store.read(game.id).entries for game in store.games()}
        return games, " ".join(store.warnings.values())


def count_whole(games, truth):
    return sum(games.get(game_id) == entries for game_id, entries in truth.items())


def test_a_file_that_is_cut_short_gives_up_every_game_that_is_still_in_it(home, sound):
    data, truth = sound
    games, warning = reopened(home, data[:-PAGE])
    cut_off = data[-PAGE:].count(b'"version":')
    assert count_whole(games, truth) >= GAMES - 2
    kept = [entry for entries in games.values() for entry in entries if entry.body.kind != "lost"]
    assert len(kept) >= 6 * GAMES - cut_off - 5
    assert f"Recovered whole: {count_whole(games, truth)} games. Lost: " in warning
    assert "the game of 2049-01-01" in warning
    assert [path.read_bytes() for path in home.glob("games.damaged-*")] == [data[:-PAGE]]


@pytest.mark.parametrize("page", range(4), ids=["schema", "games", "ids", "dates"])
def test_games_are_found_without_the_pages_that_lead_to_them(home, sound, page):
    data, truth = sound
    games, _ = reopened(home, data[: page * PAGE] + bytes(PAGE) + data[(page + 1) * PAGE :])
    assert count_whole(games, truth) >= GAMES - (page == 0)


def flipped(data, position, bit=7):
    return data[:position] + bytes([data[position] ^ 1 << bit]) + data[position + 1 :]


def test_a_flipped_bit_in_a_summary_costs_nothing(home, sound):
    data, truth = sound
    assert reopened(home, flipped(data, data.rindex(b'"winners"') + 2)) == (truth, "")


def test_a_flipped_bit_in_an_entry_costs_that_entry_and_says_so(home, sound, tmp_path):
    data, truth = sound
    start = data.index(b'000000000007\x03{"id":3')
    games, warning = reopened(home, flipped(data, data.index(b"turn", start)))
    assert count_whole(games, truth) == GAMES - 1
    assert "Lost: part of the game of 2007-01-01 (000000000007)." in warning
    state = Game(games["000000000007"]).state
    assert (len(state.calls), state.sure) == (4, False)
    with closing(Store(home)) as store, closing(Store(tmp_path / "other")) as other:
        assert import_game(other, export_game(store, "000000000007", Format.JSON))


def test_no_flipped_bit_stops_the_program_or_costs_more_than_a_game(tmp_path, sound):
    data, truth = sound
    chance = Random(0)
    heads = [page + offset for page in range(PAGE, len(data), PAGE) for offset in range(12)]
    schema = range(data.index(b"CREATE TABLE entries"), PAGE)
    for number, positions in enumerate((heads, schema, range(100, len(data))) * 8):
        damaged = flipped(data, position := chance.choice(positions), chance.randrange(8))
        games, _ = reopened(tmp_path / str(number), damaged)
        assert count_whole(games, truth) >= GAMES - 1, position


def test_a_deleted_game_does_not_come_back(home, sound):
    data, _ = sound
    reopened(home, data)
    with closing(Store(home)) as store:
        store.delete("000000000007")
    games, _ = reopened(home / "again", bytes(100) + (home / "games.sqlite").read_bytes()[100:])
    assert (len(games), "000000000007" in games) == (GAMES - 2, False)
