"""One homography a frame, from the picture to the table. Nothing else knows that cameras move."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.geometry import Floats, Image, floats, inverse, project, rectangle
from vision.sources.frame import Frame
from vision.tracking.grid import CELL, View, share_of, square, values_at

_FEWEST_LANDMARKS = 8
_WHOLE_PICTURE = (0, 0, 1, 1)
_CHECK_EVERY, _SEARCH_EVERY, _REFERENCE_LASTS, _GIVEN_UP = 0.6, 0.4, 2.0, 1.0
# In the thumbnail's pixels.
_STILL, _SLIGHT, _SWUNG, _FAR = 0.2, 2.0, 3.0, 6.0
_JUMPED, _DRIFTED = 12, 8
"""In levels of detail."""


def _detail(image: Image) -> Image:
    """The picture's fine contrast, which is the same under any light."""
    grey = cv2.convertScaleAbs(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), beta=12)
    return np.asarray(cv2.divide(grey, cv2.blur(grey, (9, 9)), scale=128), np.uint8)


def _fitted(here: Floats, there: Floats, fewest: float) -> Floats | None:
    """The move on which at least `fewest` points agree: a similarity, unless it takes more."""
    if len(here) < fewest:
        return None
    move, agreeing = cv2.estimateAffinePartial2D(here, there, ransacReprojThreshold=0.7)
    if move is None:
        return None
    matrix, support = np.vstack([move, (0, 0, 1)]), int(agreeing.sum())
    if support < 0.7 * len(here) and np.median(np.abs(here - there)) > _STILL:
        full, agreeing = cv2.findHomography(here, there, cv2.RANSAC, 0.8, maxIters=150)
        if full is not None and agreeing.sum() > 1.2 * support + _FEWEST_LANDMARKS:
            matrix, support = full, int(agreeing.sum())
    return floats(matrix) if support >= fewest and 0.1 < np.linalg.det(matrix) < 10 else None


class Registration:
    """Aligns thumbnails with a kept reference, which is the resting table."""

    def __init__(self, frame: Frame, thumbnail: Image) -> None:
        self._size = thumbnail.shape[1::-1]
        self._corners = rectangle(0, 0, *self._size)
        self._first_size = frame.pixels.size
        self._to_reference = np.eye(3, dtype=np.float32)
        self._table_to_reference = np.diag([*np.divide(self._size, self._first_size), 1])
        self._table_to_grid = floats(np.diag([1 / CELL, 1 / CELL, 1]) @ self._table_to_reference)
        self._previous = _detail(thumbnail)
        self._checked_at = self._moved_at = self._searched_at = -math.inf
        self._lost_since = math.inf
        self._area: tuple[float, ...] = _WHOLE_PICTURE
        self._swing: Floats | None = None
        """The camera's last step within the picture, if it was a long one."""
        self._refer_to(thumbnail, frame.time)

    def _refer_to(self, resting: Image, time: float) -> None:
        self._reference, self._referred_at = _detail(resting), time
        inner = np.pad(np.ones(np.subtract(self._reference.shape, 12), np.uint8), 6)
        # Corners are kept relative to the best, which one bold face would put out of reach.
        found = cv2.goodFeaturesToTrack(self._reference.clip(104, 152), 70, 0.05, 9, mask=inner)
        self._landmarks = floats([] if found is None else found).reshape(-1, 2)

    def view(self, frame: Frame, area: Sequence[float]) -> View:
        """For the frame last located. `area` is left, top, right and bottom, from 0 to 1.

        An area that is less than the picture stays on the part of the table where it was set.
        """
        (rows, columns), (width, height) = self._previous.shape, frame.pixels.size
        to_reference = self._to_reference * (columns / width, rows / height, 1)
        to_table = floats(cv2.solve(self._table_to_reference, to_reference)[1])
        bounds = floats(rectangle(*area) * (width, height))
        if tuple(area) != self._area:
            self._area, self._area_on_table = tuple(area), project(bounds, to_table)
        elif self._area != _WHOLE_PICTURE:
            bounds = project(self._area_on_table, inverse(to_table))
        return View(frame, to_table, self._table_to_grid, bounds, self._first_size)

    def aligned(self, thumbnail: Image, resting: Image) -> Image:
        """As the reference would show it. What is now out of the picture is as it was."""
        if self._reach(self._to_reference) == 0:
            return thumbnail
        aligned = cv2.warpPerspective(
            thumbnail, self._to_reference, self._size, resting.copy(), 1, cv2.BORDER_TRANSPARENT
        )
        return np.asarray(aligned, np.uint8)

    def locate(self, thumbnail: Image, resting: Image, time: float) -> bool:
        """Follow the camera to this frame. False if the table cannot be found in it."""
        detail, previous = _detail(thumbnail), self._previous
        self._previous = detail
        if detail.shape != previous.shape:
            self._to_reference = floats(np.diag([*np.divide(self._size, detail.shape[::-1]), 1]))
            self._moved_at = time
        if not self._may_have_moved(detail, previous, time):
            return True
        if time - self._referred_at > _REFERENCE_LASTS:
            self._refer_to(resting, time)
        self._checked_at = time
        matrix = self._followed(detail, self._to_reference)
        if matrix is None and self._swing is not None:
            matrix = self._followed(detail, self._to_reference @ self._swing)
        if matrix is None and time - self._searched_at > _SEARCH_EVERY:
            self._searched_at = time
            matrix = self._searched(thumbnail, resting)
        if matrix is None:
            # A plain table, or one that is much covered, has too few landmarks to go by.
            aligned = _detail(self.aligned(thumbnail, resting))
            if self._swing is None and _are_mostly_alike(aligned, _detail(resting)):
                return True
            is_steady = self._moved_at > time - _CHECK_EVERY and _are_mostly_alike(detail, previous)
            self._lost_since = min(self._lost_since, time) if is_steady else time
            self._moved_at = time
            return False
        step = floats(np.linalg.solve(self._to_reference, matrix))
        self._lost_since, self._swing = math.inf, step if self._reach(step) > _SWUNG else None
        if self._reach(step) > _STILL:
            self._to_reference, self._moved_at = matrix, time
        return True

    @property
    def has_settled_elsewhere(self) -> bool:
        """Whether the camera has come to rest on a view in which the table cannot be found."""
        return self._checked_at - self._lost_since > _GIVEN_UP

    def rebased(self, thumbnail: Image, resting: Image, time: float) -> Image | None:
        """Once the camera has settled far from the reference: the resting table from there."""
        if self._reach(self._to_reference) < _FAR or time - self._referred_at < _CHECK_EVERY:
            return None
        back = np.linalg.inv(self._to_reference)
        moved = cv2.warpPerspective(
            resting, back, thumbnail.shape[1::-1], thumbnail.copy(), 1, cv2.BORDER_TRANSPARENT
        )
        self._size = thumbnail.shape[1::-1]
        self._corners = rectangle(0, 0, *self._size)
        self._table_to_reference = back @ self._table_to_reference
        self._table_to_grid = floats(np.diag([1 / CELL, 1 / CELL, 1]) @ self._table_to_reference)
        self._to_reference = np.eye(3, dtype=np.float32)
        self._refer_to(np.asarray(moved, np.uint8), time)
        return np.asarray(moved, np.uint8)

    def _reach(self, matrix: Floats) -> float:
        """How far a homography moves the picture's corners."""
        return float(np.abs(project(self._corners, matrix) - self._corners).max())

    def _may_have_moved(self, detail: Image, previous: Image, time: float) -> bool:
        """Return whether the landmarks have jumped since the last frame, or may have drifted."""
        if time - self._moved_at < _CHECK_EVERY or self._stirred(detail, previous, _JUMPED) > 0.5:
            return True
        if time - self._checked_at <= _CHECK_EVERY:
            return False
        # A move that was fitted to passing hands must be fitted again, or it would stay.
        if len(self._landmarks) < _FEWEST_LANDMARKS or self._reach(self._to_reference):
            return True
        return self._stirred(detail, self._reference, _DRIFTED) > 0.4

    def _stirred(self, detail: Image, earlier: Image, levels: int) -> float:
        """Return the share of the landmarks near which the detail differs by over some levels."""
        nearby = cv2.dilate(cv2.absdiff(detail, earlier), square(1))
        return share_of(values_at(nearby, self._landmarks) > levels)

    def _followed(self, detail: Image, guess: Floats) -> Floats | None:
        """By optical flow, from a near `guess`."""
        landmarks = self._landmarks
        if len(landmarks) < _FEWEST_LANDMARKS:
            return None
        if self._reach(guess):
            detail = np.asarray(cv2.warpPerspective(detail, guess, self._size), np.uint8)
        moved, found, _ = cv2.calcOpticalFlowPyrLK(
            self._reference, detail, landmarks, landmarks.copy(), winSize=(11, 11), maxLevel=2,
            criteria=(cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03),
        )  # fmt: skip
        kept = found.ravel() > 0
        fewest = max(_FEWEST_LANDMARKS, 0.3 * len(landmarks))
        rest = _fitted(floats(moved[kept]), landmarks[kept], fewest)
        # Flow can slip by a whole repeat of a cloth or a row, so a long step needs more support.
        if rest is not None and self._reach(rest) > _SLIGHT:
            rest = _fitted(floats(moved[kept]), landmarks[kept], max(fewest, 0.55 * len(landmarks)))
        return None if rest is None else floats(rest @ guess)

    def _searched(self, thumbnail: Image, resting: Image) -> Floats | None:
        """By keypoints, wherever the camera has gone."""
        sift = cv2.SIFT.create(400, contrastThreshold=0.02)
        (here, looks), (there, known) = (
            sift.detectAndCompute(image, None) for image in (thumbnail, resting)
        )
        if min(len(here), len(there)) < _FEWEST_LANDMARKS:
            return None
        matches = cv2.BFMatcher(crossCheck=True).match(looks, known)
        ends = floats([(*here[m.queryIdx].pt, *there[m.trainIdx].pt) for m in matches])
        guess = _fitted(floats(ends[:, :2]), floats(ends[:, 2:]), _FEWEST_LANDMARKS)
        return None if guess is None else self._followed(self._previous, guess)


def _are_mostly_alike(a: Image, b: Image) -> bool:
    """For two pictures' `_detail`."""
    return a.shape == b.shape and float(np.mean(cv2.absdiff(a, b) > 14)) < 0.25
