"""A live stream refereed on a quarter of one core, with its clips kept."""

import os
import signal
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.mjpeg import streaming
from benchmarks.program import CARDREF

_PERIOD, _SHARE = 0.04, 0.25
_TO_CATCH_UP = 20.0
"""Seconds that it is given once the stream has ended."""


def starved(code: Path, home: Path, jpegs: Sequence[bytes], rate: float, *options: str) -> str:
    """Return what `watch --json` prints, when it is stopped for most of every short period."""
    settings, deadline = os.environ | {"CARDREF_HOME": str(home)}, float("inf")
    with streaming(jpegs, rate) as (url, ended):
        line = [*CARDREF, "watch", url, "--json", "--save", *options]
        with subprocess.Popen(
            line, cwd=code, env=settings, stdout=subprocess.PIPE, encoding="utf-8"
        ) as process:
            os.sched_setaffinity(process.pid, {max(os.sched_getaffinity(0))})
            while process.poll() is None and time.monotonic() < deadline:
                for sent, share in ((signal.SIGSTOP, 1 - _SHARE), (signal.SIGCONT, _SHARE)):
                    process.send_signal(sent)
                    time.sleep(share * _PERIOD)
                if ended.is_set():
                    deadline = min(deadline, time.monotonic() + _TO_CATCH_UP)
            process.terminate()
            return process.communicate()[0]
