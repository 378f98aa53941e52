"""What was seen of the table at one moment: plain values, in table coordinates, with no game.

Table coordinates are the pixels of the first frame. A card keeps them however the camera moves.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from vision.faces import BACK, BARE, chance_of_a_side

Point = tuple[float, float]
Colour = tuple[float, float, float]
"""Logarithms of blue, green and red, against the table's own brightness."""
Matrix = tuple[float, ...]

IDENTITY: Matrix = (1, 0, 0, 0, 1, 0, 0, 0, 1)


@dataclass(frozen=True)
class Hand:
    tip: Point
    shoulder: Point
    """Where its arm leads, beyond the first frame: from its middle, in its longer sides."""
    skin: Colour
    sleeve: Colour | None = None


@dataclass(frozen=True)
class Place:
    """Where a card lies or lay. It keeps its id as the card is turned, taken and put back."""

    id: int
    corners: tuple[Point, ...]
    reading: Mapping[str, float]
    """How likely it is to show each face, a back, or bare table."""
    since: float
    """When it was first seen so."""
    laid: float
    """When the table last changed there, before that. On a heap it can be long before."""
    showing: float = 1.0
    """The most of the card that has been in view."""
    covered: bool = False
    """It cannot be seen just now, and is given as it last was."""
    held: bool = False
    """It has been seen only in a hand or in motion, and never lying clear."""
    hand: Hand | None = None
    """The hand that made it so."""
    disturbed: float | None = None
    """When a part of it last looked different, though it has not been seen to change."""

    @cached_property
    def face(self) -> str:
        return max(self.reading, key=self.reading.__getitem__)

    @property
    def chance_of_its_side(self) -> float:
        return chance_of_a_side(self.reading)

    @cached_property
    def is_back(self) -> bool:
        return BACK in self.reading

    @cached_property
    def is_bare(self) -> bool:
        return BARE in self.reading

    @cached_property
    def is_face(self) -> bool:
        return not (self.is_back or self.is_bare)

    @cached_property
    def centre(self) -> Point:
        (x0, y0), _, (x2, y2), _ = self.corners
        return (x0 + x2) / 2, (y0 + y2) / 2

    @cached_property
    def width(self) -> float:
        return math.dist(*self.corners[:2])

    def widths_to(self, other: "Place") -> float:
        return math.dist(self.centre, other.centre) / max(self.width, 1)


@dataclass(frozen=True)
class Observation:
    time: float
    places: tuple[Place, ...] = ()
    """A place that has not changed since the last observation is the very same object."""
    hands: tuple[Hand, ...] = ()
    unwatched: float = 0.0
    """Seconds just past in which the table was not watched."""
    seems_cut: bool = False
    """The table has jumped, as if some of the film were missing."""
    posed: bool = False
    """From a photo, so there is no better look to wait for."""
    to_picture: Matrix = IDENTITY
    """The homography from the table to this frame's pixels, row by row."""
    size: Point | None = None
    """The first frame's width and height."""
    has_colour: bool = True
    """False while every picture so far has been in shades of one colour, as in infra-red."""

    def from_the_middle(self, place: Place) -> Point:
        """Where a place is, in the measure of a hand's `shoulder`."""
        if not self.size:
            return 0, 0
        (x, y), (width, height) = place.centre, self.size
        return (x - width / 2) / max(self.size), (y - height / 2) / max(self.size)

    def widths_to_the_edge(self, place: Place) -> float:
        """From a place's middle to the nearest edge of this frame."""
        if not self.size:
            return math.inf
        seen, (width, height) = self.in_picture(place), self.size
        x, y = seen.centre
        return min(x, y, width - x, height - y) / max(seen.width, 1)

    def in_picture(self, place: Place) -> Place:
        """The same place, with its corners in this frame's pixels."""
        if self.to_picture == IDENTITY:
            return place
        a, b, c, d, e, f, g, h, i = self.to_picture
        corners = (
            ((a * x + b * y + c) / (g * x + h * y + i), (d * x + e * y + f) / (g * x + h * y + i))
            for x, y in place.corners
        )
        return replace(place, corners=tuple(corners))
