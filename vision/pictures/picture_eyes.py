"""Reading a picture pack, by the gallery's names for its cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Self

import cv2
import numpy as np

from vision.faces import BACK, FACES, PICTURE, SURE
from vision.geometry import (
    UNIT_SQUARE,
    Image,
    Quad,
    centre,
    grown,
    homography,
    overlap,
    project,
    rectangle,
)
from vision.pictures.duplicates import ends_of, twins_in
from vision.pictures.gallery import Gallery, are_the_same
from vision.pictures.similarity import PICTURE_CROP, Appearance
from vision.reading.eyes import Eyes, is_plain
from vision.reading.finder import Box
from vision.reading.joining import join
from vision.reading.pack_eyes import FacelessEyes, Surroundings, certainly, found_backs
from vision.reading.readers import Look
from vision.reading.sighting import Sighting

_WHOLE = 0.9
_FINGERS_OVER = 0.3
"""How much more of a card a hand may seem to hide than the reader finds hidden."""
_OTHER_FRAMES = (
    (0, 0, 1, 1.28), (0, -0.28, 1, 1), (0, 0, 1.28, 1), (-0.28, 0, 1, 1),
    (-0.09, -0.09, 1.09, 1.09), (0.08, 0.08, 0.92, 0.92),
)  # fmt: skip


class PictureEyes(FacelessEyes):
    def __init__(self, eyes: Eyes, gallery: Gallery) -> None:
        super().__init__(eyes.for_pictures)
        self.gallery = gallery

    def borrowed(self) -> Self:
        eyes = super().borrowed()
        eyes.gallery = self.gallery.copy()
        return eyes

    def read(
        self, image: Image, glances: Sequence[Look], indices: Sequence[Box], context: Surroundings
    ) -> list[Sighting]:
        for twins in _possible_twins(image, glances, context):
            if context.may_be_card(twins[0]) and (pair := self._named_twins(image, twins, context)):
                return pair
        like_backs, pictures = [], []
        for look in glances:
            # The reader takes a pale picture for a back, so it is heeded only under a hand.
            leeway = 1.5 * look.odds[FACES.index(BACK)] * (context.cover(look.outline) is not None)
            if self.back.unlikeness(image, look.outline) < 1 + leeway:
                like_backs.append(look)
            elif context.may_be_card(look.outline) and (
                may_be_picture(image, look) or self._is_known(image, look)
            ):
                frames = [look.box, *_frames(look.outline)]
                unlikeness, best = min(
                    (self.back.unlikeness(image, f), n) for n, f in enumerate(frames)
                )
                if unlikeness < 1 + leeway:
                    like_backs.append(replace(look, outline=frames[best]))
                else:
                    pictures.append(certainly(look, PICTURE))
        backs = found_backs(like_backs, context)
        # Anything that is badly outlined passes for a picture, but only a back for a back.
        pictures = [p for p in pictures if all(overlap(p.outline, b.outline) < 0.6 for b in backs)]
        return self._named(image, join([*backs, *pictures], []), context)

    def _is_known(self, image: Image, look: Look) -> bool:
        """A picture that has been seen before needs none of the finder's faith."""
        if look.presence < 0.8:
            return False
        reading = self.gallery.read(Appearance(PICTURE_CROP.cut(image, look.outline)), whole=False)
        return max(reading.values()) >= SURE

    def _named_twins(
        self, image: Image, outlines: tuple[Quad, Quad], context: Surroundings
    ) -> list[Sighting]:
        """Both under one name, or neither unless what shows of the lower is plainly the same."""
        for top, under in (outlines, outlines[::-1]):
            crops = [PICTURE_CROP.cut(image, outline) for outline in (top, under)]
            in_view = _uncovered(under, [top])
            clear = _less(_uncovered(top, []), context.cover(top))
            in_both = _less(in_view & clear, context.cover(under))
            if are_the_same(*(Appearance(crop, in_both) for crop in crops)):
                earlier = context.reading(top) or context.reading(under)
                reading = self.gallery.read(Appearance(crops[0], clear), True, earlier)
                showing = float(in_view.mean()) / 255
                return [Sighting(top, reading), Sighting(under, reading, showing)]
        return []

    def _named(self, image: Image, found: list[Sighting], context: Surroundings) -> list[Sighting]:
        done: list[Sighting] = []
        for sighting in sorted(found, key=lambda sighting: -sighting.showing):
            if sighting.face != BACK:
                outline = sighting.outline
                in_view = _uncovered(outline, [above.outline for above in done])
                whole = sighting.showing > (0.75 if in_view.mean() > 240 else _WHOLE)
                mask = None if whole else in_view
                hand = context.cover(outline)
                # A card that is held up may itself be taken for part of the hand.
                if hand is not None and (hand > 0).mean() < 1 - sighting.showing + _FINGERS_OVER:
                    mask = _less(in_view, hand)
                # A card on a heap stays, so its name can wait for the hand to go.
                whole &= hand is None or not context.is_heaped
                appearance = Appearance(PICTURE_CROP.cut(image, outline), mask)
                others = (Appearance(PICTURE_CROP.cut(image, f)) for f in _frames(outline))
                reading = self.gallery.read(appearance, whole, context.reading(outline), others)
                sighting = replace(sighting, reading=reading)
            done.append(sighting)
        return done


def may_be_picture(image: Image, look: Look) -> bool:
    """With no face to recognise, the gap between tiles, or a patch of cloth, can pass for one."""
    is_doubted = look.score < (0.4 if look.presence > 0.6 else 0.7)
    return look.score == 1 or not (is_doubted or is_plain(image, look.outline))


def _possible_twins(
    image: Image, glances: Sequence[Look], context: Surroundings
) -> Iterator[tuple[Quad, Quad]]:
    """On a heap: by what repeats, or as the two ends of an outline that is too long for one."""
    if context.laid is not None and (twins := twins_in(image, context.laid)):
        yield twins
    for look in glances if context.is_heaped else ():
        if look.score > 0.5 and (twins := ends_of(image, look.outline)):
            yield twins


def _frames(outline: Quad) -> Iterator[Quad]:
    """What is known looks like a new picture if its outline stops at a band or an inner frame."""
    for frame in _OTHER_FRAMES:
        yield project(rectangle(*frame), homography(UNIT_SQUARE, outline))


def _uncovered(outline: Quad, above: Sequence[Quad]) -> Image:
    """A mask of the card's crop, less the cards that lie on it."""
    mask = np.full((PICTURE_CROP.height, PICTURE_CROP.width), 255, np.uint8)
    to_crop = homography(outline, PICTURE_CROP.subject)
    for other in above:
        if np.linalg.norm(centre(other) - centre(outline)) < np.ptp(outline, axis=0).max():
            cover = project(grown(other, 1.08), to_crop)
            cv2.fillConvexPoly(mask, cover.clip(-999, 999).astype(np.int32), (0,))
    return mask


def _less(in_view: Image, hand: Image | None) -> Image:
    """A mask of a card's crop, less the hand that is on it."""
    if hand is None:
        return in_view
    return np.where(cv2.resize(hand, in_view.shape[::-1]) > 0, 0, in_view).astype(np.uint8)
