"""Reading one pack on one table: the models, and what has been learnt of this pack."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from enum import Enum, auto

import numpy as np

from vision.faces import BACK, FACES, JOKER, PICTURE
from vision.geometry import (
    Image,
    Quad,
    centre,
    contains,
    floats,
    overlap,
    slanted,
    squared,
)
from vision.pictures.backs import PackBack, grain, sketch
from vision.pictures.edges import edged
from vision.pictures.gallery import Gallery
from vision.pictures.naming import may_be_picture, named
from vision.reading.eyes import Eyes
from vision.reading.finder import Box
from vision.reading.joining import is_face_up, join
from vision.reading.readers import Look
from vision.reading.sighting import Sighting
from vision.reading.sizes import Sizes

_JOKER, _BACK, _PICTURE = (FACES.index(face) for face in (JOKER, BACK, PICTURE))
_WHOLE = 0.9
_EDGED = 0.92
"""How much of a card is taken to show, once all four of its edges are found."""
_MORE_THAN_ANY_PACK = 6
_VERY_LIKE = 0.7
_SAME_GRAIN = 0.3
_WELL_SIZED = 0.07


class Cover(Enum):
    """What reaches over a card's edge."""

    NOTHING = auto()
    SHADOW = auto()
    HAND = auto()


class PackEyes:
    """With a `gallery`, the pack is of pictures. Without one, it is a standard deck."""

    def __init__(self, eyes: Eyes, gallery: Gallery | None = None) -> None:
        self.eyes = eyes
        self.gallery = gallery
        self.back = PackBack()
        self._back_reads_as_a_face = False
        self._proven_grain: float | None = None
        self.cover: Callable[[Quad], Cover] = lambda outline: Cover.NOTHING
        self.still_up: Callable[[Quad], Mapping[str, float]] = lambda outline: {}
        """A tracker, which can tell, puts its own of these two here."""

    def borrowed(self) -> "PackEyes":
        """A copy for a question on the side, so that nothing that it sees is learnt by the game."""
        eyes = PackEyes(self.eyes, self.gallery and self.gallery.copy())
        eyes.back = copy(self.back)
        return eyes

    @property
    def is_back_proven(self) -> bool:
        """Whether the back is known from a card that was turned, and not from the finder."""
        return self._proven_grain is not None

    def prove_back(self, image: Image, outlines: Sequence[Quad]) -> None:
        self.back.learn([sketch(image, outline) for outline in outlines])
        self._proven_grain = float(np.median([grain(image, outline) for outline in outlines]))
        self._back_reads_as_a_face = False

    def is_the_proven_back(self, image: Image, outline: Quad) -> bool:
        return (
            self._proven_grain is not None
            and abs(grain(image, outline) - self._proven_grain) < _SAME_GRAIN
            and self.back.unlikeness(image, outline) < 1
        )

    def glance(self, image: Image, boxes: Sequence[Box], sizes: Sizes | None = None) -> list[Look]:
        """Until the pack's `sizes` are known, the boxes are measured against each other."""
        if not (sizes and sizes.known):
            sizes = Sizes([box.quad for box in boxes if box.score > 0.5])
        looks = self.eyes.cards.glance(image, boxes)
        return [
            _by_its_edges(image, look, sizes) if self._is_faceless(look) else look for look in looks
        ]

    def _is_faceless(self, look: Look) -> bool:
        """Whether the reader has no face to place the card's corners by."""
        is_doubted = look.odds[_BACK] < 0.5 or look.showing < 0.8
        return self.gallery is not None or bool(is_doubted and look.odds[_BACK:].sum() > 0.5)

    def may_be_backs(self, looks: Sequence[Look]) -> list[Look]:
        """Those worth counting when the back is learnt. An ornate one is read as one court card."""
        if self.is_back_proven:
            return []
        found = [look for look in looks if look.score > 0.3 and look.showing > 0.6]
        faceless = [
            look
            for look in found
            if look.score > 0.5 and (self.gallery or look.odds[_BACK:].sum() > 0.5)
        ]
        readings = Counter(face for look in found if (face := int(look.odds.argmax())) < _BACK)
        if self.gallery or max(readings.values(), default=0) < _MORE_THAN_ANY_PACK:
            return faceless
        self._back_reads_as_a_face = True
        return found

    def back_at(self, image: Image, look: Look) -> Look | None:
        """For a look at a place where a card has lain: its back, if that plainly shows."""
        if self.is_back_proven:
            # The networks do not know this back, so they cannot say how it has come to lie.
            tries = (look.box, look.outline, *(slanted(look.box, n) for n in range(15, 180, 15)))
            outline = min(tries, key=lambda outline: self.back.unlikeness(image, outline))
            is_back = self.is_the_proven_back(image, outline)
            return replace(look, outline=outline, showing=_EDGED) if is_back else None
        if not self.is_back(image, look):
            return None
        if look.odds[_BACK] < 0.5 and not (self.gallery or self._back_reads_as_a_face):
            # A pale face that lands askew can pass for a pale back, until it is straightened.
            [again] = self.eyes.cards.glance(image, [Box(look.outline, 1.0)])
            if again.odds[:_BACK].sum() > 0.5:
                return None
        if look.presence > 0.4 and look.showing > 0.75:
            return look
        found = edged(image, [look.box])
        if found.is_whole and self.back.unlikeness(image, found.outline) < 1:
            return replace(look, outline=found.outline, showing=_EDGED)
        # The table may be as dark as one side of the card, and as pale as another.
        is_a_thing = look.presence > 0.3 and np.sum(found.strengths >= 1) >= 2
        if is_a_thing and self.back.unlikeness(image, look.box) < _VERY_LIKE:
            return replace(look, outline=look.box, showing=_EDGED)
        return None

    def tile_at(self, image: Image, place: Quad) -> Look | None:
        """For a place where a tile has lain: a look at it, if its edges are still there."""
        found = edged(image, [place])
        if np.sum(found.strengths >= 1) < 3:
            return None
        [look] = self.eyes.cards.glance(image, [Box(place, 0.75)])
        if not (found.is_whole or look.presence > 0.6):
            return None
        is_true = found.is_whole and overlap(found.outline, place) > 0.8
        return replace(look, outline=found.outline if is_true else place, showing=_EDGED)

    def may_be_face(self, look: Look, is_clear: bool) -> bool:
        """`is_clear` says that no arm is near, so that whatever is there lies on the table."""
        is_card = look.presence > 0.4 and look.showing > 0.5
        if self.gallery:
            return is_card or is_clear
        return is_card and bool(look.odds[:_BACK].sum() > 0.3)

    def is_back(self, image: Image, look: Look) -> bool:
        if self.is_back_proven:
            return self.is_the_proven_back(image, look.outline)
        if self.gallery:
            # The reader takes a pale picture for a back, so it is heeded only under an arm.
            leeway = 1.5 * look.odds[_BACK] * (self.cover(look.outline) is not Cover.NOTHING)
            return bool(self.back.unlikeness(image, look.outline) < 1 + leeway)
        if look.odds[_BACK:].sum() < 0.3:
            most = 0.4 if look.odds[:_BACK].max() > 0.98 else 1.6
            return self._back_reads_as_a_face and self.back.unlikeness(image, look.outline) < most
        if not self.back.known:
            return bool(look.odds[_BACK] > 0.9 and look.score > 0.6)
        return self.back.unlikeness(image, look.outline) < (1.8 if look.odds[_BACK] > 0.5 else 1)

    def read(
        self,
        image: Image,
        glances: Sequence[Look],
        indices: Sequence[Box],
        fits: Callable[[Quad], bool],
        is_heaped: bool = False,
    ) -> list[Sighting]:
        """`fits` says whether an outline is the size of this pack's cards."""
        backs, others = [], []
        for look in glances:
            is_back = self.is_back(image, look)
            if not (is_back or self.gallery) and look.presence > 0.05:
                look = self.eyes.cards.study(image, look)
                is_back = self.is_back(image, look)
            is_likely = look.score > (0.3 if look.presence > 0.5 else 0.55)
            if is_back and is_likely and fits(look.outline):
                backs.append(as_back(look))
            elif not is_back and (self.gallery or look.presence > 0.3):
                # A face that is plain gives the pack's size, whatever else was taken for a card.
                is_plain_face = not self.gallery and look.odds[:_JOKER].max() > 0.99
                if fits(look.outline) or (is_plain_face and look.score > 0.7):
                    others.append(look)
        if self.gallery:
            pictures = [_as_picture(look) for look in others if may_be_picture(image, look)]
            found = join([*backs, *pictures], [])
            still_up = (lambda outline: {}) if is_heaped else self.still_up
            return named(image, self.gallery, found, self._is_handled, still_up)
        clear = [back.outline for back in backs if back.showing > _WHOLE]
        looks = [
            self.eyes.indices.read(image, box, thorough=False)
            for box in indices
            if not any(contains(back, centre(box.quad)) for back in clear)  # It is an ornament.
        ]
        # A back that is not this pack's is some other thing on the table.
        others = [look for look in others if look.odds[_BACK] < 0.5]
        joined = join([*backs, *others], looks)
        if is_heaped and (more := self._round_indices(image, joined)):
            joined = join([*backs, *others, *more], looks)
        return [s for s in joined if is_face_up(s) or s.reading.get(BACK, 0) > 0.9]

    def _is_handled(self, outline: Quad) -> bool:
        return self.cover(outline) is Cover.HAND

    def _round_indices(self, image: Image, sightings: Sequence[Sighting]) -> list[Look]:
        """On a heap the finder misses outlines, but an index says where its card should be."""
        corners = [s for s in sightings if s.showing < 0.3 and is_face_up(s) and s.confidence > 0.4]
        looks = self.eyes.cards.glance(image, [Box(s.outline, 0.3) for s in corners])
        return [
            self.eyes.cards.study(image, look)
            for look, corner in zip(looks, corners, strict=True)
            if look.showing > 0.45 and look.odds[FACES.index(corner.face)] > 0.1
        ]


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


def _certainly(look: Look, face: int) -> Look:
    return replace(look, odds=floats(np.arange(len(FACES)) == face), score=max(look.score, 0.5))


def as_back(look: Look) -> Look:
    return _certainly(look, _BACK)


def _as_picture(look: Look) -> Look:
    return _certainly(look, _PICTURE)
