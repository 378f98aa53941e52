"""Whatever lay where a card first came up is this pack's back.

That puts the deal right where the finder cannot tell the backs from the cloth, or took the cloth's
own squares for them.
"""

import math
from collections import deque

import numpy as np

from vision.geometry import Quad, centre, floats, overlap, sides
from vision.pictures.copies import copies_of
from vision.snapshot import Presence
from vision.sources.frame import Frame
from vision.tracking.table import Table
from vision.tracking.track import Track

# Seconds.
_TURNING = 0.5
_STALE = 10.0
_BETWEEN_ROUNDS = 20.0

_FEWEST = 4
_WIDEST_PITCH = 2.2
"""In card widths."""
_SAME_CARD = 0.65


def _is_a_deal(outlines: list[Quad]) -> bool:
    """A cloth's pattern repeats too, but seldom as closely as dealt cards do."""
    if len(outlines) < _FEWEST:
        return False
    centres = floats([centre(outline) for outline in outlines])
    gaps = np.sort(np.linalg.norm(centres[:, None] - centres, axis=2), axis=1)[:, 1]
    return bool(np.median(gaps) < _WIDEST_PITCH * min(sides(outlines[0])))


class FirstFlip:
    def __init__(self, table: Table, frame: Frame) -> None:
        self._table = table
        self._at_rest = deque([frame], maxlen=2)
        self._seen_until = frame.time

    def remember(self, frame: Frame) -> None:
        """A frame in which nothing moves."""
        if frame.time > self._at_rest[-1].time + 2 * _TURNING:
            self._at_rest.append(frame)

    def mend_the_deal(self) -> bool:
        """True if a card has come up that showed the deal to be wrong."""
        table = self._table
        for track in table.tracks:
            is_plain = track.face_up and track.has_shown_a_face and track.showing > 0.9
            if is_plain and track.since > self._seen_until:
                self._seen_until = track.since
                is_first = track.since > table.last_turned + _BETWEEN_ROUNDS
                table.last_turned = track.since if track.was_turned_up else table.last_turned
                if is_first and self._mend_from(track):
                    table.last_turned = track.since
                    return True
        return False

    def _mend_from(self, face: Track) -> bool:
        earlier = [frame for frame in self._at_rest if frame.time < face.since - _TURNING]
        if not earlier or earlier[-1].time < face.since - _STALE:
            return False
        copies = copies_of(earlier[-1].image, face.outline)
        known = [t.outline for t in self._table.tracks if t.presence is not Presence.GONE]
        unknown = [c for c in copies if all(overlap(c, other) < _SAME_CARD for other in known)]
        if not _is_a_deal(copies) or len(unknown) < math.ceil(0.2 * len(copies)):
            return False
        self._table.redeal(earlier[-1], copies)
        return True
