"""Reading a picture pack, by the gallery's names for its cards."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Self

import cv2
import numpy as np

from vision.faces import BACK, FACES, PICTURE, SURE
from vision.geometry import Floats, Image, Quad, floats, grown, homography, overlap, project
from vision.pictures.duplicates import ends_of, twins_in
from vision.pictures.gallery import SHARPER, Gallery
from vision.reading.eyes import Eyes
from vision.reading.finder import Box
from vision.reading.pack_eyes import FacelessEyes, Surroundings
from vision.reading.readers import Look
from vision.reading.sighting import Sighting
from vision.reading.similarity import PICTURE_CROP, Appearance, log_odds
from vision.reading.tile_reader import distinct

_FAINTEST = 0.03
_COPIES = 2
_TWINS = 2.0
_ARRIVED, _ARM, _MISSHAPEN, _MOST_RAISED, _UNLIKE = 1.5, 1.5, 2.5, 4.5, -7.0
"""Log-likelihood ratios for and against a card."""


class PictureEyes(FacelessEyes):
    def __init__(self, eyes: Eyes, gallery: Gallery) -> None:
        super().__init__(eyes)
        self.gallery = gallery
        self._unmoved: dict[str, tuple[Quad, ...]] = {}
        self._image: Image | None = None
        self._read: dict[int, tuple[Look, Sighting | None]] = {}

    def borrowed(self) -> Self:
        eyes = super().borrowed()
        eyes.gallery, eyes._image = self.gallery.copy(), None
        return eyes

    def on_a_heap(self, image: Image, laid: Floats, found: Sequence[Look]) -> list[Look]:
        """No edge may show between two copies of a picture, but the picture repeats."""
        both = (look.outline for look in found if look.score > 0.5)
        ways = chain([twins_in(image, laid)], (ends_of(image, outline) for outline in both))
        odds = floats(np.array(FACES) == PICTURE)
        for twins in filter(None, ways):
            for top, under in (twins, twins[::-1]):
                looks = [Look(o, o, odds, 1, 0.5, in_view=_clear_of(under, top)) for o in twins]
                first, second = (Appearance.of(image, look) for look in looks)
                if log_odds(first, second) > _TWINS:
                    return [
                        Look(top, top, odds, 1, 0.5),
                        replace(looks[0], box=under, outline=under),
                    ]
        return []

    def recognised(self, image: Image, outline: Quad) -> str | None:
        return self.gallery.plainly(Appearance(PICTURE_CROP.cut(image, outline)))

    def read(
        self, image: Image, glances: Sequence[Look], indices: Sequence[Box], context: Surroundings
    ) -> list[Sighting]:
        # A patch is read again once the finder has added its looks to those of the places.
        before = self._read if image is self._image else {}
        cards = distinct(x for x in glances if x.faith > _FAINTEST and _is_near_in_size(x, context))
        self._image, self._read = image, {}
        for look in cards:
            _, sighting = before.get(id(look)) or (look, self._sighting(image, look, context))
            self._read[id(look)] = look, sighting
        return [sighting for _, sighting in self._read.values() if sighting]

    def _sighting(self, image: Image, look: Look, context: Surroundings) -> Sighting | None:
        """Weigh the networks' faith in a card with what the pack and the table say of it."""
        appearance = Appearance.of(image, look)
        like_the_back = self.back.log_odds(appearance)
        back, is_sized = (
            0.5 + 0.5 * math.tanh(SHARPER * like_the_back / 2),
            context.may_be_card(look.outline),
        )
        if back > 0.5:
            # A plain back is like any plain patch of table.
            evidence = (
                min(like_the_back, _MOST_RAISED) * appearance.has_print * (look.showing > 0.6)
            )
            faith = _raised(look.faith, evidence - _MISSHAPEN * (not is_sized))
            return (
                Sighting(look.outline, {BACK: faith * back}, look.showing) if faith > 0.5 else None
            )
        if not is_sized:
            return None
        # A face that has lain there from the start is in the first picture of the table too.
        earlier, cloth = (
            context.earlier(look.outline),
            context.like_the_cloth(look.outline, appearance),
        )
        # A cuff or a fist can pass for a picture, though a card in a hand can pass for the hand.
        is_an_arm = context.cover(look.outline) > 1.5 - look.showing
        is_in_view = look.showing > 0.8 and not is_an_arm
        evidence = _ARRIVED * context.has_arrived(look.outline) - (min(cloth, 0) * is_in_view * 0.6)
        evidence -= _ARM * is_an_arm
        evidence += max(self.gallery.log_odds(appearance, earlier), 0) if look.faith < SURE else 0
        if (faith := _raised(look.faith, evidence)) < (_FAINTEST if cloth > 1 else 0.4):
            return None
        names, number = self.gallery.read(appearance, look.showing, earlier)
        name = max(names, key=names.__getitem__)
        if cloth > 1 and names[name] > 0.5:
            self._note_unmoved(name, look.outline)
        # Backs that were dealt before the back was known have been given a name.
        first = self.gallery.first_look(name) if names[name] > 0.5 else None
        if like_the_back > _UNLIKE and first and self.back.log_odds(first) > 1:
            return Sighting(look.outline, {BACK: faith * names[name]}, look.showing)
        names = {
            name: p for name, p in names.items() if len(self._unmoved.get(name, ())) <= _COPIES
        }
        is_old = cloth > 1 and earlier is None and not context.is_first_look
        if is_old or faith * sum(names.values()) < 0.4:
            return None
        if first and first is not appearance:  # The back has now to be likelier than that picture.
            back *= 1 - names.get(name, 0)
        reading = {name: faith * (1 - back) * chance for name, chance in names.items()}
        return Sighting(look.outline, reading, look.showing, number=number)

    def _note_unmoved(self, name: str, outline: Quad) -> None:
        """A picture that has lain from the start in more places than it has copies is the cloth."""
        spots = self._unmoved.get(name, ())
        if (
            name != PICTURE
            and len(spots) <= _COPIES
            and all(overlap(outline, spot) < 0.1 for spot in spots)
        ):
            self._unmoved = self._unmoved | {name: (*spots, outline)}


def _clear_of(outline: Quad, other: Quad) -> Image:
    """Return a mask of a card's crop, less another card that may lie on it."""
    mask = np.full((PICTURE_CROP.height, PICTURE_CROP.width), 255, np.uint8)
    cover = project(grown(other, 1.05), homography(outline, PICTURE_CROP.subject))
    cv2.fillConvexPoly(mask, cover.clip(-999, 999).astype(np.int32), (0,))
    return mask


def _raised(chance: float, evidence: float) -> float:
    odds = chance * math.exp(min(evidence, _MOST_RAISED))
    return odds / (odds + 1 - chance)


def _is_near_in_size(look: Look, context: Surroundings) -> bool:
    return any(context.fits(grown(look.outline, scale)) for scale in (1, 0.82, 1.15))
