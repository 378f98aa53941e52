"""What is remembered of one place."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from vision.faces import BACK, FACES, JOKER, SURE
from vision.geometry import Floats, Image, Quad, aligned, floats, is_shaped, overlap, project, sides
from vision.reading.sighting import Sighting
from vision.snapshot import Place, Point, Presence

_MOST_LOOKS = 4
_RELAID_AFTER = 1.0
_REACH_LASTS = 2.5
_HALF, _CLEAN = 0.45, 0.9
_CERTAIN = 0.995
_SAME_SHAPE = 1.15
_SHIFTED = 0.045
"""A mean move of the corners, in card widths, that is more than the reader's own unsteadiness."""

Weighted = tuple[Mapping[str, float], float]


def pooled(readings: Sequence[Weighted]) -> dict[str, float]:
    """A weighted mean: frames of one card share their faults, so more of them is not more proof."""
    total = sum(weight for _, weight in readings)
    pool: dict[str, float] = {}
    for reading, weight in readings:
        for face, chance in reading.items():
            pool[face] = pool.get(face, 0) + chance * weight / total
    return pool


def agreement(a: Mapping[str, float], b: Mapping[str, float]) -> float:
    return sum(math.sqrt(chance * b[face]) for face, chance in a.items() if face in b)


class Track:
    def __init__(self, number: int, sighting: Sighting, time: float) -> None:
        self.id = number
        self.outline: Quad = sighting.outline
        self.since = self.presence_since = time
        self.last_seen = self.last_read = time
        self.presence = Presence.SEEN
        self.showing = sighting.showing
        self.shape: tuple[float, float] | None = None
        """Its short and long sides, from the last time that it lay clear."""
        self.settled = sighting.outline
        """Its outline from that time."""
        self.has_shown_a_face = False
        self.as_a_back: Quad | None = None
        """Its outline when it last lay face down."""
        self.moved = -math.inf
        self.laid = time
        self.touched = False
        self.visited = False
        """An arm has been over it since it was last read."""
        self.was_at_rest = False
        """It had lain clear for a while when it was last lost from view."""
        self.unlikeness = 0.0
        """While it is hidden, the share of it that is not as it was."""
        self.stirred = 0
        """In how many frames it has been seen to move since it was last read."""
        self.reach: Point | None = None
        self.reached_at = -math.inf
        self.buried = False
        """Other cards lie on it."""
        self.reading: Mapping[str, float] = sighting.reading
        self.picture: Image | None = None
        """The best crop of the face that it last showed."""
        self.looks = self.searches_beside = 0
        self._readings: list[Weighted] = []
        self._rebased = False
        self._place: Place | None = None

    @property
    def face(self) -> str:
        return max(self.reading, key=self.reading.__getitem__)

    @property
    def face_up(self) -> bool:
        return self.reading.get(BACK, 0) < 0.5

    @property
    def is_sure(self) -> bool:
        return max(self.reading.values()) >= SURE

    @property
    def is_beyond_doubt(self) -> bool:
        """Read so well, and so clear of any hand, that another look could add nothing."""
        is_placed = np.array_equal(self.settled, self.outline)
        return max(self.reading.values()) > _CERTAIN and self.showing > 0.95 and is_placed

    @property
    def wants_another_look(self) -> bool:
        if not self.face_up:
            return False
        is_doubtful = not self.is_sure and self.showing > _HALF
        return self.looks < (_MOST_LOOKS if is_doubtful else 1)

    def become(self, presence: Presence, time: float) -> None:
        if presence is not self.presence:
            if self.presence is Presence.SEEN:
                self.unlikeness = 1.0
                self.was_at_rest = time - max(self.presence_since, self.last_read) > 0.6
            self.presence, self.presence_since = presence, time

    def follow_camera(self, matrix: Floats) -> None:
        self.outline, self._rebased = project(self.outline, matrix), True
        self.settled, self.reach = project(self.settled, matrix), None
        if self.shape:
            self.shape = min(sides(self.outline)), max(sides(self.outline))

    def turn_down(self, time: float) -> None:
        self.reading, self._readings, self.since = {BACK: 1.0}, [], time

    def observe(self, sighting: Sighting, time: float, laid: float) -> bool:
        """Pool a sighting of what has lain there since `laid`. True if it is the best view yet."""
        is_new = self._is_new_face(sighting) or self._was_relaid(sighting, laid)
        if is_new:
            self._readings, self.since, self.looks = [], time, 0
            self.reach = self.reach if time - self.reached_at < _REACH_LASTS else None
        self.laid = max(laid, self.laid) if self._readings else laid
        self._place_at(sighting, is_new, time)
        weight = (0.25 + sighting.showing) ** 3 * (0.02 + sighting.confidence**4)
        # A card is read well while it is still settling, so a later look makes a sharper picture.
        is_best = all(weight > (1 if self.touched else 0.85) * other for _, other in self._readings)
        self._readings = sorted([*self._readings, (sighting.reading, weight)], key=lambda r: -r[1])
        # A poor look adds only noise to a good one.
        self._readings = [r for r in self._readings[:4] if r[1] > 0.5 * self._readings[0][1]]
        self.reading = pooled(self._readings)
        self.has_shown_a_face |= self.face_up and self.is_sure and self.face != JOKER
        self.as_a_back = self.as_a_back if self.face_up else self.outline
        is_as_it_was = self.presence is Presence.SEEN and not is_new
        self.showing, self.buried = max(sighting.showing, self.showing * is_as_it_was), False
        self.last_seen = self.last_read = time
        self.become(Presence.SEEN, time)
        return is_best and self.face_up

    def _place_at(self, sighting: Sighting, is_new: bool, time: float) -> None:
        """Corners are guesswork under a hand, and would wander if every look could move them."""
        outline = aligned(sighting.outline, self.outline)
        is_clean = sighting.showing > _CLEAN
        if is_clean and not self.touched:
            shift = float(np.linalg.norm(outline - self.settled, axis=1).mean())
            if self.shape and shift > _SHIFTED * self.shape[0] and not self._rebased:
                self.moved = time
            self.settled, self._rebased = outline, False
            self.shape = min(sides(outline)), max(sides(outline))
        is_placed = sighting.showing > _HALF or (self.face_up and is_new)
        is_better = is_clean and (not self.touched or overlap(outline, self.outline) < 0.7)
        if is_better or (is_placed and (is_new or not self.shape)):
            self.outline = floats(outline)

    def has_shape_of(self, outline: Quad) -> bool:
        return self.shape is None or is_shaped(outline, self.shape, _SAME_SHAPE)

    def let_go(self) -> None:
        """The hand has left, so a doubtful card is worth another look."""
        is_a_picture = self.face not in FACES
        if self.showing < _CLEAN or not self.is_sure or not self.shape or is_a_picture:
            self.looks = 0

    def _is_new_face(self, sighting: Sighting) -> bool:
        if self.presence is Presence.GONE or self.face_up == (sighting.face == BACK):
            return True
        is_other = agreement(self.reading, sighting.reading) < 0.3
        both_clear = min(sighting.confidence, max(self.reading.values())) > 0.7
        return is_other and both_clear and self.presence is Presence.HIDDEN

    def _was_relaid(self, sighting: Sighting, laid: float) -> bool:
        """On a heap, a new card may land just where an old one was read."""
        is_other = agreement(self.reading, sighting.reading) < 0.5
        was_covered = bool(sighting.indices) and self.presence is Presence.HIDDEN
        has_grown = sighting.showing > self.showing + _HALF
        is_later = self.face_up and laid > self.since + _RELAID_AFTER
        return is_later and (is_other or was_covered or has_grown)

    def place(self) -> Place:
        fields = (
            self.reading, self.since, self.presence, self.presence_since,
            self.showing, self.moved, self.touched, self.reach, self.laid,
        )  # fmt: skip
        if self._place is None or self._outline is not self.outline or self._fields != fields:
            corners = tuple((x, y) for x, y in self.outline.tolist())
            self._place = Place(self.id, corners, *fields)
            self._outline: Quad = self.outline
            self._fields: tuple[object, ...] = fields
        return self._place
