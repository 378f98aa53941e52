"""A few pixels on and round every card, which say cheaply whether it needs a real look."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.geometry import UNIT_SQUARE, Floats, Image, Quad, floats, homography, project
from vision.tracking.activity import Activity
from vision.tracking.track import Track

_DEEPEST_SHADOW = 0.45
_ON_CARD = floats([(u, v) for u in np.linspace(0.06, 0.94, 7) for v in np.linspace(0.05, 0.95, 9)])
_ROUND_CARD = floats(
    [
        point
        for out in (0.17, 0.34)
        for along in np.linspace(-0.1, 1.1, 6)
        for point in ((along, -0.7 * out), (along, 1 + 0.7 * out), (-out, along), (1 + out, along))
    ]
)


_RIM = floats(
    [
        point
        for along in np.linspace(-0.1, 1.1, 20)
        for point in ((along, -0.13), (along, 1.13), (-0.15, along), (1.15, along))
    ]
)


def share_unlike(now: Floats, before: Floats, threshold: float) -> Floats:
    """For each card, the share of its probes that changed, once the light is allowed for."""
    gain = (now.sum(axis=1, keepdims=True) + 200) / (before.sum(axis=1, keepdims=True) + 200)
    level = gain.mean(axis=2, keepdims=True).clip(0.55, 1.8)
    change = np.abs(now - before * gain.clip(0.9 * level, 1.1 * level)) > threshold
    return floats((change[..., 0] | change[..., 1] | change[..., 2]).mean(axis=1))


def share_covered(now: Floats, before: Floats) -> Floats:
    """For each card, the share of its probes that changed in a way that no shadow would."""
    blue, green, red = np.moveaxis((now + 12) / (before + 12), 2, 0)
    least, most = np.minimum(np.minimum(blue, green), red), np.maximum(np.maximum(blue, green), red)
    is_shadow = (least > _DEEPEST_SHADOW) & (most < 1.15) & (most < 1.2 * least)
    return floats(1 - is_shadow.sum(axis=1) / is_shadow.shape[1])


class Probes:
    """Rows follow the order of the tracks last given to `arrange`."""

    def __init__(self, activity: Activity) -> None:
        self._activity = activity
        self._rows: dict[int, int] = {}
        self._outlines: list[Quad] = []
        self.on_card = np.zeros((0, len(_ON_CARD)), np.intp)
        self.round_card = np.zeros((0, len(_ROUND_CARD)), np.intp)
        self.as_seen = np.zeros((0, len(_ON_CARD), 3), np.float32)
        """Each card's probes when it was last read."""
        self.as_tried = self.as_seen.copy()
        """And when it was last looked for."""

    def _indices(self, outline: Quad, points: Floats) -> np.ndarray:
        height, width = self._activity.thumbnail.shape[:2]
        x, y = (project(points, homography(UNIT_SQUARE, outline)) * self._activity.scale).T
        return np.asarray(
            np.ravel_multi_index((y.astype(int), x.astype(int)), (height, width), "clip")
        )

    def face(self, outline: Quad) -> np.ndarray:
        return self._indices(outline, _ON_CARD)

    def rim(self, outline: Quad) -> np.ndarray:
        """A close ring, which whatever lies on the card must cross."""
        return self._indices(outline, _RIM)

    def arrange(self, tracks: Sequence[Track]) -> None:
        """Keep what is known of each track, and move its probes if it has moved."""
        old = [self._rows.get(track.id, -1) for track in tracks]
        for name in ("on_card", "round_card", "as_seen", "as_tried"):
            rows = getattr(self, name)
            setattr(
                self, name, np.concatenate([rows, np.zeros((1, *rows.shape[1:]), rows.dtype)])[old]
            )
        for row, (track, was) in enumerate(zip(tracks, old, strict=True)):
            if was < 0 or self._outlines[was] is not track.outline:
                self.on_card[row] = self._indices(track.outline, _ON_CARD)
                self.round_card[row] = self._indices(track.outline, _ROUND_CARD)
        self._rows = {track.id: row for row, track in enumerate(tracks)}
        self._outlines = [track.outline for track in tracks]

    def colours(self, rows: slice | list[int]) -> Floats:
        return floats(self._activity.thumbnail.reshape(-1, 3).take(self.on_card[rows], axis=0))

    def surrounds(self, rows: list[int], image: Image) -> Floats:
        return floats(image.reshape(-1, 3).take(self.round_card[rows], axis=0))

    def remember(self, track: Track) -> None:
        row = self._rows[track.id]
        self.as_seen[row] = self.as_tried[row] = self.colours([row])[0]

    def relight(self, gain: Floats) -> None:
        at_probes = gain.reshape(-1, 3)[self.on_card]
        self.as_seen = floats(np.minimum(self.as_seen * at_probes, 255))
        self.as_tried = floats(np.minimum(self.as_tried * at_probes, 255))

    def mask(self, tracks: Sequence[Track], growth: float) -> Image:
        mask = np.zeros(self._activity.thumbnail.shape[:2], np.uint8)
        outlines = floats([track.outline for track in tracks]).reshape(-1, 4, 2)
        middles = outlines.sum(axis=1, keepdims=True) / 4
        grown = (middles + (outlines - middles) * growth) * self._activity.scale
        for outline in grown.round().astype(np.int32):
            cv2.fillConvexPoly(mask, outline, (255,))
        return mask
