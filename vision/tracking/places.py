"""Every place on the table, and which detection is which."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from statistics import median

import numpy as np

from vision.faces import BACK, DOUBTED, JOKER, PICTURE, SURE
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
    shared_area,
)
from vision.observation import Hand, Place
from vision.tracking.background import Background
from vision.tracking.cloth import Cloth
from vision.tracking.grid import Mask, View, cells_at, values_at
from vision.tracking.hands import Hands
from vision.tracking.track import Detection, Findings, Track, agreement

# Shares of a card.
_HIDDEN, _DISTURBED, _CHANGED, _ALL_BUT, _SAME_SPOT = 0.2, 0.15, 0.3, 0.7, 0.82
IN_THE_WAY = 0.1
"""The share of a card that a hand must cover, for a look to settle nothing."""
_USUAL_CELLS = 10.0
_MOST_OLD_PLACES = 80
_FEWEST_IN_A_LAYOUT, _FEWEST_IN_A_PACK, _FEWEST_TURNED = 6, 3, 2
_TOUCHING = 0.7
"""Card widths from a card's middle to the fingertips."""


def _affinity(found: Detection, track: Track, on_a_heap: bool) -> float:
    """Above zero, `found` may be what lies in this place. The same card outranks any other."""
    sighting, place, fit = found.sighting, track.place, overlap(found.outline, track.outline)
    if on_a_heap and track.is_buried and found.laid > track.seen_at:
        return 0  # It is far likelier to be a new card than one come up from beneath.
    if place.is_face and sighting.face != BACK:
        is_renamed = on_a_heap and sighting.number is not None and sighting.number == track.number
        if is_renamed or agreement(place.reading, sighting.reading) > 0.4:
            return 2 + fit if fit > 0.2 else 0
        # On a heap, what reads otherwise is another card.
        return 0 if on_a_heap else fit - 0.6
    if place.is_back and sighting.face == BACK:
        return 2 + fit if fit > 0.3 else 0
    # The outline that is guessed from a corner must fit better.
    return fit - (0.4 if sighting.showing > 0.45 else 1 if on_a_heap else 0.6)


def _is_credible(found: Detection, on_a_heap: bool) -> bool:
    """Whether it is enough for a new place. A hand on a back can look a little like anything."""
    sighting = found.sighting
    if sighting.face == BACK:
        return sighting.showing > 0.75
    if sighting.showing > 0.75:
        return sighting.chance_of_its_side > 0.25
    # A part of a picture is believed only if it is known, or is plainly most of one.
    if sighting.face == PICTURE:
        return not on_a_heap and sighting.confidence > 0.9 and sighting.showing > 0.45
    return sighting.confidence >= (0.5 if on_a_heap or sighting.showing > 0.4 else 0.9)


def _coincide(a: Quad, b: Quad) -> bool:
    """Whether most of the smaller lies in the larger. An outline from a corner may be too small."""
    return shared_area(a, b) > 0.75 * min(area(a), area(b))


def _touch(a: Track, b: Track) -> bool:
    return shared_area(a.outline, b.outline) > 0


def _is_under_something(track: Track, view: View, changed: Mask, things: Sequence[Quad]) -> bool:
    """A thing far larger than a card has come over it, or a shadow or a small one over a back."""
    outline = track.in_picture(view)
    if track.place.is_back and any(overlap(track.outline, thing) > 0.7 for thing in things):
        return True
    return view.share(changed, grown(outline, 1.8)) > 0.8


def _in_thumbnail(track: Track, view: View, table: Background) -> Image:
    return table.round_about(project(track.outline, view.table_to_grid))


def _shows_a_pack(places: Sequence[Place]) -> bool:
    """Return whether a face is sure, or enough backs lie together."""
    sure = [place for place in places if place.reading[place.face] >= SURE]
    has_a_face = any(place.is_face and place.face != JOKER for place in sure)
    return has_a_face or sum(place.is_back for place in sure) >= _FEWEST_IN_A_PACK


class Places:
    def __init__(self) -> None:
        self.cloth = Cloth(np.zeros((1, 1, 3), np.uint8))
        self.tracks: list[Track] = []
        self._card_width: float | None = None
        self._numbers, self._turned = count(1), set[int]()
        self.has_heaps = True
        """Cards are laid on one another here, since no layout of backs has been seen."""
        self._samples = np.zeros((0, 1, 2), np.float32)
        self._cells: tuple[Floats, np.ndarray] | None = None
        """A map from the table to the grid, and the cells that it takes the samples to."""
        self._all: tuple[Place, ...] = ()
        self._has_seen_a_pack = False

    @property
    def all(self) -> tuple[Place, ...]:
        """Any coloured rectangle passes for a back, so none is sure until a pack has been seen."""
        places = tuple(track.place for track in self.tracks)
        self._has_seen_a_pack = self._has_seen_a_pack or _shows_a_pack(places)
        if not self._has_seen_a_pack:
            doubted = {BACK: DOUBTED}
            places = tuple(replace(p, reading=doubted) if p.is_back else p for p in places)
        self._all = self._all if places == self._all else places
        return self._all

    def shares(self, view: View, mask: Mask) -> list[float]:
        """How much of each place lies in `mask`."""
        if not self.tracks:
            return []
        if self._cells is None or self._cells[0] is not view.table_to_grid:
            points = project(self._samples, view.table_to_grid).reshape(self._samples.shape)
            self._cells = view.table_to_grid, cells_at(mask.shape, points)
        within = mask.take(self._cells[1])
        return list((within.sum(axis=1) / within.shape[1]).tolist())

    def within(self, view: View, mask: Mask, least: float) -> list[Track]:
        shares = zip(self.tracks, self.shares(view, mask), strict=True)
        return [track for track, share in shares if share >= least]

    def feel(self, view: View, covered: Mask, changed: Mask, hands: Iterable[Hand]) -> None:
        """Note which places are covered, changed or touched, with no look by the models."""
        hidden, stirred = self.shares(view, covered), self.shares(view, changed)
        for track, cover, change in zip(self.tracks, hidden, stirred, strict=True):
            if track.is_settled and not (cover or change or track.is_buried or track.place.covered):
                continue
            track.is_settled &= change <= _CHANGED * (1 - cover) or track.place.is_bare
            # Faces are few and soon go, so each is looked for again after any hand over it.
            track.is_settled &= not (track.place.is_face and cover > _CHANGED) or self.has_heaps
            is_covered = cover > _HIDDEN or track.is_buried or not track.is_settled
            if is_covered != track.place.covered:
                track.place = replace(track.place, covered=is_covered)
            if change > _DISTURBED and not track.place.is_bare:
                track.place = replace(track.place, disturbed=view.frame.time)
        for hand in hands:
            for track in self.tracks:
                if math.dist(hand.tip, track.place.centre) < _TOUCHING * track.place.width:
                    track.touches += not track.place.is_bare

    def confirm(self, view: View, table: Background) -> None:
        """Settle the cards of a layout that a hand has left looking just as they did, unread."""
        if self.has_heaps:  # There, another look may find a card that was missed.
            return
        doubted = [t.last_seen is not None and (t.touches or not t.is_settled) for t in self.tracks]
        shares = self.shares(view, table.covered | table.moving) if any(doubted) else []
        for track, is_doubted, share in zip(self.tracks, doubted, shares, strict=False):
            if is_doubted and share < IN_THE_WAY:
                track.confirm(_in_thumbnail(track, view, table), view.frame.time)

    def wanting_a_look(self, view: View, busy: Mask) -> list[Quad]:
        """The outlines, on the grid, of places that are in doubt and can now be seen."""
        wanting = [track.wants_a_look(self.has_heaps) for track in self.tracks]
        shares = self.shares(view, busy) if any(wanting) else []
        return [
            project(track.outline, view.table_to_grid)
            for track, wants, share in zip(self.tracks, wanting, shares, strict=False)
            if wants and share < IN_THE_WAY
        ]

    def cells_a_card(self, view: View) -> float:
        """A card's width on the grid. Until one has been seen, a guess."""
        (a, b, _), (c, d, _), _ = view.table_to_grid.tolist()
        scale = abs(a * d - b * c) ** 0.5
        return float(self._card_width * scale) if self._card_width else _USUAL_CELLS

    def update(self, view: View, found: Findings, table: Background, hands: Hands) -> list[Track]:
        """Give each detection to its place, and settle the rest in view. Return those seen."""
        seen = self.take(view, found.detections)
        for track in (track for track in self.tracks if track in found.in_view):
            track.was_looked_at()
            if track in seen or track.is_settled:
                track.is_settled = True
                if track in seen and track.place.reading[track.place.face] >= SURE:
                    track.last_seen = _in_thumbnail(track, view, table)
            elif _is_under_something(track, view, table.changed, found.things):
                track.bury()
            else:
                hand = hands.at(track.place.centre, track.place.width, view.frame.time)
                self.lose(track, view, table.changed | (table.changed_at > track.seen_at), hand)
        return seen

    def take(self, view: View, detections: Sequence[Detection]) -> list[Track]:
        """Give each detection to its place, best fits first. Returns the places that were seen."""
        pairs = [
            (_affinity(found, track, self.has_heaps), row, column)
            for row, found in enumerate(detections)
            for middle in [centre(found.outline).tolist()]
            for column, track in enumerate(self.tracks)
            if math.dist(middle, track.place.centre) < 1.5 * track.place.width
        ]
        owners: dict[int, Track] = {}
        for affinity, row, column in sorted(pairs, reverse=True):
            if affinity > 0 and row not in owners and self.tracks[column] not in owners.values():
                owners[row] = self.tracks[column]
        seen = []
        # Known places first, so that a second sighting of one of them is not taken for a new card.
        for row, found in sorted(enumerate(detections), key=lambda item: item[0] not in owners):
            track, is_credible = owners.get(row), _is_credible(found, self.has_heaps)
            if track and track.rules_out(found):
                seen.append(track)
            elif track and (is_credible or not track.shows_another(found)):
                was_dealt = track.place.is_back and track.began_as_a_back and not self.has_heaps
                track.observe(view, found)
                self._turned |= {track.place.id} if was_dealt and track.place.is_face else set()
                seen.append(track)
            elif is_credible and not self._is_taken(found, seen):
                self.tracks.append(Track(next(self._numbers), view, found))
                seen.append(self.tracks[-1])
        for track in (t for t in seen if t.place.is_back and t.first_laid < self.cloth.since):
            self.cloth.note(track.outline, is_a_card=True)
        self._tidy()
        return seen

    def _is_taken(self, found: Detection, seen: Sequence[Track]) -> bool:
        """One card can be found twice, and parts of two neighbours can pass for a third back."""
        if not self.has_heaps and any(_coincide(found.outline, t.outline) for t in seen):
            return True
        lying = (t for t in self.tracks if t.is_settled and not t.place.is_bare)
        shared = sum(shared_area(found.outline, track.outline) for track in lying)
        return found.sighting.face == BACK and shared > 0.5 * area(found.outline)

    def lose(self, track: Track, view: View, changed: Mask, hand: Hand | None) -> None:
        """A card is not found: it is beneath another, or has gone. `changed` is since it was."""
        if self._is_beneath_another(track) and not self._has_left(track, view, changed):
            track.bury()
            return
        track.clear(view.frame.time, hand)
        # Under what was put down, the cloth is known already, and a card may only have been lost.
        if track.first_laid < self.cloth.since:
            self.cloth.show(view, track.outline)
        for other in self.tracks:
            other.is_settled &= not (other.is_buried and shared_area(other.outline, track.outline))

    def _has_left(self, track: Track, view: View, changed: Mask) -> bool:
        """Whether the part of a back that no face lies on has changed too."""
        faces = [grown(t.outline, 1.2) for t in self.tracks if t.place.is_face]
        open_spots = [s for s in track.samples if not any(contains(face, s) for face in faces)]
        if not track.place.is_back or len(open_spots) < _HIDDEN / 2 * len(track.samples):
            return False
        return bool(values_at(changed, project(open_spots, view.table_to_grid)).mean() > _ALL_BUT)

    def _is_beneath_another(self, track: Track) -> bool:
        later = (
            other
            for other in self.tracks
            if other.place.is_face and other is not track
            # Two that came together cannot each be beneath the other.
            if (other.place.since, not other.is_buried) > (track.place.since, False)
        )
        shares = (shared_area(t.outline, track.outline) / area(track.outline) for t in later)
        # A face that lies just where a back did is that card, turned.
        most = _SAME_SPOT if track.place.is_back else math.inf
        return _HIDDEN < max(shares, default=0) < most

    def forget(self, tracks: Sequence[Track]) -> None:
        if tracks:
            self.tracks = [track for track in self.tracks if track not in tracks]
            self._tidy()

    @property
    def has_backs_turned(self) -> bool:
        """Whether faces have come up where backs lay, and those backs have come again."""
        again = (t for t in self.tracks if t.place.id in self._turned and t.place.is_back)
        return sum(1 for _ in again) >= _FEWEST_TURNED

    def _is_a_layout(self) -> bool:
        """Return whether many backs lie here, or faces have come up mostly where backs lay."""
        backs = [t for t in self.tracks if t.place.is_back and not t.is_buried]
        if len(backs) >= _FEWEST_IN_A_LAYOUT or len(self._turned) >= _FEWEST_TURNED:
            return True
        # Those of a fan overlap.
        apart = (t for t in backs if not any(_touch(t, other) for other in backs if other is not t))
        laid = sum(t.has_changed and not t.began_as_a_back for t in self.tracks)
        return not laid and sum(t.is_settled for t in apart) + len(self._turned) > 1

    def _tidy(self) -> None:
        old = [t for t in self.tracks if t.place.is_bare or (t.place.is_face and t.place.covered)]
        for track in sorted(old, key=lambda track: -track.place.since)[_MOST_OLD_PLACES:]:
            self.tracks.remove(track)
        self._samples, self._cells = floats([track.samples for track in self.tracks]), None
        widths = [t.place.width for t in self.tracks if t.place.showing > 0.85 and not t.place.held]
        self.has_heaps = not self._is_a_layout()
        self._card_width = median(widths) if widths else None
