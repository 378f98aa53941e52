"""The table as it last lay at rest, and what has come over it since.

Nothing here knows what a hand looks like. An arm is whatever differs from the resting table and
reaches in from the picture's edge.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.geometry import Floats, Image, Quad, distance, floats
from vision.snapshot import Point
from vision.tracking.activity import Activity, above, difference

_SETTLES_IN = 0.5
_ARM_SETTLES_IN = 4.0
_LYING_ARM_SETTLES_IN = 15.0
_COVER_SETTLES_IN = 45.0
_FAINT = 0.6
"""Skin can be so like wood that an arm is followed by less change than anything else is."""
_LEAST_ARM = 60
_LONG_ARM = 0.42
_ONE_SIDE = 0.35
_WIDEST_ENTRY = 0.16
_JOIN = np.ones((3, 3), np.uint8)


def light_change(before: Image, now: Image) -> Floats | None:
    """The smooth gain that takes `before` to `now`, or None if the light is as it was."""
    a, b = (image[4::8, 4::8].astype(np.float32) + 6 for image in (before, now))
    ratio = np.clip(np.log(b / a) * 64 + 128.5, 0, 255).astype(np.uint8)
    if np.count_nonzero(np.abs(ratio.astype(np.int16) - 128) > 3) < 0.4 * ratio.size:
        return None
    # A wide median sees a lamp, but not an arm or a card.
    padded = cv2.copyMakeBorder(ratio, 8, 8, 8, 8, cv2.BORDER_REFLECT)
    smooth = cv2.blur(cv2.medianBlur(padded, 17)[8:-8, 8:-8].astype(np.float32), (5, 5))
    return floats(cv2.resize(np.exp((smooth - 128) / 64), before.shape[1::-1]))


def relit(image: Image, gain: Floats) -> Image:
    return np.asarray(cv2.convertScaleAbs((image.astype(np.float32) + 6) * gain, beta=-6), np.uint8)


@dataclass(frozen=True)
class Arm:
    entry: Point | None
    """Where it comes in, from 0 to 1, or None if it is really several arms that have crossed."""
    tip: Floats
    """The thumbnail's pixel that is furthest from there."""
    size: float
    length: float
    """As shares of the picture's area, and of its longer side."""

    def may_be_one_of(self, others: Iterable["Arm"]) -> bool:
        """`others` are of the frame before, or of the one after."""
        near = (
            other
            for other in others
            if not (self.entry and other.entry) or math.dist(self.entry, other.entry) < _ONE_SIDE
        )
        return sum(other.size for other in near) > 0.3 * self.size


class Backdrop:
    def __init__(self, thumbnail: Image) -> None:
        self.resting = thumbnail.copy()
        self.changed = np.zeros(thumbnail.shape[:2], np.uint8)
        self.arms = np.zeros(thumbnail.shape[:2], np.uint8)
        """For each pixel, the number of the arm over it, counting from 1, or else 0."""
        self.found: list[Arm] = []
        self.has_jumped = False
        """A whole arm has come or gone since the last frame."""
        self._steady_for = 0
        self._changed_at = np.full(thumbnail.shape[:2], -np.inf, np.float32)
        height, width = self._shape = thumbnail.shape[:2]
        edge = np.ones((height, width), bool)
        edge[1:-1, 1:-1] = False
        self._edge = np.nonzero(edge)
        self._edge_points = np.column_stack([self._edge[1] / width, self._edge[0] / height])

    def compare(self, activity: Activity) -> Floats | None:
        """Find what differs, and return any change of light that was allowed for."""
        gain = light_change(self.resting, activity.thumbnail)
        if gain is not None:
            self.resting = relit(self.resting, gain)
        unlike = difference(activity.thumbnail, self.resting)
        self.changed = above(unlike, activity.threshold)
        before = self.found
        self._find_arms(above(unlike, _FAINT * activity.threshold))
        moved = cv2.countNonZero(activity.motion) / activity.motion.size
        # A change of light makes shapes at the edge that pass for arms, until it is allowed for.
        self._steady_for = self._steady_for + 1 if gain is None and moved < 0.25 else 0
        self.has_jumped = self._steady_for > 4 and any(
            arm.length > _LONG_ARM and arm.size < 1.5 * moved and not arm.may_be_one_of(others)
            for arms, others in ((self.found, before), (before, self.found))
            for arm in arms
        )
        return gain

    def _find_arms(self, changed: Image) -> None:
        joined = cv2.morphologyEx(cv2.medianBlur(changed, 3), cv2.MORPH_CLOSE, _JOIN)
        contours, _ = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        self.arms.fill(0)
        self.found = []
        height, width = self._shape
        for contour in contours:
            x, y, w, h = cv2.boundingRect(contour)
            at_edge = x == 0 or y == 0 or x + w == width or y + h == height
            if at_edge and cv2.contourArea(contour) > _LEAST_ARM and len(self.found) < 255:
                number = len(self.found) + 1
                cv2.drawContours(self.arms, [contour], 0, (number,), -1)
                entry = self._edge_points[self.arms[self._edge] == number]
                is_one = len(entry) and np.hypot(*entry.std(axis=0)) < _WIDEST_ENTRY
                across, down = entry.mean(axis=0).tolist() if len(entry) else (0, 0)
                points = floats(contour[:, 0])
                tip = points[
                    np.square(points - (across * width, down * height)).sum(axis=1).argmax()
                ]
                size = cv2.contourArea(contour) / joined.size
                length = distance(tip, (across * width, down * height)) / max(width, height)
                self.found.append(Arm((across, down) if is_one else None, tip, size, length))

    def settle(self, activity: Activity, covering: Image) -> None:
        """Take in what has come to rest. What is `covering` a card is given far longer."""
        held = np.zeros_like(self.arms)
        for number in range(1, len(self.found) + 1):
            arm = cv2.inRange(self.arms, np.array(number), np.array(number))
            is_over_cards = cv2.hasNonZero(cv2.bitwise_and(arm, covering))
            seconds = _LYING_ARM_SETTLES_IN if is_over_cards else _ARM_SETTLES_IN
            cv2.copyTo(activity.pixels(~activity.calm(seconds)), arm, held)
        cover = cv2.bitwise_and(covering, activity.pixels(~activity.calm(_COVER_SETTLES_IN)))
        at_rest = cv2.subtract(activity.pixels(activity.calm(_SETTLES_IN)), cv2.max(held, cover))
        self._absorb(activity, np.asarray(at_rest, np.uint8))

    def take_in(self, activity: Activity, outline: Quad) -> None:
        """A card that was seen clearly is part of the table, whatever moves beside it."""
        self._absorb(activity, self._mask(outline * activity.scale))

    def last_change(self, activity: Activity, quad: Quad) -> float:
        """When what lies within `quad` came to be there."""
        within = self._mask(quad * activity.scale) > 0
        is_arriving = (self.changed[within] > 0) & (self.arms[within] == 0)
        times = np.sort(np.where(is_arriving, activity.time, self._changed_at[within]))
        return float(times[int(0.85 * len(times))]) if len(times) else -np.inf

    def newest_patch(self, activity: Activity, region: Quad) -> Floats | None:
        """The outline, in the frame, of the largest thing just put down within `region`."""
        is_new = (self.changed > 0) | (self._changed_at > activity.time - _SETTLES_IN)
        new = cv2.medianBlur((is_new & (self.arms == 0)).astype(np.uint8), 3)
        new = cv2.morphologyEx(new, cv2.MORPH_CLOSE, _JOIN, iterations=3)
        within = self._mask(region * activity.scale)
        contours, _ = cv2.findContours(new, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        near = [c for c in contours if within[*c[:, 0, ::-1].astype(int).T].any()]
        if not near or cv2.contourArea(largest := max(near, key=cv2.contourArea)) < _LEAST_ARM:
            return None
        return floats((cv2.convexHull(largest)[:, 0] + 0.5) / activity.scale)

    def _mask(self, quad: Quad) -> Image:
        mask = np.zeros(self._shape, np.uint8)
        cv2.fillConvexPoly(mask, quad.round().astype(np.int32), (255,))
        return mask

    def _absorb(self, activity: Activity, mask: Image) -> None:
        if cv2.countNonZero(new := cv2.bitwise_and(mask, self.changed)):
            self._changed_at[new > 0] = activity.time
        cv2.copyTo(activity.thumbnail, mask, self.resting)
