"""A pack laid out face up to be taught."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.faces import BACK, JOKER, NOTHING, PICTURE
from vision.geometry import Image, Quad, centre, is_shaped, sides
from vision.reading.eyes import Eyes, is_plain
from vision.reading.sighting import Sighting

_ONE_ABOVE_ANOTHER = 1.25
"""How much further apart two cards count for lying above one another, and not side by side."""


def spread_in(image: Image, eyes: Eyes) -> list[Sighting]:
    """Every whole card, however odd it looks, in reading order, each with its likeliest face."""
    found = eyes.examine(image, eyes.finder.search(image))
    whole = [
        sighting
        for sighting in found
        if sighting.showing > 0.75 and sighting.face != NOTHING
        # A tiled or checked table is full of rectangles that read as backs.
        if sighting.reading.get(BACK, 0) < 0.5 or not is_plain(image, sighting.outline, 0.12)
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


def side_by_side(outlines: Sequence[Quad]) -> list[int]:
    """For cards in reading order, the number of each one's pair, from 0."""
    centres = np.array([centre(outline) for outline in outlines]) * (1, _ONE_ABOVE_ANOTHER)
    pairs, waiting = [0] * len(outlines), list(range(len(outlines)))
    for pair in range((len(outlines) + 1) // 2):
        pairs[first := waiting.pop(0)] = pair
        if waiting:
            gaps = np.linalg.norm(centres[waiting] - centres[first], axis=1)
            pairs[waiting.pop(int(gaps.argmin()))] = pair
    return pairs
