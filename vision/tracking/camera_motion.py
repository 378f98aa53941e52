"""Working out how the camera moved, so that every place can be moved with it."""

import cv2
import numpy as np

from vision.geometry import Floats, Image, floats, project

_FEWEST_LANDMARKS = 10


class Landmarks:
    """Corners of the resting table. When most of them shift together, the camera has moved."""

    def __init__(self, thumbnail: Image) -> None:
        self._grey = cv2.cvtColor(thumbnail, cv2.COLOR_BGR2GRAY)
        found = cv2.goodFeaturesToTrack(self._grey, 90, 0.02, 12)
        self._points = floats([] if found is None else found).reshape(-1, 2)

    def disturbed(self, changed: Image) -> float:
        """The share of landmarks with a change beside them."""
        if len(self._points) < _FEWEST_LANDMARKS:
            return 0.0
        x, y = self._points.astype(int).T
        return float(np.mean(cv2.dilate(changed, np.ones((5, 5), np.uint8))[y, x] > 0))

    def follow(self, thumbnail: Image) -> Floats | None:
        """The homography from the landmarks to this picture, or None if they are lost."""
        grey = cv2.cvtColor(thumbnail, cv2.COLOR_BGR2GRAY)
        gain = float(np.median(self._grey[::8, ::8])) / max(float(np.median(grey[::8, ::8])), 1)
        grey = cv2.convertScaleAbs(grey, alpha=gain)
        moved, found, _ = cv2.calcOpticalFlowPyrLK(
            self._grey, grey, self._points, self._points.copy(), winSize=(15, 15), maxLevel=4
        )
        before, after = self._points[found.ravel() > 0], moved[found.ravel() > 0]
        if len(before) < _FEWEST_LANDMARKS:
            return None
        if np.sum(np.hypot(*(after - before).T) < 0.5) > 0.25 * len(self._points):
            return np.eye(3, dtype=np.float32)
        matrix, agreeing = cv2.findHomography(before, after, cv2.RANSAC, 1.0, maxIters=200)
        is_sound = matrix is not None and agreeing.sum() > max(0.45 * len(self._points), 8)
        return floats(matrix) if is_sound and 0.5 < np.linalg.det(matrix[:2, :2]) < 2 else None


def _pairs(before: Floats, after: Floats, reach: float) -> tuple[np.ndarray, np.ndarray]:
    """Points that are each other's nearest, and within reach."""
    gaps = np.linalg.norm(before[:, None] - after[None], axis=2)
    nearest = gaps.argmin(axis=1)
    rows = np.arange(len(before))
    is_pair = (gaps.argmin(axis=0)[nearest] == rows) & (gaps[rows, nearest] < reach)
    return rows[is_pair], nearest[is_pair]


def _tightened(before: Floats, after: Floats, matrix: Floats, width: float) -> Floats:
    for _ in range(4):
        old, new = _pairs(project(before, matrix), after, 0.7 * width)
        if len(old) >= 10:
            fitted, _ = cv2.findHomography(before[old], after[new], cv2.RANSAC, 0.3 * width)
        elif len(old) >= 3:
            fitted, _ = cv2.estimateAffinePartial2D(before[old], after[new], None, cv2.LMEDS)
            fitted = None if fitted is None else np.vstack([fitted, [0, 0, 1]])
        else:
            break
        matrix = matrix if fitted is None else floats(fitted)
    return matrix


def match_layouts(before: Floats, after: Floats, zoom: float, width: float) -> Floats | None:
    """The homography that takes one set of card centres onto another, by their pattern alone.

    A grid fits itself in many ways, so of the fits that place the most cards, the least move wins.
    """
    if not len(before) or not len(after):
        return None
    starts = [np.eye(3, dtype=np.float32)]
    for degrees in (0, -8, 8, -17, 17, -28, 28, -42, 42):
        turn = np.vstack([cv2.getRotationMatrix2D((0, 0), degrees, zoom), [0, 0, 1]])
        shifts = (after[None] - project(before, turn)[:, None]).reshape(-1, 2)
        _, bins, votes = np.unique(
            (shifts / (0.8 * width)).round(), axis=0, return_inverse=True, return_counts=True
        )
        for popular in np.argsort(-votes, kind="stable")[:6]:
            turn[:2, 2] = shifts[bins.ravel() == popular].mean(axis=0)
            starts.append(floats(turn).copy())

    def merit(matrix: Floats) -> float:
        moved = project(before, matrix)
        placed = len(_pairs(moved, after, 0.4 * width)[0])
        return placed - min(0.2 * float(np.linalg.norm(moved - before, axis=1).mean()) / width, 0.9)

    best = max((_tightened(before, after, start, width) for start in starts), key=merit)
    return best if merit(best) > 0.5 * min(len(before), len(after)) - 0.5 else None
