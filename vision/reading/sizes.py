"""How large a card should look at each spot, going by those that lie nearest."""

import math
from collections.abc import Sequence

import numpy as np

from vision.geometry import Floats, Quad, centre, floats, is_shaped, portrait, sides

_FEWEST = 3
_NEAREST = 5


class Sizes:
    """With too few cards to go by, any outline will do."""

    def __init__(self, outlines: Sequence[Quad] = ()) -> None:
        self.known = len(outlines) >= _FEWEST
        self._centres = floats(outlines).reshape(-1, 4, 2).mean(axis=1)
        self._shapes = floats([sorted(sides(outline)) for outline in outlines])

    def _near(self, outline: Quad) -> tuple[Floats, float]:
        """The usual short and long side there, and in card widths how far off they were taken."""
        gaps = np.hypot(*(self._centres - centre(outline)).T)
        nearest = np.argsort(gaps)[:_NEAREST]
        shape = np.sort(self._shapes[nearest], axis=0)[len(nearest) // 2]
        return shape, float(gaps[nearest].mean() / shape[0])

    def fits(self, outline: Quad) -> bool:
        if not self.known:
            return True
        # Perspective changes a card's size, the further it is from those that were measured.
        shape, away = self._near(outline)
        return is_shaped(outline, shape, 1.2 + 0.05 * away)

    def misfit(self, outline: Quad) -> float:
        """By what share its worst side is too long or too short."""
        if not self.known:
            return 0.0
        corners, shape = portrait(outline).tolist(), self._near(outline)[0]
        lengths = (math.dist(corners[n - 3], corners[n]) for n in range(4))
        return max(abs(math.log((side + 1e-3) / shape[n % 2])) for n, side in enumerate(lengths))
