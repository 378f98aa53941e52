"""The three models together: from a picture to the standard cards in it."""

from collections.abc import Collection, Iterable, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.crops import CARD_CROP, KEEPSAKE, Example, index_box
from vision.faces import BACK, DOUBTED, FACES, JOKER, PICTURE
from vision.geometry import (
    Image,
    Quad,
    area,
    centre,
    contains,
    floats,
    grown,
    is_shaped,
    overlap,
    quarter_turned,
    sides,
)
from vision.reading.finder import Box, Finder, Finds
from vision.reading.joining import is_card, is_face_up, join
from vision.reading.lessons import Lesson, other_views
from vision.reading.network import check_weights, shipped_weights
from vision.reading.readers import CardReader, IndexReader, Look
from vision.reading.sighting import Sighting
from vision.reading.tile_reader import TileReader, distinct
from vision.sources.photos import Picture, as_photo

_LEAST_PRINT = 0.03
"""The contrast, against its own brightness, under which a rectangle is blank."""
_NOISE = 3.5
_UNMISTAKABLE = 0.996
_ONE_INDEX = 0.15
_SAMPLED = 16
_LIKELY_STANDARD, _FEWEST_STRANGE = 0.8, 3
_SAME_SIZE = 1.45
_LEGIBLE = 80
"""Pixels across a card."""


class Eyes:
    """Reads standard cards, with the weights in a folder or else with those that ship."""

    def __init__(self, weights: Path | str | None = None) -> None:
        self.weights = weights = Path(weights or shipped_weights())
        check_weights(weights)
        self.finder = Finder(weights)
        self.cards = CardReader(weights)
        self.indices = IndexReader(weights)
        self.tile_finder, self.tiles = Finder(weights, "tile-finder.onnx"), TileReader(weights)

    def taught(self, examples: Iterable[Example], trust: float = 1.0) -> "Eyes":
        """A copy that knows these cards too. The networks are shared, and are not changed.

        Examples that no person has named deserve less `trust` than 1.
        """
        eyes = self.with_lessons_of([self])
        cards, indices = eyes.cards, eyes.indices
        ways_up = [KEEPSAKE.subject, quarter_turned(KEEPSAKE.subject, 2)]
        for face, keepsake in examples:
            corners = self._indices_on(keepsake)
            for view in other_views(keepsake):
                cards.lesson = cards.lesson.extended(face, cards.features(view, ways_up), trust)
                if corners:
                    features = indices.features(view, corners)
                    indices.lesson = indices.lesson.extended(face, features, trust)
        return eyes

    def with_lessons_of(self, others: Collection["Eyes"]) -> "Eyes":
        """Return a copy that knows just what some other copies know."""
        eyes = copy(self)
        eyes.cards, eyes.indices = copy(self.cards), copy(self.indices)
        eyes.cards.lesson = Lesson.joined(other.cards.lesson for other in others)
        eyes.indices.lesson = Lesson.joined(other.indices.lesson for other in others)
        return eyes

    def can_read(self, examples: Sequence[Example]) -> bool:
        """Return whether the card reader names a fair share of a deck's cards rightly."""
        sample = examples[:: 1 + len(examples) // _SAMPLED]
        best = (self.cards.look(image, [KEEPSAKE.subject])[0].odds.argmax() for _, image in sample)
        right = sum(FACES[read] == face for read, (face, _) in zip(best, sample, strict=True))
        return 3 * right >= len(sample)

    def _indices_on(self, keepsake: Image) -> list[Quad]:
        """Each index's box, upright: its top is towards the nearer end of the card."""
        middle, boxes = centre(KEEPSAKE.subject), []
        for found in self.finder.find(keepsake, 0.5).indices:
            box, offset = index_box(found.quad), centre(found.quad) - middle
            if (
                contains(KEEPSAKE.subject, middle + offset)
                and (np.abs(offset) > 0.4 * middle).all()
            ):
                boxes.append(quarter_turned(box, 2 * int(offset @ (box[3] - box[0]) > 0)))
        return boxes

    def read_photo(self, photo: Picture) -> list[Sighting]:
        """Return every card in a photo, from the top left, outlined in the upright photo's pixels.

        It takes a path, a file's bytes, a PIL image, `load_photo`'s result, or a uint8 BGR array.
        """
        photo = as_photo(photo)
        return [sighting.scaled(photo.scale) for sighting in self._read(photo.image)]

    def _read(self, image: Image) -> list[Sighting]:
        sightings = self.examine(image, finds := self.finder.search(image))
        if _looks_mirrored(sightings):
            flipped = np.asarray(cv2.flip(image, 1), np.uint8)
            sightings = [
                replace(s, outline=floats(s.outline[[1, 0, 3, 2]] * (-1, 1) + (image.shape[1], 0)))
                for s in self.examine(flipped, self.finder.search(flipped))
            ]
        cards = [*filter(is_card, sightings)]
        cards = _without_false_backs(image, [s for s in cards if _is_plausible(s, cards)])
        has_deck = _shows_a_deck(cards)
        cards = [_doubted(s) if _may_be_an_ornament(s) or not has_deck else s for s in cards]
        cards = self._as_another_deck(image, finds, cards) or cards
        return sorted(cards, key=lambda sighting: float(sighting.outline.sum()))

    def _as_another_deck(self, image: Image, finds: Finds, cards: list[Sighting]) -> list[Sighting]:
        """Return every card, with none sure, if most in plain view are no standard card."""
        sure = [card for card in cards if card.sure]
        others = (
            box
            for box in finds.cards
            if all(overlap(box.quad, card.outline) < 0.5 for card in sure)
        )
        looks = self.tiles.glance(image, [box for box in others if box.score > 0.5])
        strange = distinct(x for x in looks if x.faith > 0.9 and x.showing > 0.75)
        # A standard card that is only hard to read is still likelier to be one than not.
        named = [c for c in cards if c.confidence > _LIKELY_STANDARD and c.face != JOKER]
        unnamed = [x for x in strange if all(overlap(x.outline, c.outline) < 0.5 for c in named)]
        # Only a card that is large enough to read can tell against those that have been read.
        unnamed = [x for x in unnamed if not sure or min(sides(x.outline)) > _LEGIBLE]
        if len(unnamed) < max(_FEWEST_STRANGE, len(sure)):
            return []
        rest = (c for c in cards if all(overlap(c.outline, x.outline) < 0.5 for x in strange))
        return [
            *(Sighting(look.outline, {PICTURE: DOUBTED}, look.showing) for look in strange),
            *(replace(c, reading={PICTURE: DOUBTED}) for c in rest if c.showing > 0.45),
        ]

    def whole_cards(self, image: Image, more: Sequence[Box] = ()) -> list[Look]:
        """Return the cards of any kind that are in full view, and of the size that most are."""
        boxes = [*self.tile_finder.search(image).cards, *more]
        whole = [x for x in self.tiles.glance(image, boxes) if x.faith > 0.6 and x.showing > 0.75]
        if not whole:
            return []
        usual = np.median([sides(look.outline) for look in distinct(whole)], axis=0)
        return distinct(look for look in whole if is_shaped(look.outline, usual, _SAME_SIZE))

    def examine(self, image: Image, finds: Finds) -> list[Sighting]:
        glances = self.cards.glance(image, finds.cards)
        outlines = [self.cards.study(image, look) for look in glances if look.presence > 0.05]
        indices = [self.indices.read(image, box, thorough=True) for box in finds.indices]
        return join([look for look in outlines if look.presence > 0.3], indices)


def _is_plausible(sighting: Sighting, cards: list[Sighting]) -> bool:
    """Return whether a sighting is a card, and no ornament or piece of a surer card."""
    if sighting.showing > 0.45 or sighting.confidence > 0.7:
        return True
    surer = (c for c in cards if c.face[:-1] == sighting.face[:-1] and c.confidence > 0.7)
    is_claimed = any(contains(sighting.outline, centre(i)) for c in surer for i in c.indices)
    return sighting.confidence > 0.3 and not is_claimed


def _without_false_backs(image: Image, sightings: list[Sighting]) -> list[Sighting]:
    """Drop backs of the wrong size and doubt plain ones, since any rectangle passes for one."""
    widths = [sides(s.outline)[0] for s in sightings if is_face_up(s) and s.sure]
    kept = []
    for sighting in sightings:
        if sighting.face == BACK:
            width, height = sides(sighting.outline)
            if widths and not 0.6 * min(widths) < width < 1.6 * max(widths):
                continue
            is_printed = not is_plain(image, sighting.outline)
            if not (
                1.1 < height / width < 2.1 and is_printed and not _fills(image, sighting.outline)
            ):
                sighting = replace(sighting, reading={BACK: min(sighting.confidence, DOUBTED)})
        kept.append(sighting)
    return kept


def _shows_a_deck(cards: list[Sighting]) -> bool:
    """Return whether a rank is sure, or most cards are. Of a cloth's squares, few would be."""
    if any(card.sure and card.face not in (BACK, JOKER) for card in cards):
        return True
    return sum(card.sure for card in cards) > max(1, len(cards) / 2)


def _may_be_an_ornament(card: Sighting) -> bool:
    """Return whether a joker is known by one index alone, for which a court's border can pass."""
    return card.face == JOKER and card.showing < _ONE_INDEX


def _doubted(card: Sighting) -> Sighting:
    """Doubt a back or a joker unless it is unmistakable: a box or a label may be likelier."""
    is_doubted = card.sure and card.confidence < _UNMISTAKABLE
    return replace(card, reading={card.face: DOUBTED}) if is_doubted else card


def _fills(image: Image, outline: Quad) -> bool:
    """Return whether an outline fills the picture, as the table's mat would."""
    return bool(area(outline) > 0.5 * image.shape[0] * image.shape[1])


def is_plain(image: Image, outline: Quad, least_print: float = _LEAST_PRINT) -> bool:
    grey = cv2.cvtColor(CARD_CROP.cut(image, grown(outline, 0.75)), cv2.COLOR_BGR2GRAY)
    detail = grey - cv2.blur(grey.astype(np.float32), (21, 21))
    return float(detail.std()) < max(least_print * float(grey.mean()), _NOISE)


def _looks_mirrored(sightings: list[Sighting]) -> bool:
    votes = [s.mirrored for s in sightings if is_face_up(s) and s.confidence > 0.5]
    return bool(votes) and float(np.mean(votes)) > 0.5
