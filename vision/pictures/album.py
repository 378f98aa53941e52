"""Several photos of one table of picture tiles, read together."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import permutations

import numpy as np

from vision.faces import BACK
from vision.geometry import (
    Image,
    Quad,
    area,
    centre,
    contains,
    distance,
    floats,
    is_shaped,
    shared_area,
    sides,
)
from vision.pictures.picture_eyes import PictureEyes
from vision.reading.backs import sampled
from vision.reading.deck_eyes import DeckEyes
from vision.reading.finder import Box
from vision.reading.pack_eyes import PackEyes
from vision.reading.readers import Look
from vision.reading.sighting import Sighting
from vision.reading.similarity import Appearance
from vision.reading.sizes import Sizes
from vision.reading.surroundings import Surroundings
from vision.reading.tile_reader import distinct

_SAME_SIZE = 1.45
_MOST_COPIES = 4
_UNDER = 0.2
_IN_A_GAP = 0.6
"""That a gap in the rows holds a card, before it is looked at."""


def _gaps(cards: Sequence[Quad]) -> list[Box]:
    """Return the spots with no card that are next in line after two which lie side by side."""
    gaps: list[Quad] = []
    for a, b in permutations(cards, 2):
        spot = floats(2 * centre(b) - centre(a))
        is_next = distance(centre(a), centre(b)) < 1.7 * sides(b)[1]
        if is_next and not any(contains(other, spot) for other in (*cards, *gaps)):
            gaps.append(floats(b - centre(b) + spot))
    return [Box(gap, _IN_A_GAP) for gap in gaps]


def _apart(sightings: Sequence[Sighting], sizes: Sizes) -> list[Sighting]:
    """Return those that do not run on under a likelier card, as a square of the cloth does."""
    kept: list[Sighting] = []
    for card in sorted(
        sightings, key=lambda s: sizes.misfit(s.outline) - s.chance_of_its_side - s.showing
    ):
        if all(
            shared_area(card.outline, other.outline) < _UNDER * area(card.outline) for other in kept
        ):
            kept.append(card)
    return kept


class Album:
    """Every photo is `study`-ed before any is `read`, since the back is learnt from them all."""

    def __init__(self, eyes: PackEyes) -> None:
        self._eyes = eyes
        self._may_be_backs: list[Appearance] = []
        self._most_cards = 0

    def study(self, image: Image) -> list[Look]:
        looks = self._eyes.glance(image, self._eyes.finder.search(image).cards)
        self._may_be_backs += [
            Appearance.of(image, look) for look in self._eyes.may_be_backs(looks)
        ]
        return looks

    def read(self, image: Image, looks: list[Look]) -> list[Sighting]:
        eyes = self._eyes
        if self._may_be_backs:
            eyes.back.learn(sampled(self._may_be_backs))
            self._may_be_backs = []
        if not (
            likely := distinct(eyes.may_be_backs(looks) or [x for x in looks if x.faith > 0.7])
        ):
            return []
        # The backs give the size, since a cloth's squares may outnumber the faces.
        backs = [x.outline for x in likely if eyes.back.log_odds(Appearance.of(image, x)) > 0]
        if (sizes := Sizes(backs)).known:
            found = [look.outline for look in likely if sizes.fits(look.outline)]
            looks = [
                *looks,
                *(x for x in eyes.glance(image, _gaps(found)) if x.faith > 0.4 and x.showing > 0.8),
            ]
            fits: Callable[[Quad], bool] = sizes.fits
        else:
            usual = np.median([sorted(sides(look.outline)) for look in likely], axis=0)
            fits = partial(is_shaped, shape=usual, tolerance=_SAME_SIZE)
        sightings = eyes.read(
            image,
            [look for look in looks if fits(look.outline)],
            [],
            Surroundings(fits, is_among_backs=sizes.known),
        )
        copies = Counter(sighting.face for sighting in sightings)
        cards = [s for s in sightings if s.face == BACK or copies[s.face] <= _MOST_COPIES]
        cards = _apart(cards, sizes) if sizes.known else cards
        self._most_cards = max(self._most_cards, len(cards))
        return cards

    def with_hindsight(self, sighting: Sighting) -> Sighting:
        """Return a sighting with the name that it has once every photo has been read."""
        if sighting.number is None or not isinstance(self._eyes, PictureEyes):
            return sighting
        names, side = (
            self._eyes.gallery.read_again(sighting.number, self._most_cards // 2),
            sum(sighting.reading.values()),
        )
        return replace(sighting, reading={name: side * chance for name, chance in names.items()})


def faces_in(image: Image, eyes: PackEyes) -> list[Sighting]:
    """The cards that lie face up in one photo, of either kind of pack."""
    if isinstance(eyes, DeckEyes):
        sightings = eyes.eyes.read_photo(image)
    else:
        album = Album(eyes)
        sightings = album.read(image, album.study(image))
    return [sighting for sighting in sightings if sighting.face != BACK]
