"""Reading one pack on one table: what a standard deck and a picture pack have in common."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from copy import copy
from typing import Self

from vision.crops import Example
from vision.geometry import Floats, Image, Quad
from vision.reading.backs import PackBack
from vision.reading.eyes import Eyes
from vision.reading.finder import Box, Finder
from vision.reading.readers import Look
from vision.reading.sighting import Sighting
from vision.reading.sizes import Sizes
from vision.reading.surroundings import Surroundings
from vision.reading.tile_reader import distinct

_LEAST_FAITH = 0.4


class PackEyes(ABC):
    """The models, and this pack's back. Each kind of pack reads its faces in its own way."""

    def __init__(self, eyes: Eyes) -> None:
        self.eyes = self._untaught = eyes
        self.back = PackBack()
        self._taught: dict[str, Eyes] = {}
        self._teaching = threading.Lock()

    def teach(self, source: str, examples: Iterable[Example], trust: float = 1.0) -> None:
        """Know these cards too, in place of those that `source` gave before."""
        with self._teaching:
            self._taught = self._taught | {source: self._untaught.taught(examples, trust)}
            self.eyes = self._untaught.with_lessons_of(self._taught.values())

    def on_a_heap(
        self, image: Image, laid: Floats, found: Sequence[Look], sizes: Sizes
    ) -> list[Look]:
        """Return looks at cards in the outline of what was just laid, better than those `found`."""
        return []

    def together(self, found: Sequence[Look], revisited: Sequence[Look]) -> list[Look]:
        """Return the looks worth reading, of the finder's and those where cards have lain."""
        return [*found, *revisited]

    def borrowed(self) -> Self:
        """A copy for a question on the side, so that nothing that it sees is learnt by the game."""
        eyes = copy(self)
        eyes.back = copy(self.back)
        return eyes

    @property
    @abstractmethod
    def finder(self) -> Finder:
        """The finder that knows this kind of face."""

    @abstractmethod
    def glance(self, image: Image, boxes: Sequence[Box]) -> list[Look]:
        """Look once in each box."""

    @abstractmethod
    def may_be_backs(self, looks: Sequence[Look]) -> list[Look]:
        """Return the looks from which the pack's back may be learnt."""

    @abstractmethod
    def read(
        self, image: Image, glances: Sequence[Look], indices: Sequence[Box], context: Surroundings
    ) -> list[Sighting]:
        """Return one sighting of each physical card."""


class FacelessEyes(PackEyes):
    """Reads a pack whose faces the readers do not know."""

    @property
    def finder(self) -> Finder:
        return self.eyes.tile_finder

    def glance(self, image: Image, boxes: Sequence[Box]) -> list[Look]:
        return self.eyes.tiles.glance(image, boxes)

    @abstractmethod
    def recognised(self, image: Image, outline: Quad) -> str | None:
        """Return the face of its pack that a card plainly has, though it may be another pack's."""

    def may_be_backs(self, looks: Sequence[Look]) -> list[Look]:
        return [look for look in looks if look.faith > 0.7 and look.showing > 0.8]

    @staticmethod
    def cards_among(looks: Sequence[Look], context: Surroundings) -> list[Look]:
        """Return one look at each thing that is likely to be a card of this pack."""
        return distinct(
            x for x in looks if x.faith > _LEAST_FAITH and context.may_be_card(x.outline)
        )
