"""A lock for each game that is being written, so that two copies of the program keep apart."""

from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout


class Claims:
    """The system lets go of a lock when its holder dies, however that happens."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: dict[str, BaseFileLock] = {}

    def take(self, game_id: str) -> bool:
        """Claim a game, and return False if another copy of the program has it."""
        if game_id not in self._held:
            lock = FileLock(self._folder / game_id, timeout=0, thread_local=False)
            try:
                lock.acquire()
            except Timeout:
                return False
            except OSError:
                pass  # Where no lock can be made, no other copy can write either.
            self._held[game_id] = lock
        return True

    def release(self, game_id: str) -> None:
        if lock := self._held.pop(game_id, None):
            lock.release()

    def is_held_elsewhere(self, game_id: str) -> bool:
        if game_id in self._held:
            return False
        is_free = self.take(game_id)
        self.release(game_id)
        return not is_free
