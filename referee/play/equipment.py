"""The models and the saved packs, put together for the pack on the table."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from referee.record.home import StoreError
from referee.record.packs import Shelf, Teaching
from referee.rules import PackKind, UnplayableError
from vision.crops import Example
from vision.pictures.gallery import Gallery
from vision.pictures.picture_eyes import PictureEyes
from vision.reading.deck_eyes import DeckEyes
from vision.reading.eyes import Eyes
from vision.reading.pack_eyes import PackEyes
from vision.sources.photos import encode_jpeg


class Equipment:
    def __init__(self, home: Path, weights: Path | None = None) -> None:
        self.shelf = Shelf(home)
        self._weights = weights

    @cached_property
    def eyes(self) -> Eyes:
        return Eyes(self._weights)

    def eyes_for(self, kind: PackKind, saved_pack: str | None = None) -> PackEyes:
        has_pictures = kind is PackKind.PICTURES
        if saved_pack is None:
            return PictureEyes(self.eyes, Gallery()) if has_pictures else DeckEyes(self.eyes)
        pack = self.shelf.load(saved_pack)
        if pack.settings()["pack"] is not kind:
            raise UnplayableError(f"“{pack.name}” is not a {kind} pack")
        if has_pictures:
            return PictureEyes(self.eyes, Gallery(pack.examples(), pack.kind is Teaching.PARTNERS))
        return DeckEyes(self.eyes.taught(pack.examples()))

    def learn(self, corrected: Sequence[Example], eyes: PackEyes, saved_pack: str | None) -> None:
        """Cards that a ruling put right are learnt for this game, and by its saved pack."""
        eyes.eyes = eyes.eyes.taught(corrected)
        if saved_pack:
            with suppress(StoreError):  # The ruling stands, whether or not the pack can be saved.
                pack = self.shelf.load(saved_pack)
                cards = tuple((face, encode_jpeg(image, 92)) for face, image in corrected)
                self.shelf.save(replace(pack, cards=pack.cards + cards))
