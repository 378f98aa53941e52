"""Telling the pages' streams that there is something new to show."""

from collections.abc import Callable


class Listeners(set[Callable[[], None]]):
    """Each is called from whichever thread has the news, so none may block."""

    _outlook: object = None

    def publish(self) -> None:
        for listener in self.copy():
            listener()

    def publish_if_changed(self, outlook: object) -> None:
        """Publish unless `outlook` is what it was at the last call."""
        if outlook != self._outlook:
            self._outlook = outlook
            self.publish()
