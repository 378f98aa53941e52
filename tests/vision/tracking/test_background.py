"""Light, cover and hands, through the real segmenter."""

import math

import cv2
import numpy as np
import pytest

from tests.support.frames import (
    CARD,
    CELLS_A_CARD,
    SIZE,
    SPOTS,
    cells,
    cells_of,
    dealt,
    view_of,
    with_arm,
    with_card,
)
from vision.reading.network import shipped_weights
from vision.tracking.background import Background
from vision.tracking.cover import Segmenter
from vision.tracking.hands import Hands

TABLE = dealt()
ROWS, COLUMNS = np.mgrid[: SIZE[1], : SIZE[0]][..., None]


@pytest.fixture(scope="module")
def segmenter():
    return Segmenter(shipped_weights())


@pytest.fixture
def table(segmenter):
    return Background(segmenter, TABLE, 0)


def show(table, image, time):
    table.update(np.clip(image, 0, 255).astype(np.uint8), CELLS_A_CARD, time)
    table.refresh(time, apart_from=cells())


LIGHTS = {
    "rolling bands": lambda n: TABLE * (1 + 0.15 * np.sin(ROWS / 9 + 2 * n)),
    "exposure": lambda n: TABLE * (1 + 0.25 * np.sin(n)),
    "a lamp switched off": lambda n: TABLE * ((0.5, 0.6, 0.75) if n > 3 else 1),
    "a shadow": lambda n: TABLE * (1 - 0.45 / (1 + ((COLUMNS - 20 * n + ROWS / 2) / 30) ** 4)),
    "noise": lambda n: TABLE + np.random.default_rng(n).normal(0, 8, TABLE.shape),
    "hunting focus": lambda n: cv2.GaussianBlur(TABLE, (0, 0), 0.2 + 0.3 * (n % 3)),
}


@pytest.mark.parametrize("light", LIGHTS)
def test_light_is_not_motion(table, light):
    for number in range(1, 16):
        show(table, LIGHTS[light](number), number / 10)
        assert np.count_nonzero(table.covered | table.changed) < 0.1 * CELLS_A_CARD**2
    assert table.last_motion == 0


def test_a_card_that_is_turned_under_rolling_bands_is_a_change_until_it_is_taken_in(table):
    turned, card = with_card(TABLE, SPOTS[5], up=True), cells_of(SPOTS[5])
    for number in range(1, 12):
        show(table, turned * (1 + 0.15 * np.sin(ROWS / 9 + 2 * number)), number / 10)
    assert table.changed[card].mean() > 0.6
    assert table.changed[~card].sum() < 0.5 * card.sum()
    assert not table.covered.any()
    table.take_in(card | table.changed, 1.2)
    show(table, turned, 1.3)
    assert not table.changed.any()
    assert table.changed_at[card].max() == 1.2


def test_a_hand_that_keeps_still_does_not_become_the_table(table):
    reaching, under = with_arm(TABLE, (100, 73), (1, 0)), cells((66, 33, 128, 40))
    for time in range(1, 60):
        show(table, reaching * (1 + 0.1 * (time % 2)), time)
    assert table.covered[under].mean() > 0.9
    show(table, TABLE, 60)
    assert not (table.covered | table.changed).any()


def test_an_arm_counts_though_it_does_not_reach_the_pictures_edge(table):
    faded = np.clip((COLUMNS - 170) / 30, 0, 1)  # A square end would look like a card.
    show(table, with_arm(TABLE, (60, 73), (1, 0)) * (1 - faded) + TABLE * faded, 0.1)
    assert not table.covered[:, 104:].any()
    assert table.covered[cells((46, 33, 85, 40))].mean() > 0.9


def hands_in(table, image):
    hands = Hands()
    show(table, image, 1)
    hands.update(view_of(image, 1), table.planes, image, CELLS_A_CARD)
    return hands


@pytest.mark.parametrize(
    ("tip", "way"),
    [((110, 73), (1, 0)), ((150, 73), (-1, 0)), ((124, 100), (0, -1)), ((124, 45), (0, 1))],
)
def test_a_hand_has_its_tip_and_the_side_that_its_arm_comes_from(table, tip, way):
    [hand] = hands_in(table, with_arm(TABLE, tip, way)).now
    assert math.dist(hand.tip, tip) < 0.85 * CARD[0]
    assert np.dot(hand.shoulder, way) > 0.9 * math.hypot(*hand.shoulder)


def test_skin_and_sleeve_have_their_own_colours_under_any_exposure(segmenter):
    def hand(sleeve, exposure):
        image = (with_arm(TABLE, (90, 73), (1, 0), sleeve) * exposure).astype(np.uint8)
        return hands_in(Background(segmenter, TABLE, 0), image).now[0]

    blue, dim, red = hand((160, 60, 40), 1), hand((160, 60, 40), 0.6), hand((40, 40, 200), 1)
    assert blue.skin[2] > blue.skin[1] > blue.skin[0]
    assert (np.argmax(blue.sleeve), np.argmax(red.sleeve)) == (0, 2)
    assert [*dim.skin, *dim.sleeve] == pytest.approx([*blue.skin, *blue.sleeve], abs=0.1)


def test_a_hand_is_remembered_only_where_it_was_and_only_for_a_moment(table):
    hands = hands_in(table, with_arm(TABLE, SPOTS[5], (1, 0)))
    show(table, TABLE, 1.3)
    hands.update(view_of(TABLE, 1.3), table.planes, TABLE, CELLS_A_CARD)
    assert hands.now == ()
    assert hands.at(SPOTS[5], CARD[0], 1.3).shoulder[0] > 0.5
    assert hands.at(SPOTS[3], CARD[0], 1.3) is None
    assert hands.at(SPOTS[5], CARD[0], 5) is None


def test_only_the_part_round_a_change_is_segmented_and_to_the_same_effect(segmenter):
    now = with_card(TABLE, SPOTS[0], up=True)
    network, whole = segmenter._network, segmenter.compare(now, TABLE)
    before, table = network.pixels, Background(segmenter, TABLE, 0)
    table.update(now, CELLS_A_CARD, 1)
    assert network.pixels - before < 0.4 * 2 * SIZE[0] * SIZE[1]
    assert table.changed.any()
    assert np.count_nonzero(table.changed != (whole.change > 0)) < 3
