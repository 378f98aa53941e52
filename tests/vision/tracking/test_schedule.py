"""What the real finder is given to look at, and how often."""

import pytest

from tests.support.frames import CELLS_A_CARD, GRID, SPOTS, cells, cells_of, dealt, outline
from vision.tracking.background import Background
from vision.tracking.cover import Segmenter
from vision.tracking.grid import CELL
from vision.tracking.schedule import Schedule

TABLE, PILE, CARD = dealt(), cells((2, 20, 16, 40)), cells_of(SPOTS[7])


class Watch:
    def __init__(self, eyes):
        self.eyes, self.time = eyes, 0
        self.table = Background(Segmenter(eyes.weights), TABLE, 0)
        self.schedule = Schedule(GRID, 0)

    def step(self, changed, covered=None, moving=None, scale=None):
        """The cells that are looked at in the next tenth of a second."""
        self.time += 0.1
        table, looked_at = self.table, cells()
        table.changed = changed
        table.covered, table.moving = (cells() if m is None else m for m in (covered, moving))
        table.moved_at[table.moving] = self.time
        for patch in self.schedule.patches(table, CELLS_A_CARD, self.time):
            looked_at |= patch.cells
            with self.schedule.paying_for(self.eyes):
                if scale:
                    self.eyes.finder.find(TABLE, scale)
            self.schedule.settle(table, patch.clear)
        return looked_at


@pytest.fixture
def watch(eyes):
    return Watch(eyes)


def test_a_change_is_looked_at_once_and_a_speck_never(watch):
    assert (watch.step(CARD | cells((0, 0, 2, 2))) == CARD).all()
    assert not any(watch.step(watch.table.changed).any() for _ in range(10))


def test_a_change_under_a_hand_is_looked_at_when_the_hand_has_gone(watch):
    assert not any(watch.step(CARD, covered=CARD).any() for _ in range(10))
    assert watch.step(CARD)[CARD].all()


def test_what_only_passes_by_is_not_looked_at_but_what_never_keeps_still_is(watch):
    assert not watch.step(CARD, moving=CARD).any()
    assert watch.schedule.is_waiting
    assert not any(watch.step(cells()).any() for _ in range(5))
    assert any(watch.step(CARD, moving=CARD).any() for _ in range(5))


def test_a_place_in_doubt_is_looked_at_though_nothing_has_changed(watch):
    watch.schedule.request([outline(SPOTS[7]) / CELL])
    assert watch.step(cells())[CARD].mean() > 0.8


def test_dear_looks_come_less_often_than_cheap_ones(eyes):
    def looks(scale):
        watch = Watch(eyes)
        return sum(watch.step(PILE, scale=scale).any() for _ in range(60))

    assert 0 < looks(5) < looks(0.5) * 0.6


def test_a_patch_that_is_always_busy_cannot_starve_another(watch):
    for _ in range(40):
        watch.step(PILE, scale=4)
    assert not watch.schedule.has_time_to_spare
    assert any(watch.step(PILE | CARD, scale=4)[CARD].all() for _ in range(3))
    for _ in range(50):
        watch.step(cells())
    assert watch.schedule.has_time_to_spare


def test_a_busy_pile_leaves_enough_for_a_card_to_be_looked_at_at_once(watch):
    looks = 0
    while looks < 25:
        looks += watch.step(PILE, scale=5).any()
    assert watch.step(PILE | CARD)[CARD].all()
