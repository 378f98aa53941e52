"""One game being played live: frames from the vision thread, and taps from the pages."""

import logging
import math
import threading
import time
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum

from referee.game.answers import check_is_answer
from referee.game.calls import Call
from referee.game.entries import FilmPosition, Hint
from referee.game.tapping import apply_tap
from referee.game.taps import Tap
from referee.game.view import GameView, game_view, is_secret
from referee.play.core import position_of
from referee.play.corrections import Corrections
from referee.play.overlay import Overlay
from referee.play.pack_loader import PackLoader
from referee.play.recorder import Recorder
from referee.play.recording_referee import RecordingReferee
from referee.play.seating import seating
from referee.play.table_drawing import TableDrawer, TableDrawing
from referee.play.visibility import Visibility
from referee.record.evidence import Exhibit
from referee.record.open_game import OpenGame
from referee.record.settings import Preferences
from referee.record.store import Store
from referee.rules import IllegalMoveError, Side
from translation import tr
from vision import InputError
from vision.crops import Example
from vision.faces import SURE
from vision.pictures.picture_eyes import PictureEyes
from vision.reading.pack_eyes import PackEyes
from vision.sources.frame import Frame
from vision.sources.photos import decode_photo

_LEASE = 15.0
"""Seconds for which a page can make the referee look away, unless it asks again."""
_BETWEEN_SOURCES = 2.0
_LONGEST_UNSEEN = 0.5


class Break(StrEnum):
    """Why the referee is looking away."""

    PAUSE = "pause"
    QUESTION = "question"
    SHOWING = "showing"


_BREAK_WORDS = {
    Break.SHOWING: tr("cards are being shown to the camera"),
    Break.QUESTION: tr("somebody is asking about a pair"),
    Break.PAUSE: "paused",
}


class LiveGame:
    def __init__(self, store: Store, opened: OpenGame, eyes: PackEyes, packs: PackLoader) -> None:
        self.store, self.id, self.game, self._packs = store, opened.id, opened.game, packs
        self.lock = threading.RLock()
        """Held to read or add to the game, but never while a model runs."""
        self.overlay: Overlay | None = None
        self.trouble: str | None = None
        self.visibility = Visibility()
        self._opened, self._drawer = opened, TableDrawer()
        self._recorder = Recorder(store.evidence, opened.id)
        self._referee = RecordingReferee(self.game, eyes, self._recorder, packs)
        self._studied = 0, 0.0
        """The round whose cards were last studied, and until when."""
        self.bests: dict[int, int] = {}
        """For one player, the fewest turns in their earlier games, by the number of pairs."""
        self._breaks: dict[Break, float] = {}
        self._clock_offset: float | None = None
        self._frame_time = 0.0
        """It runs ahead of the game's clock while no table is in view."""
        self._is_closed = self._has_seen = False
        self._timed_at = time.monotonic()
        self.game.film = None
        self.corrections = Corrections(self.id, self.game, eyes, packs.pack_store, self.exhibit)
        self.corrections.follow()
        if isinstance(eyes, PictureEyes):
            # A game that is resumed goes on calling each picture what it called it before.
            calls = self.game.state.calls.values()
            clear = dict(pair for call in calls if call.sure for pair in self._examples(call))
            eyes.gallery.recall(clear.items(), (face.code for call in calls for face in call.faces))

    @property
    def eyes(self) -> PackEyes:
        return self._referee.eyes

    def _examples(self, call: Call) -> list[Example]:
        examples = []
        for face, exhibit in zip(call.cards, Exhibit, strict=False):
            if face and (jpeg := self.exhibit(call.id, exhibit)):
                with suppress(InputError):  # A power cut can leave half a picture.
                    examples.append((face, decode_photo(jpeg, face).image))
        return examples

    def see(self, frame: Frame, preferences: Preferences) -> bool:
        """Referee a frame, and return whether it was looked at. No other is shown or kept."""
        if self._clock_offset is None:
            # The game's clock runs on across a restart, or a change of camera.
            last = max(self.game.time, self._frame_time)
            self._clock_offset = last + (_BETWEEN_SOURCES if last else 0) - frame.time
        position, frame = position_of(frame), replace(frame, time=frame.time + self._clock_offset)
        if not self._referee.wants(frame):
            return False
        self._frame_time = frame.time
        self._referee.tracker.area, self._recorder.keeping = (
            preferences.area,
            preferences.keep_evidence,
        )
        try:
            self._follow(frame, position)
        except Exception:
            logging.getLogger(__name__).exception("The referee lost track of the table")
            self.trouble = tr("The referee lost track of the table once, and took it in afresh.")
            with self.lock:
                self._referee = RecordingReferee(self.game, self.eyes, self._recorder, self._packs)
        return True

    def _follow(self, frame: Frame, position: FilmPosition | None) -> None:
        observations = self._referee.observe(frame)
        with self.lock:
            if self._is_closed:
                return
            self.game.film, self._timed_at, self._has_seen = position, time.monotonic(), True
            # A pause stops a film, so any frame of it that still comes is part of the game.
            looking_away = self.on_break not in (None, Break.PAUSE if position else None)
            self._referee.umpire.is_asked = self.on_break is Break.QUESTION
            self._referee.umpire.is_looking = self._referee.umpire.is_asked or not looking_away
            self._referee.judge(observations)
            self._show(frame, looking_away)
            self.visibility.see(frame, self._referee.umpire)
        if not looking_away:
            self._recorder.see(frame, self._referee.umpire.table)

    def _show(self, frame: Frame, looking_away: bool) -> None:
        """Make the live picture. A veil has holes only over the frame in which they were found."""
        umpire, veiled = self._referee.umpire, self.has_held_cards
        age = frame.time - umpire.table.time
        if looking_away or age > _LONGEST_UNSEEN:
            self.overlay = Overlay(frame, (), veiled, umpire.table.to_picture)
        elif not (veiled and age):
            self.overlay = Overlay.of(frame, umpire, veiled)

    def source_ended(self) -> None:
        with self.lock:
            self._clock_offset = None
            if self._has_seen and not self._is_closed:
                self._referee.finish()

    def tap(
        self, tap: Tap, key: str | None, seen: int | None, is_filmed: bool, must_answer: bool
    ) -> int:
        """Apply a tap, and return the log's length. Unless it `is_filmed`, taps keep its time."""
        with self.lock:
            if self._is_closed:
                raise IllegalMoveError(tr("that game has been left"))
            if must_answer and not (key and self.game.has_tap(key)):
                check_is_answer(self.game.state, tap)
            if not is_filmed:
                now = time.monotonic()
                self.game.time, self._timed_at = self.game.time + now - self._timed_at, now
            apply_tap(self.game, tap, key, seen, self._referee.umpire.overturned_by)
            written = len(self.game.entries)
            if self._has_seen:
                self._referee.reconsider()
            return written

    def give_a_hint(self, key: str | None) -> None:
        """Give one to whoever is to play. A retry with the same key counts once."""
        with self.lock:
            if not (key and self.game.has_tap(key)):
                self._referee.umpire.check_hint()
                self.game.add(Hint(player=self.game.state.round.up_next), "person", key)
                self._referee.reconsider()

    def start_studying(self) -> None:
        if not self.game.variant.study or self.game.state.round.turns:
            raise IllegalMoveError(
                tr("the cards are studied only before a round, if that was agreed")
            )
        self._studied = self.game.state.round.number, time.monotonic() + self.game.variant.study

    @property
    def seconds_to_study(self) -> int | None:
        """What is left on the clock, if it has been started and play has not."""
        (number, until), played = self._studied, self.game.state.round
        is_on = number == played.number and not played.turns
        return max(math.ceil(until - time.monotonic()), 0) if is_on else None

    @property
    def prompt(self) -> str | None:
        return prompt.words if (prompt := self._referee.umpire.prompt) else None

    def exhibit(self, call_id: int, exhibit: Exhibit) -> bytes | None:
        held = self._recorder.cards.get((call_id, exhibit))
        return held or self.store.evidence.read(self.id, call_id, exhibit)

    def flush_trace(self) -> None:
        with self.lock:
            self._recorder.trace.flush()

    def look_away(self, reason: Break, on: bool) -> None:
        until = math.inf if reason is Break.PAUSE else time.monotonic() + _LEASE
        self._breaks[reason] = until if on else 0

    @property
    def on_break(self) -> Break | None:
        now = time.monotonic()
        return next((reason for reason in _BREAK_WORDS if self._breaks.get(reason, 0) > now), None)

    @property
    def has_held_cards(self) -> bool:
        """Whether any hand may hold cards. The next are dealt before a new round is seen."""
        return self.game.variant.is_old_maid and not self.game.state.finished

    @property
    def status(self) -> str:
        if reason := self.on_break:
            return _BREAK_WORDS[reason]
        return self._referee.umpire.status

    @property
    def deal(self) -> tuple[int, int] | None:
        return self._referee.umpire.deal if self._has_seen else None

    @property
    def drawing(self) -> TableDrawing | None:
        with self.lock:
            return self._drawer.drawing(self._referee.umpire, self.overlay)

    def straightened_picture(self) -> bytes | None:
        """Return the live picture of just what the drawing shows."""
        overlay, framing = self.overlay, self._drawer.framing
        if overlay is None or framing is None:
            return None
        return overlay.straightened(framing.from_table, framing.width, framing.height)

    @property
    def seats(self) -> dict[str, Side]:
        with self.lock:
            state, umpire = self.game.state, self._referee.umpire
            return seating(
                state.variant, [*state.totals], umpire.shoulders, umpire.table.size or (1, 1)
            )

    @property
    def awaits_a_remedy(self) -> bool:
        return self._referee.umpire.awaits_a_remedy

    def hides(self, call: Call) -> bool:
        return is_secret(self.game.state, call) and not self._referee.umpire.is_showing(call.id)

    def outlook(self) -> tuple[object, ...]:
        """Return a value that changes with the view, and is cheap enough for every frame."""
        with self.lock:
            turns = self.game.state.round.turns
            is_showing = bool(turns) and self._referee.umpire.is_showing(turns[-1].id)
            in_view = self.overlay.places if self.overlay else ()
            up = [(p.id, p.face, p.reading[p.face] >= SURE) for p in in_view if p.is_face]
            lying = [(place.id, place.since) for place in self._referee.umpire.table.places]
            seen = (
                self.status,
                self.deal,
                self.visibility.advice,
                up,
                lying,
                self.prompt,
                self.seconds_to_study,
            )
            return self.id, len(self.game.entries), is_showing, *seen

    def view(self, recent: int | None = None) -> GameView:
        with self.lock:
            view = game_view(self.id, self.game.state, len(self.game.entries), self.hides, recent)
            if passing := self._referee.umpire.passing:
                view.up_next, view.next_step = passing[0], tr(passing[1].value)
            return view

    def close(self) -> None:
        with self.lock:
            self._is_closed = True
            if self._has_seen:
                self._recorder.trace.flush()
            self._recorder.keeping = False
            self._opened.close()
        self._recorder.close()
