"""The filter for one place: its looks pooled into one reading, until it shows something else."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import cv2

from vision.crops import KEEPSAKE
from vision.faces import BACK, BARE, DOUBTED, NOTHING, PICTURE, SURE
from vision.geometry import Image, Quad, aligned, floats, portrait, project, sides
from vision.observation import Hand, Place
from vision.reading.readers import Look
from vision.reading.sighting import Sighting
from vision.sources.photos import encode_jpeg
from vision.tracking.grid import View, samples, share_of

_MOST_LOOKS = 4
_UNNAMED = (BACK, PICTURE, NOTHING)
_WHOLE, _PLAIN = 0.88, 0.9
_RELAID_AFTER = 0.5
_NOISE, _STRAY = 14, 0.005
"""The levels by which a still picture may differ from itself, and the share that may by more."""
_SHADE = 1.3
_KEPT_QUALITY = 95


@dataclass(frozen=True)
class Detection:
    """A sighting, with what the rest of the frame says of it."""

    sighting: Sighting
    outline: Quad
    """On the table."""
    is_clear: bool
    """It lies still, with no hand on it."""
    laid: float
    hand: Hand | None
    has_arrived: bool = False
    """The resting table looks different all over it."""
    mostly_laid: float = math.inf
    """When most of what shows of it last changed, where `laid` is when a good part did."""


@dataclass(frozen=True)
class Findings:
    """All that one look at a patch has found."""

    detections: Sequence[Detection]
    in_view: Sequence["Track"] = ()
    """The places there that nothing hides. A card that is not found in one has gone."""
    things: Sequence[Quad] = ()
    """The outlines on the table of whatever looked like a card, whether or not it was read."""
    arrivals: Sequence[Look] = ()
    """The looks at what has just been put down."""


def agreement(a: Mapping[str, float], b: Mapping[str, float]) -> float:
    """How far two readings may be of one face. A picture with no name yet may be any."""
    if {PICTURE} in (a.keys(), b.keys()):
        return 0.5
    return sum(math.sqrt(chance * b[face]) for face, chance in a.items() if face in b)


class Track:
    def __init__(self, number: int, view: View, found: Detection) -> None:
        self.place = Place(number, (), {BARE: 1.0}, -math.inf, -math.inf)
        self.outline, self.began_as_a_back = found.outline, found.sighting.face == BACK
        self.first_laid, self.is_settled = found.laid, False
        """It has been seen lying clear, and has not changed since."""
        self.picture: bytes | None = None
        """The best crop of the face that it last showed, as a JPEG, since a table has many."""
        self.number: int | None = None
        """The gallery's, for the face that it shows."""
        self.touches = 0
        """In how many frames fingertips have been on it, since its last clear look."""
        self.is_buried = False
        self.has_changed = False
        """A card has been seen to come here, so it is no mark on the cloth."""
        self.was_plain = False
        """A card has been seen here beyond doubt, whole and lying clear."""
        self.last_seen: Image | None = None
        """Its part of the thumbnail, if at its last look it lay clear and was sure."""
        self._clear_looks = 0
        self._looks: list[tuple[float, Mapping[str, float]]] = []
        self.observe(view, found)

    @property
    def is_doubtful(self) -> bool:
        return self.place.is_face and self.place.reading[self.place.face] < SURE

    @property
    def lies_as_seen(self) -> bool:
        """A card is here, in full view, and needs no second look."""
        return self.is_settled and not (self.place.is_bare or self.is_buried or self.is_doubtful)

    def wants_a_look(self, may_hide_another: bool) -> bool:
        """On a heap, even a plain card may have a partner beneath it that was missed."""
        is_worth_more = (self.is_doubtful and self.place.showing > 0.45) or (
            may_hide_another and self.place.is_face and self.place.showing > 0.75
        )
        wants_more = is_worth_more and self._clear_looks < _MOST_LOOKS - 1 and not self.is_buried
        return wants_more or self.touches > 1 or not self.is_settled

    def confirm(self, now: Image, time: float) -> None:
        """Take the card to lie as it did, if `now` is just like its part of the thumbnail then."""
        if self.last_seen is None or self.last_seen.shape != now.shape or not now.size:
            return
        gain = (sum(cv2.mean(self.last_seen)) + 1) / (sum(cv2.mean(now)) + 1)
        steps = cv2.absdiff(cv2.convertScaleAbs(now, alpha=gain), self.last_seen)
        if 1 / _SHADE < gain < _SHADE and share_of(steps > _NOISE) < _STRAY:
            self.is_settled, self.seen_at, self.touches = True, time, 0
            self.place = replace(self.place, covered=False) if self.place.covered else self.place

    def was_looked_at(self) -> None:
        """With nothing in the way."""
        self._clear_looks, self.touches = self._clear_looks + 1, 0

    def bury(self) -> None:
        """Another card, or some other thing, lies on it."""
        self.is_settled = self.is_buried = True
        self.last_seen = None

    def shows_another(self, found: Detection) -> bool:
        """Whether `found` is something new here, and not one more look at what was known."""
        place, sighting = self.place, found.sighting
        if place.is_bare or place.is_back != (sighting.face == BACK):
            return True
        is_other = sighting.confidence > 0.7 and agreement(place.reading, sighting.reading) < 0.3
        return is_other and found.laid > place.since + _RELAID_AFTER

    def rules_out(self, found: Detection) -> bool:
        """A back that was seen lying clear is no face while the table there stays as it was.

        Fingers on a back pass for a picture, so under a hand most of it must have changed.
        """
        is_as_it_was = self.is_settled and found.laid <= self.seen_at
        if found.sighting.face.startswith(PICTURE) and not found.is_clear:
            is_as_it_was |= found.mostly_laid <= self.seen_at
        return is_as_it_was and self.place.is_back and found.sighting.face != BACK

    def observe(self, view: View, found: Detection) -> None:
        sighting, place, time = found.sighting, self.place, view.frame.time
        outline = floats(aligned(found.outline, self.outline))
        if is_new := self.shows_another(found):
            self._looks, self._clear_looks = [], 0
            place = Place(place.id, (), {}, time, found.laid, 0, held=True, hand=found.hand)
        self.number = sighting.number if is_new or sighting.number is not None else self.number
        self.has_changed |= found.has_arrived
        is_whole = found.is_clear and sighting.showing > _WHOLE
        self.was_plain |= is_whole and sighting.chance_of_its_side > _PLAIN
        # Corners are guesswork under a hand, and would wander if every look could move them.
        if is_new or is_whole or (place.held and sighting.showing > 0.45):
            self.outline = portrait(outline)
            self.samples, self.shape = samples(self.outline), sides(self.outline)
        held = place.held and not found.is_clear
        # Any coloured thing in a hand looks like a back, so one is sure only once it lies flat.
        chance = round(max(sighting.confidence, place.reading.get(BACK, 0)), 3)
        back = {BACK: min(chance, DOUBTED) if held else chance}
        reading = back if sighting.face == BACK else self._pooled(view, found)
        self.is_settled, self.is_buried, self.seen_at = found.is_clear, False, time
        self.last_seen = None
        self.place = replace(
            place,
            corners=tuple((round(x, 1), round(y, 1)) for x, y in self.outline.tolist()),
            reading=reading,
            showing=round(max(place.showing, sighting.showing), 2),
            covered=False,
            held=held,
            hand=place.hand or found.hand,
        )

    def _pooled(self, view: View, found: Detection) -> dict[str, float]:
        """A weighted mean: looks at one card share their faults, so more is not more proof."""
        sighting = found.sighting
        weight = (0.25 + sighting.showing) ** 3 * (0.02 + sighting.chance_of_its_side**4)
        weight *= 1 if found.is_clear else 0.8
        if all(weight > 0.9 * other for other, _ in self._looks):
            crop = KEEPSAKE.cut(view.frame.image, portrait(sighting.outline))
            self.picture = encode_jpeg(crop, _KEPT_QUALITY)
        # The gallery has weighed a picture's earlier looks already.
        self._looks = [] if sighting.number is not None else self._looks
        self._looks.append((weight, sighting.reading))
        self._looks = sorted(self._looks, key=lambda look: -look[0])[:_MOST_LOOKS]
        # A poor look adds only noise to a good one.
        good = [look for look in self._looks if look[0] > 0.6 * self._looks[0][0]]
        total, pool = sum(weight for weight, _ in good), dict[str, float]()
        for weight, reading in good:
            for face, chance in reading.items():
                pool[face] = pool.get(face, 0) + chance * weight / total
        unnamed = () if sighting.face.startswith(PICTURE) and NOTHING not in pool else _UNNAMED
        named = {f: round(p, 4) for f, p in pool.items() if p > 5e-4 and f not in unnamed}
        return named or {PICTURE: 0.0}

    def clear(self, time: float, hand: Hand | None) -> None:
        """The card has gone."""
        self.place = Place(self.place.id, self.place.corners, {BARE: 1.0}, time, time, hand=hand)
        self.is_settled, self.is_buried, self.touches = True, False, 0
        self.last_seen = None

    def in_picture(self, view: View) -> Quad:
        return project(self.outline, view.to_picture)
