"""Live play on a quarter of one core, from a stand-in camera that drops frames read late."""

import multiprocessing
import os
import signal
import threading
import time
from contextlib import closing
from pathlib import Path

import cv2

from referee.game.entries import Entry
from referee.play.app import App
from referee.rules import Variant
from vision.geometry import Image
from vision.sources.live import LiveSource
from vision.sources.video import VideoFile

_PERIOD, _SHARE = 0.04, 0.25
_BUFFERED = 0.25
"""Seconds of frames that a camera's driver holds."""


class _FilmedCamera:
    def __init__(self, film: Path) -> None:
        self.began = time.monotonic()
        self.has_ended, self._reading = False, threading.Lock()
        self._frames = VideoFile(film).frames(lambda due: self._age(due) < _BUFFERED)

    def _age(self, due: float) -> float:
        return time.monotonic() - self.began - due

    def read(self) -> tuple[bool, Image]:
        with self._reading:  # A camera that stalls is opened again, and read from a new thread.
            frame = next(self._frames, None)
        self.has_ended = frame is None
        if frame is None:
            time.sleep(3600)
        assert frame
        time.sleep(max(-self._age(frame.time), 0))
        return True, frame.image

    def release(self) -> None:
        """Do nothing, since no device is held."""


def _play(
    home: Path, film: Path, variant: Variant, log: "multiprocessing.Queue[list[Entry]]"
) -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    cv2.setNumThreads(1)
    with closing(App(home)) as app:
        app.start(variant)
        camera = _FilmedCamera(film)
        app.cameras.watch(lambda: LiveSource("a stand-in", lambda: camera))
        watcher = app.cameras.watcher
        while not camera.has_ended or (watcher and watcher.source.lag):
            time.sleep(0.5)
        app.playing().source_ended()
        log.put(app.playing().game.entries)


def starved(home: Path, film: Path, variant: Variant) -> list[Entry]:
    """The game's log. The player is stopped for three quarters of every short period."""
    context = multiprocessing.get_context("spawn")
    log: multiprocessing.Queue[list[Entry]] = context.Queue()
    player = context.Process(target=_play, args=(home, film, variant, log))
    player.start()
    assert player.pid
    while log.empty() and player.is_alive():
        for sent, share in ((signal.SIGSTOP, 1 - _SHARE), (signal.SIGCONT, _SHARE)):
            os.kill(player.pid, sent)
            time.sleep(share * _PERIOD)
    entries = log.get(timeout=60)
    player.join()
    return entries
