"""A running referee: the store, the camera, and whichever game is on."""

import tempfile
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import cached_property
from pathlib import Path

from referee.game.conflicts import StaleError
from referee.game.log import Game
from referee.game.taps import Tap
from referee.play.cameras import Cameras
from referee.play.demos import DEMOS
from referee.play.film_job import FilmJob
from referee.play.live_game import Break, LiveGame
from referee.play.overlay import Overlay
from referee.play.pack_loader import PackLoader
from referee.record.home import StoreError
from referee.record.open_game import OpenGame
from referee.record.settings import Preferences, Settings
from referee.record.store import Store
from referee.rules import GameKind, IllegalMoveError, Variant
from vision import InputError
from vision.geometry import Image
from vision.reading.pack_eyes import PackEyes
from vision.sources.frame import Frame, Recording
from vision.sources.video import VideoFile


def _watched_to(game: Game, film: Recording) -> float | None:
    """The second of `film` at which the game's last call from it was made, if any was."""
    for entry in reversed(game.entries):
        if entry.film and entry.film.fingerprint == film.fingerprint:
            return entry.film.time
        # Format 1 does not say which film it was, so one that is long enough is taken for it.
        if entry.version == 1 and entry.origin == "camera" and entry.body.kind in ("turn", "foul"):
            return entry.time if entry.time < (film.duration or 0) else None
    return None


class App:
    def __init__(self, home: Path, weights: Path | None = None) -> None:
        self._stack = ExitStack()
        self.store = self._stack.enter_context(closing(Store(home)))
        self.pack_loader = PackLoader(home, weights)
        self.cameras = Cameras(self._on_frame, self._on_lull)
        self.live_game: LiveGame | None = None
        self.film_job: FilmJob | None = None
        self.listeners: set[Callable[[], None]] = set()
        """Called, from any thread, when there is something new to show. They must not block."""
        self._lock = threading.RLock()
        self._weights = weights
        self._outlook: object = None
        self.is_demo = False
        try:
            self.settings = Settings.load(home)
        except StoreError as error:
            self.settings, self.store.warnings["settings"] = Settings(), str(error)
        self.store.evidence.cap = self.settings.preferences.evidence_megabytes * 2**20
        self.store.films.sweep()

    @cached_property
    def _demo_store(self) -> Store:
        """A demo has evidence like any game, but is kept out of history."""
        folder = self._stack.enter_context(tempfile.TemporaryDirectory(prefix="cardref-"))
        return self._stack.enter_context(closing(Store(Path(folder))))

    def prefer(self, preferences: Preferences, based_on: str | None = None) -> None:
        with self._lock:
            now = self.settings.preferences
            if based_on not in (None, now.revision) and preferences != now:
                raise StaleError(f"that was not done, because another page has set this: {now}")
            self.remember(preferences=preferences)

    def remember(self, **changes: object) -> None:
        with self._lock:
            self.settings = self.settings.model_copy(update=changes)
            self.settings.save(self.store.folder)
        self.store.evidence.cap = self.settings.preferences.evidence_megabytes * 2**20
        self.store.evidence.trim()
        self.publish()

    def start(self, variant: Variant) -> None:
        with self._lock:
            variant = self.pack_loader.pack_store.completed(variant)
            eyes = self.pack_loader.eyes_for(variant.pack, variant.saved_pack)
            self.leave()
            self._go_live(self.store, self.store.start(variant), eyes)
            self.remember(variant=variant)

    def resume(self, game_id: str) -> None:
        with self._lock:
            if self.live_game and self.live_game.id == game_id:
                return
            game = self.store.read(game_id)
            eyes, warning = self.pack_loader.eyes_to_resume(game_id, game.variant)
            opened = self.store.resume(game_id)
            self.leave()
            if (film := self.cameras.recording) and (second := _watched_to(game, film)) is not None:
                with suppress(InputError):  # The page says that there is no picture.
                    self.cameras.skip_to(second)
            self._go_live(self.store, opened, eyes, warning)

    def rematch(self, based_on: str | None = None) -> None:
        """The game that is on, again. A demo's is the demo, which is nobody's set-up."""
        with self._lock:
            variant = self.playing(based_on).game.state.rematch()
            if self.is_demo:
                self.start_demo(variant.game)
            else:
                self.start(variant)

    def start_demo(self, game: GameKind) -> None:
        with self._lock:
            demo = DEMOS[game]
            self.leave()
            self.cameras.watch(lambda: VideoFile(demo.film))
            self.is_demo = True
            eyes = self.pack_loader.eyes_for(demo.variant.pack)
            self._go_live(self._demo_store, self._demo_store.start(demo.variant), eyes)

    def _go_live(
        self, store: Store, opened: OpenGame, eyes: PackEyes, warning: str | None = None
    ) -> None:
        self.live_game = LiveGame(store, opened, eyes, self.pack_loader.pack_store)
        self.live_game.trouble = warning
        self.cameras.roll()
        self.publish()

    def leave(self, based_on: str | None = None) -> None:
        """The game stays in history, and can be resumed. One with no call in it is not kept."""
        with self._lock:
            if self.live_game:
                self.playing(based_on)
            self._close_game()
            with suppress(InputError):  # The page says that there is no picture.
                if self.is_demo:
                    self.is_demo = False
                    self.cameras.stop()
                    self.cameras.choose_usual(self.settings.camera)
                self.cameras.rewind()
            self.publish()

    def _close_game(self) -> None:
        live_game, self.live_game = self.live_game, None
        if live_game:
            live_game.close()
            if len(live_game.game.entries) == 1:
                with suppress(StoreError):
                    live_game.store.delete(live_game.id)

    def playing(self, based_on: str | None = None) -> LiveGame:
        """`based_on` is a revision, `ID:ENTRIES`, of the game that the caller takes to be on."""
        if (live_game := self.live_game) is None:
            raise IllegalMoveError("no game is on")
        if based_on and based_on.partition(":")[0] != live_game.id:
            raise StaleError("that was not done, because meanwhile another game began")
        return live_game

    def tap(
        self,
        tap: Tap,
        key: str | None = None,
        based_on: str | None = None,
        must_answer: bool = False,
    ) -> str:
        """Returns the revision that it makes. With `must_answer`, only an answer is taken."""
        live_game = self.playing(based_on)
        seen = int(based_on.partition(":")[2]) if based_on else None
        entries = live_game.tap(tap, key, seen, self.has_picture, must_answer)
        self.publish()
        live_game.corrections.follow()
        return f"{live_game.id}:{entries}"

    def look_away(self, reason: Break, on: bool) -> None:
        self.playing().look_away(reason, on)
        if reason is Break.PAUSE:
            self.cameras.roll(is_paused=on)
        self.publish()

    def check_room_for_film(self, size: int) -> None:
        if (job := self.film_job) and not job.is_over:
            raise IllegalMoveError("the referee has another film: finish or cancel that one first")
        self.store.films.check_room(size)

    def expect_film(self, name: str, size: int) -> FilmJob:
        with self._lock:
            self.check_room_for_film(size)
            pack_loader = PackLoader(self.store.folder, self._weights)
            self.film_job = job = FilmJob(name, size, self.store, pack_loader, self.publish)
        self.publish()
        return job

    def film(self) -> FilmJob:
        if (job := self.film_job) is None or job.is_over:
            raise IllegalMoveError("there is no film: send one first")
        return job

    def dismiss_film(self) -> None:
        if job := self.film_job:
            job.cancel()
        with self._lock:
            self.film_job = None if self.film_job is job else self.film_job
        self.publish()

    @property
    def has_picture(self) -> bool:
        watcher = self.cameras.watcher
        return bool(watcher and watcher.frame and not watcher.ended)

    def picture(self) -> Image:
        """Unveiled, so it is for the models and never for a page."""
        if (frame := self.cameras.frame) is None:
            raise InputError("there is no picture from a camera")
        return frame.image

    def overlay(self) -> Overlay | None:
        live_game, frame = self.live_game, self.cameras.frame
        if frame is None:
            return None
        return (live_game and live_game.overlay) or Overlay(
            frame, (), bool(live_game and live_game.has_held_cards)
        )

    @property
    def status(self) -> str:
        live_game, watcher = self.live_game, self.cameras.watcher
        if watcher is None:
            return "no camera: keep the score by taps" if live_game else "no camera"
        if watcher.frame is None and not watcher.ended:
            return f"waiting for {watcher.source.name}"
        if live_game is None:
            return "waiting for a game to be set up"
        is_cut_off = watcher.ended and not live_game.game.state.finished
        return "the film has ended" if is_cut_off else live_game.status

    @property
    def warnings(self) -> list[str]:
        parts = self.cameras.watcher, self.live_game
        troubles = [*(part.trouble for part in parts if part), self.store.evidence.warning]
        skipped = film.warnings[-3:] if (film := self.cameras.recording) else []
        return [*self.store.warnings.copy().values(), *filter(None, troubles), *skipped]

    def _on_frame(self, frame: Frame) -> None:
        if live_game := self.live_game:
            watcher = self.cameras.watcher
            live_game.see(frame, self.settings.preferences, bool(watcher and watcher.is_behind))
        self._publish_if_changed()

    def _on_lull(self) -> None:
        live_game, watcher = self.live_game, self.cameras.watcher
        if live_game and watcher and watcher.ended:
            live_game.source_ended()
        self._publish_if_changed()

    def _publish_if_changed(self) -> None:
        live_game = self.live_game
        outlook = live_game and live_game.outlook(), self.status, self.warnings
        if outlook != self._outlook:
            self._outlook = outlook
            self.publish()

    def publish(self) -> None:
        for listener in self.listeners.copy():
            listener()

    def close(self) -> None:
        self.dismiss_film()
        with self._lock:
            self._close_game()
            self.cameras.stop()
            self._stack.close()
