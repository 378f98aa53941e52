"""Pictures for people: outlines drawn on a frame, and parts of it veiled."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.geometry import Image, Quad, centre, floats, grown, sides
from vision.reading.sighting import Sighting

SURE_COLOUR, UNSURE_COLOUR, QUIET_COLOUR = (110, 230, 70), (30, 180, 255), (240, 240, 240)
_FELT, _STRIPE = (56, 84, 28), (66, 98, 36)
_VEIL_CELLS = 14
"""Across the picture's longer side: far too few to tell a card, or even its colour, by."""


def outline(image: Image, quad: ArrayLike, colour: tuple[int, int, int], weight: int = 2) -> None:
    corners = [floats(quad).round().astype(np.int32)]
    cv2.polylines(image, corners, True, (20, 20, 20), weight + 2, cv2.LINE_AA)
    cv2.polylines(image, corners, True, colour, weight, cv2.LINE_AA)


def labelled(image: Image, sightings: Sequence[Sighting]) -> Image:
    drawn = image.copy()
    for sighting in sightings:
        colour = SURE_COLOUR if sighting.sure else UNSURE_COLOUR
        outline(drawn, sighting.outline, colour, 1 + max(image.shape) // 1000)
    for sighting in sightings:
        size = min(max(sides(sighting.outline)[0] / 130, 0.45), 2.5)
        # A covered card is labelled at the corner that shows.
        spot = centre(sighting.outline) if sighting.showing > 0.45 else sighting.outline[0]
        x, y = spot.astype(int).tolist()
        (width, height), _ = cv2.getTextSize(sighting.label, cv2.FONT_HERSHEY_SIMPLEX, size, 2)
        cv2.rectangle(drawn, (x - 2, y - height - 3), (x + width + 2, y + 4), (20, 20, 20), -1)
        colour = SURE_COLOUR if sighting.sure else UNSURE_COLOUR
        cv2.putText(drawn, sighting.label, (x, y), cv2.FONT_HERSHEY_SIMPLEX, size, colour, 2)
    return drawn


def _veil(image: Image) -> Image:
    height, width = image.shape[:2]
    cells = [max(1, round(_VEIL_CELLS * side / max(width, height))) for side in (width, height)]
    grey = cv2.resize(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cells, interpolation=cv2.INTER_AREA)
    shapes = cv2.cvtColor(cv2.resize(grey, (width, height)), cv2.COLOR_GRAY2BGR)
    return np.asarray(cv2.addWeighted(_cloth(width, height), 0.7, shapes, 0.36, 0), np.uint8)


@lru_cache(maxsize=4)
def _cloth(width: int, height: int) -> Image:
    """Return a striped cloth, since a plain blur looks like a camera that has failed."""
    cloth, step = np.full((height, width, 3), _FELT, np.uint8), max(width // 20, 2)
    for x in range(-height, width, step):
        cv2.line(cloth, (x, height), (x + height, 0), _STRIPE, max(step // 3, 1), cv2.LINE_AA)
    return cloth


def veiled_but_for(image: Image, outlines: Iterable[Quad]) -> Image:
    """Return a copy in which shapes can be made out, but only what `outlines` hold can be read."""
    mask = np.zeros(image.shape[:2], np.uint8)
    for quad in outlines:
        cv2.fillConvexPoly(mask, grown(quad, 1.04).round().astype(np.int32), (255,))
    return np.asarray(cv2.copyTo(image, mask, _veil(image)), np.uint8)


def captioned(image: Image, words: str) -> Image:
    """Write a line along the bottom of the picture, and return it."""
    (height, width), font = image.shape[:2], cv2.FONT_HERSHEY_DUPLEX
    (length, tall), _ = cv2.getTextSize(words, font, size := width / 1100, 1)
    corner = (width - length) // 2, height - tall
    cv2.putText(image, words, corner, font, size, QUIET_COLOUR, 1, cv2.LINE_AA)
    return image
