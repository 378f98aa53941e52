"""One plain type for a card that was seen, so that nothing above knows of the models."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from vision.faces import SURE, chance_of_a_side
from vision.geometry import Quad, floats


@dataclass(frozen=True)
class Sighting:
    outline: Quad
    """The whole card's corners, estimated where it is covered."""
    reading: Mapping[str, float]
    """How likely each face is. What is short of 1 is “something else”."""
    showing: float = 1.0
    """The share of the card in view."""
    mirrored: float = 0.5
    indices: tuple[Quad, ...] = ()
    """The boxes of the corner indices that were read."""
    number: int | None = None
    """That of its showing in a picture pack's gallery."""

    @property
    def face(self) -> str:
        return max(self.reading, key=self.reading.__getitem__)

    @property
    def confidence(self) -> float:
        return self.reading[self.face]

    @property
    def chance_of_its_side(self) -> float:
        return chance_of_a_side(self.reading)

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE

    @property
    def label(self) -> str:
        return self.face if self.sure else f"{self.face}?"

    def scaled(self, scale: float) -> "Sighting":
        indices = tuple(floats(box * scale) for box in self.indices)
        return replace(self, outline=floats(self.outline * scale), indices=indices)
