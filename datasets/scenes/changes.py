"""Two small pictures of one table, before and now, with what covers it and what has changed."""

from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from datasets.art.library import Art
from datasets.chance import Chance
from datasets.drawing.arms import HAND_LENGTH, arm
from datasets.drawing.backs import any_back, picture_tile, tile_back
from datasets.drawing.canvas import Canvas, rounded
from datasets.drawing.clutter import THINGS
from datasets.drawing.optics import illumination, lit, noisy
from datasets.drawing.stamps import blank, cutting
from datasets.drawing.surfaces import patterned_top, table_top
from vision.faces import STANDARD_FACES
from vision.geometry import Floats, Image, as_bytes, floats, resized, turned_box

_WIDTH, _HEIGHT = 384, 288
"""Drawn at twice the size at which they are seen."""
_COVER = 255
_SPRITES = 1500


@dataclass(frozen=True)
class ChangedTable:
    before: Image
    now: Image
    labels: Image
    """Three planes from 0 to 255: cover, change, and fingertips."""


@dataclass(frozen=True)
class _Thing:
    sprite: Image
    spot: Floats
    size: tuple[float, float]
    angle: float
    number: int


@cache
def _sprite(art: Art, kind: str, number: int) -> Image:
    """Return a sprite from a limited stock, since making one takes longer than a scene."""
    chance = Chance(f"{kind} {number}")
    if kind == "arm":
        return resized(arm(art, chance, length=1000), 0.6)
    if kind == "thing":
        return chance.choice(THINGS)(art, chance)[0]
    if kind == "back":
        side = (tile_back if chance.happens(0.25) else any_back)(art, chance)
    elif chance.happens(0.35):
        side = picture_tile(art, chance, 1.4)
    else:
        side = art.deck(chance).face(chance.choice(STANDARD_FACES))
    image = resized(np.ascontiguousarray(side.image[4:-4, 4:-4]), 0.4)
    # Under a warm lamp, paper is the colour of skin.
    tint = _paper(chance) / 255 if chance.happens(0.4) else 1
    return rounded(as_bytes(image * tint), side.rounding)


def _paper(chance: Chance) -> Floats:
    warmth = chance.random()
    return floats(np.subtract(255, np.multiply(warmth, (65, 35, 0))) * chance.uniform(0.85, 1))


def _any(art: Art, chance: Chance, kind: str) -> Image:
    return _sprite(art, kind, chance.randrange(_SPRITES))


def _anywhere(chance: Chance) -> Floats:
    return floats([chance.uniform(0, _WIDTH), chance.uniform(0, _HEIGHT)])


def _near(chance: Chance, spot: Floats, spread: float) -> Floats:
    return floats(spot + (chance.gauss(0, spread), chance.gauss(0, spread)))


def _cards(art: Art, chance: Chance, width: float) -> tuple[list[_Thing], list[_Thing]]:
    """A layout or a heap, and the same after some play."""
    back, size = _any(art, chance, "back"), (width, width * chance.uniform(0.8, 1.5))
    is_heap, middle, slant = chance.happens(0.35), _anywhere(chance), chance.choice((0.04, 0.3))
    grid = np.mgrid[-3:4, -2:3].reshape(2, -1).T * np.add(size, width * chance.uniform(0.1, 0.5))

    def card(spot: Floats, is_up: bool) -> _Thing:
        sprite = _any(art, chance, "face") if is_up else back
        angle = chance.gauss(0, 0.6 if is_heap else slant)
        return _Thing(sprite, spot, size, angle, chance.randrange(1, _COVER))

    spots = [_near(chance, middle, 0.3 * width) for _ in range(6)] if is_heap else middle + grid
    before = [card(s, is_heap or chance.happens(0.12)) for s in spots if chance.happens(0.75)]
    now, raised, pace = [], [], chance.choice((0, 0.1, 0.2, 0.3))
    for old in before:
        if not chance.happens(pace):
            now.append(replace(old, spot=_near(chance, old.spot, 0.02 * width * chance.random())))
        elif chance.happens(0.7):
            spot = _near(chance, old.spot, width * chance.choice((0.04, 0.04, 0.4)))
            raised.append(card(spot, is_up=old.sprite is back or is_heap))
    for _ in range(chance.choice((0, 1, 2, 2) if is_heap else (0, 0, 1, 2))):
        raised.append(card(_near(chance, middle, width * (0.4 if is_heap else 3)), True))
    if chance.happens(0.3):
        side = width * chance.uniform(0.6, 1.8)
        thing = _Thing(_any(art, chance, "thing"), _anywhere(chance), (side, side), 0, 1)
        before += [thing] * chance.happens(0.7)
        now.append(thing)
    return (before, now + raised) if chance.happens(0.7) else (now + raised, before)


def _drawn(table: Image, things: list[_Thing]) -> Canvas:
    canvas = Canvas(table.copy())
    for thing in things:
        canvas.lay(thing.sprite, turned_box(thing.spot, *thing.size, thing.angle), thing.number)
    return canvas


def _cast_shadow(canvas: Canvas, chance: Chance, sprite: Image, quad: Floats, width: float) -> None:
    shade = Canvas(blank(_WIDTH // 4, _HEIGHT // 4, (255, 255, 255)))
    dark = np.zeros_like(sprite)
    dark[..., :3], dark[..., 3] = chance.near((chance.randint(70, 210),) * 3, 12), sprite[..., 3]
    offset = _near(chance, floats([0, 0]), width * chance.scale(0.1, 1.3))
    shade.lay(dark, floats((quad + offset) / 4), shadow=0)
    soft = cv2.GaussianBlur(shade.image, (0, 0), chance.scale(0.3, 3))
    cv2.multiply(canvas.image, cv2.resize(soft, (_WIDTH, _HEIGHT)), canvas.image, 1 / 255)


def _reach(art: Art, chance: Chance, canvases: list[Canvas], tip: Floats, width: float) -> None:
    """An arm with its fingertips at `tip` in the first canvas, and near there in any other."""
    sprite = np.ascontiguousarray(_any(art, chance, "arm")[:: chance.choice((1, -1))])
    if chance.happens(0.3):
        # Sleeves and skin can be very like the table.
        table = np.median(canvases[0].image[::16, ::16], axis=(0, 1))
        start = chance.choice((0, 100, 100, 130))
        part = sprite[:, start:, :3].astype(np.float32) + 8
        gain = (table + 8) / part[len(part) // 2].mean(axis=0) * chance.scale(0.6, 1.3)
        sprite = sprite.copy()
        sprite[:, start:, :3] = as_bytes(part * gain ** chance.uniform(0.5, 1) - 8)
    scale, angle = width * chance.uniform(1.9, 3.3) / (0.6 * HAND_LENGTH), chance.angle()
    length, thickness = sprite.shape[1] * scale, len(sprite) * scale * chance.uniform(0.8, 1.35)
    way = floats([np.cos(angle), np.sin(angle)])
    for canvas in canvases:
        quad = turned_box(tip + way * length / 2, length, thickness, angle)
        _cast_shadow(canvas, chance, sprite, quad, width)
        smear = _near(chance, floats([0, 0]), width * chance.choice((0, 0, 0.1, 0.3))).tolist()
        canvas.lay(sprite, quad, _COVER, shadow=0.2, smear=(smear[0], smear[1]))
        tip = _near(chance, tip, width * chance.scale(0.05, 1.2))


def _lean(art: Art, chance: Chance, canvas: Canvas, width: float) -> None:
    """A head or a shoulder, in from the picture's edge."""
    cloth = cutting(art.table(chance), chance, 64, 64)
    plain = blank(64, 64, chance.colour(high=chance.choice((0.3, 0.5, 1))))
    share = chance.choice((0.1, 0.3, 1))
    sprite = rounded(np.asarray(cv2.addWeighted(cloth, share, plain, 1 - share, 0)), 0.5)
    spot, axis = _anywhere(chance), chance.randrange(2)
    spot[axis] = chance.choice((0, (_WIDTH, _HEIGHT)[axis]))
    across, along = (min(width * chance.uniform(*span), 300) for span in ((3, 5), (4, 9)))
    quad = turned_box(spot, across, along, chance.angle())
    _cast_shadow(canvas, chance, sprite, quad, width)
    canvas.lay(sprite, quad, _COVER)


def draw_change(art: Art, chance: Chance) -> ChangedTable:
    """Draw a table before and after some play, in plain light. `filmed` adds room and camera."""
    width = chance.scale(17, 100)
    top = patterned_top if chance.happens(0.25) else table_top
    table = resized(top(art, chance, 3 * _WIDTH // 2, 3 * _HEIGHT // 2), 2 / 3)
    if chance.happens(0.2):
        # On a pale table, a card is little more than its pips.
        grain = (table - table.mean(axis=(0, 1))) * chance.uniform(0.1, 0.6)
        table = as_bytes(_paper(chance) * chance.uniform(0.8, 1) + grain)
    were, are = _cards(art, chance, width)
    before, now = _drawn(table, were), _drawn(table, are)
    bare = deepcopy(before)
    tips = np.zeros((_HEIGHT // 2, _WIDTH // 2), np.float32)
    rows, columns = np.indices(tips.shape, np.float32)
    if chance.happens(0.12):
        _reach(art, chance, [before], _anywhere(chance), width)
    for _ in range(chance.choice((0, 1, 1, 1, 2, 2))):
        tip = _anywhere(chance)
        if are and chance.happens(0.65):
            held = chance.choice(are[-3:])
            tip = _near(chance, held.spot, width * chance.choice((0.4, 0.4, 0.9)))
            if chance.happens(0.4):
                quad = turned_box(tip, width * chance.uniform(0.3, 1.2), held.size[1], held.angle)
                now.lay(chance.choice(are).sprite, quad, held.number % 250 + 1, lift=0.1 * width)
            elif chance.happens(0.3):
                # It is held up to be looked at, with the fingers on its edge.
                wide, tall = np.multiply(held.size, chance.uniform(1, 1.3))
                quad = turned_box(_near(chance, tip, 0.3 * width), wide, tall, chance.gauss(0, 0.4))
                now.lay(_any(art, chance, "face"), quad, held.number % 250 + 1, lift=0.1 * width)
        _reach(art, chance, [now, before][: 1 + chance.happens(0.3)], tip, width)
        gaps = np.hypot(columns - tip[0] / 2, rows - tip[1] / 2)
        tips = np.maximum(tips, np.exp(-0.5 * np.square(gaps / (2 + 0.08 * width))))
    if chance.happens(0.5):
        # Only parts of an arm may have been taken for the table.
        parts = chance.waves(_WIDTH, _HEIGHT, chance.randint(5, 14)) > 0
        cv2.copyTo(bare.image, as_bytes(parts), before.image)
        before.owners[parts] = bare.owners[parts]
    if chance.happens(0.12):
        _lean(art, chance, now, width)
    covered = now.owners == _COVER
    # The sliver that a slight nudge lays bare is no change.
    sliver = np.ones((2 * round(0.03 * width) + 1,) * 2, np.uint8)
    changed = cv2.morphologyEx(as_bytes(now.owners != before.owners), cv2.MORPH_OPEN, sliver)
    planes = (resized(as_bytes(x * 255.0), 0.5) for x in (covered, changed * ~covered))
    labels = np.dstack([*planes, as_bytes(tips * 255)])
    return ChangedTable(resized(before.image, 0.5), resized(now.image, 0.5), labels)


def _relit(image: Image, chance: Chance, light: Floats) -> Image:
    """Under `light`, or as it might have become: another lamp, a new exposure, rolling bands."""
    if chance.happens(0.2):
        light = floats(light * (illumination(chance) / light) ** chance.uniform(0.2, 0.8))
    light = floats(light * np.exp(chance.gauss(0, 0.06)))
    if chance.happens(0.25):
        phase = np.linspace(0, chance.uniform(3, 30), len(light)) + chance.angle()
        bands = 1 + chance.uniform(0.03, 0.25) * np.sin(phase)
        light = floats(light * (bands[:, None, None] if chance.happens(0.7) else bands[:, None]))
    return lit(image, light)


def filmed(change: ChangedTable, chance: Chance) -> ChangedTable:
    """Add the light and noise by which two frames of an unchanged table differ."""
    light = illumination(chance)
    before, now = (_relit(image, chance, light) for image in (change.before, change.now))
    if chance.happens(0.4):
        # The tracker's picture of the table is pieced together from several moments.
        patches = chance.waves(before.shape[1], before.shape[0], chance.randint(4, 14)) > 0.5
        cv2.copyTo(_relit(change.before, chance, light), patches.astype(np.uint8), before)
    slip = floats([[1, 0, chance.gauss(0, 0.3)], [0, 1, chance.gauss(0, 0.3)]])
    slipped = cv2.warpAffine(before, slip, before.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    grain = chance.scale(0.5, 5)
    before, now = (
        noisy(np.asarray(cv2.GaussianBlur(image, (5, 5), sigma), np.uint8), chance, grain)
        for image in (slipped, now)
        for sigma in [chance.uniform(0.5, 1.2) if chance.happens(0.15) else 0.3]
    )
    return ChangedTable(before, now, change.labels)
