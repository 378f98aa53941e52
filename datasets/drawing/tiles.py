"""Invented boxes of picture tiles, and of home-made word cards."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import cv2
import matplotlib
import numpy as np

from datasets.art.decks import Print
from datasets.art.library import Art
from datasets.chance import Chance, Colour
from datasets.drawing.backs import any_back, cartoon, pattern, tile_back
from datasets.drawing.stamps import any_word, blank, cutting, glyph, scribble, stamp
from vision.faces import BACK, PICTURE, SUITS
from vision.geometry import Image, as_bytes

_WIDTH = 160
_SIGNS = "☀☁☂☃☄★☎☕☘☝☠☮☯☸☺♚♛♜♝♞♟♨♫♻⚓⚔⚖⚘⚙⚛⚜⚠⚡✂✇✈✉✌✎✔✚✤✪✰✺✿❀❄❤❦❧➤"
_OUTLINE = (35, 30, 30)


@cache
def _sign(character: str) -> Image:
    return glyph(character, Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf"), 1)


def _pale(chance: Chance) -> Colour:
    return chance.near(chance.choice(((240, 243, 243), (205, 228, 240), (225, 225, 225))), 12)


def _add_figure(image: Image, chance: Chance, share: float, parts: int) -> None:
    """Draw an outlined figure of some coloured parts, which takes `share` of the width."""
    height, width = image.shape[:2]
    for part in range(parts):
        size = width * share * (chance.uniform(0.25, 0.6) if part else 1)
        x, y = (
            side / 2 + chance.gauss(0, width * share / 6) * bool(part) for side in (width, height)
        )
        shape, tall = (
            np.rot90(_sign(chance.choice(_SIGNS)), chance.randrange(4)),
            chance.scale(0.7, 1.3),
        )
        shape = np.pad(shape, 4)
        solid = cv2.morphologyEx(shape, cv2.MORPH_CLOSE, np.ones((13, 13), np.uint8))
        layers = cv2.dilate(solid, np.ones((4, 4), np.uint8)), solid, shape
        colours = _OUTLINE, chance.colour(0.2, 0.5), chance.colour(0.4, 0.2)
        for mask, colour in zip(layers, colours, strict=True):
            stamp(
                image,
                np.asarray(mask, np.uint8),
                x,
                y,
                size * min(1 / tall, 1),
                size * min(tall, 1),
                colour,
            )


class TileBox:
    """One box, whose tiles share a cut, a back and a style of picture."""

    def __init__(self, art: Art, chance: Chance, has_words: bool = False) -> None:
        self._art, self._chance = art, chance
        self.aspect = chance.choice(
            (1.0, 1.25, 1.5, 1.5) if has_words else (1.0, 1.0, 1.0, 1.0, 1.2, 1.4, 1.55)
        )
        is_round = self.aspect == 1 and not has_words and chance.happens(0.15)
        self._rounding = 0.5 if is_round else chance.choice((0.005, 0.005, 0.05, 0.09, 0.16))
        self._thickness = 0 if has_words else chance.choice((0, 0.02, 0.04, 0.07, 0.1))
        self._board = chance.near((120, 145, 165), 30) if chance.happens(0.7) else chance.colour()
        self._size = _WIDTH, round(_WIDTH * self.aspect)
        self._ground = chance.choice((_pale(chance), _pale(chance), chance.colour(0, 0.5), None))
        self._border = chance.choice(
            (None, None, None, _pale(chance), _pale(chance), chance.colour())
        )
        self._margin, self._font = chance.randint(5, 16), chance.choice(art.fonts)
        self._levels = chance.choices(((0, 255), (0, 110), (130, 255)), (8, 1, 1))[0]
        self._gloss = chance.choice((0, 0, 0.15, 0.4))
        styles = self._figure, self._figure, self._figure, self._photo, self._scene, self._scene
        self._draw: Callable[[], Image] = (
            self._word if has_words else chance.choice((*styles, self._number))
        )
        self.back = self._cut(BACK, self._back(has_words))

    def picture(self) -> Print:
        """Draw a new face."""
        return self._finished(self._draw())

    def _finished(self, image: Image) -> Print:
        low, high = self._levels
        if self._border:
            self._frame(image, self._border)
        return self._cut(PICTURE, as_bytes(low + image * np.float32((high - low) / 255)))

    def near_twin(self, side: Print) -> Print:
        """Draw a face that differs from the last, `side`, only in its colours, or in one detail."""
        chance, image = self._chance, side.image.copy()
        if self._draw == self._word:
            letters, at = [*self._text], chance.randrange(len(self._text))
            letters[at] = chance.choice([c for c in "aeonrst" if c != letters[at]])
            return self._finished(self._word("".join(letters)))
        if chance.happens(0.5) and np.ptp(image, axis=2).mean() > 25:
            return self._cut(PICTURE, np.roll(image, chance.choice((1, 2)), axis=2))
        _add_figure(image, chance, chance.uniform(0.3, 0.45), 1)
        return self._cut(PICTURE, image)

    def copy_of(self, side: Print) -> Print:
        """Return a side as one tile has it: a little off centre, with its own wear and shine."""
        chance, (width, height) = self._chance, self._size
        shift = np.array([[1, 0, chance.gauss(0, 2)], [0, 1, chance.gauss(0, 2)]])
        image = cv2.warpAffine(side.image, shift, self._size, borderMode=cv2.BORDER_REPLICATE)
        shine = np.clip(chance.waves(width, height, 3) * self._gloss * chance.random(), 0, 0.6)
        image = (image + (255 - image) * shine[..., None]) * chance.uniform(0.92, 1.03)
        return self._cut(side.name, as_bytes(image))

    def _cut(self, name: str, image: Image) -> Print:
        return Print(name, image, [], self.aspect, self._rounding, self._thickness, self._board)

    def _frame(self, image: Image, colour: Colour) -> None:
        if self._rounding == 0.5:
            cv2.circle(image, (_WIDTH // 2,) * 2, _WIDTH // 2, colour, 2 * self._margin)
        else:
            cv2.rectangle(image, (0, 0), self._size, colour, 2 * self._margin)

    def _blank(self) -> Image:
        return blank(*self._size, self._ground or self._chance.colour(0, 0.4))

    def _figure(self) -> Image:
        image, chance = self._blank(), self._chance
        _add_figure(image, chance, chance.uniform(0.5, 0.85), chance.randint(1, 4))
        if self.aspect > 1.3 and self._margin % 2:
            scribble(image, chance, _WIDTH / 2, len(image) - 30, 14, _OUTLINE)
        return image

    def _photo(self) -> Image:
        return cutting(self._art.picture(self._chance), self._chance, *self._size)

    def _scene(self) -> Image:
        """Draw a picture that runs to the edges."""
        chance, deck = self._chance, self._art.deck(self._chance)
        court = deck.image(chance.choice("JQK") + chance.choice(SUITS))[50:300, 50:200]
        sky = as_bytes(np.dstack([chance.waves(64, 64, 4) * 45 + c for c in chance.colour()]))
        source = chance.choice((court, sky, sky, cartoon(chance), self._art.picture(chance)))
        image = cutting(source, chance, *self._size)
        _add_figure(image, chance, chance.uniform(0.5, 1), chance.randint(2, 5))
        return image

    def _number(self) -> Image:
        """Draw a numeral on a pale oval, as the cards of many other games have."""
        chance, (width, height) = self._chance, self._size
        image = blank(width, height, ink := chance.colour(0.6, 0.5))
        axes, middle = (round(width * 0.36), round(height * 0.46)), (width // 2, height // 2)
        cv2.ellipse(
            image, middle, axes, self._margin * 2, 0, 360, _pale(chance), chance.choice((4, -1))
        )
        mask = glyph(chance.choice("0123456789ABEGKRSWX"), self._font, 2)
        for x, y, size in ((0.5, 0.5, 0.5), (0.2, 0.15, 0.14), (0.8, 0.85, 0.14)):
            colour = _OUTLINE if self._margin % 2 else ink if size > 0.2 else (240, 240, 240)
            stamp(image, mask, x * width, y * height, 0.7 * size * width, size * width, colour)
        return image

    def _word(self, text: str = "") -> Image:
        self._text = text or any_word(self._chance)[:6]
        (height, width), mask = self._size, glyph(self._text, self._font)
        image, scale = blank(width, height, (240, 243, 243)), min(0.55, 0.7 * width / mask.shape[1])
        stamp(
            image, mask, width / 2, height / 2, mask.shape[1] * scale, len(mask) * scale, _OUTLINE
        )
        return np.ascontiguousarray(np.rot90(image))

    def _back(self, is_home_made: bool) -> Image:
        chance, kind = self._chance, self._chance.random()
        ground = chance.choice(
            (_pale(chance), self._board, chance.colour(), chance.colour(0.4, 0.4))
        )
        image = blank(*self._size, ground)
        if kind < (0.75 if is_home_made else 0.15):
            return image
        if kind < 0.45:
            _add_figure(image, chance, chance.uniform(0.2, 0.6), chance.randint(1, 3))
        elif kind < 0.55:
            image = pattern(chance, *self._size, ground, chance.colour())
        else:
            drawn = (tile_back if kind < 0.88 else any_back)(self._art, chance).image[5:-5, 5:-5]
            image = np.asarray(cv2.resize(drawn, self._size, None, 0, 0, cv2.INTER_AREA), np.uint8)
        if chance.happens(0.15):
            self._frame(image, _pale(chance))
        return image
