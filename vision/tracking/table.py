"""Every place on the table, and what sightings do to them."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from statistics import median

import numpy as np

from vision.crops import KEEPSAKE
from vision.faces import BACK
from vision.geometry import (
    Floats,
    Image,
    Quad,
    area,
    floats,
    grown,
    overlap,
    portrait,
    shared_area,
)
from vision.reading.sighting import Sighting
from vision.reading.sizes import Sizes
from vision.snapshot import Presence, Snapshot
from vision.sources.frame import Frame
from vision.tracking.association import associate
from vision.tracking.track import Track

_FAINTEST = 0.2
_SAME_PACK = 1.4
"""How far from the faces' width a back may be, and still help to measure the pack."""
_MISSHAPEN = 0.2
_MOST_OLD_PLACES = 120


class Table:
    def __init__(self, reads_heaps: bool, has_pictures: bool) -> None:
        self.reads_heaps, self._has_pictures = reads_heaps, has_pictures
        self.tracks: list[Track] = []
        self.gaps = 0
        self.card_width: float | None = None
        self.sizes = Sizes()
        self.last_turned = -math.inf
        """When a card was last seen to come up where its back had been."""
        self.read_since_asked: list[Track] = []
        self.last_change: Callable[[Quad], float] = lambda quad: math.inf
        """When what lies within a quad came to be there. A lookout, which can tell, sets it."""
        self._numbers = count(1)

    def snapshot(self, time: float) -> Snapshot:
        return Snapshot(time, {track.id: track.place() for track in self.tracks}, self.gaps)

    def picture(self, place: int) -> Image | None:
        return next((track.picture for track in self.tracks if track.id == place), None)

    def still_up(self, outline: Quad) -> Mapping[str, float]:
        """How the card at `outline` has read since it came up. Nothing, if none is up there."""
        up = (t for t in self.tracks if t.face_up and t.presence is not Presence.GONE)
        return next(
            (t.reading for t in up if not t.buried and overlap(t.outline, outline) > 0.7), {}
        )

    def follow_camera(self, matrix: Floats) -> None:
        for track in self.tracks:
            track.follow_camera(matrix)
            if track.presence is Presence.SEEN:
                track.become(Presence.HIDDEN, track.last_seen)
            track.was_at_rest = False
        self._measure_cards()

    def redeal(self, false: Sequence[Track], backs: Sequence[Quad], since: float) -> None:
        """Forget places that hold no card, and add backs that have lain unnoticed."""
        self.tracks = [track for track in self.tracks if track not in false]
        for outline in backs:
            back = Sighting(outline, {BACK: 1.0})
            self.tracks.append(track := Track(next(self._numbers), back, since))
            track.observe(back, since, since)
            track.become(Presence.HIDDEN, since)
        self._measure_cards()

    def take(self, frame: Frame, sightings: Sequence[Sighting]) -> None:
        sightings = [sighting for sighting in sightings if sighting.confidence > _FAINTEST]
        found = zip(sightings, associate(sightings, self.tracks), strict=True)
        for sighting, track in sorted(found, key=lambda pair: pair[1] is None):
            if track is None:
                if not self._begins_a_place(sighting, frame.time):
                    continue
                track = Track(next(self._numbers), sighting, frame.time)
                self.tracks.append(track)
            self.observe(frame, track, sighting)
        if sightings:
            self._bury([sighting.outline for sighting in sightings if sighting.showing > 0.7])
            self._measure_cards()
            if any(sighting.face == BACK for sighting in sightings):
                self._forget_false_backs()
            self._forget_old_places()

    def _begins_a_place(self, sighting: Sighting, time: float) -> bool:
        if sighting.face == BACK:
            return sighting.showing > 0.8
        just_read = (track.outline for track in self.tracks if track.last_read == time)
        is_wanted = self.reads_heaps or (
            sighting.showing > 0.7 and all(overlap(sighting.outline, o) < 0.5 for o in just_read)
        )
        return is_wanted and sighting.confidence > (0.3 if sighting.showing > 0.85 else 0.6)

    def observe(self, frame: Frame, track: Track, sighting: Sighting) -> None:
        if sighting.face == BACK and track.shape and track.presence is not Presence.GONE:
            # A back with no border gives the networks little to place its corners by.
            misfit = self.sizes.misfit(sighting.outline)
            if misfit > max(self.sizes.misfit(track.outline), _MISSHAPEN):
                sighting = replace(sighting, outline=track.outline)
        # One index that is as it was shows that the card has lain there all along.
        laid = min(frame.time, *map(self.last_change, sighting.indices or [sighting.outline]))
        if track.observe(sighting, frame.time, laid):
            self.keep_picture(frame, track, sighting.outline)
        self.read_since_asked.append(track)

    @staticmethod
    def keep_picture(frame: Frame, track: Track, outline: Quad) -> None:
        track.picture = KEEPSAKE.cut(frame.image, portrait(outline))

    def _bury(self, tops: Sequence[Quad]) -> None:
        for track in self.tracks:
            if track.presence is Presence.HIDDEN and track.face_up and not track.buried:
                track.buried = any(overlap(grown(top, 1.1), track.outline) > 0.2 for top in tops)

    def _measure_cards(self) -> None:
        """Anything may pass for a back, so faces that were read have the last word."""
        measured = [(track, track.shape[0]) for track in self.tracks if track.shape]
        faces = [width for track, width in measured if track.has_shown_a_face]
        if faces and not self._has_pictures:
            usual = median(faces)
            measured = [m for m in measured if 1 / _SAME_PACK < m[1] / usual < _SAME_PACK]
        widths = [width for track, width in measured if track.presence is not Presence.GONE]
        self.card_width = median(widths or faces) if widths or faces else None
        self.sizes = Sizes([track.settled for track, _ in measured])

    def _forget_false_backs(self) -> None:
        """Parts of two neighbours can pass for a third card, and one card can be found twice."""
        lying = [t for t in self.tracks if t.presence is Presence.SEEN and t.showing > 0.8]
        centres = floats([track.outline for track in lying]).reshape(-1, 4, 2).mean(axis=1)
        is_near = np.linalg.norm(centres[:, None] - centres, axis=2) < (self.card_width or 0)
        crowded = [t for t, near in zip(lying, is_near, strict=True) if near.sum() > 1]

        def falseness(track: Track) -> float:
            shared = sum(shared_area(track.outline, o.outline) for o in crowded if o is not track)
            share = shared / area(track.outline)
            is_suspect = share > 0.5 and not (track.face_up or track.has_shown_a_face)
            return is_suspect * (share + 2 * self.sizes.misfit(track.outline))

        while crowded and falseness(worst := max(crowded, key=falseness)):
            crowded.remove(worst)
            self.tracks.remove(worst)

    def _forget_old_places(self) -> None:
        old = [track for track in self.tracks if track.presence is Presence.GONE or track.buried]
        for track in sorted(old, key=lambda track: -track.last_seen)[_MOST_OLD_PLACES:]:
            self.tracks.remove(track)
