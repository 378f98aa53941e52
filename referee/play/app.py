"""A running referee: its parts put together, and whichever game is on."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from referee.game.conflicts import StaleError
from referee.game.log import Game
from referee.game.plausibility import ImplausibleError
from referee.game.tapping import apply_tap
from referee.game.taps import Tap
from referee.game.teams import teams_carried_on
from referee.play.cameras import Cameras
from referee.play.demos import DEMOS, DemoStore
from referee.play.film_jobs import FilmJobs
from referee.play.listeners import Listeners
from referee.play.live_game import Break, LiveGame
from referee.play.overlay import Overlay
from referee.play.pack_loader import PackLoader
from referee.play.status import status_of, warnings_of
from referee.record.home import StoreError
from referee.record.open_game import OpenGame
from referee.record.settings import Settings
from referee.record.settings_file import SettingsFile
from referee.record.store import Store
from referee.record.summary import personal_bests, with_recall
from referee.rules import GameKind, IllegalMoveError, Variant
from translation import tr
from vision import InputError
from vision.reading.pack_eyes import PackEyes
from vision.sources.frame import Frame
from vision.sources.video import VideoFile


def _entries_in(based_on: str | None) -> int | None:
    return int(based_on.partition(":")[2]) if based_on else None


class App:
    def __init__(self, home: Path, weights: Path | None = None) -> None:
        self.listeners = Listeners()
        self.publish = self.listeners.publish
        self._stack = ExitStack()
        self.store = self._stack.enter_context(closing(Store(home)))
        self.settings_file = self._stack.enter_context(
            closing(SettingsFile(self.store, self.publish))
        )
        self.pack_loader = PackLoader(home, weights)
        self.packs = self.pack_loader.pack_store
        self.films = FilmJobs(self.store, weights, self.publish)
        self.cameras = Cameras(self._on_frame, self._on_lull)
        self.live_game: LiveGame | None = None
        self.is_demo = False
        self.planned: Variant | None = None
        """The cards and rule that set-up shows, until a game starts."""
        self._demos = self._stack.enter_context(DemoStore())
        self._lock = threading.RLock()

    @property
    def settings(self) -> Settings:
        return self.settings_file.now

    @property
    def variant_in_force(self) -> Variant:
        """The game's, else the one that is being set up, else the last game's."""
        if live_game := self.live_game:
            return live_game.game.variant
        return self.planned or self.settings.variant or Variant()

    def plan(self, variant: Variant) -> None:
        self.planned = self.packs.completed(variant)
        self.publish()

    def start(self, variant: Variant) -> None:
        with self._lock:
            variant.check_names_differ()
            variant = with_recall(self.packs.completed(variant), self.store.games)
            eyes = self.pack_loader.eyes_for(variant.pack, variant.pack_id)
            self.leave()
            self.planned = None
            self._go_live(self.store, self.store.start(variant), eyes)
            self.settings_file.note(variant=variant)

    def resume(self, game_id: str, insist: bool = False) -> None:
        """Take up a stored game. It takes `insist` to leave one that is under way for it."""
        with self._lock:
            if (on := self.live_game) and on.id == game_id:
                return
            game = self.store.read(game_id)
            is_under_way = on and on.game.state.calls and not on.game.state.finished
            if is_under_way and not (insist or self.is_demo):
                raise ImplausibleError(tr("another game is being played, and that would leave it"))
            eyes, warning = self.pack_loader.eyes_to_resume(game_id, game.variant)
            opened = self.store.resume(game_id)
            self.leave()
            with suppress(InputError):  # The page says that there is no picture.
                self.cameras.skip_to_the_end_of(game)
            self._go_live(self.store, opened, eyes, warning)

    def rematch(self, based_on: str | None = None) -> None:
        """Start the game that is on afresh, with its pack as that is now. A demo is replayed."""
        with self._lock:
            state = self.playing(based_on).game.state
            variant = replace(
                state, variant=replace(state.variant, teams=teams_carried_on(state))
            ).rematch()
            if self.is_demo:
                self.start_demo(variant.game)
            else:
                self.start(self.packs.followed(variant))

    def start_demo(self, game: GameKind) -> None:
        with self._lock:
            demo = DEMOS[game]
            self.leave()
            self.cameras.watch(lambda: VideoFile(demo.film))
            self.is_demo = True
            eyes = self.pack_loader.eyes_for(demo.variant.pack)
            self._go_live(self._demos.store, self._demos.store.start(demo.variant), eyes)

    def _go_live(
        self, store: Store, opened: OpenGame, eyes: PackEyes, warning: str | None = None
    ) -> None:
        live_game, variant = LiveGame(store, opened, eyes, self.pack_loader), opened.game.variant
        if len(variant.players) == 1:
            live_game.bests = personal_bests(
                variant, (g for g in store.games() if g.id != opened.id)
            )
        self.live_game, live_game.trouble = live_game, warning
        self.cameras.roll()
        self.publish()

    def leave(self, based_on: str | None = None) -> None:
        """Leave the game that is on. It stays in history, unless nothing has happened in it."""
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
            self._remember_the_players(live_game.game)
            if len(live_game.game.entries) == 1:
                with suppress(StoreError):
                    live_game.store.delete(live_game.id)

    def _remember_the_players(self, game: Game) -> None:
        """Have the next game begin with whoever played last, if they changed between rounds."""
        players = game.state.last_players
        if {*players} != {*game.variant.players}:
            self.settings_file.note(variant=game.state.variant_for(players))

    @contextmanager
    def setting_aside_a_finished_game(self) -> Iterator[None]:
        """Let the store change a game that is over but still on screen, and then show it again."""
        with self._lock:
            on = self.live_game
            if not (on and on.game.state.finished) or self.is_demo:
                yield
                return
            self._close_game()
            try:
                yield
            finally:
                with suppress(StoreError):  # It has been deleted.
                    self.resume(on.id)
                self.publish()

    def tap_stored(self, game_id: str, tap: Tap, key: str | None, based_on: str | None) -> str:
        """Apply a tap to any game, without making it the one that is on."""
        with self._lock:
            if self.live_game and self.live_game.id == game_id:
                return self.tap(tap, key, based_on)
            with closing(self.store.resume(game_id)) as opened:
                apply_tap(opened.game, tap, key, _entries_in(based_on))
                return f"{game_id}:{len(opened.game.entries)}"

    def playing(self, based_on: str | None = None) -> LiveGame:
        """Return the game that is on, and refuse if `based_on`, as `ID:ENTRIES`, names another."""
        if (live_game := self.live_game) is None:
            raise IllegalMoveError(tr("no game is on"))
        if based_on and based_on.partition(":")[0] != live_game.id:
            raise StaleError(tr("that was not done, because meanwhile another game began"))
        return live_game

    def tap(
        self,
        tap: Tap,
        key: str | None = None,
        based_on: str | None = None,
        must_answer: bool = False,
    ) -> str:
        """Apply a tap, and return the new revision. With `must_answer`, it must be an answer."""
        live_game = self.playing(based_on)
        seen = _entries_in(based_on)
        entries = live_game.tap(tap, key, seen, self.cameras.has_picture, must_answer)
        self.publish()
        live_game.corrections.follow()
        return f"{live_game.id}:{entries}"

    def look_away(self, reason: Break, on: bool) -> None:
        self.playing().look_away(reason, on)
        if reason is Break.PAUSE:
            self.cameras.roll(is_paused=on)
        self.publish()

    def overlay(self) -> Overlay | None:
        live_game, frame = self.live_game, self.cameras.frame
        if frame is None:
            return None
        return (live_game and live_game.overlay) or Overlay(
            frame, (), bool(live_game and live_game.has_held_cards)
        )

    @property
    def status(self) -> str:
        return status_of(self.cameras, self.live_game)

    @property
    def warnings(self) -> list[str]:
        return warnings_of(self.cameras, self.live_game, self.store, self.settings_file)

    def _on_frame(self, frame: Frame) -> None:
        live_game = self.live_game
        if live_game is None or live_game.see(frame, self.settings.preferences):
            self._publish_if_changed()

    def _on_lull(self) -> None:
        live_game, watcher = self.live_game, self.cameras.watcher
        if live_game and watcher and watcher.ended:
            live_game.source_ended()
        self._publish_if_changed()

    def _publish_if_changed(self) -> None:
        live_game = self.live_game
        outlook = live_game and live_game.outlook(), self.status, self.warnings
        self.listeners.publish_if_changed(outlook)

    def close(self) -> None:
        self.films.dismiss()
        with self._lock:
            self._close_game()
            self.cameras.stop()
            self._stack.close()
