"""Working out from the first faces whether the cards are a standard deck or pictures."""

import math
from collections import deque
from collections.abc import Sequence

from referee.umpire.events import STALE
from vision.faces import FACES, JOKER, PICTURE, SURE
from vision.observation import Observation, Place
from vision.pictures.any_pictures import AnyPictureEyes
from vision.sources.frame import Frame
from vision.tracking.tracker import Tracker

_LEAD = 2
"""How many more faces must be of one kind than of the other."""
_BESIDE, _SAME_SIZE = 1.5, 1.25
"""In card widths."""
_MOST_KEPT = 6000
"""Observations: ten minutes of a busy table."""
# Seconds.
_TO_BE_READ, _HELD_BACK_FOR = 0.3, 6.0


class PackChoice:
    """A second tracker follows the table as pictures, so that no turn is lost if they are."""

    def __init__(self, eyes: AnyPictureEyes, has_layout: bool) -> None:
        self.eyes, self.tracker, self._has_layout = eyes, Tracker(eyes), has_layout
        self.are_pictures: bool | None = None
        """None until it is plain."""
        self._as_pictures: deque[Observation] = deque(maxlen=_MOST_KEPT)
        self._held_back: list[Observation] = []
        self._deck = Observation(0)
        self._standard: set[str] = set()
        self._strange: dict[tuple[int, float], str] = {}
        """By showing, the pictures that the deck's readers made nothing of."""
        self._strange_at = -math.inf
        self._backs: dict[int, Place] = {}
        """By place, where a back has lain."""

    def see(self, frame: Frame, as_a_deck: Sequence[Observation]) -> list[Observation]:
        """Return what the umpire should now see: on finding pictures, the whole game so far."""
        self._held_back += as_a_deck
        self._as_pictures += self.tracker.see(frame)
        self._deck = next(reversed(as_a_deck), self._deck)
        if self._as_pictures:
            self._weigh(self._as_pictures[-1])
        if self.are_pictures:
            self.eyes.settle()
            return [*self._as_pictures]
        # A call on a deck that is not there would only have to be struck.
        if (
            self.are_pictures is None
            and frame.time < self._strange_at + _HELD_BACK_FOR
            and not self._standard
        ):
            return []
        return self.released()

    def released(self) -> list[Observation]:
        """Return the observations of a standard deck that have been held back."""
        held, self._held_back = self._held_back, []
        return held

    def _weigh(self, table: Observation) -> None:
        faces = [p for p in self._deck.places if p.is_face and p.reading[p.face] >= SURE]
        self._standard |= {p.face for p in faces if p.face in FACES and p.face != JOKER}
        self._backs |= {place.id: place for place in table.places if place.is_back}
        for place in table.places:
            if self._is_strange(place, table):
                self._strange_at = (
                    self._strange_at if (place.id, place.since) in self._strange else table.time
                )
                self._strange[place.id, place.since] = place.face
            elif not place.covered:
                self._strange.pop((place.id, place.since), None)
        # With no layout to learn the back from, a dealt pile passes for one picture.
        strange = len(self._strange if self._has_layout else {*self._strange.values()})
        if self.eyes.found or (
            strange >= len(self._standard) + _LEAD and not self.eyes.is_in_doubt
        ):
            self.are_pictures = True
        elif len(self._standard) >= strange + _LEAD:
            self.are_pictures = False

    def _is_strange(self, place: Place, table: Observation) -> bool:
        """Return whether a picture has been played where the deck's readers know no card."""
        is_played = table.posed or (
            place.since - place.laid < STALE and table.time - place.since > _TO_BE_READ
        )
        if not (place.is_face and place.face != PICTURE and is_played and place.showing > 0.8):
            return False
        if self._has_layout and not self._was_a_back(place, table):
            return False
        there = (p for p in self._deck.places if p.widths_to(place) < 0.6 and not p.is_bare)
        known = (
            p.reading[p.face] > 0.6 and p.face != JOKER and (p.is_face or not self._has_layout)
            for p in there
        )
        return sum(place.reading.values()) > 0.9 and not any(known)

    def _was_a_back(self, face: Place, table: Observation) -> bool:
        """Return whether a back of its size has just left that spot. A coin or a mug was none."""
        gone = (p for p in table.places if p.id in self._backs and not p.is_back)
        backs = (self._backs[p.id] for p in gone if abs(p.since - face.since) < STALE)
        near = (back for back in backs if back.widths_to(face) < _BESIDE)
        return any(1 / _SAME_SIZE < face.width / back.width < _SAME_SIZE for back in near)
