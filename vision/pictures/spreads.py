"""A pack laid out face up to be taught."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from vision.faces import BACK, FACES, JOKER, NOTHING, PICTURE
from vision.geometry import Floats, Image, Quad, centre, contains, distance, floats, overlap
from vision.reading.eyes import Eyes
from vision.reading.finder import Box
from vision.reading.readers import Look
from vision.reading.sighting import Sighting

_ONE_ABOVE_ANOTHER = 1.25
"""How much further apart two cards count for lying above one another, and not side by side."""
_GAPS_OF_A_PAIR = 1.15, 1.4, 2.0
"""Against the usual gap from a card to its nearest."""
_FAINTEST = 0.15


def spread_in(image: Image, eyes: Eyes) -> list[Sighting]:
    """Return every whole card, however odd it looks, in reading order, with its likeliest face."""
    read = eyes.examine(image, eyes.finder.search(image))
    cards = []
    for look in eyes.whole_cards(image, [Box(s.outline, 0.7) for s in read if s.showing > 0.75]):
        same = (s for s in read if overlap(s.outline, look.outline) > 0.7)
        cards.append(_face_up(next(same, None) or _read(image, look, eyes), look))
    return [cards[n] for row in rows_of([card.outline for card in cards]) for n in row]


def rows_of(outlines: Sequence[Quad]) -> list[list[int]]:
    """Return the cards' numbers, row by row from the top, each from the left. A row may slope."""
    rows: list[list[int]] = []
    for number in sorted(range(len(outlines)), key=lambda n: centre(outlines[n])[0]):
        outline = outlines[number]
        steps = [abs(centre(outlines[row[-1]])[1] - centre(outline)[1]) for row in rows]
        if steps and min(steps) < np.ptp(outline[:, 1]) / 2:
            rows[steps.index(min(steps))].append(number)
        else:
            rows.append([number])
    return sorted(rows, key=lambda row: float(np.mean([centre(outlines[n])[1] for n in row])))


def _read(image: Image, card: Look, eyes: Eyes) -> Sighting:
    [look] = eyes.cards.glance(image, [Box(card.outline, 1.0)])
    return Sighting(card.outline, dict(zip(FACES, look.odds.tolist(), strict=True)))


def _face_up(sighting: Sighting, card: Look) -> Sighting:
    faces = {f: p for f, p in sighting.reading.items() if f not in (BACK, PICTURE, NOTHING)}
    outline = sighting.outline if sum(faces.values()) > 0.9 else card.outline
    return replace(sighting, outline=outline, reading=faces or {JOKER: 0.0})


def card_at(image: Image, point: Floats, others: Sequence[Quad], eyes: Eyes) -> Sighting | None:
    """Return the card that somebody points at. It is like the nearest of the `others`."""
    if others:
        like = min(others, key=lambda other: distance(centre(other), point))
        steps = np.array(list(product((-0.3, -0.15, 0, 0.15, 0.3), repeat=2)))
        shifts = steps @ np.array([like[1] - like[0], like[3] - like[0]])
        boxes = [Box(floats(like - centre(like) + point + shift), 0.5) for shift in shifts]
    else:
        boxes = [box for box in eyes.tile_finder.search(image).cards if contains(box.quad, point)]
    looks = (look for look in eyes.tiles.glance(image, boxes) if contains(look.outline, point))
    found = max(looks, key=lambda look: look.presence, default=None)
    return (
        _face_up(_read(image, found, eyes), found) if found and found.presence > _FAINTEST else None
    )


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
