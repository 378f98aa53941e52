"""Where the time goes."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any
from unittest.mock import patch

import cv2

from referee.game.log import Game
from referee.play.core import Referee
from referee.rules import Variant
from referee.umpire import Umpire
from vision.observation import Observation, Place
from vision.reading.deck_eyes import DeckEyes
from vision.reading.eyes import Eyes
from vision.reading.finder import Finder
from vision.reading.readers import Reader
from vision.sources.video import VideoFile
from vision.tracking.cover import Segmenter
from vision.tracking.tracker import Tracker

_STAGES = {
    "segmenter": (Segmenter, "compare"),
    "finder": (Finder, "_look"),
    "readers": (Reader, "look"),
    "tracking": (Tracker, "see"),
    "umpire": (Referee, "judge"),
}
_WITHIN_TRACKING = ("segmenter", "finder", "readers")


def shares_of_time(film: Path, variant: Variant) -> dict[str, float]:
    """Return each stage's share of the CPU time."""
    cv2.setNumThreads(1)  # As the command has it.
    spent: dict[str, float] = defaultdict(float)

    def timed(stage: str, method: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: Any) -> Any:
            began = time.thread_time()
            result = method(*arguments)
            spent[stage] += time.thread_time() - began
            return result

        return run

    referee = Referee(Game.start(variant), DeckEyes(Eyes()))
    with ExitStack() as stack, closing(VideoFile(film)) as video:
        for stage, (owner, name) in _STAGES.items():
            stack.enter_context(patch.object(owner, name, timed(stage, getattr(owner, name))))
        began = time.process_time()
        list(referee.follow(video.frames()))
        total = time.process_time() - began
    spent["decoding"] = total - spent["tracking"] - spent["umpire"]
    spent["tracking"] -= sum(spent[stage] for stage in _WITHIN_TRACKING)
    return {stage: seconds / total for stage, seconds in spent.items()}


def umpire_growth(film: Path, variant: Variant, rounds: int = 10) -> float:
    """The CPU that the last round of a long game takes the umpire, against the first."""
    tracker = Tracker(DeckEyes(Eyes()))
    with closing(VideoFile(film)) as video:
        seen = [table for frame in video.frames() for table in tracker.see(frame)]
    umpire, spent = Umpire(Game.start(replace(variant, rounds=rounds))), []
    for number in range(rounds):
        tables = list(_later(seen, number * (seen[-1].time + 1)))
        began = time.process_time()
        for table in tables:
            umpire.see(table)
        spent.append(time.process_time() - began)
    if umpire.game.state.round.number != rounds:
        raise RuntimeError(f"only {umpire.game.state.round.number} rounds were followed")
    return spent[-1] / spent[0]


def _later(seen: Sequence[Observation], by: float) -> Iterator[Observation]:
    """The same observations, so many seconds on. What did not change is still one object."""

    @cache
    def moved(place: int) -> Place:
        old = places[place]
        disturbed = old.disturbed and old.disturbed + by
        return replace(old, since=old.since + by, laid=old.laid + by, disturbed=disturbed)

    places = {id(place): place for table in seen for place in table.places}
    for _, alike in groupby(seen, lambda table: id(table.places)):
        tables = list(alike)
        lying = tuple(moved(id(place)) for place in tables[0].places)
        yield from (replace(table, time=table.time + by, places=lying) for table in tables)
