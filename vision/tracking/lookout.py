"""Deciding, frame by frame and from a few pixels, which places deserve the models' time."""

import math
from functools import partial

import cv2
import numpy as np

from vision.faces import BACK, PICTURE
from vision.geometry import Floats, Quad, centre, contains, distance, floats, rectangle, sides
from vision.reading.finder import Box
from vision.reading.pack_eyes import Cover
from vision.reading.sighting import Sighting
from vision.snapshot import Presence
from vision.sources.frame import Frame
from vision.tracking.activity import CELL, Activity, above, cell_shares, difference
from vision.tracking.backdrop import Backdrop, relit
from vision.tracking.inspector import Inspector
from vision.tracking.probes import Probes, share_covered, share_unlike
from vision.tracking.table import Table
from vision.tracking.track import Track

# Shares of a card's probes.
_UNCHANGED = 0.07
_STILL = 0.15
_TOUCHED = 0.12
_TURNED_OVER = 0.35
"""While less of a card has changed, a hand beside it has not turned it."""
_SMOTHERED = 0.6
"""With an arm over so much of its surround, a card does not show well enough to be read."""

_A_FINGER = 5
"""Probes of the rim."""
_AT_THE_TIP = 1.5
"""In card lengths."""

_NO_FRAMES_DROPPED = 0.28
_BETWEEN_LOOKS = 0.12
_CALM_FOR_NEW = 0.12
_CALM_FOR_GONE = 0.3
_CALM_FOR_AN_ARM = 0.7
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Lookout:
    def __init__(
        self, table: Table, inspector: Inspector, activity: Activity, backdrop: Backdrop
    ) -> None:
        self._inspector = inspector
        self.table, self.activity, self.backdrop = table, activity, backdrop
        self._probes = Probes(activity)
        self._examined = activity.thumbnail.copy()
        self._examined_at = self._looked_again_at = self._shifted_at = -math.inf
        self._tracks: list[Track] = []
        self._note_reads()
        inspector.eyes.cover = self._cover
        table.last_change = partial(backdrop.last_change, activity)
        inspector.newest_patch = partial(backdrop.newest_patch, activity)

    def _cover(self, outline: Quad) -> Cover:
        rim = self._probes.rim(outline)
        rim, face = rim[self.backdrop.arms.take(rim) > 0], self._probes.face(outline)
        is_reached = len(rim) + np.count_nonzero(self.backdrop.arms.take(face)) >= _A_FINGER / 2
        changed = np.mean(self.backdrop.changed.take(face) > 0)
        # Skin can pass for a shadow or for the table, but most of the card lies as it did.
        if (is_reached and changed < 0.5) or 0.04 < changed < 0.3:
            return Cover.HAND
        if len(rim) < _A_FINGER / 2:
            return Cover.NOTHING
        now, before = (
            floats(image.reshape(-1, 3)[rim[None]])
            for image in (self.activity.thumbnail, self.backdrop.resting)
        )
        return Cover.HAND if share_covered(now, before)[0] * len(rim) >= _A_FINGER else Cover.SHADOW

    def compare(self) -> None:
        if (gain := self.backdrop.compare(self.activity)) is not None:
            self._probes.relight(gain)
            self._examined = relit(self._examined, gain)

    def attend(self, frame: Frame) -> None:
        if self._tracks:
            moving = (self.activity.motion.take(self._probes.on_card) > 0).mean(axis=1).tolist()
            self._feel_arms(moving)
            self._check_places(frame, moving)
            self._note_reads()
        # The rest concerns only what has come to rest, which no single frame can change.
        if frame.time - self._examined_at >= _CALM_FOR_NEW:
            self._examined_at = frame.time
            self._confirm_gone(frame)
            self._explore(frame)
            self._note_reads()
            hidden = [t for t in self._tracks if t.presence is Presence.HIDDEN and not t.buried]
            self.backdrop.settle(self.activity, self._probes.mask(hidden, 1.75))

    def survey(self, frame: Frame) -> None:
        self._inspector.survey(frame)
        self._note_reads()

    def _note_reads(self) -> None:
        """Remember how each card looked when it was read, to know it again without the models."""
        read, self.table.read_since_asked = self.table.read_since_asked, []
        if not read and self._tracks == self.table.tracks:
            return
        self._tracks = list(self.table.tracks)
        self._probes.arrange(self._tracks)
        for track in read:
            if track in self._tracks:
                self._probes.remember(track)
                self._note_jump(track)
                if track.showing > (0.9 if track.touched else 0.45) and track.face != PICTURE:
                    self.backdrop.take_in(self.activity, track.outline)

    def _note_jump(self, track: Track) -> None:
        """A card that changed with nothing seen to change it shows that the film was cut."""
        time = self.activity.time
        turned = time == track.since and track.is_sure
        shifted, gone = time == track.moved, track.presence is Presence.GONE
        is_sudden = track.showing > 0.9 and track.was_at_rest and track.stirred == 1
        is_sudden &= self.activity.step < _NO_FRAMES_DROPPED
        if is_sudden and (turned or (gone and not track.visited)):
            self.table.gaps += 1
        elif is_sudden and shifted and not track.visited:
            # A lost turn shifts two cards. One alone is the reader's own unsteadiness.
            self.table.gaps += time - self._shifted_at < 0.5
            self._shifted_at = time
        track.stirred, track.visited, track.was_at_rest = 0, False, False

    def _feel_arms(self, moving: list[float]) -> None:
        arms = self.backdrop.arms.take(np.hstack([self._probes.on_card, self._probes.round_card]))
        shares = (arms > 0).sum(axis=1) / arms.shape[1]
        for row, (track, share) in enumerate(zip(self._tracks, shares.tolist(), strict=True)):
            was_touched, track.touched = track.touched, share > _TOUCHED
            if track.touched:
                track.visited = True
                track.reach = track.reach if was_touched else None
                if moving[row] < _STILL:
                    continue  # Once it lies still, it may join any hand that rests near it.
                # An arm that only passes over a card did not turn it: its tip must be there.
                arm = self.backdrop.found[int(np.bincount(arms[row])[1:].argmax())]
                gap = distance(arm.tip / self.activity.scale, centre(track.outline))
                if arm.entry and gap < _AT_THE_TIP * sides(track.outline)[1]:
                    track.reach, track.reached_at = arm.entry, self.activity.time
            elif was_touched:
                track.let_go()

    def _check_places(self, frame: Frame, moving: list[float]) -> None:
        probes, threshold = self._probes, self.activity.threshold
        now = probes.colours(slice(None))
        unlike = share_unlike(now, probes.as_seen, threshold).tolist()
        changed, to_inspect = [], []
        may_look_again = frame.time - self._looked_again_at >= _BETWEEN_LOOKS
        for row, track in enumerate(self._tracks):
            if track.buried:
                continue
            if track.presence is Presence.GONE:
                # It may be put back, or have been given up too soon.
                if moving[row] == 0:
                    changed.append(row)
                continue
            if unlike[row] < _UNCHANGED:
                track.become(Presence.SEEN, frame.time)
                track.last_seen, track.stirred = frame.time, 0
                if may_look_again and track.wants_another_look and moving[row] < _STILL:
                    to_inspect.append(track)
                continue
            track.become(Presence.HIDDEN, frame.time)
            track.unlikeness = unlike[row]
            track.stirred += moving[row] > _UNCHANGED
            if moving[row] < _STILL:
                changed.append(row)
        for track in to_inspect.copy():
            track.looks += 1
            self._looked_again_at = frame.time
            if track.is_beyond_doubt and not self.table.reads_heaps:
                to_inspect.remove(track)
                self.table.keep_picture(frame, track, track.outline)
        to_inspect.sort(key=lambda track: -track.showing)
        inspected: list[Quad] = []
        for track in (*to_inspect, *self._glance(frame, self._worth_a_glance(changed, now))):
            if not any(contains(region, centre(track.outline)) for region in inspected):
                inspected.append(self._inspector.inspect(frame, track.outline, again=to_inspect))

    def _worth_a_glance(self, rows: list[int], colours: Floats) -> list[Track]:
        """Not those that look as they did last time, or that have only an arm or its shadow on."""
        if not rows:
            return []
        probes, now = self._probes, colours[rows]
        is_new = share_unlike(now, probes.as_tried[rows], self.activity.threshold) >= _UNCHANGED
        around = (
            probes.surrounds(rows, x) for x in (self.activity.thumbnail, self.backdrop.resting)
        )
        may_be_up = (share_covered(now, probes.as_seen[rows]) > _TURNED_OVER) & (
            share_covered(*around) < _SMOTHERED
        )
        is_clear = [not self._tracks[row].touched or self._tracks[row].face_up for row in rows]
        wanted = np.array(rows)[is_new & (may_be_up | is_clear)]
        probes.as_tried[wanted] = colours[wanted]
        return [self._tracks[row] for row in wanted]

    def _glance(self, frame: Frame, tracks: list[Track]) -> list[Track]:
        """Settle the plain backs, and return the places that show some other card."""
        eyes, others = self._inspector.eyes, []
        looks = eyes.eyes.cards.glance(frame.image, [Box(track.outline, 1.0) for track in tracks])
        for track, look in zip(tracks, looks, strict=True):
            if back := eyes.back_at(frame.image, look):
                if track.has_shape_of(back.outline) or self.table.sizes.fits(back.outline):
                    sighting = Sighting(back.outline, {BACK: 1.0}, back.showing)
                    self.table.observe(frame, track, sighting)
            elif eyes.may_be_face(look, is_clear=not track.touched):
                others.append(track)
        return others

    def _confirm_gone(self, frame: Frame) -> None:
        """A card is gone once nothing is found there, and nothing reaches over its edge."""
        rows = [row for row, track in enumerate(self._tracks) if track.presence is Presence.HIDDEN]
        rows = [row for row in rows if not self._tracks[row].touched]
        if not rows:
            return
        calm = self.activity.pixels(self.activity.calm(_CALM_FOR_GONE))
        rows = [row for row in rows if calm.take(self._probes.on_card[row]).all()]
        for row in rows:
            track = self._tracks[row]
            if self._is_clear_round(row, track):
                self._inspector.inspect(frame, track.outline)
                if track.presence is Presence.HIDDEN:
                    self._glance(frame, [track])
                if track.presence is Presence.HIDDEN and not track.buried:
                    track.become(Presence.GONE, frame.time)
                    self._note_jump(track)

    def _is_clear_round(self, row: int, track: Track) -> bool:
        there = [other for other in self._tracks if other.presence is not Presence.GONE]
        seen = [other for other in there if other.presence is Presence.SEEN]
        if track.buried:
            track.buried = bool(self._probes.mask(seen, 1.3).take(self._probes.on_card[row]).any())
            return False
        faces = self._probes.mask([other for other in seen if other.face_up], 1)
        if not track.face_up and np.mean(faces.take(self._probes.on_card[row]) > 0) > _TOUCHED:
            return False  # A pile has spread over it.
        ring = self._probes.round_card[row]
        ring = ring[self._probes.mask(there, 1.12).take(ring) == 0]
        return bool(np.count_nonzero(self.backdrop.changed.take(ring)) <= 0.2 * len(ring))

    def _explore(self, frame: Frame) -> None:
        """Look for cards wherever something new has come to rest."""
        activity = self.activity
        unexamined = above(difference(activity.thumbnail, self._examined), activity.threshold)
        unexamined &= self.backdrop.changed
        if not cv2.hasNonZero(unexamined):
            return
        if not self.table.reads_heaps:
            # A place that no arm is on is watched by its own probes.
            watched = [t for t in self._tracks if not (t.touched or t.presence is Presence.GONE)]
            unexamined &= ~self._probes.mask(watched, 1.25)
        new = cell_shares(unexamined) > 0.15
        # An arm pauses all the time, and what it brings is seen better once it has gone.
        is_arm = cell_shares(above(self.backdrop.arms, 0)) > 0.1
        calm = np.where(is_arm, activity.calm(_CALM_FOR_AN_ARM), activity.calm(_CALM_FOR_NEW))
        calm = cv2.erode(calm.astype(np.uint8), _NEIGHBOURS) > 0
        if not (new & calm).any():
            return
        patches = cv2.dilate((new & calm).astype(np.uint8), _NEIGHBOURS)
        for x, y, width, height, _ in cv2.connectedComponentsWithStats(patches)[2][1:].tolist():
            if np.count_nonzero((new & calm)[y : y + height, x : x + width]) > 1:
                region = rectangle(x, y, x + width, y + height) * CELL / activity.scale
                self._inspector.inspect(frame, floats(region))
        cv2.copyTo(activity.thumbnail, activity.pixels(calm), self._examined)
