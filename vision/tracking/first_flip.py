"""Whatever lay where a card first came up is this pack's back.

That puts the deal right where the finder cannot tell the backs from the cloth, or took the cloth's
own squares for them.
"""

from collections import deque

import numpy as np

from vision.geometry import Image, Quad, area, centre, distance, floats, overlap, sides
from vision.pictures.copies import copies_of, footprint
from vision.reading.pack_eyes import PackEyes
from vision.snapshot import Presence
from vision.sources.frame import Frame
from vision.tracking.table import Table
from vision.tracking.track import Track

# Seconds.
_TURNING = 0.5
_STALE = 10.0
_BETWEEN_ROUNDS = 20.0

_FEWEST = 4
_MANY = 0.12
"""The share of a deal that must have been missed, for the finder to be overruled."""

# Card widths.
_WIDEST_PITCH = 2.0
_CLOSELY, _LOOSELY = 0.2, 0.45


def _is_a_deal(outlines: list[Quad]) -> bool:
    """A cloth's pattern repeats too, but seldom as closely as dealt cards do."""
    if len(outlines) < _FEWEST:
        return False
    centres = floats([centre(outline) for outline in outlines])
    gaps = np.sort(np.linalg.norm(centres[:, None] - centres, axis=2), axis=1)[:, 1]
    return bool(np.median(gaps) < _WIDEST_PITCH * min(sides(outlines[0])))


def _are_one_size(a: Quad, b: Quad) -> bool:
    return 0.6 < area(a) / area(b) < 1.5


def _are_one_card(a: Quad, b: Quad, slack: float) -> bool:
    """Their middles are within `slack` card widths. A card's slant changes as it is turned."""
    is_near = distance(centre(a), centre(b)) < slack * min(sides(b))
    return is_near and _are_one_size(a, b)


def _missed(copies: list[Quad], tracks: list[Track]) -> list[Quad]:
    return [c for c in copies if not any(_are_one_card(t.outline, c, _LOOSELY) for t in tracks)]


class FirstFlip:
    def __init__(self, table: Table, eyes: PackEyes, frame: Frame) -> None:
        self._table, self._eyes = table, eyes
        self._at_rest = deque([frame], maxlen=2)
        self._seen_until = frame.time

    def remember(self, frame: Frame) -> None:
        """A frame in which nothing moves."""
        if frame.time > self._at_rest[-1].time + 2 * _TURNING:
            self._at_rest.append(frame)

    def mend_the_deal(self, now: Image) -> bool:
        """True if a card has come up that showed the deal to be wrong."""
        table = self._table
        for track in table.tracks:
            is_new = track.since > self._seen_until
            if is_new and track.face_up and track.has_shown_a_face and track.showing > 0.9:
                self._seen_until = track.since
                is_first = track.since > table.last_turned + _BETWEEN_ROUNDS
                back = track.as_a_back
                if back is None or not _are_one_card(back, track.outline, _LOOSELY):
                    back = None
                else:
                    table.last_turned = track.since
                if is_first and self._mend(track, back, now):
                    return True
        return False

    def _mend(self, face: Track, back: Quad | None, now: Image) -> bool:
        """`back` is its outline before it was turned, if it was known."""
        turned_at = face.since
        earlier = [frame for frame in self._at_rest if frame.time < turned_at - _TURNING]
        if not earlier or earlier[-1].time < turned_at - _STALE:
            return False
        image = earlier[-1].image
        copies = copies_of(image, footprint(image, now, face.outline) if back is None else back)
        there = [track for track in self._table.tracks if track.presence is not Presence.GONE]

        if not _is_a_deal(copies) or len(_missed(copies, there)) < _MANY * len(copies):
            return False
        self._eyes.prove_back(image, copies)
        true = [track for track in there if self._is_true(track, image, copies)]
        false = [track for track in there if track not in true]
        self._table.redeal(false, _missed(copies, true), earlier[-1].time)
        return True

    def _is_true(self, track: Track, image: Image, copies: list[Quad]) -> bool:
        """Uneven light can hide a card from the search, so one that looks right is kept."""
        outline = track.outline
        if track.has_shown_a_face or any(_are_one_card(outline, c, _CLOSELY) for c in copies):
            return True
        is_sized = _are_one_size(outline, copies[0])
        is_apart = all(overlap(outline, copy) < 0.1 for copy in copies)
        return is_sized and is_apart and self._eyes.is_the_proven_back(image, outline)
