"""Which patch of the table the models look at next, within a budget for each second."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import cv2
import numpy as np

from vision.geometry import Quad
from vision.reading.eyes import Eyes
from vision.tracking.background import Background
from vision.tracking.grid import Mask, filled, widened

# The budget is in the models' nominal milliseconds, so that a film's calls depend on no clock.
_A_SECOND, _MOST_SAVED = 110.0, 500.0
_MOST_OWED = 60.0
"""One dear survey, of a cloth that is all squares, must not leave the first cards unwatched."""
_RESERVE, _SPARE = 8.0, 70.0
"""What must be left in the budget, for each recent look at a patch: if it has changed, or not."""
_USUAL_LOOK = 12.0
"""One that costs more, as at a pile, counts as several."""
_FORGOTTEN_IN = 3.0
_BETWEEN_LOOKS = 0.12
_LONGEST_WAIT = 0.25
"""For a patch to keep still. A card in a hand never does."""
_LEAST_AREA = 0.15
"""Of a square card width."""


def _work(eyes: Eyes) -> float:
    finders = eyes.finder.network.pixels + eyes.tile_finder.network.pixels
    readers = sum(reader.network.pixels for reader in (eyes.cards, eyes.indices, eyes.tiles))
    return finders / 12_000 + readers / 8_000


@dataclass(frozen=True)
class Patch:
    cells: Mask
    clear: Mask
    """Those of them that are at rest, with no hand near."""


class Schedule:
    """A cell is due from when it changes until it has been looked at with nothing in the way."""

    def __init__(self, shape: tuple[int, ...], time: float) -> None:
        self.due, self._requested = np.zeros((2, *shape), bool)
        self._due_since = np.full(shape, -np.inf)
        self._looked_at = np.full(shape, -np.inf)
        self._recent_looks = np.zeros(shape, np.float32)
        self.is_waiting = False
        """A change has been noticed, and will be looked at as soon as it keeps still."""
        self._saved, self._time = _MOST_SAVED, time

    def request(self, outlines: Iterable[Quad]) -> None:
        """Ask for a look at these outlines on the grid, though nothing has changed there."""
        self._requested = filled(self.due.shape, outlines)

    @contextmanager
    def paying_for(self, eyes: Eyes) -> Iterator[None]:
        """Take from the budget what the models do meanwhile."""
        before = _work(eyes)
        yield
        self._saved = max(self._saved - (_work(eyes) - before), -_MOST_OWED)

    @property
    def has_time_to_spare(self) -> bool:
        return self._saved > _MOST_SAVED / 2

    def patches(
        self, table: Background, width: float, time: float, has_heaps: bool = False
    ) -> Iterator[Patch]:
        """Those that have had the fewest looks come first. `width` is a card's, in cells.

        Where cards are played on to heaps, the dear looks are the ones that matter.
        """
        usual_look = math.inf if has_heaps else _USUAL_LOOK
        elapsed, self._time = time - self._time, time
        self._saved = min(self._saved + elapsed * _A_SECOND, _MOST_SAVED)
        self._recent_looks *= math.exp(-elapsed / _FORGOTTEN_IN)
        # What only passes by is not worth a look, once it has passed.
        self.due &= (self._looked_at >= self._due_since) | table.changed | table.covered
        self._due_since[(table.changed | self._requested) & ~self.due] = time
        self.due |= table.changed | self._requested
        self.is_waiting = False
        if not (self.due.any() or table.covered.any()):
            return
        unseen = table.may_be_cards(width, time) & (self._looked_at < table.moved_at)
        visible = (self.due & ~table.covered | unseen).view(np.uint8)
        if not visible.any():
            return
        clear = ~widened(table.covered | table.moving, 0.2 * width)
        _, labels, stats, _ = cv2.connectedComponentsWithStats(visible)
        ready, specks = [], np.zeros_like(clear)
        for number, area in enumerate(stats[1:, cv2.CC_STAT_AREA].tolist(), 1):
            cells = labels == number
            if area < _LEAST_AREA * width**2:
                specks |= cells
            elif self._is_ready(table, cells, clear):
                ready.append((float(self._recent_looks[cells].mean()), number, cells))
        # Beside a hand, a speck may be all that shows of a card so far.
        self.settle(table, specks & ~widened(~clear, 0.3 * width))
        for looks, _, cells in sorted(ready):
            if self._saved > (_RESERVE if table.changed[cells].mean() > 0.25 else _SPARE) * looks:
                self._looked_at[cells], before = time, self._saved
                yield Patch(cells, cells & clear)
                self._recent_looks[cells] += max((before - self._saved) / usual_look, 1)

    def _is_ready(self, table: Background, cells: Mask, clear: Mask) -> bool:
        """Whether there is something new to see there, and it has kept still or been waited for."""
        looked_at = self._looked_at[cells]
        is_rested = looked_at < self._time - _BETWEEN_LOOKS
        is_news = is_rested & ((table.moved_at[cells] > looked_at) | clear[cells])
        waited = self._time - np.maximum(self._due_since[cells], looked_at).mean()
        is_still = table.moving[cells].mean() < 0.3
        if is_news.mean() <= 0.3:
            return False
        self.is_waiting |= not is_still and waited <= _LONGEST_WAIT
        return bool(is_still or waited > _LONGEST_WAIT)

    def settle(self, table: Background, cells: Mask) -> None:
        """These cells need no further look."""
        if cells.any():
            table.take_in(widened(cells, 1) & ~table.covered, self._time)
            self.due &= ~cells
