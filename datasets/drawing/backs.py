"""Invented card backs and picture tiles."""

from pathlib import Path

import cv2
import numpy as np

from datasets.art.decks import HEIGHT, WIDTH, Print
from datasets.art.library import Art
from datasets.chance import Chance, Colour
from datasets.drawing.stamps import blank, cutting, glyph, scribble, stamp
from vision.faces import BACK, PICTURE
from vision.geometry import Image, as_bytes


def pattern(chance: Chance, width: int, height: int, ground: Colour, line: Colour) -> Image:
    """A small symmetric motif, repeated."""
    size = int(chance.scale(7, 60))
    motif = blank(size, size, ground)
    for _ in range(chance.randint(1, 4)):
        start, end = ((chance.randint(0, size), chance.randint(0, size)) for _ in range(2))
        if chance.happens(0.5):
            cv2.line(motif, start, end, line, chance.randint(1, 2), cv2.LINE_AA)
        else:
            radius, thickness = chance.randint(1, size // 2), chance.choice((1, 1, 2, -1))
            cv2.circle(motif, start, radius, line, thickness, cv2.LINE_AA)
    return np.pad(motif, ((0, height), (0, width), (0, 0)), "symmetric")[:height, :width].copy()


def _woven(chance: Chance, ground: Colour, line: Colour) -> Image:
    """Stripes, checks or a plaid, square to the card or on the slant."""
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    image, slant = blank(WIDTH, HEIGHT, ground), chance.choice((0, 0.785, 0.785, chance.angle()))
    period, share = chance.scale(10, 90), chance.uniform(0.15, 0.6)
    for turn in range(chance.choice((1, 2, 2, 2))):
        angle = slant + turn * np.pi / 2
        is_band = (x * np.cos(angle) + y * np.sin(angle)) / period % 1 < share
        weight = is_band[..., None] * chance.uniform(0.3, 1)
        image = as_bytes(image + (np.array(line) - image) * weight)
        line = line if chance.happens(0.5) else chance.colour()
    return image


def _bordered(image: Image, chance: Chance, colour: Colour) -> None:
    height, width = image.shape[:2]
    margin = chance.randint(8, 22)
    cv2.rectangle(image, (0, 0), (width, height), colour, 2 * margin)
    for _ in range(chance.randint(0, 2)):
        margin += chance.randint(5, 18)
        corner = width - margin, height - margin
        cv2.rectangle(image, (margin, margin), corner, colour, chance.randint(1, 4))


def invented_back(art: Art, chance: Chance, plain: float = 0.13) -> Print:
    ground, white = chance.colour(0.3, 0.2, 0.95), chance.near((240, 243, 243), 10)
    line = white if chance.happens(0.7) else chance.colour()
    is_textured = False
    if chance.happens(plain):
        image = blank(WIDTH, HEIGHT, chance.colour(0.0, 0.2))
    elif chance.happens(0.3):
        image = _woven(chance, ground, line)
    elif chance.happens(0.2):
        # Without a border, this would teach that any patch of floor is a card.
        image, is_textured = cutting(art.table(chance), chance, WIDTH, HEIGHT), True
        image[HEIGHT // 2 :] = image[: HEIGHT // 2][::-1, ::-1]
    else:
        image = pattern(chance, WIDTH, HEIGHT, ground, line)
    if chance.happens(0.3):
        radius = chance.randint(25, 65)
        for y in chance.choice(((HEIGHT // 2,), (HEIGHT * 3 // 10, HEIGHT * 7 // 10))):
            cv2.circle(image, (WIDTH // 2, y), radius, ground, -1)
            for ring in range(radius, 5, -chance.randint(7, 30)):
                cv2.circle(image, (WIDTH // 2, y), ring, line, 2)
    if chance.happens(0.2):
        scribble(image, chance, WIDTH / 2, HEIGHT / 2, chance.uniform(16, 36), line)
    if is_textured or chance.happens(0.55):
        _bordered(image, chance, white)
    return Print(BACK, image, aspect=chance.uniform(1.36, 1.58))


def any_back(art: Art, chance: Chance) -> Print:
    deck = art.deck(chance)
    if deck.names(BACK) and chance.happens(0.35):
        return Print(BACK, deck.image(chance.choice(deck.names(BACK))))
    return invented_back(art, chance)


def tile_back(art: Art, chance: Chance) -> Print:
    """Memory tiles are often printed to the edge: a flat colour or a fine mesh, and a logo."""
    if chance.happens(0.35):
        return any_back(art, chance)
    ground, white = chance.colour(0.2, 0.3), chance.near((240, 243, 243), 10)
    image = blank(WIDTH, HEIGHT, ground)
    if chance.happens(0.5):
        fineness = chance.choice((1, 2, 3))
        mesh = pattern(chance, WIDTH * fineness, HEIGHT * fineness, ground, white)
        image = np.asarray(cv2.resize(mesh, (WIDTH, HEIGHT), None, 0, 0, cv2.INTER_AREA), np.uint8)
    for _ in range(chance.choice((0, 1, 1, 2))):
        y, height = chance.randint(40, HEIGHT - 40), chance.randint(8, 36)
        if chance.happens(0.5):
            image[y - height : y + height] = white if chance.happens(0.5) else chance.colour()
        scribble(image, chance, WIDTH / 2, y, height, chance.choice((white, chance.colour())))
    return Print(BACK, np.ascontiguousarray(image[:: chance.choice((1, -1))]))


def cartoon(chance: Chance) -> Image:
    ground = chance.near((240, 243, 243), 12) if chance.happens(0.5) else chance.colour(0, 0.5)
    image = blank(WIDTH, HEIGHT, ground)
    for _ in range(chance.randint(4, 10)):
        at = int(chance.gauss(WIDTH / 2, 35)), int(chance.gauss(HEIGHT / 2, 50))
        axes, tilt = (chance.randint(10, 70), chance.randint(10, 55)), chance.randint(0, 180)
        for colour, thickness in ((chance.colour(0.3, 0.4), -1), ((30, 30, 30), 2)):
            cv2.ellipse(image, at, axes, tilt, 0, 360, colour, thickness, cv2.LINE_AA)
    return image


def picture_tile(art: Art, chance: Chance, aspect: float, rounding: float = 0.05) -> Print:
    drawn = chance.happens(0.6)
    image = cartoon(chance) if drawn else cutting(art.picture(chance), chance, WIDTH, HEIGHT)
    if chance.happens(0.4):
        scribble(image, chance, WIDTH / 2, chance.choice((50, 300)), 24, chance.colour(high=0.5))
    if chance.happens(0.5):
        _bordered(image, chance, chance.near((240, 243, 243), 10))
    return Print(PICTURE, image, aspect=aspect, rounding=rounding)


def word_card(text: str, font: Path, aspect: float, border: Colour | None = None) -> Print:
    """Home-made: a line of print along the longer side of a white card."""
    image, mask = blank(round(WIDTH * aspect), WIDTH, (240, 243, 243)), glyph(text, font)
    scale = min(0.85, 0.72 * WIDTH * aspect / mask.shape[1])
    height, width = mask.shape[0] * scale, mask.shape[1] * scale
    stamp(image, mask, WIDTH * aspect / 2, WIDTH / 2, width, height, (30, 28, 28))
    if border:
        cv2.rectangle(image, (14, 14), (image.shape[1] - 15, WIDTH - 15), border, 7)
    upright = np.asarray(cv2.resize(np.rot90(image), (WIDTH, HEIGHT)), np.uint8)
    return Print(PICTURE, upright, aspect=aspect, rounding=0.005)
