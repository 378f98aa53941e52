"""Glyphs and suit signs as masks, and stamping them on a picture."""

import importlib.util
import os
from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from datasets.chance import Chance, Colour
from vision import InputError
from vision.geometry import Image

FONT_FOLDERS = ("/usr/share/fonts", "/System/Library/Fonts", "/Library/Fonts", "C:/Windows/Fonts")
_UNLIKE_A_CARD = (
    "italic", "oblique", "thin", "hairline", "light", "symbol", "d050000l", "z003", "emoji",
    "display", "dings", "noto", "droid", "stixnonuni", "stixsiz", "cmex", "cmsy", "cmmi", "resort",
    "biolinum_k",
)  # fmt: skip
SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


@cache
def fonts() -> list[Path]:
    """Upright Latin fonts: the system's, matplotlib's, and any in the folder `CARDREF_FONTS`."""
    folders = [Path(folder) for folder in FONT_FOLDERS]
    if (matplotlib := importlib.util.find_spec("matplotlib")) and matplotlib.origin:
        folders.append(Path(matplotlib.origin).parent / "mpl-data/fonts/ttf")
    if more := os.environ.get("CARDREF_FONTS"):
        if not Path(more).is_dir():
            raise InputError(f"CARDREF_FONTS names {more}, which is not a folder")
        folders.append(Path(more))
    found = (path for folder in folders for path in sorted(folder.rglob("*.[ot]tf")))
    return [path for path in found if not any(word in path.name.lower() for word in _UNLIKE_A_CARD)]


@lru_cache(maxsize=8192)
def glyph(text: str, font: Path, stroke: int = 0) -> Image:
    """`text` as a mask, cut tight."""
    page = Pillow.new("L", (90 * len(text) + 30, 130))
    face = ImageFont.truetype(font, 80)
    ImageDraw.Draw(page).text((12, 8), text, 255, face, stroke_width=stroke, stroke_fill=255)
    return np.array(page.crop(page.getbbox()))


def has_glyph(letter: str, font: Path) -> bool:
    return not np.array_equal(glyph(letter, font), glyph("\uffff", font))


@cache
def typeset_pips() -> list[dict[str, Image]]:
    known = ("DejaVuSans", "LiberationSans-Regular", "FreeSerif", "FreeSans", "FreeMono")
    return [
        {suit: glyph(sign, font) for suit, sign in SUIT_SIGNS.items()}
        for font in fonts()
        if font.stem in known
    ]


def stamp(
    image: Image, mask: Image, x: float, y: float, width: float, height: float, colour: Colour
) -> None:
    """Ink `mask`, centred on (x, y)."""
    size = max(1, round(width)), max(1, round(height))
    left, top = round(x - size[0] / 2), round(y - size[1] / 2)
    region = image[max(top, 0) : max(top + size[1], 0), max(left, 0) : max(left + size[0], 0)]
    if not region.size:
        return
    alpha = cv2.resize(mask, size, interpolation=cv2.INTER_AREA).astype(np.float32) / 255
    alpha = alpha[max(-top, 0) :, max(-left, 0) :][: region.shape[0], : region.shape[1], None]
    region[:] = region + (np.array(colour, np.float32) - region) * alpha


def any_word(chance: Chance) -> str:
    """Return a word of random letters or digits."""
    letters = chance.choice(("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "aabcdeefghiklmnoprstuy", "0123456789"))
    return "".join(chance.choices(letters, k=chance.randint(3, 9)))


def scribble(
    image: Image, chance: Chance, x: float, y: float, height: float, colour: Colour
) -> None:
    word = any_word(chance)
    face = chance.choice((cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_TRIPLEX))
    corner = int(x - len(word) * height * 0.4), int(y + height / 2)
    cv2.putText(image, word, corner, face, height / 22, colour, 1 + int(height / 14), cv2.LINE_AA)


def cutting(image: Image, chance: Chance, width: int, height: int) -> Image:
    """A random part of `image`, at the given size."""
    share = chance.uniform(0.3, 1)
    w, h = max(2, int(image.shape[1] * share)), max(2, int(image.shape[0] * share))
    x, y = chance.randint(0, image.shape[1] - w), chance.randint(0, image.shape[0] - h)
    return np.asarray(cv2.resize(image[y : y + h, x : x + w], (width, height)), np.uint8)


def blank(width: int, height: int, colour: Colour) -> Image:
    image = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(image, (0, 0), (width, height), colour, -1)
    return image
