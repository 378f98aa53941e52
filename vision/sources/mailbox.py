"""A queue of one, in which the new replaces the old, so that nobody falls behind."""

import threading
from typing import Generic, TypeVar

T = TypeVar("T")


class Mailbox(Generic[T]):
    def __init__(self) -> None:
        self.dropped = 0
        self._item: T | None = None
        self._arrived = threading.Condition()

    def put(self, item: T) -> None:
        with self._arrived:
            self.dropped += self._item is not None
            self._item = item
            self._arrived.notify()

    def take(self, timeout: float) -> T | None:
        with self._arrived:
            self._arrived.wait_for(lambda: self._item is not None, timeout)
            item, self._item = self._item, None
            return item
