"""Finding and reading the cards in one patch of a frame, and bringing the places up to date."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np

from vision.crops import CropShape
from vision.geometry import (
    Floats,
    Image,
    Quad,
    centre,
    contains,
    floats,
    grown,
    overlap,
    project,
    sides,
)
from vision.reading.finder import Finds
from vision.reading.pack_eyes import PackEyes, Surroundings
from vision.reading.readers import Look
from vision.reading.rectangles import plainest_rectangle
from vision.reading.sighting import Sighting
from vision.reading.sizes import Sizes
from vision.tracking.background import Background
from vision.tracking.grid import Mask, View, filled, samples, values_at, widened
from vision.tracking.hands import Hands
from vision.tracking.pack_model import PackModel
from vision.tracking.places import IN_THE_WAY, Places
from vision.tracking.schedule import Patch
from vision.tracking.track import Detection, Track

# How wide the finder sees a card: wide enough for its indices, or in a survey just its outline.
_CLOSE_WIDTH, _SURVEY_WIDTH = 72, 48
_CLOSER_WIDTHS = (116, 104, 128)
"""For a doubtful card, or a heap, where a small index may settle it."""
_SEARCH_SIDE = 1280
_CERTAIN = 0.99
_ARRIVED = 0.65
"""The share of an outline that has changed, for it to be of something just put down."""
_ONE_CARD_FOR = 0.8
"""Seconds within which a face that is seen again in its place is no other card's."""
_STILL_NEW = 1.0
"""Seconds for which a change counts as an arrival, after it was taken into the resting table."""
_HAND_MASK = CropShape(16, 16)


class Detector:
    def __init__(
        self,
        eyes: PackEyes,
        places: Places,
        pack_model: PackModel,
        table: Background,
        hands: Hands,
        is_heaped: bool,
    ) -> None:
        self._eyes, self._places, self._pack_model = eyes, places, pack_model
        self._table, self._hands, self._is_heaped = table, hands, is_heaped
        self._closer_widths = cycle(_CLOSER_WIDTHS)
        self.wants_a_survey = True

    def survey(self, view: View) -> None:
        """Look all over the play area for cards that have no place."""
        image, sizes = view.frame.image, self._pack_model.sizes(view)
        finds = self._find(view, view.area, sizes, [_SURVEY_WIDTH])
        lying = [t.outline for t in self._places.tracks if not t.place.is_bare]
        outlines = (project(outline, view.table_to_grid) for outline in lying)
        taken = self._table.covered | filled(self._table.covered.shape, outlines)
        boxes = [box for box in finds.cards if view.share(taken, box.quad) < 0.4]
        looks = self._eyes.glance(image, boxes, sizes)
        if self._is_heaped:  # With no layout to be found, a doubtful card is likelier to be cloth.
            looks = [look for look in looks if look.presence > 0.95]
        self._pack_model.learn_from_survey(view, looks)
        context = self._context(view, sizes, None)
        self._take(view, self._eyes.read(image, looks, [] if lying else finds.indices, context))
        self._pack_model.measure()
        self.wants_a_survey = False

    def look(self, view: View, patch: Patch) -> None:
        """Find and read the cards in a patch. One that was there, and is not found, has gone."""
        near, time = self._places.within(view, patch.cells, 0.25), view.frame.time
        seen = self._take(view, self._sightings(view, patch, near))
        hidden = self._places.shares(view, self._table.covered | self._table.moving)
        for track, share in zip(self._places.tracks, hidden, strict=True):
            if track in near and share < IN_THE_WAY:
                track.was_looked_at()
                if track in seen or track.is_settled:
                    track.is_settled = True
                elif self._is_under_something(view, track):
                    track.bury()
                else:
                    hand = self._hands.at(track.place.centre, track.place.width, time)
                    changed = self._table.changed | (self._table.changed_at > track.seen_at)
                    self._places.lose(track, view, changed, hand)
        self._pack_model.measure()

    def _is_under_something(self, view: View, track: Track) -> bool:
        """A thing far larger than a card has come over it, or a small one over part of a back."""
        outline, changed = track.in_picture(view), self._table.changed
        if track.place.is_back and IN_THE_WAY < view.share(changed, outline) < 0.5:
            looks = self._eyes.revisit(view.frame.image, [outline])
            return any(look.presence > 0.8 for look in looks)
        return view.share(changed, grown(outline, 1.8)) > 0.8

    def _sightings(self, view: View, patch: Patch, near: Sequence[Track]) -> list[Sighting]:
        """Look where cards have lain, and with the finder only if they do not explain the patch."""
        image, eyes, table = view.frame.image, self._eyes, self._table
        hull = project(patch.hull, np.linalg.inv(view.to_grid))
        # Until a card has been played, the sizes on the table may be those of its pattern.
        usual = self._pack_model.sizes(view)
        sizes = usual if self._pack_model.shape else Sizes()
        is_laid = (table.changed & patch.clear).sum() > 0.5 * patch.cells.sum()
        context = self._context(view, sizes, hull if self._is_heaped and is_laid else None)
        looks = [] if self._is_heaped else self._revisited(view, near)
        sightings = eyes.read(image, looks, [], context) if looks else []
        plain = [s for s in sightings if s.confidence > _CERTAIN and s.showing > 0.85]
        if _unexplained(view, patch.cells, plain) > 0.3 and self._may_hold_a_card(patch, near):
            is_doubtful = self._is_heaped or any(track.is_doubtful for track in near)
            widths = [_CLOSE_WIDTH, *([next(self._closer_widths)] if is_doubtful else [])]
            finds = self._find(view, hull, sizes, widths)
            # The lower card of a pair may hardly show against the heap, nor a card against a hand.
            reach = widened(patch.cells, self._places.cells_a_card(view))
            reach &= patch.cells | table.covered | self._is_heaped
            boxes = [box for box in finds.cards if view.share(reach, box.quad) > 0.2]
            indices = [box for box in finds.indices if view.share(reach, box.quad) > 0.2]
            glances = eyes.glance(image, boxes, sizes)
            glances = [g for g in glances if g.score > 0.7 or self._may_be_sized(g, usual)]
            found = [self._vouched_for(view, look) for look in glances]
            found += self._by_its_sides(view, patch, [*found, *looks], context)
            # Where a card has been turned, the finder places it better than its old outline does.
            looks = [old for old in looks if not any(_replaces(new, old) for new in found)]
            looks = [*found, *looks]
            sightings = eyes.read(image, looks, indices, context)
        clear = table.changed & patch.clear
        arrived = [look for look in looks if view.share(clear, look.outline) > _ARRIVED]
        self.wants_a_survey |= self._pack_model.learn_from_arrivals(view, arrived)
        return sightings

    def _may_be_sized(self, look: Look, usual: Sizes) -> bool:
        """A piece of a tile must not be the first card played, which gives the pack's size."""
        is_first = not (self._pack_model.shape or self._is_heaped) and self._eyes.is_faceless(look)
        return not is_first or usual.fits(look.outline)

    def _may_hold_a_card(self, patch: Patch, near: Sequence[Track]) -> bool:
        """What a hand leaves as it was, where no card lay, holds none."""
        if self._is_heaped or any(not track.place.is_bare for track in near):
            return True
        return bool((self._table.differences() | self._table.covered)[patch.cells].mean() > 0.25)

    def _by_its_sides(
        self, view: View, patch: Patch, looks: Sequence[Look], context: Surroundings
    ) -> list[Look]:
        """A card that has just come, and that is none of `looks`."""
        table, width = self._table, self._places.cells_a_card(view)
        arrived = table.changed | (table.changed_at > view.frame.time - _STILL_NEW)
        arrived &= widened(patch.cells, width)
        if self._is_heaped or np.count_nonzero(arrived) < 0.5 * width**2:
            return []
        whole = [x.outline for x in looks if _is_whole(x) and context.may_be_card(x.outline)]
        near = self._places.within(view, widened(arrived, 0.2 * width), 0.01)
        whole += [track.in_picture(view) for track in near if track.lies_as_seen]
        arrived &= ~_cells_of(view, arrived, whole)
        if not 0.5 < np.count_nonzero(arrived) / width**2 < 8:
            return []
        image, to_picture = view.frame.image, floats(np.linalg.inv(view.to_grid))
        middle = floats(project(patch.hull, to_picture).mean(axis=0))
        if not (shape := self._pack_model.sizes(view).shape_at(middle)):
            return []
        found = plainest_rectangle(image, arrived.view(np.uint8), to_picture, shape)
        if self._is_a_gap(view, found.outline):
            return []
        is_clear = view.share(table.covered | table.moving, found.outline) < IN_THE_WAY
        return self._eyes.look_in(image, found, is_clear)

    def _is_a_gap(self, view: View, outline: Quad) -> bool:
        """Among cards that lie close, a gap has four straight sides too."""
        lying = [t.in_picture(view) for t in self._places.tracks if not t.place.is_bare]
        around = grown(outline, 1.3)
        beside = (around + np.roll(around, 1, axis=0)) / 2
        return all(any(contains(card, spot) for card in lying) for spot in beside)

    def _vouched_for(self, view: View, look: Look) -> Look:
        """What has just been put down needs less of the networks' faith to be a whole card."""
        if look.presence < 0.3 or view.share(self._table.changed, look.outline) < _ARRIVED:
            return look
        is_clear = not self._is_heaped and view.share(self._table.covered, look.outline) == 0
        is_whole = is_clear and look.showing > 0.6 and self._eyes.is_faceless(look)
        return replace(look, score=max(look.score, 0.7), showing=max(look.showing, 0.92 * is_whole))

    def _revisited(self, view: View, tracks: Sequence[Track]) -> list[Look]:
        outlines: list[Quad] = []
        for track in sorted(tracks, key=lambda track: track.place.is_bare):
            outline = track.in_picture(view)
            if all(overlap(outline, other) < 0.5 for other in outlines):
                outlines.append(outline)
        return self._eyes.revisit(view.frame.image, outlines)

    def _find(self, view: View, region: Floats, sizes: Sizes, widths: Sequence[float]) -> Finds:
        """Run the finder round `region`, at the scales that make a card each of `widths`."""
        image, finder = view.frame.image, self._eyes.eyes.finder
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

    def _context(self, view: View, sizes: Sizes, laid: Floats | None) -> Surroundings:
        def cover(outline: Quad) -> Image | None:
            if view.share(self._table.covered, grown(outline, 1.1)) < 0.04:
                return None
            covered = widened(self._table.covered, 1).view(np.uint8)
            return _HAND_MASK.cut(covered, project(outline, view.to_grid))

        def reading(outline: Quad) -> Mapping[str, float]:
            there = project(outline, view.to_table)
            for track in reversed(self._places.tracks):
                is_there = track.place.is_face and overlap(track.outline, there) > 0.55
                if is_there and self._is_still_there(view, track):
                    return track.place.reading
            return {}

        return Surroundings(sizes.fits, cover, reading, self._is_heaped, laid)

    def _is_still_there(self, view: View, track: Track) -> bool:
        """Whether no other card can have taken its place. On a heap, one can at any moment."""
        table, outline = self._table, track.in_picture(view)
        if self._is_heaped:
            stirred = table.covered | (table.moved_at > track.place.since + _ONE_CARD_FOR)
            return view.share(stirred, outline) < _ARRIVED / 2
        is_as_it_was = view.share(table.changed, outline) < _ARRIVED / 2
        return is_as_it_was or view.frame.time - track.seen_at < _ONE_CARD_FOR

    def _take(self, view: View, sightings: Sequence[Sighting]) -> list[Track]:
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
        return self._places.take(view, detections)


def _is_whole(look: Look) -> bool:
    return look.showing > 0.9 and look.presence > 0.9


def _replaces(new: Look, old: Look) -> bool:
    """A card that is whole leaves little to be seen of any other, and can be misread for it."""
    if _is_whole(new):
        return overlap(old.outline, new.outline) > 0.25
    return new.showing > old.showing - 0.2 and overlap(old.outline, new.outline) > 0.6


def _cells_of(view: View, like: Mask, outlines: Iterable[Quad]) -> Mask:
    """Those under some cards in the frame, or just round them."""
    return filled(like.shape, (project(grown(outline, 1.15), view.to_grid) for outline in outlines))


def _unexplained(view: View, cells: Mask, sightings: Sequence[Sighting]) -> float:
    """The share of `cells` that lies outside every sighting."""
    explained = _cells_of(view, cells, (sighting.outline for sighting in sightings))
    return np.count_nonzero(cells & ~explained) / np.count_nonzero(cells)
