"""Reading a pack that was printed from a list, by its dots. Its words are for the players alone."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np

from vision.geometry import (
    Image,
    Quad,
    boxed,
    centre,
    grown,
    overlap,
    shared_area,
    sides,
    turned_box,
)
from vision.pictures.dots import DotReader
from vision.reading.edges import edged
from vision.reading.eyes import Eyes, is_plain
from vision.reading.finder import Box
from vision.reading.joining import join
from vision.reading.pack_eyes import FacelessEyes, Surroundings, found_backs
from vision.reading.readers import Look
from vision.reading.sighting import Sighting

_AT_ALL_LIKE_A_BACK = 2.5
_SAME_CARD = 0.3
_ANGLES = np.radians(np.arange(0, 180, 15))


class PrintedEyes(FacelessEyes):
    def __init__(self, eyes: Eyes, codes: Mapping[str, int]) -> None:
        super().__init__(eyes)
        self._dots = DotReader(codes)

    def read(
        self, image: Image, glances: Sequence[Look], indices: Sequence[Box], context: Surroundings
    ) -> list[Sighting]:
        faces, backs, unread = list[Sighting](), [], []
        for look in glances:
            if face := self._face(image, (look.outline, look.box), context):
                faces.append(face)
            elif self._is_back(image, look):
                backs.append(look)
            else:
                unread.append(look)
        for outlines in _other_outlines(image, unread):
            faces += filter(None, [self._face(image, outlines, context)])
        found: list[Sighting] = []
        for face in sorted(faces, key=lambda face: -face.confidence):
            if all(face.face != other.face or not _meet(face, other) for other in found):
                found.append(face)
        return found + [
            back
            for back in join(found_backs(backs, context), [])
            if all(overlap(back.outline, face.outline) < _SAME_CARD for face in found)
        ]

    def _face(
        self, image: Image, outlines: Sequence[Quad], context: Surroundings
    ) -> Sighting | None:
        """Read a card by its dots, which also fix its outline, however unsure the finder was."""
        found = self._dots.read(image, outlines)
        if found is None or not context.may_be_card(found.outline):
            return None
        return Sighting(found.outline, {found.face: found.confidence})

    def _is_back(self, image: Image, look: Look) -> bool:
        """Say whether a card is a back, leniently, since no printed face is at all like one."""
        unlikeness = self.back.unlikeness(image, look.outline)
        is_likely = look.presence > 0.9 and not is_plain(image, look.outline)
        return unlikeness < (_AT_ALL_LIKE_A_BACK if is_likely else 1)


def _other_outlines(image: Image, unread: Sequence[Look]) -> Iterator[Sequence[Quad]]:
    """Yield outlines to try where the finder split a card at its words, or set a box askew."""
    likely = [look.outline for look in unread if look.presence > 0.5]
    for a, b in combinations(likely, 2):
        if shared_area(grown(a, 1.3), grown(b, 1.3)) > 0:
            whole = boxed(np.concatenate([a, b]))
            yield edged(image, [whole]).outline, whole
    for outline in likely:
        turns = (turned_box(centre(outline), *sides(outline), angle) for angle in _ANGLES)
        yield [edged(image, turns).outline]


def _meet(a: Sighting, b: Sighting) -> bool:
    return shared_area(a.outline, b.outline) > 0
