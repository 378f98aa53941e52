"""A folder of art, split so that whole families of decks can be held out."""

import csv
import zlib
from collections import defaultdict
from functools import cache, cached_property
from pathlib import Path

import cv2
from PIL import ImageFont

from datasets.art.decks import Deck, load_image
from datasets.chance import Chance
from datasets.drawing.stamps import fonts
from vision import InputError
from vision.geometry import Image

HELD_OUT_FAMILIES = frozenset({"tekeye", "fomin", "knoll", "held-out"})
HELD_OUT_TABLES = 8
"""One table in this many is held out."""
HELD_OUT_FONTS = 5

_cached_image = cache(load_image)


class Art:
    """`decks/`, `tables/` and `hands/` under one folder: the training part or the held-out part."""

    def __init__(self, folder: Path, held_out: bool = False) -> None:
        for part in ("decks/decks.tsv", "tables", "hands"):
            if not (folder / part).exists():
                raise InputError(f"{folder} is not a folder of art: it has no {part}")
        self.folder, self._is_held_out = folder, held_out
        with (folder / "decks/decks.tsv").open(encoding="utf-8-sig", newline="") as listing:
            self.decks = [
                Deck(folder / "decks" / row["deck"], row["family"], row["AJQK_letters"])
                for row in csv.DictReader(listing, delimiter="\t")
                if (row["family"] in HELD_OUT_FAMILIES) == held_out
            ]
        pictures = sorted((folder / "tables").glob("*.jpg"))
        self.pictures = [path for path in pictures if path.name.startswith(("photo", "clutter"))]
        self.tables = [
            path
            for path in pictures
            if (zlib.crc32(path.name.encode()) % HELD_OUT_TABLES == 0) == held_out
        ]
        self.hands = sorted((folder / "hands").glob("*.webp"))

    @cached_property
    def _families(self) -> list[list[Deck]]:
        families = defaultdict(list)
        for deck in self.decks:
            families[deck.family].append(deck)
        return list(families.values())

    @cached_property
    def fonts(self) -> list[Path]:
        """This part's fonts. They are held out by family, unless there are too few to spare."""

        def is_held_out(font: Path) -> bool:
            family = ImageFont.truetype(font).getname()[0] or ""
            return zlib.crc32(family.encode()) % HELD_OUT_FONTS == 0

        return [font for font in fonts() if is_held_out(font) == self._is_held_out] or fonts()

    def deck(self, chance: Chance) -> Deck:
        """Pick a family and then a deck of it, since many decks are near-copies."""
        weights = [len(family) ** 0.5 for family in self._families]
        return chance.choice(chance.choices(self._families, weights)[0])

    def table(self, chance: Chance) -> Image:
        return _cached_image(chance.choice(self.tables))

    def picture(self, chance: Chance) -> Image:
        return _cached_image(chance.choice(self.pictures))

    def hand(self, chance: Chance) -> Image:
        """A cut-out with alpha, its wrist at the right edge."""
        return _cached_image(chance.choice(self.hands), cv2.IMREAD_UNCHANGED)
