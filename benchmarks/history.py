"""Start-up and the first page of history, with ten stored games and with a thousand."""

import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from rich.progress import track

from benchmarks.program import dashboard, fetch
from referee.game.entries import Turn
from referee.game.log import Game
from referee.record.store import Store
from referee.rules import Pelmanism, Variant
from referee.rules.pelmanism import best_choice

_REPEATS = 7


def _whole_game() -> Game:
    variant, random = Variant(), Random(0)
    game, table = Game.start(variant), Pelmanism(variant, random.sample(variant.cards.faces, 52))
    known: set[int] = set()
    while not table.over:
        flip = table.flip(*best_choice(table, known, iter(table.layout.keys() - known)))
        known |= set(flip.places)
        cards = flip.faces[0].code, flip.faces[1].code
        game.add(Turn(player=flip.player, cards=cards, match=flip.verdict.match))
    return game


def _fill(home: Path, games: int) -> None:
    game = _whole_game()
    with closing(Store(home)) as store:
        for number in track(range(games), f"Storing {games} games", transient=True):
            store.add(f"{number:012x}", f"{2000 + number}-01-01T00:00:00+00:00", game).close()


def _timings(home: Path) -> tuple[float, float]:
    began = time.perf_counter()
    with dashboard(home) as url:
        fetch(f"{url}api/setup")
        ready = time.perf_counter()
        fetch(f"{url}api/games")
        return ready - began, time.perf_counter() - ready


def main() -> None:
    with TemporaryDirectory() as scratch:
        homes = {games: Path(scratch, str(games)) for games in (10, 1000)}
        for games, home in homes.items():
            _fill(home, games)
        runs = [[_timings(home) for home in homes.values()] for _ in range(_REPEATS)]
    for column, name in enumerate(("start-up", "first page of history")):
        few, many = (median(run[size][column] for run in runs) for size in range(2))
        print(f"{name}: {few:.4f} s with 10 games, {many:.4f} s with 1,000 ({many / few:.2f}×)")


if __name__ == "__main__":
    main()
