"""Reading one pack on one table: what a standard deck and a picture pack have in common."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from vision.crops import Example
from vision.faces import BACK, FACES
from vision.geometry import Floats, Image, Quad, floats, grown, overlap, squared
from vision.reading.backs import PackBack
from vision.reading.edges import edged
from vision.reading.eyes import Eyes
from vision.reading.finder import Box
from vision.reading.readers import Look
from vision.reading.rectangles import Rectangle
from vision.reading.sighting import Sighting
from vision.reading.sizes import Sizes

_EDGED = 0.92
"""How much of a card is taken to show, once all four of its edges are found."""
_IN_PART = 0.7
_WELL_SIZED = 0.07
_FAINT_SIDES, _PLAIN_SIDES = 0.35, 0.44


@dataclass(frozen=True)
class Surroundings:
    """What is known of the table round an outline. A photo knows only the size of its cards."""

    fits: Callable[[Quad], bool]
    """Whether it is the size of this pack's cards."""
    cover: Callable[[Quad], Image | None] = lambda outline: None
    """A small upright mask of the hand that is on it, if one is."""
    reading: Callable[[Quad], Mapping[str, float]] = lambda outline: {}
    """How the card that is face up there has read so far."""
    is_heaped: bool = False
    laid: Floats | None = None
    """The outline of what has just been laid on a heap, once the hand has left it."""

    def may_be_card(self, outline: Quad) -> bool:
        """Return whether an outline has a card's size, or that of one held up in a hand."""
        if self.fits(outline):
            return True
        return self.fits(grown(outline, 0.8)) and self.cover(outline) is not None


class PackEyes(ABC):
    """The models, and this pack's back. Each kind of pack reads its faces in its own way."""

    def __init__(self, eyes: Eyes) -> None:
        self.eyes = self._untaught = eyes
        self.back = PackBack()
        self._examples: dict[str, tuple[Sequence[Example], float]] = {}
        self._teaching = threading.Lock()

    def teach(self, source: str, examples: Sequence[Example], trust: float = 1.0) -> None:
        """Know these cards too, in place of those that `source` gave before."""
        with self._teaching:
            self._examples = self._examples | {source: (examples, trust)}
            eyes = self._untaught
            for lesson in self._examples.values():
                eyes = eyes.taught(*lesson)
            self.eyes = eyes

    def borrowed(self) -> Self:
        """A copy for a question on the side, so that nothing that it sees is learnt by the game."""
        eyes = copy(self)
        eyes.back = copy(self.back)
        return eyes

    @abstractmethod
    def is_faceless(self, look: Look) -> bool:
        """Whether the reader has no face to place the card's corners by."""

    @abstractmethod
    def may_be_backs(self, looks: Sequence[Look]) -> list[Look]:
        """Return the looks from which the pack's back may be learnt."""

    @abstractmethod
    def read(
        self, image: Image, glances: Sequence[Look], indices: Sequence[Box], context: Surroundings
    ) -> list[Sighting]:
        """Return one sighting of each physical card."""

    def glance(self, image: Image, boxes: Sequence[Box], sizes: Sizes | None = None) -> list[Look]:
        """Look at each box. Until the pack's `sizes` are known, boxes are sized by each other."""
        if not (sizes and sizes.known):
            sizes = Sizes([box.quad for box in boxes if box.score > 0.5])
        looks = self.eyes.cards.glance(image, boxes)
        return [
            _by_its_edges(image, look, sizes) if self.is_faceless(look) else look for look in looks
        ]

    def look_in(self, image: Image, found: Rectangle, is_clear: bool) -> list[Look]:
        """Read a rectangle. Plain sides round a back, or round new colours, make it a card."""
        if found.plainness < _FAINT_SIDES:
            return []
        [look] = self.eyes.cards.glance(image, [Box(found.outline, 0.5)])
        if not self.is_faceless(look):
            return [look]
        is_back = self.back.unlikeness(image, found.outline) < 1
        if found.plainness * (0.8 if is_back else found.novelty) < _PLAIN_SIDES:
            return []
        showing = _EDGED if is_clear or is_back else _IN_PART
        return [replace(look, outline=found.outline, showing=showing, score=1.0)]

    def revisit(self, image: Image, outlines: Sequence[Quad]) -> list[Look]:
        """Look where cards have lain. There, one that the networks miss is known by its edges."""
        looks = []
        for look in self.eyes.cards.glance(image, [Box(outline, 0.5) for outline in outlines]):
            if self.is_faceless(look):
                look = self._by_its_place(image, look)
            if look.presence > 0.3 or look.score > 0.5:
                looks.append(look)
        return looks

    def _by_its_place(self, image: Image, look: Look) -> Look:
        """Score a look where a card lay. Only with edges is it a picture, and not parts of two."""
        is_plain_back = look.odds[FACES.index(BACK)] > 0.99 and look.showing > _EDGED
        is_a_thing = look.presence > 0.01 or self.back.unlikeness(image, look.box) < 1.5
        found = edged(image, [look.box]) if is_a_thing and not is_plain_back else None
        if found and found.is_whole and overlap(found.outline, look.box) > 0.7:
            return replace(look, outline=found.outline, showing=_EDGED, score=0.75)
        return replace(look, score=0.35)


class FacelessEyes(PackEyes):
    """Reads a pack whose faces the readers do not know."""

    def is_faceless(self, look: Look) -> bool:
        return True

    def may_be_backs(self, looks: Sequence[Look]) -> list[Look]:
        return [look for look in looks if look.score > 0.5 and look.showing > 0.6]


def _by_its_edges(image: Image, look: Look, sizes: Sizes) -> Look:
    if look.score < 0.3 or (look.score < 0.55 and look.presence < 0.5):
        return look
    found = edged(image, (look.outline, look.box))
    if not found.is_whole and look.score > 0.55:
        # A band across a back can cut its box short.
        found = edged(image, [squared(look.box)])
    outlines = [look.outline, look.box]
    if found.is_whole:
        outlines.insert(0, found.outline)
        look = replace(look, showing=max(look.showing, _EDGED))
    # A stripe of the cloth makes as good an edge as the card's own, but not a card of its size.
    return replace(look, outline=min(outlines, key=lambda o: max(sizes.misfit(o), _WELL_SIZED)))


def certainly(look: Look, face: str) -> Look:
    odds = floats(np.arange(len(FACES)) == FACES.index(face))
    return replace(look, odds=odds, score=max(look.score, 0.5))


def found_backs(looks: Sequence[Look], context: Surroundings) -> list[Look]:
    """Return the looks, of those like the pack's back, that are likely to be cards."""
    return [
        certainly(look, BACK)
        for look in looks
        if look.score > (0.3 if look.presence > 0.5 else 0.55) and context.fits(look.outline)
    ]
