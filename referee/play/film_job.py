"""One film that was handed over: it is received, looked into, refereed, and then let go."""

import errno
import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from enum import StrEnum
from typing import Annotated, BinaryIO

from pydantic import BaseModel, PlainSerializer

from referee.play.pack_loader import PackLoader
from referee.play.proposal import Proposal, propose
from referee.play.recorder import Recorder
from referee.play.recording_referee import RecordingReferee
from referee.record.home import StoreError
from referee.record.open_game import OpenGame
from referee.record.store import Store
from referee.rules import IllegalMoveError, PackKind, Variant
from translation import tr
from vision import InputError
from vision.geometry import Image
from vision.reading.pack_eyes import PackEyes
from vision.sources.video import VideoFile

_TOLD_EVERY = 0.5
_TIMED_FOR = 3.0
"""Seconds of work before its pace is worth going by."""
_STALLED_AFTER = 10.0


class FilmStage(StrEnum):
    RECEIVING = "receiving"
    READY = "ready"
    REFEREEING = "refereeing"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


_TOO_SOON_OR_LATE = {
    FilmStage.RECEIVING: tr("the film has not all arrived yet"),
    FilmStage.READY: tr("the film has already arrived"),
    FilmStage.REFEREEING: tr("the film is already being refereed"),
    FilmStage.DONE: tr("the film has already been refereed"),
    FilmStage.FAILED: tr("the film could not be used: send it again, or send another"),
    FilmStage.CANCELLED: tr("the film was cancelled"),
}
"""Why a film at each stage refuses what belongs to another."""


class FilmView(BaseModel):
    name: str
    stage: FilmStage = FilmStage.RECEIVING
    duration: float | None = None
    progress: float = 0
    """Of receiving or of refereeing, from 0 to 1."""
    seconds_left: float | None = None
    is_stalled: bool = False
    """It has stopped coming. What has come is kept, for its sender to go on from."""
    calls: int = 0
    game: str | None = None
    """Its id in history, once it is done."""
    trouble: Annotated[str, PlainSerializer(str, str)] | None = None


class FilmJob:
    """However it ends, the film is then gone from the disk, unless it is kept with its game."""

    def __init__(
        self,
        name: str,
        size: int,
        key: str | None,
        store: Store,
        pack_loader: PackLoader,
        publish: Callable[[], None],
    ) -> None:
        """`pack_loader` is its own, since a tracker's budget counts all that its models look at."""
        self.id, self.size, self.received = secrets.token_hex(16), size, 0
        self.key = key
        """What its sender knows it by, so as to find it again."""
        self._view = FilmView(name=name)
        self._store, self._pack_loader, self._publish = store, pack_loader, publish
        self._lock = threading.RLock()
        """Held while the film's file is in use."""
        self._is_cancelled = self._is_starting = False
        self._began = self._told_at = self._heard_at = time.monotonic()
        self._proposals: dict[PackKind, Proposal] = {}
        self._thread: threading.Thread | None = None
        self._file: BinaryIO | None = None
        store.films.claim()

    @property
    def silence(self) -> float:
        """The seconds since any of the film last came."""
        return time.monotonic() - self._heard_at

    @property
    def view(self) -> FilmView:
        view = self._view
        if view.stage is FilmStage.RECEIVING and self.silence > _STALLED_AFTER:
            stalled = {"is_stalled": True, "seconds_left": None}
            return view.model_copy(update=stalled | {"progress": self.received / (self.size or 1)})
        return view

    @property
    def is_over(self) -> bool:
        return self.view.stage in (FilmStage.DONE, FilmStage.FAILED, FilmStage.CANCELLED)

    def write(self, chunk: bytes, offset: int) -> None:
        """Add to the film, and look into it once it is whole.

        `offset` is at most `received`. Bytes that have come already are passed over, since a
        connection that its sender has given up may still deliver.
        """
        with self._at(FilmStage.RECEIVING):
            if offset + len(chunk) > self.size:
                raise InputError(tr("more of the film came than its sender said there would be"))
            if (silence := self.silence) > _STALLED_AFTER:
                self._began += silence  # A break says nothing of the pace.
            self._heard_at = time.monotonic()
            chunk = chunk[self.received - offset :]
            received = self.received + len(chunk)
            with self._failing():
                self._file = self._file or self._store.films.incoming.open("wb")
                self._file.write(chunk)
                if received == self.size:
                    self._file.close()
                    self._look_into()
                else:
                    self._advance(received / self.size)
            self.received = received

    def _look_into(self) -> None:
        with closing(self._open()) as film:
            next(film.frames())  # A file with no picture is refused here.
            self._show(stage=FilmStage.READY, duration=film.duration, progress=0, seconds_left=None)

    def withdraw(self) -> None:
        """Cancel a film that is still coming. One that has arrived is for the host to cancel."""
        with self._at(FilmStage.RECEIVING):
            self._end(FilmStage.CANCELLED, None)

    def picture(self) -> Image:
        """Return the film's first frame."""
        if self.view.stage is FilmStage.RECEIVING:
            raise IllegalMoveError(_TOO_SOON_OR_LATE[FilmStage.RECEIVING])
        with closing(self._open()) as film:
            return next(film.frames()).image

    def proposal(self, kind: PackKind) -> Proposal:
        with self._at(FilmStage.READY), closing(self._open()) as film:
            if kind in self._proposals:
                return self._proposals[kind]
            found = propose(film, self._pack_loader.eyes_for(kind), kind, self._is_waiting)
            return self._proposals.setdefault(kind, found) if self._is_waiting() else found

    def _is_waiting(self) -> bool:
        return not (self._is_cancelled or self._is_starting)

    def start(self, variant: Variant, keeps_film: bool, keeps_evidence: bool) -> None:
        variant.check_names_differ()
        self._is_starting = True
        try:
            with self._at(FilmStage.READY):
                variant = self._pack_loader.pack_store.completed(variant)
                eyes = self._pack_loader.eyes_for(variant.pack, variant.pack_id)
                self._began = time.monotonic()
                self._show(stage=FilmStage.REFEREEING, trouble=None)
                work = variant, eyes, keeps_film, keeps_evidence
                self._thread = threading.Thread(target=self._run, args=work, name="film")
                self._thread.start()
        finally:
            self._is_starting = False

    def _run(
        self, variant: Variant, eyes: PackEyes, keeps_film: bool, keeps_evidence: bool
    ) -> None:
        with self._lock:
            opened = self._store.start(variant)
            try:
                with closing(opened):
                    trouble = self._referee(opened, eyes, keeps_evidence)
                if opened.game.state.calls and not self._is_cancelled:
                    if keeps_film:
                        self._store.films.keep(opened.id)
                    return self._end(FilmStage.DONE, trouble, game=opened.id)
                trouble = trouble or tr("I saw no turn in that film. Is the game set up as it was?")
            except (InputError, StoreError) as error:
                trouble = str(error)
            except Exception:
                logging.getLogger(__name__).exception("A film could not be refereed")
                trouble = tr(
                    "the referee went wrong on this film, and has logged why: try it again"
                )
            with suppress(StoreError):
                self._store.delete(opened.id)
            return self._show(stage=FilmStage.READY, trouble=trouble, progress=0, seconds_left=None)

    def _referee(self, opened: OpenGame, eyes: PackEyes, keeps_evidence: bool) -> str | None:
        """Referee the film, and return what was wrong if it could not be followed to its end."""
        recorder, trouble = Recorder(self._store.evidence, opened.id, is_live=False), None
        recorder.keeping = keeps_evidence
        with closing(recorder), closing(self._open()) as film:
            referee = RecordingReferee(opened.game, eyes, recorder, self._pack_loader)
            try:
                for frame in film.frames():
                    if self._is_cancelled:
                        return None
                    referee.step(frame)
                    share = frame.time / film.duration if film.duration else 0
                    self._advance(share, calls=len(opened.game.state.calls))
            except InputError as error:
                trouble = str(error)
            referee.finish()
        return trouble or referee.umpire.trouble

    def cancel(self, trouble: str | None = None) -> None:
        """Stop the work, and return once the film and any part of its game are gone."""
        self._is_cancelled = True
        if self._thread:
            self._thread.join()
        with self._lock:
            if not self.is_over:
                self._end(FilmStage.FAILED if trouble else FilmStage.CANCELLED, trouble)

    def _open(self) -> VideoFile:
        return VideoFile(self._store.films.incoming, self.view.name)

    @contextmanager
    def _at(self, stage: FilmStage) -> Iterator[None]:
        """Hold the lock, or refuse at another stage without waiting for refereeing to let go."""
        self._check(stage)
        with self._lock:
            self._check(stage)
            yield

    def _check(self, stage: FilmStage) -> None:
        if (actual := self.view.stage) is not stage:
            raise IllegalMoveError(_TOO_SOON_OR_LATE[actual])

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._end(FilmStage.FAILED, str(error))
            raise
        except OSError as error:
            if error.errno == errno.ENOSPC:
                trouble = tr("the film could not be saved: the disk is full")
            else:
                trouble = tr("the film could not be saved: {reason}", reason=error.strerror)
            self._end(FilmStage.FAILED, trouble)
            raise StoreError(trouble) from None

    def _end(self, stage: FilmStage, trouble: str | None, game: str | None = None) -> None:
        with suppress(OSError):
            if self._file:
                self._file.close()
        self._store.films.release()
        self._show(stage=stage, trouble=trouble, game=game, seconds_left=None)

    def _advance(self, share: float, **changes: object) -> None:
        if (now := time.monotonic()) > self._told_at + _TOLD_EVERY:
            self._told_at, spent, share = now, now - self._began, min(share, 1)
            left = round(spent * (1 - share) / share) if share and spent > _TIMED_FOR else None
            self._show(progress=round(share, 3), seconds_left=left, **changes)

    def _show(self, **changes: object) -> None:
        self._view = self._view.model_copy(update=changes)
        self._publish()
