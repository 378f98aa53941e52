"""Reading a picture pack, by the gallery's names for its cards."""

from collections.abc import Sequence
from typing import Self

from vision.faces import BACK, PICTURE
from vision.geometry import (
    Floats,
    Image,
    Quad,
    overlap,
)
from vision.pictures.duplicates import twins_on_a_heap
from vision.pictures.gallery import Gallery
from vision.pictures.presence import CardEvidence, chance_of
from vision.reading.eyes import Eyes
from vision.reading.finder import Box
from vision.reading.pack_eyes import FacelessEyes
from vision.reading.readers import Look
from vision.reading.sighting import Sighting
from vision.reading.similarity import PICTURE_CROP, SHARPER, Appearance
from vision.reading.sizes import Sizes
from vision.reading.surroundings import COPIES, History, Surroundings
from vision.reading.tile_reader import distinct

_FAINTEST, _LIKELY = 0.03, 0.4
"""The chances of a card that are worth weighing, and worth reporting."""
_SAME_LOOK, _SAME_SPOT = 0.85, 0.6
_AS_IT_WAS = 0.5
_BORNE_OUT = 0.15
"""What a twin beside it adds to a look's worth as an example, in shares of a card."""
_TWINS, _UNLIKE, _UNTURNED = 2.0, -7.0, 3.0
"""Log-likelihood ratios."""


class PictureEyes(FacelessEyes):
    def __init__(self, eyes: Eyes, gallery: Gallery) -> None:
        super().__init__(eyes)
        self.gallery = gallery
        self._on_the_cloth: dict[str, tuple[Quad, ...]] = {}
        """Where each picture has seemed to be part of the table."""
        self._image: Image | None = None
        self._weighed: dict[int, tuple[CardEvidence, float]] = {}
        self._read: dict[int, Sighting | None] = {}

    def borrowed(self) -> Self:
        eyes = super().borrowed()
        eyes.gallery, eyes._image = self.gallery.copy(), None
        return eyes

    def on_a_heap(
        self, image: Image, laid: Floats, found: Sequence[Look], sizes: Sizes
    ) -> list[Look]:
        return twins_on_a_heap(image, laid, found, sizes)

    def recognised(self, image: Image, outline: Quad) -> str | None:
        return self.gallery.plainly(Appearance(PICTURE_CROP.cut(image, outline)))

    def read(
        self, image: Image, glances: Sequence[Look], indices: Sequence[Box], context: Surroundings
    ) -> list[Sighting]:
        # A patch is read again once the finder has added its looks to those of the places.
        if image is not self._image:
            self._image, self._weighed, self._read = image, {}, {}
        cards: list[Look] = []
        for look in sorted(glances, key=lambda look: (-look.corroboration, -look.faith)):
            is_repeat = any(overlap(look.outline, card.outline) > _SAME_LOOK for card in cards)
            if look.faith < _FAINTEST or is_repeat:
                continue
            if not (context.history or context.fits(look.outline)):
                continue
            if id(look) not in self._weighed:
                evidence = self.evidence(image, look, context)
                self._weighed[id(look)] = evidence, evidence.chance
            cards += [look] * (self._weighed[id(look)][1] > _LIKELY)
        cards = distinct(cards, lambda look: self._weighed[id(look)][1])
        for key in (id(look) for look in cards if id(look) not in self._read):
            self._read[key] = self._sighting(*self._weighed[key], context)
        return [sighting for look in cards if (sighting := self._read[id(look)])]

    def evidence(self, image: Image, look: Look, context: Surroundings) -> CardEvidence:
        """Measure all that bears on whether a look is of a card."""
        appearance = Appearance.of(image, look)
        earlier = self.gallery.log_odds(appearance, context.earlier(look.outline))
        history = context.history(look, appearance) if context.history else None
        back = self.back.log_odds(appearance)
        return CardEvidence(look, appearance, back, earlier, history, context.is_among_backs)

    def _sighting(self, seen: CardEvidence, card: float, context: Surroundings) -> Sighting | None:
        """Name a look, which is of a card with the chance `card`."""
        look, appearance, like_the_back, like_the_earlier, history, _ = seen
        # The back has to be likelier than the picture that lay there a moment ago, too.
        odds = SHARPER * (like_the_back - max(like_the_earlier, 0) * _AS_IT_WAS)
        back = chance_of(
            odds + (_UNTURNED * history.on_a_back * history.unchanged if history else 0)
        )
        if back > 0.5:
            self._note_a_back(look.outline)
            return Sighting(look.outline, {BACK: card * back}, look.showing)
        worth = look.showing + _BORNE_OUT * (look.corroboration > 0)
        names, number = self.gallery.read(appearance, worth, context.earlier(look.outline))
        name = max(names, key=names.__getitem__)
        # Backs that were dealt before the back was known have been given a name.
        first = self.gallery.first_look(name) if names[name] > 0.5 else None
        if like_the_back > _UNLIKE and first and self.back.log_odds(first) > 1:
            return Sighting(look.outline, {BACK: card * names[name]}, look.showing)
        if history and names[name] > 0.5 and self._is_the_cloth(name, look.outline, history):
            return None
        if first and first is not appearance:  # The back has now to be likelier than that picture.
            back *= 1 - names[name]
        reading = {name: card * (1 - back) * chance for name, chance in names.items()}
        return Sighting(look.outline, reading, look.showing, number=number)

    def _note_a_back(self, outline: Quad) -> None:
        """What a back has taken the very place of was a card that lay face up, and no cloth."""
        self._on_the_cloth = {
            name: tuple(spot for spot in spots if overlap(outline, spot) < _SAME_SPOT)
            for name, spots in self._on_the_cloth.items()
        }

    def _is_the_cloth(self, name: str, outline: Quad, history: History) -> bool:
        """A picture is the cloth's pattern if the table shows it more often than a pack has it."""
        spots = self._on_the_cloth.get(name, ())
        is_new = name != PICTURE and all(overlap(outline, spot) < 0.1 for spot in spots)
        repeats = history.repeats()
        if is_new and max(history.like_the_cloth, repeats) > 1:
            self._on_the_cloth = self._on_the_cloth | {name: (spots := (*spots, outline))}
        return len(spots) > COPIES or repeats > _TWINS
