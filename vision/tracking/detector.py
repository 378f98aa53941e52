"""Finding and reading the cards in one patch of a frame. It changes no place."""

from collections.abc import Iterable, Sequence
from itertools import cycle

import numpy as np

from vision.faces import BACK, PICTURE
from vision.geometry import (
    Floats,
    Quad,
    centre,
    contains,
    floats,
    grown,
    overlap,
    project,
    sides,
)
from vision.reading.finder import Box, Finder, Finds
from vision.reading.pack_eyes import PackEyes
from vision.reading.readers import Look
from vision.reading.sighting import Sighting
from vision.reading.sizes import Sizes
from vision.tracking.background import Background
from vision.tracking.grid import Mask, View, filled, samples, values_at, widened
from vision.tracking.hands import Hands
from vision.tracking.pack_model import PackModel
from vision.tracking.places import IN_THE_WAY, Places
from vision.tracking.proposals import like_the_backs, where_changed
from vision.tracking.schedule import Patch
from vision.tracking.spots import Spots
from vision.tracking.track import Detection, Findings, Track

# How wide the finder sees a card: wide enough for its indices, or in a survey just its outline.
_CLOSE_WIDTH, _TILE_WIDTH, _SURVEY_WIDTH = 72, 56, 48
_CLOSER_WIDTHS = (116, 104, 128)
"""For a doubtful card, or a heap, where a small index may settle it."""
_SEARCH_SIDE = 1280
_CERTAIN, _PLAIN_SIDE = 0.99, 0.93
_STILL_THERE = 0.85
"""That a back's place holds a card after a hand has been there, before it is looked at."""
_UNPROVEN, _LIKE_THE_REST = 0.8, 0.55
"""How likely a card must be that nobody was seen to put down, and a back among others."""
_ARRIVED = 0.65
"""The share of an outline that has changed, for it to be of something just put down."""
_JUST_LAID = 1.0
"""Seconds."""


class Detector:
    def __init__(
        self,
        eyes: PackEyes,
        places: Places,
        pack_model: PackModel,
        table: Background,
        hands: Hands,
    ) -> None:
        self._eyes, self._places, self._pack_model = eyes, places, pack_model
        self._table, self._hands = table, hands
        self._closer_widths = cycle(_CLOSER_WIDTHS)

    def survey(self, view: View) -> Findings:
        """Look all over the play area for cards that have no place."""
        image, sizes, eyes = view.frame.image, self._pack_model.sizes(view), self._eyes
        finds = self._find(eyes.eyes.tile_finder, view, view.area, sizes, [_SURVEY_WIDTH])
        lying = [track for track in self._places.tracks if not track.place.is_bare]
        outlines = (project(track.outline, view.table_to_grid) for track in lying)
        taken = self._table.covered | filled(self._table.covered.shape, outlines)
        looks = eyes.glance(image, [b for b in finds.cards if view.share(taken, b.quad) < 0.4])
        likely = [look for look in looks if look.faith > _UNPROVEN]
        self._pack_model.learn_from_survey(view, likely)
        backs = [t.in_picture(view) for t in lying if t.place.is_back and t.is_settled]
        taken |= _cells_of(view, taken, (look.outline for look in likely))
        more = like_the_backs(
            view, self._table.resting, backs, taken, self._places.cells_a_card(view)
        )
        looks += eyes.glance(image, [box for box in more if contains(view.area, centre(box.quad))])
        context = self._spots(view).surroundings(sizes)
        sightings = eyes.read(image, [look for look in looks if look.faith > 0.1], [], context)
        least = _LIKE_THE_REST if backs else _UNPROVEN
        found = [s for s in sightings if s.chance_of_its_side > (_UNPROVEN, least)[s.face == BACK]]
        return Findings(self._detections(view, found))

    def look(self, view: View, patch: Patch) -> Findings:
        """Find and read the cards in a patch."""
        near, table = self._places.within(view, patch.cells, 0.25), self._table
        looks, sightings = self._sightings(view, patch, near)
        hidden = self._places.shares(view, table.covered | table.moving)
        tracks = zip(self._places.tracks, hidden, strict=True)
        clear = table.changed & patch.clear
        return Findings(
            self._detections(view, sightings),
            in_view=[track for track, share in tracks if track in near and share < IN_THE_WAY],
            things=[project(look.outline, view.to_table) for look in looks if look.presence > 0.6],
            arrivals=[look for look in looks if view.share(clear, look.outline) > _ARRIVED],
        )

    def _sightings(
        self, view: View, patch: Patch, near: Sequence[Track]
    ) -> tuple[list[Look], list[Sighting]]:
        """Look where cards have lain, and with the finder only if they do not explain the patch."""
        if not (near or self._may_hold_a_card(patch, near)):
            return [], []  # The frame need not even be decoded.
        image, eyes, table = view.frame.image, self._eyes, self._table
        # Until a card has been played, the sizes on the table may be those of its pattern.
        spots, has_heaps = self._spots(view), self._places.has_heaps
        context = spots.surroundings(sizes := spots.sizes if self._pack_model.shape else Sizes())
        looks = [] if has_heaps else self._revisited(view, near)
        sightings = eyes.read(image, looks, [], context) if looks else []
        plain = [s for s in sightings if _is_plain(s)]
        if _unexplained(view, patch.cells, plain) > 0.3 and self._may_hold_a_card(patch, near):
            is_doubtful = has_heaps or any(track.is_doubtful for track in near)
            widths = [_CLOSE_WIDTH, *([next(self._closer_widths)] if is_doubtful else [])]
            finds = self._find(
                eyes.finder,
                view,
                view.hull(patch.cells),
                sizes,
                widths if eyes.finder is eyes.eyes.finder else [_TILE_WIDTH],
            )
            # The lower card of a pair may hardly show against the heap, nor a card against a hand.
            reach = widened(patch.cells, self._places.cells_a_card(view))
            reach &= patch.cells | table.covered | has_heaps
            boxes = [box for box in finds.cards if view.share(reach, box.quad) > 0.2]
            indices = [box for box in finds.indices if view.share(reach, box.quad) > 0.2]
            found = eyes.glance(image, boxes)
            laid = (table.changed | (table.changed_at > view.frame.time - _JUST_LAID)) & reach
            laid &= ~widened(table.covered | table.moving, 1)
            if has_heaps and (laid & patch.clear).sum() > self._places.cells_a_card(view) ** 2 / 2:
                found += eyes.on_a_heap(image, view.hull(laid), found, spots.sizes)
            likely = (look.outline for look in (*found, *looks) if look.faith > 0.5)
            missed = table.changed & patch.cells & ~_cells_of(view, patch.cells, likely)
            found += eyes.glance(image, where_changed(view, missed, spots.sizes))
            looks = eyes.together(found, looks)
            sightings = eyes.read(image, looks, indices, context)
        return looks, sightings

    def _may_hold_a_card(self, patch: Patch, near: Sequence[Track]) -> bool:
        """What a hand leaves as it was, where no card lay, holds none."""
        if self._places.has_heaps or any(not track.place.is_bare for track in near):
            return True
        return bool((self._table.differences() | self._table.covered)[patch.cells].mean() > 0.25)

    def _revisited(self, view: View, tracks: Sequence[Track]) -> list[Look]:
        boxes: list[Box] = []
        for track in sorted(tracks, key=lambda track: track.place.is_bare):
            outline = track.in_picture(view)
            if all(overlap(outline, other.quad) < 0.5 for other in boxes):
                boxes.append(
                    Box(
                        outline,
                        _STILL_THERE if track.place.is_back and not track.place.held else 0.5,
                    )
                )
        return [look for look in self._eyes.glance(view.frame.image, boxes) if look.faith > 0.03]

    def _find(
        self, finder: Finder, view: View, region: Floats, sizes: Sizes, widths: Sequence[float]
    ) -> Finds:
        """Run the finder round `region`, at the scales that make a card each of `widths`."""
        image = view.frame.image
        width, _ = sizes.shape_at(floats(region.mean(axis=0))) or (0, 0)
        margin, limit = 0.6 * (width or 0.1 * max(image.shape)), image.shape[1::-1]
        left, top = np.clip(region.min(axis=0) - margin, 0, limit).astype(int).tolist()
        right, bottom = np.clip(region.max(axis=0) + margin, 0, limit).astype(int).tolist()
        window = image[top:bottom, left:right]
        if min(window.shape[:2]) < 16:
            return Finds([], [])
        if not width:
            # A photo is the only look that its turn gets.
            largest = () if view.frame.posed else (min(max(*window.shape, 300), _SEARCH_SIDE),)
            return finder.search(window, *largest).shifted(left, top)
        if window.shape[0] * window.shape[1] > 30 * width**2:
            widths = (_SURVEY_WIDTH,)
        return finder.find(window, *(wanted / width for wanted in widths)).shifted(left, top)

    def _spots(self, view: View) -> Spots:
        return Spots(view, self._table, self._places, self._hands, self._pack_model)

    def _detections(self, view: View, sightings: Sequence[Sighting]) -> list[Detection]:
        table, time = self._table, view.frame.time
        busy = table.covered | table.moving
        changed_at = np.where(table.differences() | table.covered, time, table.changed_at)
        detections = []
        for sighting in (s for s in sightings if contains(view.area, centre(s.outline))):
            outline = project(sighting.outline, view.to_table)
            # One index that is as it was shows that the card has lain there all along.
            parts = sighting.indices if sighting.showing < 0.45 else [sighting.outline]
            spots = project([samples(part) for part in parts or [sighting.outline]], view.to_grid)
            times = np.sort(values_at(changed_at, spots)).clip(min=time - 99)
            # Covered spots count as just changed, so they sort last.
            in_view = len(times) - np.count_nonzero(values_at(table.covered, spots))
            laid, mostly = float(times[int(0.8 * len(times))]), float(times[int(0.4 * in_view)])
            x, y = centre(outline).tolist()
            hand = self._hands.at((x, y), sides(outline)[0], time)
            is_clear = view.share(busy, sighting.outline) < IN_THE_WAY
            has_arrived = view.share(table.changed, sighting.outline) > _ARRIVED
            found = Detection(sighting, outline, is_clear, laid, hand, has_arrived, mostly)
            detections.append(found)
        return detections


def _is_plain(sighting: Sighting) -> bool:
    """Return whether the finder could add nothing. A deck's face may gain by its indices."""
    has_indices = sighting.face != BACK and not sighting.face.startswith(PICTURE)
    return (
        sighting.chance_of_its_side > (_CERTAIN if has_indices else _PLAIN_SIDE)
        and sighting.showing > 0.85
    )


def _cells_of(view: View, like: Mask, outlines: Iterable[Quad]) -> Mask:
    """Those under some cards in the frame, or just round them."""
    return filled(like.shape, (project(grown(outline, 1.15), view.to_grid) for outline in outlines))


def _unexplained(view: View, cells: Mask, sightings: Sequence[Sighting]) -> float:
    """The share of `cells` that lies outside every sighting."""
    explained = _cells_of(view, cells, (sighting.outline for sighting in sightings))
    return np.count_nonzero(cells & ~explained) / np.count_nonzero(cells)
