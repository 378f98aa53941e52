"""The public tracker: pictures in, and the cards that lie on the table out."""

from dataclasses import dataclass
from pathlib import Path

from vision.faces import SURE
from vision.observation import Point
from vision.pictures.gallery import Gallery
from vision.pictures.picture_eyes import PictureEyes
from vision.reading.deck_eyes import DeckEyes
from vision.reading.eyes import Eyes
from vision.sources.given import GivenFrames
from vision.sources.photos import Picture
from vision.tracking.tracker import Tracker


@dataclass(frozen=True)
class TrackedCard:
    id: int
    """It stays the same as the card is turned."""
    face: str
    """Such as `7H`, `back` or `picture-3`."""
    sure: bool
    covered: bool
    """It cannot be seen just now, and is given as it last was."""
    corners: tuple[Point, ...]
    """In the pixels of the last picture that was looked at."""


class TableTracker:
    """Follows the cards on one table, with no game. They are standard cards, or else `pictures`."""

    def __init__(self, pictures: bool = False, weights: Path | str | None = None) -> None:
        eyes = Eyes(weights)
        self._tracker = Tracker(PictureEyes(eyes, Gallery()) if pictures else DeckEyes(eyes))
        self._frames = GivenFrames()
        self._cards: list[TrackedCard] = []

    def see(self, picture: Picture, time: float) -> list[TrackedCard]:
        """Look at the picture of a moment, in seconds, and return every card on the table."""
        frame = self._frames.next(picture, time)
        for table in self._tracker.see(frame)[-1:]:
            scale = self._frames.scale
            self._cards = [
                TrackedCard(
                    place.id,
                    place.face,
                    place.reading[place.face] >= SURE,
                    place.covered,
                    tuple((x * scale, y * scale) for x, y in table.in_picture(place).corners),
                )
                for place in table.places
                if not place.is_bare
            ]
        return self._cards.copy()
