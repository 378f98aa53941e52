"""A frame with what lay in it, and how much of it the players may be shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from vision.drawing import QUIET_COLOUR, SURE_COLOUR, outline, veiled_but_for
from vision.geometry import Image, Quad, floats, resized
from vision.observation import Place
from vision.sources.frame import Frame
from vision.sources.photos import encode_jpeg

_PREVIEW_SIDE = 960


@dataclass(frozen=True)
class Overlay:
    frame: Frame
    places: Sequence[Place] = ()
    """The places that every player may see."""
    veiled: bool = False
    """Whether all else is secret, as it is while hands are held."""

    def scale_to(self, side: int) -> float:
        return min(1, side / max(self.frame.image.shape))

    def shrunk(self, scale: float) -> Image:
        image = resized(self.frame.image, scale)
        return veiled_but_for(image, outlines(self.places, scale)) if self.veiled else image

    def preview(self) -> bytes:
        scale = self.scale_to(_PREVIEW_SIDE)
        image = self.shrunk(scale).copy()
        for place, quad in zip(self.places, outlines(self.places, scale), strict=True):
            if not any(_lies_on(other, place) for other in self.places):
                outline(image, quad, *((SURE_COLOUR, 3) if place.is_face else (QUIET_COLOUR, 1)))
        return encode_jpeg(image, 75)


def _lies_on(upper: Place, lower: Place) -> bool:
    return upper.since > lower.since + 1.5 and upper.widths_to(lower) < 0.8


def outlines(places: Sequence[Place], scale: float) -> list[Quad]:
    return [floats(floats(place.corners) * scale) for place in places]
