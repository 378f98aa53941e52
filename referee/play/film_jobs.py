"""Taking in films one at a time."""

import threading
from collections.abc import Callable
from pathlib import Path

from referee.play.film_job import FilmJob
from referee.play.pack_loader import PackLoader
from referee.record.store import Store
from referee.rules import IllegalMoveError


class FilmJobs:
    def __init__(self, store: Store, weights: Path | None, publish: Callable[[], None]) -> None:
        self.job: FilmJob | None = None
        """The latest, until it is dismissed."""
        self._store, self._weights, self._publish = store, weights, publish
        self._lock = threading.Lock()
        store.films.sweep()

    def check_room(self, size: int) -> None:
        if (job := self.job) and not job.is_over:
            raise IllegalMoveError("the referee has another film: finish or cancel that one first")
        self._store.films.check_room(size)

    def expect(self, name: str, size: int) -> FilmJob:
        with self._lock:
            self.check_room(size)
            pack_loader = PackLoader(self._store.folder, self._weights)
            self.job = job = FilmJob(name, size, self._store, pack_loader, self._publish)
        self._publish()
        return job

    def under_way(self) -> FilmJob:
        if (job := self.job) is None or job.is_over:
            raise IllegalMoveError("there is no film: send one first")
        return job

    def dismiss(self) -> None:
        if job := self.job:
            job.cancel()
        with self._lock:
            self.job = None if self.job is job else self.job
        self._publish()
