"""Several photos of one table of picture tiles, read together."""

import numpy as np

from vision.faces import BACK
from vision.geometry import Floats, Image, area, is_shaped, shared_area, sides
from vision.reading.backs import sketch
from vision.reading.deck_eyes import DeckEyes
from vision.reading.pack_eyes import PackEyes, Surroundings
from vision.reading.readers import Look
from vision.reading.sighting import Sighting

_SAME_SIZE = 1.45


class Album:
    """Every photo is `study`-ed before any is `read`, since the back is learnt from them all."""

    def __init__(self, eyes: PackEyes) -> None:
        self._eyes = eyes
        self._sketches: list[Floats] = []

    def study(self, image: Image) -> list[Look]:
        looks = self._eyes.glance(image, self._eyes.eyes.finder.search(image).cards)
        self._sketches += [sketch(image, look.outline) for look in self._eyes.may_be_backs(looks)]
        return looks

    def read(self, image: Image, looks: list[Look]) -> list[Sighting]:
        if self._sketches:
            self._eyes.back.learn(self._sketches)
            self._sketches = []
        shapes = [sorted(sides(look.outline)) for look in looks if look.score > 0.5]
        if not shapes:
            return []
        usual = np.median(shapes, axis=0)
        context = Surroundings(fits=lambda outline: is_shaped(outline, usual, _SAME_SIZE))
        found = self._eyes.read(image, looks, [], context)
        return [sighting for sighting in found if not _is_found_twice(sighting, found)]


def _is_found_twice(back: Sighting, found: list[Sighting]) -> bool:
    """A doubtful back that lies mostly on sure ones is made of their pattern."""
    if back.face != BACK or back.sure:
        return False
    sure = (other.outline for other in found if other.face == BACK and other.sure)
    return sum(shared_area(back.outline, outline) for outline in sure) > 0.5 * area(back.outline)


def faces_in(image: Image, eyes: PackEyes) -> list[Sighting]:
    """The cards that lie face up in one photo, of either kind of pack."""
    if isinstance(eyes, DeckEyes):
        sightings = eyes.eyes.read_photo(image)
    else:
        album = Album(eyes)
        sightings = album.read(image, album.study(image))
    return [sighting for sighting in sightings if sighting.face != BACK]
