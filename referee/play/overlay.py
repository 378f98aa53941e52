"""A frame with what lay in it, and how much of it the players may be shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import cv2
import numpy as np

from referee.play.public_cards import PublicCards
from referee.umpire import Umpire
from vision.crops import CropShape
from vision.drawing import QUIET_COLOUR, SURE_COLOUR, captioned, outline, veiled_but_for
from vision.geometry import Floats, Image, Quad, floats, grown, portrait, resized
from vision.observation import IDENTITY, Matrix, Place
from vision.sources.frame import Frame
from vision.sources.photos import encode_jpeg
from vision.sources.pixels import Jpeg

_PREVIEW_SIDE, _SHARP_SIDE = 960, 1280
_CARD = CropShape(160, 200)
_CAPTION = "Hands are hidden. Only laid cards show."


@dataclass(frozen=True)
class Overlay:
    frame: Frame
    places: Sequence[Place] = ()
    """The places to outline, in the frame's pixels."""
    veiled: bool = False
    """Whether all else is secret, as it is while hands are held."""
    to_picture: Matrix = IDENTITY
    """The homography from the table to the frame."""
    _straightened: dict[tuple[bytes, float, float], bytes] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, frame: Frame, umpire: Umpire, veiled: bool) -> Self:
        table = umpire.table
        if veiled:
            places = PublicCards.laid_in(umpire).on(table)
        else:
            places = [p for p in table.places if not (p.covered or p.is_bare) and p.showing > 0.45]
        return cls(frame, [*map(table.in_picture, places)], veiled, table.to_picture)

    @cached_property
    def preview(self) -> bytes:
        """The frame as a JPEG, with its outlines. With nothing to draw, it is the camera's own."""
        pixels = self.frame.pixels
        if isinstance(pixels, Jpeg) and not (self.places or self.veiled or pixels.has_exif):
            return pixels.data
        image, scale = shrunk(self.frame, _PREVIEW_SIDE)
        quads = outlines(self.places, scale)
        image = captioned(veiled_but_for(image, quads), _CAPTION) if self.veiled else image.copy()
        for place, quad in zip(self.places, quads, strict=True):
            if not any(_lies_on(other, place) for other in self.places):
                pen = (SURE_COLOUR, 3) if place.is_face else (QUIET_COLOUR, 1)
                outline(image, grown(quad, 1.1), *pen)  # It keeps clear of the corner index.
        return encode_jpeg(image, 75)

    def straightened(self, from_table: Floats, width: float, height: float) -> bytes:
        """Return the part of the table that `from_table` takes to a rectangle of that size."""
        key = from_table.tobytes(), width, height
        if key not in self._straightened:
            self._straightened[key] = self._straighten(from_table, width, height)
        return self._straightened[key]

    def _straighten(self, from_table: Floats, width: float, height: float) -> bytes:
        (image, scale), zoom = shrunk(self.frame, _SHARP_SIDE), _PREVIEW_SIDE / max(width, height)
        image = veiled_but_for(image, outlines(self.places, scale)) if self.veiled else image
        to_picture = np.diag([scale, scale, 1]) @ np.reshape(self.to_picture, (3, 3))
        matrix = np.diag([zoom, zoom, 1]) @ from_table @ np.linalg.inv(to_picture)
        size = round(width * zoom), round(height * zoom)
        seen = cv2.warpPerspective(image, matrix, size, borderMode=cv2.BORDER_REPLICATE)
        return encode_jpeg(np.asarray(seen, np.uint8), 75)

    def card(self, place_id: int) -> bytes | None:
        """Return a picture of a card that is face up and in plain view, and of nothing round it."""
        up = (place for place in self.places if place.id == place_id and place.is_face)
        if (place := next(up, None)) is None:
            return None
        return encode_jpeg(_CARD.cut(self.frame.image, portrait(floats(place.corners))), 85)


def shrunk(frame: Frame, side: int) -> tuple[Image, float]:
    """Return a frame's picture with no side over `side`, and its scale."""
    reduced = frame.pixels.reduced
    image = resized(reduced, min(1, side / max(reduced.shape)))
    return image, max(image.shape[:2]) / max(frame.pixels.size)


def _lies_on(upper: Place, lower: Place) -> bool:
    return upper.since > lower.since + 1.5 and upper.widths_to(lower) < 0.8


def outlines(places: Sequence[Place], scale: float) -> list[Quad]:
    return [floats(floats(place.corners) * scale) for place in places]
