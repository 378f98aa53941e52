"""However the camera moves, each card keeps its place on the table."""

import cv2
import numpy as np
import pytest

from tests.support.frames import SIZE, SPOTS, dealt, with_arm
from vision.geometry import project
from vision.sources.frame import Frame
from vision.tracking.registration import Registration

TABLE = dealt()
NEAR_ENOUGH = 1.0
"""Pixels, where a card is 20 wide."""


def moved(degrees=0, zoom=1, shift=(0, 0)):
    matrix = cv2.getRotationMatrix2D((SIZE[0] / 2, SIZE[1] / 2), degrees, zoom)
    return np.vstack([matrix + np.column_stack([np.zeros((2, 2)), shift]), (0, 0, 1)])


class Camera:
    def __init__(self):
        self.registration, self.resting = Registration(Frame(TABLE, 0), TABLE), TABLE
        self.time, self.rebases = 0, 0

    def error(self, matrix, size=SIZE, table=TABLE):
        """How far the cards seem to be from their places in the next frame. None if it is lost."""
        self.time += 0.1
        image = cv2.warpPerspective(table, matrix, size, borderValue=(70, 110, 60))
        small, registration = Frame(image, 0).pixels.thumbnail, self.registration
        if not registration.locate(small, self.resting, self.time):
            return None
        if (rebased := registration.rebased(small, self.resting, self.time)) is not None:
            self.resting, self.rebases = rebased, self.rebases + 1
        view = registration.view(Frame(image, self.time), (0, 0, 1, 1))
        return np.abs(project(project(SPOTS, matrix), view.to_table) - SPOTS).max()


def test_a_swaying_camera_is_followed_in_every_frame():
    camera = Camera()
    for phase in np.arange(40) / 3:
        sway = moved(0.5 * np.sin(phase / 2), shift=(3 * np.sin(phase), 2 * np.sin(1.3 * phase)))
        assert camera.error(sway) < NEAR_ENOUGH
    assert camera.rebases == 0


@pytest.mark.parametrize(
    ("matrix", "size"),
    [
        (moved(4, shift=(22, -9)), SIZE),
        (moved(zoom=1.25), SIZE),
        (moved(zoom=0.75), SIZE),
        (moved(90), SIZE),
        (np.array([(0, -1.0, SIZE[1] - 1), (1, 0, 0), (0, 0, 1)]), SIZE[::-1]),
        (np.diag([2.5, 2.5, 1]), (640, 360)),
        (moved(shift=(0, 24)), (256, 192)),
    ],
    ids=["knock", "zoom in", "zoom out", "quarter turn", "portrait", "larger", "another shape"],
)
def test_the_table_is_found_again_within_a_second_and_never_in_the_wrong_place(matrix, size):
    camera = Camera()
    assert camera.error(moved()) < 0.01
    errors = [camera.error(matrix, size) for _ in range(20)]
    assert None not in errors[10:]
    assert max(error for error in errors if error is not None) < 1.5 * NEAR_ENOUGH


def test_a_camera_that_swings_faster_and_faster_is_followed_in_every_frame(monkeypatch):
    camera = Camera()
    monkeypatch.delattr(cv2, "SIFT")
    for degrees in (0, 3, 9, 18, 30, 45, 60, 72, 81, 87, 90):
        assert camera.error(moved(degrees)) < 1.5 * NEAR_ENOUGH


def test_an_arm_that_sweeps_across_does_not_drag_the_table_with_it():
    camera = Camera()
    for x in range(230, 60, -8):
        assert camera.error(moved(), table=with_arm(TABLE, (x, 70), (1, 0))) < 0.3


def test_a_camera_that_is_put_down_facing_something_else_is_known_to_be():
    camera, elsewhere = Camera(), np.random.default_rng(1).integers(0, 255, (36, 64, 3), np.uint8)
    elsewhere = cv2.resize(elsewhere, SIZE)
    assert camera.error(moved(), table=elsewhere) is None
    assert not camera.registration.has_settled_elsewhere
    assert [camera.error(moved(), table=elsewhere) for _ in range(20)] == [None] * 20
    assert camera.registration.has_settled_elsewhere


def test_one_bold_card_does_not_hide_the_landmarks_of_a_faint_table(monkeypatch):
    table = cv2.addWeighted(TABLE, 0.1, np.full_like(TABLE, 140), 0.9, 0)
    table[20:40, 20:36], table[26:34, 24:32] = 255, 0
    camera = Camera()
    camera.registration, camera.resting = Registration(Frame(table, 0), table), table
    monkeypatch.delattr(cv2, "SIFT")  # The costly search is not needed.
    assert camera.error(moved(shift=(2, 1)), table=table) < NEAR_ENOUGH


def test_the_play_area_stays_on_the_table_when_the_camera_is_knocked():
    def area(of):
        return camera.registration.view(Frame(TABLE, camera.time), of).area

    camera, left_half, knock = Camera(), (0, 0, 0.5, 1), moved(shift=(9, -6))
    before = area(left_half)
    assert camera.registration.locate(cv2.warpPerspective(TABLE, knock, SIZE), TABLE, 1)
    assert np.abs(area(left_half) - project(before, knock)).max() < NEAR_ENOUGH


def test_a_still_camera_is_not_fitted_again_but_one_that_creeps_is(monkeypatch):
    camera, fits, flow = Camera(), [], cv2.calcOpticalFlowPyrLK
    camera.resting = Frame(TABLE, 0).pixels.thumbnail
    camera.registration = Registration(Frame(TABLE, 0), camera.resting)
    monkeypatch.setattr(cv2, flow.__name__, lambda *a, **k: fits.append(1) or flow(*a, **k))
    assert max(camera.error(moved()) for _ in range(100)) == pytest.approx(0, abs=1e-3)
    assert not fits
    for step in range(200):
        assert camera.error(moved(shift=(step / 50, 0))) < NEAR_ENOUGH


def test_a_false_move_does_not_stay_once_the_picture_is_still():
    camera = Camera()
    camera.error(moved())
    camera.registration._to_reference = np.float32(moved(shift=(1.5, 0)))
    assert [camera.error(moved()) for _ in range(10)][-1] < 0.2
