"""A machine that cannot keep up is late, and says so. What it must give up is what shows least."""

from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest

from referee.game.log import Game
from referee.play.core import Referee
from referee.play.watcher import Watcher
from tests.support.command import eventually
from tests.support.films import SMALL
from vision.reading.deck_eyes import DeckEyes
from vision.sources import paced
from vision.sources.backlog import Backlog
from vision.sources.frame import Frame
from vision.sources.video import VideoFile

RATE, ROOM = 16, 24
BLANK = np.zeros((54, 96, 3), np.uint8)


def fill(backlog, numbers, moving=()):
    for number in numbers:
        image = BLANK.copy()
        image[:, :30] = 255 * (number in moving and number % 2)
        backlog.put(Frame(image, number / RATE))


def drained(backlog):
    return [round(frame.time * RATE) for frame in iter(lambda: backlog.take(timeout=0), None)]


@pytest.fixture
def backlog():
    return Backlog(most_bytes=ROOM * BLANK.nbytes)


def test_while_there_is_room_every_frame_waits_its_turn(backlog):
    fill(backlog, range(17))
    assert backlog.lag == 1
    assert (drained(backlog), backlog.lag, backlog.lost) == (list(range(17)), 0, 0)


def test_a_full_backlog_thins_the_lulls_and_keeps_the_motion(backlog):
    fill(backlog, range(64), moving=range(30, 38))
    kept = drained(backlog)
    assert (len(kept), kept[0], kept[-1], backlog.lost) == (ROOM, 0, 63, 0)
    assert set(range(31, 38)) <= set(kept)
    assert max(after - before for before, after in pairwise(kept)) <= RATE / 2


def test_when_thinning_is_not_enough_the_oldest_frames_are_reported_lost(backlog):
    fill(backlog, range(600))
    kept = drained(backlog)
    assert (len(kept), kept[-1]) == (ROOM, 599)
    assert backlog.lost == kept[0] / RATE > 0


class Bursts(Backlog):
    """A camera that takes so many frames while each of the first few is being looked at."""

    name = "the camera"

    def __init__(self, *bursts):
        super().__init__(most_bytes=ROOM * BLANK.nbytes)
        self.bursts, self.taken = list(bursts), 1
        fill(self, [0])

    def frames(self):
        while frame := self.take(timeout=0):
            burst = self.bursts.pop(0) if self.bursts else 0
            fill(self, range(self.taken, self.taken + burst))
            self.taken += burst
            yield frame

    def close(self):
        pass


@pytest.mark.parametrize(
    ("burst", "words"), [(8, None), (40, "calls are late"), (600, "went unwatched")]
)
def test_the_watcher_says_when_it_is_behind_and_takes_that_back(burst, words):
    said = []
    watcher = Watcher(Bursts(burst), lambda frame: said.append(watcher.trouble), lambda: None)
    watcher.start()
    eventually(lambda: watcher.ended)
    assert [words in trouble for trouble in set(said) - {None}] == ([True] if words else [])
    assert (watcher.trouble, watcher.is_behind) == (None, False)


def test_a_paced_film_gives_the_calls_of_watch_however_slowly_it_is_taken(
    small_film, eyes, monkeypatch
):
    watched, played = (Referee(Game.start(SMALL), DeckEyes(eyes)) for _ in range(2))
    list(watched.follow(VideoFile(small_film).frames()))

    clock = iter(range(10**6))  # Each frame takes a whole second.
    monkeypatch.setattr(paced, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    film = paced.Paced(VideoFile(small_film))
    film.roll()
    list(played.follow(film.frames()))
    assert (film.lag > film.duration, film.lost) == (True, 0)
    assert played.game.entries == watched.game.entries
    assert played.game.state.totals == {"A": 2, "B": 2}
