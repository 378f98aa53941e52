"""The one synchronous core: a frame in, calls out. Live play, `watch` and the tests all use it."""

from collections.abc import Iterable, Iterator

from referee.game.entries import Change, Entry, FilmPosition, PackFound, Ruling
from referee.game.log import Game
from referee.play.pack_choice import PackChoice
from referee.play.pack_loader import PackLoader
from referee.play.played_cards import PlayedCards
from referee.umpire import Umpire
from vision.observation import Observation
from vision.pictures.any_pictures import AnyPictureEyes
from vision.reading.pack_eyes import PackEyes
from vision.sources.frame import Frame
from vision.tracking.tracker import Tracker


def position_of(frame: Frame) -> FilmPosition | None:
    return FilmPosition(fingerprint=frame.recording, time=frame.time) if frame.recording else None


class Referee:
    def __init__(self, game: Game, eyes: PackEyes, packs: PackLoader | None = None) -> None:
        """`packs` has the saved packs among which one that nobody has named may be found."""
        self.game, self._packs = game, packs
        self._choice: PackChoice | None = None
        if game.variant.any_pack and not (
            game.variant.has_pictures or game.variant.pack_id or game.state.calls
        ):
            rival = packs.any_pictures() if packs else AnyPictureEyes(eyes.eyes)
            self._choice = PackChoice(rival, has_layout=not game.variant.is_old_maid)
        self._begin(eyes, Tracker(eyes))

    def _begin(self, eyes: PackEyes, tracker: Tracker) -> None:
        self.eyes, self.tracker, self.umpire = eyes, tracker, Umpire(self.game)
        self._played = PlayedCards(self.game, eyes)

    def wants(self, frame: Frame) -> bool:
        """Return whether a frame would be looked at."""
        return self.tracker.wants(frame) or bool(self._choice and self._choice.tracker.wants(frame))

    def step(self, frame: Frame) -> list[Entry]:
        """Look at a frame, and return the entries that it added to the log."""
        if not self.wants(frame):
            return []
        self.game.film = position_of(frame)
        return self.judge(self.observe(frame))

    def observe(self, frame: Frame) -> list[Observation]:
        """The part of a step that runs the models, and adds nothing to the log."""
        self._played.teach()
        observations = self.tracker.see(frame)
        if self._choice:
            self._choice.tracker.area = self.tracker.area
        return self._choice.see(frame, observations) if self._choice else observations

    def judge(self, observations: Iterable[Observation]) -> list[Entry]:
        before = len(self.game.entries)
        if (choice := self._choice) and choice.are_pictures is not None:
            self._choice = None
            if choice.are_pictures:
                self._take_up(choice)
        for observation in observations:
            self._show(observation)
        return self.game.entries[before:]

    def _show(self, observation: Observation) -> None:
        self.umpire.see(observation)
        self._played.note(self.umpire, self.tracker)

    def _take_up(self, choice: PackChoice) -> None:
        """Go on with the pictures' tracker and a new umpire, and strike what was called before."""
        game, saved = self.game, choice.eyes.found
        if calls := [
            c for c in game.state.calls.values() if c.first.origin == "camera" and not c.ruled
        ]:
            game.add(Ruling(changes=tuple(Change(target=call.id, struck=True) for call in calls)))
        found = self._packs.with_pack(game.variant, saved) if self._packs and saved else None
        game.add(PackFound.of(found) if found else PackFound())
        was_looking = self.umpire.is_looking, self.umpire.is_asked
        self._begin(choice.eyes, choice.tracker)
        self.umpire.is_looking, self.umpire.is_asked = was_looking

    def finish(self) -> list[Entry]:
        """The source has ended: call what was still waiting."""
        before = len(self.game.entries)
        for observation in self._choice.released() if self._choice else ():
            self._show(observation)
        self._end()
        return self.game.entries[before:]

    def _end(self) -> None:
        self.umpire.finish()

    def follow(self, frames: Iterable[Frame | None]) -> Iterator[Entry]:
        for frame in frames:
            if frame:
                yield from self.step(frame)
        yield from self.finish()
