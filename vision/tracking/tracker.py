"""Frames in, snapshots out. The models run only where something has changed and come to rest."""

import math
from dataclasses import replace

import cv2
import numpy as np

from vision.geometry import Image
from vision.reading.pack_eyes import PackEyes
from vision.snapshot import Presence, Snapshot
from vision.sources.frame import Frame
from vision.tracking.activity import Activity
from vision.tracking.backdrop import Backdrop
from vision.tracking.camera_motion import Landmarks
from vision.tracking.first_flip import FirstFlip
from vision.tracking.inspector import Inspector
from vision.tracking.lookout import Lookout
from vision.tracking.table import Table

_SHORTEST_STEP = 1 / 20
_LONGEST_STEP = 1.0
"""However the camera shakes, the table is looked at this often."""
_SHORTEST_TURN = 1.5
"""More than this between looks is a gap, in which anything may have happened."""
_ONE_FRAME = 0.11
"""No arm gets far across the table in less."""
_CALM = 0.3
_RESTS_AFTER = 1.0
_RESTING_STEP = 0.19
"""No hand can reach a still table and turn a card in less."""
_RESTING_CHECK = 0.5
_LANDMARKS_LAST = 3.0
_SURVEY_EVERY = 15.0
_DARK = 20


class Tracker:
    def __init__(self, eyes: PackEyes, reads_heaps: bool = True) -> None:
        """Unless it `reads_heaps`, it spends no time on any but the top card of one."""
        self.table = Table(reads_heaps, eyes.gallery is not None)
        self._inspector = Inspector(self.table, eyes)
        self._first_flip: FirstFlip | None = None
        self.area: tuple[float, float, float, float] = (0, 0, 1, 1)
        """Left, top, right and bottom of the play area, from 0 to 1."""
        self._lookout: Lookout | None = None
        self._landmarks: Landmarks | None = None
        self._landmarks_at = self._looked_at = self._surveyed_at = self._relocated_at = -math.inf
        self._began = 0.0

    @property
    def has_arms(self) -> bool:
        return self._lookout is not None and bool(self._lookout.backdrop.found)

    def wants(self, time: float) -> bool:
        """Whether a frame at this time would be looked at, and so is worth decoding in full."""
        if self._lookout is None:
            return True
        activity = self._lookout.activity
        at_rest = activity.time - activity.last_motion > _RESTS_AFTER
        return time - activity.time >= (_RESTING_STEP if at_rest else _SHORTEST_STEP)

    def see(self, frame: Frame) -> list[Snapshot]:
        """The table after this frame. Nothing, if the frame comes too soon to be worth a look."""
        self._inspector.bound(self.area, frame.image)
        if frame.posed:
            return self._see_photo(frame)
        lookout = self._lookout
        if lookout is None or lookout.activity.frame_size != frame.image.shape[1::-1]:
            self._begin(frame)
        elif not self.wants(frame.time):
            return []
        else:
            self._follow(frame, lookout)
        return [self.table.snapshot(frame.time)]

    def _begin(self, frame: Frame) -> None:
        self.table.gaps += self._lookout is not None
        self._inspector.relocate(frame)
        self._restart(frame)

    def _restart(self, frame: Frame, resting: Image | None = None) -> None:
        activity = Activity(frame.image, frame.time, is_calm=self._lookout is None)
        backdrop = Backdrop(activity.thumbnail if resting is None else resting)
        self._lookout = Lookout(self.table, self._inspector, activity, backdrop)
        self._lookout.compare()
        self._first_flip = (
            None if self.table.reads_heaps else FirstFlip(self.table, self._inspector.eyes, frame)
        )
        self._landmarks, self._landmarks_at = Landmarks(backdrop.resting), frame.time
        self._began = self._looked_at = self._surveyed_at = frame.time

    def _follow(self, frame: Frame, lookout: Lookout) -> None:
        activity, time = lookout.activity, frame.time
        activity.update(frame.image, time)
        at_rest = time - activity.last_motion > _RESTS_AFTER
        if at_rest and time - self._looked_at < _RESTING_CHECK:
            return
        if activity.thumbnail[::16, ::16].max() < _DARK or not self._camera_is_steady(
            frame, lookout
        ):
            return
        step, self._looked_at = time - self._looked_at, time
        is_cut = lookout is self._lookout and lookout.backdrop.has_jumped and step < _ONE_FRAME
        self.table.gaps += step > _SHORTEST_TURN or is_cut
        lookout = self._lookout or lookout
        was_measured = self.table.card_width is not None
        lookout.attend(frame)
        if self._first_flip:
            if time - activity.last_motion > _CALM:
                self._first_flip.remember(frame)
            was_measured &= not self._first_flip.mend_the_deal(frame.image)
        # A card that the finder missed gets a second chance: soon at first, and then seldom.
        wait = min(max(self._surveyed_at - self._began, 0.7) * 2, _SURVEY_EVERY)
        stirred = activity.last_motion > self._surveyed_at or wait < _SURVEY_EVERY
        is_first_card = not was_measured and self.table.card_width is not None
        if is_first_card or (time - self._surveyed_at > wait and stirred):
            self._surveyed_at = time
            lookout.survey(frame)

    def _camera_is_steady(self, frame: Frame, lookout: Lookout) -> bool:
        """Move every place with the camera, if it has moved. False while it is still moving."""
        activity, landmarks = lookout.activity, self._landmarks
        assert landmarks is not None
        lookout.compare()
        if (disturbed := landmarks.disturbed(lookout.backdrop.changed)) < 0.5:
            if frame.time - self._landmarks_at > _LANDMARKS_LAST:
                self._landmarks, self._landmarks_at = (
                    Landmarks(lookout.backdrop.resting),
                    frame.time,
                )
            return True
        shift = landmarks.follow(activity.thumbnail)
        if shift is not None and np.allclose(shift, np.eye(3)):
            self._landmarks_at = min(self._landmarks_at, frame.time - _LANDMARKS_LAST)
            return True
        if (
            landmarks.disturbed(activity.motion) > 0.5
            and frame.time - self._looked_at < _LONGEST_STEP
        ):
            return False
        if shift is not None:
            resting = activity.thumbnail.copy()
            cv2.warpPerspective(
                lookout.backdrop.resting, shift, resting.shape[1::-1], resting,
                borderMode=cv2.BORDER_TRANSPARENT,
            )  # fmt: skip
            to_thumbnail = np.diag([*activity.scale, 1])
            self.table.follow_camera(np.linalg.inv(to_thumbnail) @ shift @ to_thumbnail)
            self._inspector.survey(frame)
            self._restart(frame, resting)
        elif disturbed > 0.75 and frame.time - self._relocated_at > _LONGEST_STEP:
            self._relocated_at = frame.time
            if self._inspector.relocate(frame, only_if_moved=True):
                self._restart(frame)
            else:
                self._landmarks = Landmarks(lookout.backdrop.resting)
        return True

    def _see_photo(self, frame: Frame) -> list[Snapshot]:
        """Between two photos, what was up has been turned back or taken."""
        before = self.table.snapshot(frame.time).places
        for track in self.table.tracks:
            track.turn_down(frame.time - 2)
        self._inspector.relocate(frame)
        for track in self.table.tracks:
            if track.last_seen < frame.time:
                track.become(Presence.GONE, frame.time - 2)
        now = replace(self.table.snapshot(frame.time), posed=True)
        between = {
            number: replace(place, reading={"back": 1.0}, since=frame.time - 2)
            for number, place in now.places.items()
            if number in before
        }
        return [replace(now, time=frame.time - 1, places=between), now] if before else [now]
