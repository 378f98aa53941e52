"""A pack laid out face up to be taught."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from vision.faces import BACK, FACES, JOKER, NOTHING, PICTURE
from vision.geometry import (
    Floats,
    Image,
    Quad,
    centre,
    contains,
    distance,
    floats,
    is_shaped,
    sides,
)
from vision.pictures.lettering import Lettering
from vision.pictures.similarity import PICTURE_CROP
from vision.reading.edges import edged
from vision.reading.eyes import Eyes, is_plain
from vision.reading.finder import Box
from vision.reading.sighting import Sighting

_ONE_ABOVE_ANOTHER = 1.25
"""How much further apart two cards count for lying above one another, and not side by side."""
_GAPS_OF_A_PAIR = 1.15, 1.4, 2.0
"""Against the usual gap from a card to its nearest."""
_FAINTEST_EDGE = 0.3


def spread_in(image: Image, eyes: Eyes) -> list[Sighting]:
    """Every whole card, however odd it looks, in reading order, each with its likeliest face."""
    found = eyes.examine(image, eyes.finder.search(image))
    whole = [
        sighting
        for sighting in found
        if sighting.showing > 0.75 and sighting.face != NOTHING
        # A tiled or checked table is full of rectangles that read as backs.
        if sighting.reading.get(BACK, 0) < 0.5
        or not is_plain(image, sighting.outline, 0.12)
        or Lettering.on(PICTURE_CROP.cut(image, sighting.outline))
    ]
    if not whole:
        return []
    shape = np.median([sorted(sides(sighting.outline)) for sighting in whole], axis=0)
    cards = [_face_up(sighting) for sighting in whole if is_shaped(sighting.outline, shape, 1.45)]
    rows: list[list[Sighting]] = []
    for card in sorted(cards, key=lambda card: centre(card.outline)[1]):
        if not rows or centre(card.outline)[1] - centre(rows[-1][-1].outline)[1] > shape[0] / 2:
            rows.append([])
        rows[-1].append(card)
    return [card for row in rows for card in sorted(row, key=lambda card: centre(card.outline)[0])]


def _face_up(sighting: Sighting) -> Sighting:
    faces = {f: p for f, p in sighting.reading.items() if f not in (BACK, PICTURE, NOTHING)}
    return replace(sighting, reading=faces or {JOKER: 0.0})


def card_at(image: Image, point: Floats, others: Sequence[Quad], eyes: Eyes) -> Sighting | None:
    """The card that somebody points at, by its edges. It is like the nearest of the `others`."""
    boxes = [box.quad for box in eyes.finder.search(image).cards if contains(box.quad, point)]
    if others:
        like = min(others, key=lambda other: distance(centre(other), point))
        steps = np.array(list(product((-0.3, -0.15, 0, 0.15, 0.3), repeat=2)))
        shifts = steps @ np.array([like[1] - like[0], like[3] - like[0]])
        boxes = [floats(like - centre(like) + point + shift) for shift in shifts]
    if not boxes or (found := edged(image, boxes)).strengths.min() < _FAINTEST_EDGE:
        return None
    [look] = eyes.cards.glance(image, [Box(found.outline, 1.0)])
    return _face_up(Sighting(found.outline, dict(zip(FACES, look.odds.tolist(), strict=True))))


def side_by_side(outlines: Sequence[Quad]) -> list[int]:
    """The number of each card's pair, from 0. A card with no partner near has one to itself.

    The closest are paired first, so that a stray card does not put the others out of step.
    """
    centres = np.array([centre(outline) for outline in outlines]) * (1, _ONE_ABOVE_ANOTHER)
    gaps = np.linalg.norm(centres[:, None] - centres, axis=2) + np.diag([np.inf] * len(centres))
    usual = np.median(gaps.min(axis=1))
    partner: dict[int, int] = {}
    for most in _GAPS_OF_A_PAIR:
        # Among gaps that are about alike, reading order decides.
        for first in range(len(centres)):
            free = (n for n in range(len(centres)) if n not in partner and n != first)
            nearest = min(free, key=gaps[first].__getitem__, default=None)
            if (
                first not in partner
                and nearest is not None
                and gaps[first, nearest] <= most * usual
            ):
                partner |= {first: nearest, nearest: first}
    leaders = [min(n, partner.get(n, n)) for n in range(len(centres))]
    return [sorted(set(leaders)).index(leader) for leader in leaders]
