"""Whether the referee can see the game, and if not, what the players should do."""

import math

from referee.umpire.umpire import Umpire
from vision.advice import Advice, is_too_dark
from vision.observation import Observation
from vision.sources.frame import Frame

# Seconds.
_LOOK_EVERY = 0.5
_PATIENCE = {
    Advice.TOO_DARK: 2.0,
    Advice.NO_TABLE: 3.0,
    Advice.OUT_OF_VIEW: 3.0,
    Advice.HIDDEN: 8.0,
}
"""How long each must last before it is worth saying. The first that has is said."""
_LEAST_MARGIN = 0.3
"""Card widths from a card's middle to the picture's edge. A whole card has 0.5."""


class Visibility:
    def __init__(self) -> None:
        self.advice: Advice | None = None
        self._since: dict[Advice, float] = {}
        self._table: Observation | None = None
        self._looked_at = -math.inf

    def see(self, frame: Frame, umpire: Umpire) -> None:
        if frame.posed or frame.time < self._looked_at + _LOOK_EVERY:
            return
        self._looked_at, table, layout = frame.time, umpire.table, umpire.layout
        holds = {
            Advice.TOO_DARK: is_too_dark(frame.pixels.thumbnail[::2, ::2]),
            Advice.NO_TABLE: table is self._table or umpire.has_lost_the_layout,
            Advice.OUT_OF_VIEW: any(table.widths_to_the_edge(p) < _LEAST_MARGIN for p in layout),
            Advice.HIDDEN: sum(place.covered for place in layout) > len(layout) / 2 > 2,
        }
        self._table = table
        self._since = {a: self._since.get(a, frame.time) for a in _PATIENCE if holds[a]}
        lasting = (a for a, since in self._since.items() if frame.time - since >= _PATIENCE[a])
        self.advice = next(lasting, None)
