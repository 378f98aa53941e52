"""What a tap and a page's update cost, early in a game and 5,000 turns into one."""

import http.client
import json
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from rich.progress import track

from benchmarks.program import dashboard
from referee.game.entries import End, NewRound, Turn
from referee.game.log import Game
from referee.record.store import Store
from referee.rules import Variant

_GAME, _REPEATS = "0123456789ab", 40
_SHAPES = {"50 turns": (1, 50), "5,000 in one round": (1, 5000), "5,000 in 99 rounds": (99, 51)}
_TAPS: dict[str, dict[str, object]] = {
    "add a turn": {"do": "add-turn", "match": False},
    "rule on a call": {"do": "rule", "change": {"target": 40, "player": "Player 2"}},
    "undo": {"do": "undo"},
    "redo": {"do": "redo"},
}


def _store_game(home: Path, rounds: int, turns: int) -> None:
    game = Game.start(Variant(rounds=rounds))
    for number in range(rounds):
        if number:
            game.add(End())
            game.add(NewRound(players=game.state.next_players))
        for _ in range(turns):
            game.add(Turn(player=game.state.round.up_next, cards=("2S", "3H"), match=False))
    with closing(Store(home)) as store:
        store.add(_GAME, "2026-01-01T00:00:00+00:00", game).close()


def _ask(page: http.client.HTTPConnection, path: str, body: object = None) -> tuple[float, int]:
    """Send a request, and return its milliseconds and the size of its answer."""
    began, headers = time.perf_counter(), {"Content-Type": "application/json"}
    page.request("POST" if body else "GET", path, json.dumps(body) if body else None, headers)
    response = page.getresponse()
    answer = response.read()
    if response.status >= 400:
        raise RuntimeError(answer.decode())
    return 1000 * (time.perf_counter() - began), len(answer)


def main() -> None:
    with TemporaryDirectory() as scratch, ExitStack() as stack:
        pages = {}
        for shape, size in track(_SHAPES.items(), "Storing games", transient=True):
            _store_game(home := Path(scratch, str(size)), *size)
            address = urlsplit(stack.enter_context(dashboard(home))).netloc
            pages[shape] = stack.enter_context(closing(http.client.HTTPConnection(address)))
        times: dict[tuple[str, str], list[float]] = {}
        sizes = {}
        for page in pages.values():
            _ask(page, "/api/game/resume", {"id": _GAME})
            page.close()  # The server would drop it, while the others are resumed.
        for _ in range(_REPEATS):
            for shape, page in pages.items():
                for name, tap in _TAPS.items():
                    times.setdefault((name, shape), []).append(_ask(page, "/api/game/taps", tap)[0])
                    took, sizes[shape] = _ask(page, "/api/table?recent=30")
                    times.setdefault(("a page's update", shape), []).append(took)
                # Undoing both keeps the game as it was, but for a struck call.
                for _ in range(2):
                    _ask(page, "/api/game/taps", _TAPS["undo"])
    for name in dict.fromkeys(name for name, _ in times):
        few, *many = (median(times[name, shape]) for shape in _SHAPES)
        longer = (
            f"{ms:.1f} ms at {s} ({ms / few:.2f}×)"
            for ms, s in zip(many, [*_SHAPES][1:], strict=True)
        )
        print(f"{name}: {few:.1f} ms at 50 turns, {', '.join(longer)}")
    print("its size:", ", ".join(f"{size / 1000:.1f} kB at {s}" for s, size in sizes.items()))


if __name__ == "__main__":
    main()
