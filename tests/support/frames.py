"""Small made-up pictures of a table, each the size of the tracker's thumbnail."""

import cv2
import numpy as np

from vision.geometry import floats, rectangle
from vision.sources.frame import Frame
from vision.tracking.grid import CELL, View

SIZE = 256, 144
GRID = SIZE[1] // CELL, SIZE[0] // CELL
CARD = 20, 28
CELLS_A_CARD = CARD[0] / CELL
SPOTS = [(70 + 36 * column, 35 + 38 * row) for row in range(3) for column in range(4)]
"""The cards' middles."""
SKIN, SLEEVE = (120, 150, 205), (160, 60, 40)


def outline(spot):
    (x, y), (width, height) = spot, CARD
    return rectangle(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def with_card(image, spot, up=False):
    image, (x, y) = image.copy(), spot
    cv2.rectangle(image, (x - 10, y - 14), (x + 9, y + 13), (230, 235, 235), -1)
    if up:
        cv2.circle(image, spot, 3, (30, 30, 30), -1)
    else:
        cv2.rectangle(image, (x - 8, y - 12), (x + 7, y + 11), (50, 40, 160), -1)
    return image


def dealt(seed=0, spots=SPOTS):
    """Backs on a mottled green cloth."""
    mottle = np.random.default_rng(seed).normal(0, 14, (24, 42))
    cloth = cv2.resize(mottle, SIZE, interpolation=cv2.INTER_CUBIC)[..., None] + (70, 110, 60)
    image = cloth.clip(0, 255).astype(np.uint8)
    for spot in spots:
        image = with_card(image, spot)
    return image


def with_arm(image, tip, way, sleeve=SLEEVE):
    """`way` is the step of one pixel from the fingertips towards the shoulder."""
    image, way = image.copy(), np.array(way)

    def limb(start, end, aside, colour, thickness):
        ends = (tip + way * along + way[::-1] * (1, -1) * aside for along in (start, end))
        ends = [end.round().astype(int) for end in ends]
        for width in range(thickness, 1, -2):  # It is round, and so darker at its sides.
            shade = 1 - 0.42 * (width / thickness) ** 2
            cv2.line(image, *ends, [level * shade for level in colour], width, cv2.LINE_AA)

    limb(40, 80, 0, SKIN, 19)
    limb(32, 42, 0, SKIN, 26)
    for start, aside in ((7, -9), (2, -3), (4, 3), (11, 9)):
        limb(start, 30, aside, SKIN, 4)
    limb(76, 300, 0, sleeve, 26)
    return image


def cells(*boxes):
    """A mask of the grid. Each box is left, top, right and bottom."""
    mask = np.zeros(GRID, bool)
    for left, top, right, bottom in boxes:
        mask[top:bottom, left:right] = True
    return mask


def cells_of(spot):
    return cells((outline(spot)[[0, 2]].ravel() // CELL).astype(int))


def view_of(image, time):
    """From a camera that has not moved."""
    to_grid = floats(np.diag([1 / CELL, 1 / CELL, 1]))
    return View(Frame(image, time), floats(np.eye(3)), to_grid, rectangle(0, 0, *SIZE), SIZE)
