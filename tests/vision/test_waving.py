import cv2
import numpy as np
import pytest

from datasets.films.stills import laid_out
from referee.rules import Variant
from tests.support.films import plain_style
from tests.support.games import faces
from vision.waving import Waving

TIMES = np.arange(0, 4, 0.1)


@pytest.fixture(scope="module")
def table(art):
    image = laid_out(art, 1, Variant(), plain_style(art), faces("AS KH QC JD 9S 9H 2C 3D")).image
    return cv2.resize(image, (640, 360))


def with_hand(table, x, y):
    return cv2.circle(table.copy(), (int(x), int(y)), 36, (60, 90, 230), -1)


def first_seen(frames):
    waving = Waving()
    return next(filter(None, map(waving.see, frames, TIMES)), None)


@pytest.mark.parametrize(("x", "y"), [(60, 180), (320, 30), (590, 100), (450, 330)])
def test_a_wave_is_found_where_it_is(table, x, y):
    found = first_seen(with_hand(table, x + 40 * np.sin(9 * time), y) for time in TIMES)
    assert found == pytest.approx((x / 640, y / 360), abs=0.06)


@pytest.mark.parametrize(
    "frame_at",
    [
        pytest.param(lambda table, t: with_hand(table, 200 * min(t, 0.7), 180), id="a reach"),
        pytest.param(lambda table, t: np.roll(table, int(12 * np.sin(6 * t)), 1), id="sway"),
        pytest.param(lambda table, t: np.uint8(table * (0.8 + 0.2 * np.sin(9 * t))), id="flicker"),
    ],
)
def test_other_motion_is_no_wave(table, frame_at):
    assert first_seen(frame_at(table, time) for time in TIMES) is None
