"""The models and the saved packs, put together for the pack on the table."""

from functools import cached_property
from pathlib import Path

from referee.record.packs import Shelf
from referee.rules import PackKind
from vision.pictures.gallery import Gallery
from vision.reading.eyes import Eyes
from vision.reading.pack_eyes import PackEyes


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
            return PackEyes(self.eyes, Gallery() if has_pictures else None)
        examples = self.shelf.load(saved_pack).examples()
        if has_pictures:
            return PackEyes(self.eyes, Gallery.taught(examples))
        return PackEyes(self.eyes.taught(examples))
