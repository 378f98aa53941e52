"""Trying a write again a little later, on a thread of its own."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager

_EVERY = 1.0


class Retry:
    """Its owner calls it with `lock` held, and `work` is done under the same lock."""

    def __init__(self, work: Callable[[], object], lock: AbstractContextManager[object]) -> None:
        self._work, self._lock = work, lock
        self._is_due = self._is_stopped = False

    def soon(self) -> None:
        if not (self._is_due or self._is_stopped):
            self._is_due = True
            timer = threading.Timer(_EVERY, self._run)
            timer.daemon = True
            timer.start()

    def _run(self) -> None:
        with self._lock:
            self._is_due = False
            if not self._is_stopped:
                self._work()

    def stop(self) -> None:
        self._is_stopped = True
