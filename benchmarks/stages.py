"""Where the time goes."""

import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any
from unittest.mock import patch

import cv2

from referee.game.log import Game
from referee.play.core import Referee
from referee.rules import Variant
from vision.reading.eyes import Eyes
from vision.reading.finder import Finder
from vision.reading.pack_eyes import PackEyes
from vision.reading.readers import Reader
from vision.sources.video import VideoFile
from vision.tracking.activity import Activity
from vision.tracking.tracker import Tracker

_STAGES = {
    "motion": (Activity, "update"),
    "finder": (Finder, "_look"),
    "readers": (Reader, "look"),
    "tracking": (Tracker, "see"),
    "umpire": (Referee, "judge"),
}
_WITHIN_TRACKING = ("motion", "finder", "readers")


def profiled(film: Path, variant: Variant) -> tuple[Game, dict[str, float]]:
    """The game as it was called, and each stage's share of the CPU time."""
    cv2.setNumThreads(1)  # As the command has it.
    spent: dict[str, float] = defaultdict(float)

    def timed(stage: str, method: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: Any) -> Any:
            began = time.thread_time()
            result = method(*arguments)
            spent[stage] += time.thread_time() - began
            return result

        return run

    referee = Referee(Game.start(variant), PackEyes(Eyes()))
    with ExitStack() as stack, closing(VideoFile(film)) as video:
        for stage, (owner, name) in _STAGES.items():
            stack.enter_context(patch.object(owner, name, timed(stage, getattr(owner, name))))
        began = time.process_time()
        list(referee.follow(video.frames(referee.tracker.wants)))
        total = time.process_time() - began
    spent["decoding"] = total - spent["tracking"] - spent["umpire"]
    spent["tracking"] -= sum(spent[stage] for stage in _WITHIN_TRACKING)
    return referee.game, {stage: seconds / total for stage, seconds in spent.items()}
