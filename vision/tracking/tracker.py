"""Frames in, observations out. The models look only where something has changed."""

import math
from dataclasses import replace

from vision.advice import has_colour
from vision.faces import BACK
from vision.geometry import Image
from vision.memory import release_freed_memory
from vision.observation import Observation
from vision.reading.pack_eyes import PackEyes
from vision.sources.frame import Frame
from vision.tracking.background import Background
from vision.tracking.cloth import Cloth
from vision.tracking.cover import Segmenter
from vision.tracking.cuts import Cuts
from vision.tracking.detector import Detector
from vision.tracking.grid import View
from vision.tracking.hands import Hands
from vision.tracking.pack_model import PackModel
from vision.tracking.places import Places
from vision.tracking.registration import Registration
from vision.tracking.schedule import Schedule
from vision.tracking.track import Findings

# Seconds.
_SHORTEST_STEP, _USUAL_STEP, _RESTING_STEP, _RESTS_AFTER = 0.05, 0.09, 0.19, 1.0
_LONGEST_STEP = 0.6
"""With more than this between frames, a card may have come up and gone down unseen."""
_SURVEY_EVERY = 15.0
_DARK = 20


class Tracker:
    def __init__(self, eyes: PackEyes) -> None:
        self.area: tuple[float, float, float, float] = (0, 0, 1, 1)
        """Left, top, right and bottom of the play area, from 0 to 1."""
        self._eyes = eyes
        self._segmenter, self._places = Segmenter(eyes.eyes.weights), Places()
        self._time = self._watched_at = self._surveyed_at = self._began = -math.inf
        self._has_colour = False

    def picture(self, place: int) -> bytes | None:
        """Return a JPEG of the best crop of the face that a place last showed."""
        return next((t.picture for t in self._places.tracks if t.place.id == place), None)

    def wants(self, frame: Frame) -> bool:
        """Return whether a frame would be looked at. The others need never be decoded."""
        return frame.posed or frame.time - self._time >= self._step

    @property
    def _step(self) -> float:
        if self._began == -math.inf or self._schedule.is_waiting or self._watched_at < self._time:
            return _SHORTEST_STEP
        at_rest = self._time - self._table.last_motion > _RESTS_AFTER
        return _RESTING_STEP if at_rest else _USUAL_STEP

    def see(self, frame: Frame) -> list[Observation]:
        """The table after this frame. Nothing, if the frame comes too soon or shows no table."""
        if frame.posed:
            return self._see_photo(frame)
        if not self.wants(frame):
            return []
        self._time = time = frame.time
        if (now := self._registered(frame)) is None:
            return []
        view, table, places = self._registration.view(frame, self.area), self._table, self._places
        width = places.cells_a_card(view)
        table.update(now, width, time)
        self._hands.update(view, table.planes, now, width)
        is_cut = self._cuts.was_cut(table, width)
        places.feel(view, table.covered, table.changed, self._hands.now)
        places.confirm(view, table)
        self._schedule.request(places.wanting_a_look(view, table.covered | table.moving))
        for patch in self._schedule.patches(table, width, time, places.has_heaps):
            with self._schedule.paying_for(self._eyes.eyes):
                self._update(view, self._detector.look(view, patch))
            self._schedule.settle(table, patch.clear)
        self._survey_if_due(view)
        table.refresh(time, apart_from=self._schedule.due)
        step, self._watched_at = time - self._watched_at, time
        unwatched = step if _LONGEST_STEP < step < math.inf else 0
        to_picture = tuple(view.to_picture.ravel().tolist())
        hands, size = self._hands.now, view.first_size
        self._has_colour = self._has_colour or has_colour(now)
        seen = Observation(time, places.all, hands, unwatched, is_cut, False, to_picture, size)
        return [seen if self._has_colour else replace(seen, has_colour=False)]

    def _update(self, view: View, found: Findings) -> None:
        self._wants_a_survey |= self._pack_model.learn_from_arrivals(view, found.arrivals)
        seen = self._places.update(view, found, self._table, self._hands)
        self._pack_model.learn_from_turned([t for t in seen if t.place.since == view.frame.time])
        self._wants_a_survey |= self._pack_model.learn_from_copies(view)
        self._pack_model.measure()

    def _registered(self, frame: Frame) -> Image | None:
        """The frame's thumbnail, aligned with the resting table. None while that is not in view."""
        small, time = frame.pixels.thumbnail, frame.time
        if small[::8, ::8].max() < _DARK:
            return None
        if self._began == -math.inf:
            self._begin(frame, small)
        elif not self._registration.locate(small, self._table.resting, time):
            if not self._registration.has_settled_elsewhere:
                return None
            self._begin(frame, small)
        elif (moved := self._registration.rebased(small, self._table.resting, time)) is not None:
            self._rest_on(moved, time)
        return self._registration.aligned(small, self._table.resting)

    def _begin(self, frame: Frame, small: Image) -> None:
        """Take in a table of which nothing is known."""
        self._registration, self._hands = Registration(frame, small), Hands()
        self._places.forget(self._places.tracks)
        self._places.cloth = Cloth(frame.image, frame.time)
        self._pack_model = PackModel(self._eyes, self._places)
        self._rest_on(small, frame.time)

    def _rest_on(self, resting: Image, time: float) -> None:
        self._table = table = Background(self._segmenter, resting, time)
        self._schedule, self._cuts = Schedule(table.covered.shape, time), Cuts()
        self._detector = Detector(self._eyes, self._places, self._pack_model, table, self._hands)
        self._began = self._surveyed_at = time
        self._wants_a_survey = True

    def _survey_if_due(self, view: View) -> None:
        """A card that the finder missed gets a second chance: soon at first, and then seldom."""
        time, last = view.frame.time, self._surveyed_at
        wait = min(2 * max(last - self._began, 0.4), _SURVEY_EVERY)
        is_worth_it = self._table.last_motion > last or wait < _SURVEY_EVERY
        is_due = self._wants_a_survey or (time - last > wait and is_worth_it)
        if is_due and self._schedule.has_time_to_spare:
            self._surveyed_at, self._wants_a_survey = time, False
            self._pack_model.forget_false_faces(view)
            release_freed_memory()  # A survey sets the peak.
            with self._schedule.paying_for(self._eyes.eyes):
                self._update(view, self._detector.survey(view))
            release_freed_memory()

    def _see_photo(self, frame: Frame) -> list[Observation]:
        """A photo is one turn. Before it, its cards lay face down for a while."""
        self._begin(frame, frame.pixels.thumbnail)
        view = self._registration.view(frame, self.area)
        self._update(view, self._detector.survey(view))
        places = self._places.all
        down = tuple(replace(p, reading={BACK: 1.0}, since=frame.time - 3) for p in places)
        moments = ((-3, down), (-1.5, down), (-0.1, down), (0, places))
        return [Observation(frame.time + ago, lay, posed=True) for ago, lay in moments]
