"""Things that lie on tables and are not cards. Each is a picture with alpha."""

from collections.abc import Callable

import cv2
import numpy as np

from datasets.art.library import Art
from datasets.chance import Chance
from datasets.drawing.canvas import rounded
from datasets.drawing.stamps import blank, cutting, scribble
from vision.geometry import Image, as_bytes

Thing = tuple[Image, float]
"""A sprite, and its width in card widths."""


def phone(art: Art, chance: Chance) -> Thing:
    body = chance.choice(((20, 20, 20), (235, 235, 235), (235, 235, 235), chance.colour()))
    height = chance.randint(190, 215)
    image = blank(100, height, body)
    side, end = chance.randint(3, 7), chance.choice((5, 22, 26))
    if chance.happens(0.8):
        screen = image[end:-end, side:-side]
        screen[:] = chance.near((25, 22, 22), 14)
        if chance.happens(0.3):
            screen[:] = cutting(art.picture(chance), chance, *screen.shape[1::-1])
        cv2.circle(image, (50, height - end // 2), end // 3, (150, 150, 150), 1)
    else:
        cv2.circle(image, (22, 22), chance.randint(6, 14), (15, 15, 15), -1)
    return rounded(image, 0.14), chance.uniform(0.7, 1.3)


def chip(art: Art, chance: Chance) -> Thing:
    """A poker chip, a coin or a round coaster."""
    ground, mark = chance.colour(), chance.near((235, 235, 235), 20)
    if chance.happens(0.4):
        ground, mark = mark, ground
    image = blank(96, 96, ground)
    for start in range(0, 360, chance.choice((30, 45, 60, 360))):
        cv2.ellipse(image, (48, 48), (44, 44), 0, start, start + 18, mark, 12)
    cv2.circle(image, (48, 48), chance.randint(18, 32), mark, chance.choice((2, -1)))
    if chance.happens(0.5):
        scribble(image, chance, 48, 48, 10, ground)
    return rounded(image, 0.5), chance.scale(0.4, 1.4)


def mug(art: Art, chance: Chance) -> Thing:
    image = blank(96, 96, chance.colour())
    cv2.circle(image, (48, 48), 43, (230, 232, 235), -1, cv2.LINE_AA)
    cv2.circle(image, (48, 48), 37, chance.near((30, 50, 85), 25), -1, cv2.LINE_AA)
    return rounded(image, 0.5), chance.uniform(1.2, 1.6)


def paper(art: Art, chance: Chance) -> Thing:
    width, height = 200, chance.randint(160, 320)
    image = blank(width, height, chance.near((238, 240, 240), 14))
    size, colour = chance.uniform(5, 16), chance.colour(high=0.45)
    for y in np.arange(20, chance.uniform(0.2, 1) * height, size * 1.8):
        for x in np.arange(size * 4, width - size * 3, size * 6):
            scribble(image, chance, x, y, size, colour)
    return rounded(image, 0), chance.scale(1, 4)


def book(art: Art, chance: Chance) -> Thing:
    """A book or a box: a printed cover with square corners and a side in view."""
    width, height = 160, chance.randint(170, 290)
    image = blank(width, height, chance.colour())
    if chance.happens(0.6):
        image[60:-20] = cutting(art.picture(chance), chance, width, height - 80)
    for y in (24, 50):
        scribble(image, chance, width / 2, y, chance.uniform(12, 22), chance.colour())
    image[:, : chance.randint(12, 30)] //= 2
    image[-chance.randint(8, 20) :] = chance.near((200, 205, 205), 40)
    return rounded(image, 0), chance.scale(1.1, 3)


def stick(art: Art, chance: Chance) -> Thing:
    """A pen, a remote control, a strip of tape."""
    width = chance.randint(10, 70)
    image = blank(width, 200, chance.colour())
    if chance.happens(0.5):
        image = cutting(art.picture(chance), chance, width, 200)
    return rounded(image, chance.uniform(0, 0.5)), width / 200 * chance.uniform(1.2, 3.5)


def scrap(art: Art, chance: Chance) -> Thing:
    outline = chance.waves(96, 96, 5) * 12 + 34 - np.hypot(*np.mgrid[-48:48, -48:48])
    alpha = np.clip(outline * 128, 0, 255).astype(np.uint8)
    return np.dstack([cutting(art.table(chance), chance, 96, 96), alpha]), chance.scale(0.5, 2.5)


def tape(art: Art, chance: Chance) -> Thing:
    """A torn bit of tape or paper, with straight edges but never a card's shape."""
    angles = np.sort([chance.angle() for _ in range(chance.randint(4, 7))])
    radii = chance.arrays().uniform(28, 47, len(angles))
    corners = 48 + np.column_stack([np.cos(angles), np.sin(angles)]) * radii[:, None]
    alpha = np.zeros((96, 96), np.uint8)
    cv2.fillPoly(alpha, [corners.astype(np.int32)], (255,), cv2.LINE_AA)
    return np.dstack([blank(96, 96, chance.colour()), alpha]), chance.scale(0.25, 1.2)


def coaster(art: Art, chance: Chance) -> Thing:
    """Draw a coaster. It is nearly square, since an oblong one would be a borderless back."""
    image = cutting(art.table(chance), chance, 96, chance.randint(96, 112))
    return rounded(image, chance.choice((0, 0, 0.2))), chance.scale(0.8, 2)


def beaker(art: Art, chance: Chance) -> Thing:
    """Draw a beaker from the side: a shaded oblong of one colour, narrower at one end."""
    across = np.linspace(-1, 1, 96)
    shade = np.sqrt(1.15 - across**2) + np.exp(-((across - chance.uniform(-0.5, 0.5)) ** 2) * 60)
    image = as_bytes(blank(96, 140, chance.colour(0.3, 0.4)) * shade[:, None] ** 0.6)
    alpha, taper = np.zeros((140, 96), np.uint8), chance.randint(6, 22)
    cv2.fillPoly(alpha, [np.array([[taper, 0], [95 - taper, 0], [95, 130], [0, 130]])], (255,))
    cv2.ellipse(alpha, (48, 129), (47, 10), 0, 0, 180, (255,), -1)
    return np.dstack([image, alpha]), chance.scale(0.8, 1.8)


THINGS: tuple[Callable[[Art, Chance], Thing], ...] = (
    phone, phone, chip, chip, mug, paper, book, stick, scrap, tape, tape, coaster, beaker,
)  # fmt: skip
