"""Recorded tuning games, refereed again with no pixels and no art."""

import json
import shutil
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Annotated

import typer
from pydantic import TypeAdapter

from benchmarks.scoring import Score, score
from datasets.films.film import Truth
from referee.game.entries import Change
from referee.game.log import Game
from referee.game.tapping import apply_tap
from referee.game.taps import Rule, ScoreSoFar
from referee.rules import Variant
from referee.umpire import Umpire
from vision.observation import Observation
from vision.recording import record, replay

RECORDINGS = Path(__file__).with_name("recordings")
FIGURES = RECORDINGS / "figures.json"

_SETTING = TypeAdapter(tuple[Variant, Truth])


def save(path: Path, variant: Variant, truth: Truth, observations: Iterable[Observation]) -> None:
    """Write a game to two files, which have `path` for their stem."""
    path.with_suffix(".json").write_bytes(_SETTING.dump_json((variant, truth)) + b"\n")
    record(observations, path.with_suffix(".jsonl.gz"))


@cache
def load(path: Path) -> tuple[Variant, Truth, list[Observation]]:
    variant, truth = _SETTING.validate_json(path.with_suffix(".json").read_bytes())
    return variant, truth, list(replay(path.with_suffix(".jsonl.gz")))


def refereed(variant: Variant, observations: Iterable[Observation], truth: Truth) -> Umpire:
    """Nobody answers, except to say how a game stood that was joined late, which no film shows."""
    umpire, is_late = Umpire(game := Game.start(variant)), any(truth.earlier.values())
    for observation in observations:
        umpire.see(observation)
        if is_late and game.state.round.lacks_score:
            apply_tap(game, ScoreSoFar(scores=truth.earlier))
        elif is_late and game.state.round.has_told_score and (questions := game.state.questions):
            call, is_late = game.state.calls[questions[0].about], False
            # A doubt delays its call.
            shown = (place.since for place in umpire.places_of(call.id) if place)
            played = max(shown, default=call.first.time)
            turn = min(truth.turns, key=lambda turn: abs(turn.time - played))
            apply_tap(game, Rule(change=Change(target=call.id, player=turn.player), insist=True))
    umpire.finish()
    return umpire


def replayed(path: Path) -> Score:
    variant, truth, observations = load(path)
    return score(refereed(variant, observations, truth).game.state, truth)


def kept_figures() -> dict[str, dict[str, int]]:
    """Return the figures that each recording is held to, by its name."""
    figures: dict[str, dict[str, int]] = json.loads(FIGURES.read_bytes())
    return figures


def main(
    write: Annotated[bool, typer.Option(help="Keep these as the figures to hold.")] = False,
    copy_from: Annotated[Path | None, typer.Option(help="A folder of newer recordings.")] = None,
) -> None:
    """Referee the recordings, and print each figure that differs from the one that is kept."""
    total, lines = Score(), []
    for name, kept in kept_figures().items():
        for path in copy_from.glob(f"{name}.json*") if copy_from else ():
            shutil.copy(path, RECORDINGS)
        result = replayed(RECORDINGS / name)
        changes = [
            f"{k} {kept.get(k)} to {n}" for k, n in result.counts.items() if kept.get(k) != n
        ]
        print(f"{name}: {', '.join(changes) or 'the same'}", flush=True)
        total += result
        lines.append(f'  "{name}": {json.dumps(result.counts)}')
    print(total)
    if write:
        FIGURES.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    typer.run(main)
