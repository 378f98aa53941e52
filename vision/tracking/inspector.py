"""The looks that bring the table up to date: where the finder looks, and what is then read."""

from collections.abc import Callable, Sequence
from itertools import cycle

import numpy as np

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
    project,
    rectangle,
    shared_area,
    sides,
)
from vision.pictures.backs import sketch
from vision.pictures.gallery import Gallery
from vision.pictures.naming import named_twins
from vision.pictures.twins import twins_in
from vision.reading.finder import Box, Finds
from vision.reading.pack_eyes import PackEyes
from vision.reading.readers import Look
from vision.reading.sighting import Sighting
from vision.reading.sizes import Sizes
from vision.snapshot import Presence
from vision.sources.frame import Frame
from vision.tracking.camera_motion import match_layouts
from vision.tracking.neighbours import neighbours
from vision.tracking.table import Table
from vision.tracking.track import Track

# How wide the finder sees a card: wide enough for its indices, or in a survey just its outline.
_CLOSE_WIDTH, _SURVEY_WIDTH = 72, 48
_CLOSER_WIDTHS = (116, 104, 128)
"""For a second look at a doubtful card, or at a heap, where a small index may settle it."""
_SEARCH_SIDE = 1280
_SIZES = (0.55, 1.8)
"""How far from the pack's card size a card can look, under a steep camera."""
_SEARCHES_BESIDE = 2
_JUST_NOW = 4.0


def _is_as_it_was(track: Track) -> bool:
    """In plain view, or a back of which too much still shows for it to have been turned."""
    if track.presence is Presence.HIDDEN:
        return track.touched and not track.face_up and track.unlikeness < 0.5
    return track.presence is Presence.SEEN


class Inspector:
    def __init__(self, table: Table, eyes: PackEyes) -> None:
        self._table, self.eyes = table, eyes
        self.newest_patch: Callable[[Quad], Floats | None] = lambda quad: None
        """Round what was just put down within a quad. A lookout, which can tell, sets it."""
        eyes.still_up = table.still_up
        self._closer_widths = cycle(_CLOSER_WIDTHS)
        self._bounds = rectangle(0, 0, 1, 1)

    def bound(self, area: tuple[float, float, float, float], image: Image) -> None:
        self._bounds = floats(rectangle(*area) * image.shape[1::-1])

    def relocate(self, frame: Frame, only_if_moved: bool = False) -> bool:
        """Look afresh, and find the old places again by their pattern. True if it was done."""
        finder = self.eyes.eyes.finder
        # A photo is the only look that its turn gets.
        finds = (
            finder.search(frame.image) if frame.posed else finder.search(frame.image, _SEARCH_SIDE)
        )
        sightings = self._read(frame, finds, whole_table=True, any_size=True)
        there = [track for track in self._table.tracks if track.presence is not Presence.GONE]
        whole = [sighting.outline for sighting in sightings if sighting.showing > 0.6]
        matrix = None
        if there and whole:
            before = floats([centre(track.outline) for track in there])
            width = float(np.median([min(sides(outline)) for outline in whole]))
            zoom = width / (self._table.card_width or width)
            matrix = match_layouts(before, floats([*map(centre, whole)]), zoom, width)
            if matrix is not None and only_if_moved:
                only_if_moved = np.abs(project(before, matrix) - before).mean() < 0.1 * width
        if only_if_moved and (matrix is not None or len(whole) < 6):
            return False
        self._table.gaps += bool(there) and matrix is None
        self._table.follow_camera(np.eye(3, dtype=np.float32) if matrix is None else matrix)
        self._table.take(frame, sightings)
        return True

    def survey(self, frame: Frame) -> None:
        height, width = frame.image.shape[:2]
        self.inspect(frame, rectangle(0, 0, width, height), whole_table=True)
        clear = [t for t in self._table.tracks if t.shape and t.presence is Presence.SEEN]
        seeds = [track.outline for track in clear if track.searches_beside < _SEARCHES_BESIDE]
        for track in clear:
            track.searches_beside += 1
        if boxes := neighbours(frame.image, seeds, [track.outline for track in self._table.tracks]):
            sightings = self._read(frame, Finds(boxes, []), whole_table=True)
            self._table.take(frame, [sighting for sighting in sightings if sighting.face == BACK])

    def inspect(
        self, frame: Frame, region: Quad, again: Sequence[Track] = (), whole_table: bool = False
    ) -> Quad:
        """Find and read the cards in `region`, and return what was covered.

        Those in plain view are read only if they are in `again`.
        """
        heaped = self.eyes.gallery if self._table.reads_heaps and not whole_table else None
        if heaped and (again or self._found_twins(frame, region, heaped)):
            return region  # A second outline of a picture on a heap is seldom a better one.
        is_a_heap = self._table.reads_heaps and bool(again)
        if is_a_heap:
            # The card beneath may stick out by most of its width, and hardly change the picture.
            region, again = grown(region, 1.7), self._table.tracks.copy()
        margin = 0.7 * (self._table.card_width or 0.1 * max(frame.image.shape))
        limit = frame.image.shape[1::-1]
        left, top = np.clip(region.min(axis=0) - margin, 0, limit).astype(int).tolist()
        right, bottom = np.clip(region.max(axis=0) + margin, 0, limit).astype(int).tolist()
        window, finder = frame.image[top:bottom, left:right], self.eyes.eyes.finder
        if min(window.shape[:2]) < 16:
            return region
        if self._table.card_width:
            is_large = window.shape[0] * window.shape[1] > 30 * self._table.card_width**2
            widths = [_SURVEY_WIDTH if is_large else _CLOSE_WIDTH]
            is_doubtful = not (self.eyes.gallery or all(track.is_sure for track in again))
            if (is_a_heap or is_doubtful) and not is_large:
                widths.append(next(self._closer_widths))
            finds = finder.find(window, *(width / self._table.card_width for width in widths))
        else:
            finds = finder.search(window, min(max(window.shape), _SEARCH_SIDE))
        finds = self._wanted(finds.shifted(left, top), region, again)
        tiles = self._unfound_tiles(frame, finds, region)
        self._table.take(frame, self._read(frame, finds, whole_table, also=tiles))
        return region

    def _found_twins(self, frame: Frame, region: Quad, gallery: Gallery) -> bool:
        patch = self.newest_patch(region) if contains(self._bounds, centre(region)) else None
        twins = None if patch is None else twins_in(frame.image, patch)
        pair = named_twins(frame.image, gallery, twins) if twins else []
        self._table.take(frame, pair)
        return bool(pair)

    def _unfound_tiles(self, frame: Frame, finds: Finds, region: Quad) -> list[Look]:
        """A photo printed to the edge may not look like a card, but it lies where one lay."""
        is_a_place = self.eyes.gallery and any(
            track.outline is region for track in self._table.tracks
        )
        is_found = any(box.score > 0.7 and overlap(box.quad, region) > 0.6 for box in finds.cards)
        tile = self.eyes.tile_at(frame.image, region) if is_a_place and not is_found else None
        return [tile] if tile else []

    def _wanted(self, finds: Finds, region: Quad, again: Sequence[Track]) -> Finds:
        known = [
            track.outline
            for track in self._table.tracks
            if track.showing > 0.8 and track not in again and _is_as_it_was(track)
        ]
        centres = np.array(known).reshape(-1, 4, 2).mean(axis=1)
        slack = 0.3 * (self._table.card_width or 0)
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
        width = None if any_size else self._table.card_width
        cards = [
            box
            for box in finds.cards
            if contains(self._bounds, centre(box.quad))
            and (not width or box.score > 0.8 or _SIZES[0] < sides(box.quad)[0] / width < _SIZES[1])
        ]
        sizes = Sizes() if any_size else self._table.sizes
        glances = self.eyes.glance(frame.image, cards, sizes)
        if (self.eyes.gallery or self.eyes.is_back_proven) and not any_size:
            glances = [look for look in glances if not self._is_cloth(frame, look)]
        glances += also
        if whole_table or not self.eyes.back.known:
            self._learn_back(frame, [look.outline for look in self.eyes.may_be_backs(glances)])
        indices = [box for box in finds.indices if contains(self._bounds, centre(box.quad))]
        return self.eyes.read(frame.image, glances, indices, sizes.fits, self._table.reads_heaps)

    def _is_cloth(self, frame: Frame, look: Look) -> bool:
        """A patch of cloth can pass for a card, but it was never put down or turned up."""
        if self._table.reads_heaps:
            patch = self.newest_patch(look.outline)
            return patch is None or shared_area(patch, look.outline) < 0.7 * area(look.outline)
        earliest = frame.time - _JUST_NOW
        for track in self._table.tracks:
            fit = overlap(track.outline, look.outline)
            if track.presence is not Presence.GONE and fit > 0.5:
                return False
            if track.presence is Presence.GONE and 0.05 < fit < 0.7:
                earliest = max(earliest, track.presence_since + 1)  # It was only laid bare.
        is_new = self._table.last_change(look.outline) > earliest
        if is_new or not self.eyes.back.known:
            return False
        is_a_face = not self.eyes.gallery and look.odds[: FACES.index(JOKER)].max() > SURE
        return not (is_a_face or self.eyes.is_back(frame.image, look))

    def _learn_back(self, frame: Frame, fresh: list[Quad]) -> None:
        """Again at every survey, so that it keeps up with the light and with a change of pack."""
        lying = [
            track.outline
            for track in self._table.tracks
            if track.presence is Presence.SEEN and track.showing > 0.9 and not track.touched
            if not track.face_up or not self.eyes.back.known
            if not any(contains(outline, centre(track.outline)) for outline in fresh)
        ]
        self.eyes.back.learn([sketch(frame.image, outline) for outline in (*fresh, *lying)])
