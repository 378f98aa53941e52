"""The one synchronous core: a frame in, calls out. Live play, `watch` and the tests all use it."""

from collections.abc import Iterable, Iterator

from referee.game.entries import Entry, FilmPosition
from referee.game.log import Game
from referee.play.played_cards import PlayedCards
from referee.umpire import Umpire
from vision.observation import Observation
from vision.reading.pack_eyes import PackEyes
from vision.sources.frame import Frame
from vision.tracking.tracker import Tracker


def position_of(frame: Frame) -> FilmPosition | None:
    return FilmPosition(fingerprint=frame.recording, time=frame.time) if frame.recording else None


class Referee:
    def __init__(self, game: Game, eyes: PackEyes) -> None:
        self.game = game
        self.tracker = Tracker(eyes, is_heaped=game.variant.is_old_maid)
        self.umpire = Umpire(game)
        self._played = PlayedCards(game, eyes)

    def step(self, frame: Frame) -> list[Entry]:
        """Look at a frame, and return the entries that it added to the log."""
        self.game.film = position_of(frame)
        return self.judge(self.observe(frame))

    def observe(self, frame: Frame) -> list[Observation]:
        """The part of a step that runs the models, and adds nothing to the log."""
        self._played.teach()
        return self.tracker.see(frame)

    def judge(self, observations: Iterable[Observation]) -> list[Entry]:
        before = len(self.game.entries)
        for observation in observations:
            self.umpire.see(observation)
            self._played.note(self.umpire, self.tracker)
        return self.game.entries[before:]

    def finish(self) -> list[Entry]:
        """The source has ended: call what was still waiting."""
        before = len(self.game.entries)
        self.umpire.finish()
        return self.game.entries[before:]

    def follow(self, frames: Iterable[Frame | None]) -> Iterator[Entry]:
        for frame in frames:
            if frame:
                yield from self.step(frame)
        yield from self.finish()
