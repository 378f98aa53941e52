"""Every place on the table, and the looks that bring them up to date."""

import math
from collections.abc import Callable, Sequence
from itertools import count, cycle
from statistics import median

import numpy as np

from vision.crops import KEEPSAKE
from vision.faces import BACK, FACES, JOKER, SURE
from vision.geometry import (
    Floats,
    Image,
    Quad,
    area,
    centre,
    contains,
    floats,
    grown,
    overlap,
    portrait,
    project,
    rectangle,
    shared_area,
    sides,
)
from vision.pictures.backs import sketch
from vision.pictures.naming import named_twins
from vision.pictures.twins import twins_in
from vision.reading.finder import Box, Finds
from vision.reading.pack_eyes import PackEyes
from vision.reading.readers import Look
from vision.reading.sighting import Sighting
from vision.reading.sizes import Sizes
from vision.snapshot import Presence, Snapshot
from vision.sources.frame import Frame
from vision.tracking.association import associate
from vision.tracking.camera_motion import match_layouts
from vision.tracking.neighbours import neighbours
from vision.tracking.track import Track

# How wide the finder sees a card: wide enough for its indices, or in a survey just its outline.
_CLOSE_WIDTH, _SURVEY_WIDTH = 72, 48
_CLOSER_WIDTHS = (116, 104, 128)
"""For a second look at a doubtful card, or at a heap, where a small index may settle it."""
_FAINTEST = 0.2
_SEARCH_SIDE = 1280
_SIZES = (0.55, 1.8)
"""How far from the pack's card size a card can look, under a steep camera."""
_SEARCHES_BESIDE = 2
_SAME_PACK = 1.4
"""How far from the faces' width a back may be, and still help to measure the pack."""
_JUST_NOW = 4.0
_MOST_OLD_PLACES = 120


class Table:
    def __init__(self, eyes: PackEyes, reads_heaps: bool) -> None:
        self.eyes = eyes
        self._reads_heaps = reads_heaps
        self._closer_widths = cycle(_CLOSER_WIDTHS)
        self.tracks: list[Track] = []
        self.gaps = 0
        self.card_width: float | None = None
        self.sizes = Sizes()
        self.last_turned = -math.inf
        """When a card was last seen to come up where its back had been."""
        self.read_since_asked: list[Track] = []
        self.last_change: Callable[[Quad], float] = lambda quad: math.inf
        """When what lies within a quad came to be there. A lookout, which can tell, sets it."""
        self.newest_patch: Callable[[Quad], Floats | None] = lambda quad: None
        self._bounds = rectangle(0, 0, 1, 1)
        self._numbers = count(1)

    def bound(self, area: tuple[float, float, float, float], image: Image) -> None:
        self._bounds = floats(rectangle(*area) * image.shape[1::-1])

    def snapshot(self, time: float) -> Snapshot:
        return Snapshot(time, {track.id: track.place() for track in self.tracks}, self.gaps)

    def picture(self, place: int) -> Image | None:
        return next((track.picture for track in self.tracks if track.id == place), None)

    def follow_camera(self, matrix: Floats) -> None:
        for track in self.tracks:
            track.follow_camera(matrix)
            if track.presence is Presence.SEEN:
                track.become(Presence.HIDDEN, track.last_seen)
        self._measure_cards()

    def relocate(self, frame: Frame, only_if_moved: bool = False) -> bool:
        """Look afresh, and find the old places again by their pattern. True if it was done."""
        finder = self.eyes.eyes.finder
        # A photo is the only look that its turn gets.
        finds = (
            finder.search(frame.image) if frame.posed else finder.search(frame.image, _SEARCH_SIDE)
        )
        sightings = self._read(frame, finds, whole_table=True, any_size=True)
        there = [track for track in self.tracks if track.presence is not Presence.GONE]
        whole = [sighting.outline for sighting in sightings if sighting.showing > 0.6]
        matrix = None
        if there and whole:
            before = floats([centre(track.outline) for track in there])
            width = float(np.median([min(sides(outline)) for outline in whole]))
            zoom = width / (self.card_width or width)
            matrix = match_layouts(before, floats([*map(centre, whole)]), zoom, width)
            if matrix is not None and only_if_moved:
                only_if_moved = np.abs(project(before, matrix) - before).mean() < 0.1 * width
        if only_if_moved and (matrix is not None or len(whole) < 6):
            return False
        self.gaps += bool(there) and matrix is None
        self.follow_camera(np.eye(3, dtype=np.float32) if matrix is None else matrix)
        self._take(frame, sightings)
        return True

    def redeal(self, false: Sequence[Track], backs: Sequence[Quad], since: float) -> None:
        """Forget places that hold no card, and add backs that have lain unnoticed."""
        self.tracks = [track for track in self.tracks if track not in false]
        for outline in backs:
            back = Sighting(outline, {BACK: 1.0})
            self.tracks.append(track := Track(next(self._numbers), back, since))
            track.observe(back, since, since)
            track.become(Presence.HIDDEN, since)
        self._measure_cards()

    def survey(self, frame: Frame) -> None:
        height, width = frame.image.shape[:2]
        self.inspect(frame, rectangle(0, 0, width, height), whole_table=True)
        clear = [t for t in self.tracks if t.shape and t.presence is Presence.SEEN]
        seeds = [track.outline for track in clear if track.searches_beside < _SEARCHES_BESIDE]
        for track in clear:
            track.searches_beside += 1
        if boxes := neighbours(frame.image, seeds, [track.outline for track in self.tracks]):
            sightings = self._read(frame, Finds(boxes, []), whole_table=True)
            self._take(frame, [sighting for sighting in sightings if sighting.face == BACK])

    def explore(self, frame: Frame, region: Quad) -> None:
        """Something new has come to rest in `region`."""
        gallery = self.eyes.gallery
        patch = self.newest_patch(region) if gallery and self._reads_heaps else None
        twins = None if patch is None else twins_in(frame.image, patch)
        if gallery and twins and (pair := named_twins(frame.image, gallery, twins)):
            self._take(frame, pair)
        else:
            self.inspect(frame, region)

    def inspect(
        self, frame: Frame, region: Quad, again: Sequence[Track] = (), whole_table: bool = False
    ) -> Quad:
        """Find and read the cards in `region`, and return what was covered.

        Those in plain view are read only if they are in `again`.
        """
        is_a_heap = self._reads_heaps and bool(again)
        if is_a_heap:
            # The card beneath may stick out by most of its width, and hardly change the picture.
            region, again = grown(region, 1.7), self.tracks.copy()
        margin = 0.7 * (self.card_width or 0.1 * max(frame.image.shape))
        limit = frame.image.shape[1::-1]
        left, top = np.clip(region.min(axis=0) - margin, 0, limit).astype(int).tolist()
        right, bottom = np.clip(region.max(axis=0) + margin, 0, limit).astype(int).tolist()
        window, finder = frame.image[top:bottom, left:right], self.eyes.eyes.finder
        if min(window.shape[:2]) < 16:
            return region
        if self.card_width:
            is_large = window.shape[0] * window.shape[1] > 30 * self.card_width**2
            widths = [_SURVEY_WIDTH if is_large else _CLOSE_WIDTH]
            is_doubtful = not (self.eyes.gallery or all(track.is_sure for track in again))
            if (is_a_heap or is_doubtful) and not is_large:
                widths.append(next(self._closer_widths))
            finds = finder.find(window, *(width / self.card_width for width in widths))
        else:
            finds = finder.search(window, min(max(window.shape), _SEARCH_SIDE))
        finds = self._wanted(finds.shifted(left, top), region, again)
        tiles = self._unfound_tiles(frame, finds, region)
        self._take(frame, self._read(frame, finds, whole_table, also=tiles))
        return region

    def _unfound_tiles(self, frame: Frame, finds: Finds, region: Quad) -> list[Look]:
        """A photo printed to the edge may not look like a card, but it lies where one lay."""
        is_a_place = self.eyes.gallery and any(track.outline is region for track in self.tracks)
        is_found = any(box.score > 0.7 and overlap(box.quad, region) > 0.6 for box in finds.cards)
        tile = self.eyes.tile_at(frame.image, region) if is_a_place and not is_found else None
        return [tile] if tile else []

    def _wanted(self, finds: Finds, region: Quad, again: Sequence[Track]) -> Finds:
        known = [
            track.outline
            for track in self.tracks
            if track.presence is Presence.SEEN and track.showing > 0.8 and track not in again
        ]
        centres = np.array(known).reshape(-1, 4, 2).mean(axis=1)
        slack = 0.3 * (self.card_width or 0)
        low, high = region.min(axis=0) - slack, region.max(axis=0) + slack

        def is_wanted(box: Box, is_index: bool) -> bool:
            middle = centre(box.quad)
            if (middle < low).any() or (middle > high).any():
                return False
            if not known:
                return True
            nearest = known[int(np.square(centres - middle).sum(axis=1).argmin())]
            return not contains(nearest, middle) if is_index else overlap(nearest, box.quad) < 0.55

        cards = [box for box in finds.cards if is_wanted(box, False)]
        return Finds(cards, [box for box in finds.indices if is_wanted(box, True)])

    def _read(
        self,
        frame: Frame,
        finds: Finds,
        whole_table: bool,
        any_size: bool = False,
        also: Sequence[Look] = (),
    ) -> list[Sighting]:
        width = None if any_size else self.card_width
        cards = [
            box
            for box in finds.cards
            if contains(self._bounds, centre(box.quad))
            and (not width or box.score > 0.8 or _SIZES[0] < sides(box.quad)[0] / width < _SIZES[1])
        ]
        sizes = Sizes() if any_size else self.sizes
        glances = self.eyes.glance(frame.image, cards, sizes)
        if (self.eyes.gallery or self.eyes.is_back_proven) and not any_size:
            glances = [look for look in glances if not self._is_cloth(frame, look)]
        glances += also
        if whole_table or not self.eyes.back.known:
            self._learn_back(frame, [look.outline for look in self.eyes.may_be_backs(glances)])
        indices = [box for box in finds.indices if contains(self._bounds, centre(box.quad))]
        return self.eyes.read(frame.image, glances, indices, sizes.fits, self._reads_heaps)

    def _is_cloth(self, frame: Frame, look: Look) -> bool:
        """A patch of cloth can pass for a card, but it was never put down or turned up."""
        if self._reads_heaps:
            patch = self.newest_patch(look.outline)
            return patch is None or shared_area(patch, look.outline) < 0.7 * area(look.outline)
        earliest = frame.time - _JUST_NOW
        for track in self.tracks:
            fit = overlap(track.outline, look.outline)
            if track.presence is not Presence.GONE and fit > 0.5:
                return False
            if track.presence is Presence.GONE and 0.05 < fit < 0.7:
                earliest = max(earliest, track.presence_since + 1)  # It was only laid bare.
        is_new = self.last_change(look.outline) > earliest
        if is_new or not self.eyes.back.known:
            return False
        if self.eyes.is_back_proven:
            return bool(look.odds[: FACES.index(JOKER)].max() < SURE or self.eyes.gallery)
        return not self.eyes.is_back(frame.image, look)

    def _learn_back(self, frame: Frame, fresh: list[Quad]) -> None:
        """Again at every survey, so that it keeps up with the light and with a change of pack."""
        lying = [
            track.outline
            for track in self.tracks
            if track.presence is Presence.SEEN and track.showing > 0.9 and not track.touched
            if not track.face_up or not self.eyes.back.known
            if not any(contains(outline, centre(track.outline)) for outline in fresh)
        ]
        self.eyes.back.learn([sketch(frame.image, outline) for outline in (*fresh, *lying)])

    def _take(self, frame: Frame, sightings: Sequence[Sighting]) -> None:
        sightings = [sighting for sighting in sightings if sighting.confidence > _FAINTEST]
        for sighting, track in zip(sightings, associate(sightings, self.tracks), strict=True):
            if track is None:
                if not self._begins_a_place(sighting):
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

    def _begins_a_place(self, sighting: Sighting) -> bool:
        if sighting.face == BACK:
            return sighting.showing > 0.8
        is_wanted = self._reads_heaps or sighting.showing > 0.7
        return is_wanted and sighting.confidence > (0.3 if sighting.showing > 0.85 else 0.6)

    def observe(self, frame: Frame, track: Track, sighting: Sighting) -> None:
        # One index that is as it was shows that the card has lain there all along.
        laid = min(frame.time, *map(self.last_change, sighting.indices or [sighting.outline]))
        if track.observe(sighting, frame.time, laid):
            track.picture = KEEPSAKE.cut(frame.image, portrait(sighting.outline))
        self.read_since_asked.append(track)

    def _bury(self, tops: Sequence[Quad]) -> None:
        for track in self.tracks:
            if track.presence is Presence.HIDDEN and track.face_up and not track.buried:
                track.buried = any(overlap(grown(top, 1.1), track.outline) > 0.2 for top in tops)

    def _measure_cards(self) -> None:
        """Anything may pass for a back, so faces that were read have the last word."""
        measured = [(track, track.shape[0]) for track in self.tracks if track.shape]
        faces = [width for track, width in measured if track.has_shown_a_face]
        if faces and not self.eyes.gallery:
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
