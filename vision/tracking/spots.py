"""What the resting table, the hands and the places say of each spot in one frame."""

import math
from functools import cached_property, partial

import numpy as np

from vision.geometry import Quad, area, centre, grown, overlap, project, shared_area, sides
from vision.reading.readers import Look
from vision.reading.similarity import Appearance
from vision.reading.sizes import Sizes
from vision.reading.surroundings import History, Surroundings
from vision.tracking.background import Background
from vision.tracking.grid import View, cells_at, rim, samples, share_of
from vision.tracking.hands import Hands
from vision.tracking.pack_model import PackModel
from vision.tracking.places import Places

_SAME_SPOT = 0.55
_FAR = 3.0
"""Card widths, beyond which a hand or a place says nothing of a spot."""


class Spots:
    def __init__(
        self, view: View, table: Background, places: Places, hands: Hands, pack: PackModel
    ) -> None:
        self._view, self._table, self._places, self._hands = view, table, places, hands
        self.sizes, self._is_size_proven = pack.sizes(view), pack.shape is not None

    def surroundings(self, sizes: Sizes) -> Surroundings:
        """Return all that the eyes may ask of this frame. Only what fits `sizes` is a card."""
        if self._view.frame.posed:
            return Surroundings(sizes.fits)
        return Surroundings(sizes.fits, self._cover, self._earlier, self._history)

    def _cover(self, outline: Quad) -> float:
        return self._view.share(self._table.covered, grown(outline, 1.1))

    def _earlier(self, outline: Quad) -> int | None:
        there, tracks = project(outline, self._view.to_table), reversed(self._places.tracks)
        alike = (t for t in tracks if t.place.is_face and overlap(t.outline, there) > _SAME_SPOT)
        return next((track.number for track in alike), None)

    @cached_property
    def _masks(self) -> np.ndarray:
        table = self._table
        masks = table.covered, table.changed, table.differences(), table.moving
        return np.stack([*masks, table.changed_at > -np.inf])

    def _shares(self, points: np.ndarray) -> list[float]:
        cells = cells_at(self._table.covered.shape, project(points, self._view.to_grid))
        return [share_of(mask.take(cells)) for mask in self._masks]

    def _history(self, look: Look, appearance: Appearance) -> History:
        view, places, outline = self._view, self._places, look.outline
        there = project(outline, view.to_table)
        spot, width = centre(there).tolist(), max(sides(there)[0], 1)
        covered, changed, differs, moving, ever_changed = self._shares(samples(outline))
        covered_round_it, changed_round_it, *_ = self._shares(rim(outline))
        near = [t for t in places.tracks if math.dist(t.place.centre, spot) < _FAR * width / 2]
        fits = sorted(((overlap(t.outline, there), t) for t in near), key=lambda fit: -fit[0])
        others = (t for _, t in fits[1:] if t.lies_as_seen)
        tips = (math.dist(hand.tip, spot) / width for hand in self._hands.now)
        return History(
            covered,
            covered_round_it,
            changed,
            changed_round_it,
            differs,
            moving,
            ever_changed,
            min([*tips, _FAR]),
            *self.sizes.proportions(outline),
            knows_a_size=self.sizes.known,
            is_size_proven=self._is_size_proven,
            on_a_back=next((fit for fit, t in fits if t.place.is_back and not t.place.held), 0),
            on_a_settled_back=next((fit for fit, t in fits if t.place.is_back and t.is_settled), 0),
            on_a_face=next((fit for fit, t in fits if t.place.is_face and not t.place.held), 0),
            on_a_bare_place=next((fit for fit, t in fits if t.place.is_bare), 0),
            across_others=sum(shared_area(t.outline, there) for t in others) / max(area(there), 1),
            has_heaps=places.has_heaps,
            is_first_look=not places.tracks,
            like_the_cloth=places.cloth.log_odds(view, outline, appearance),
            repeats=partial(places.cloth.repeats, view, outline, appearance),
        )
