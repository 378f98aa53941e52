"""What the table round a look says of it, apart from its own pixels."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from vision.geometry import Quad, grown
from vision.reading.readers import Look
from vision.reading.similarity import Appearance

COPIES = 2
"""Of each picture in a pack."""
_HELD_UP = 0.8
"""A card's size on the table, against its size in a hand."""


class History(NamedTuple):
    """What a film has shown of the spot where a look is. Most of it is shares of the outline."""

    covered: float
    covered_round_it: float
    changed: float
    changed_round_it: float
    differs: float
    """From the resting table, by its pixels and not by the segmenter."""
    moving: float
    ever_changed: float
    to_a_fingertip: float
    width: float
    length: float
    skew: float
    """These three are logarithms, against the cards that lie nearest."""
    knows_a_size: bool
    is_size_proven: bool
    on_a_back: float
    on_a_settled_back: float
    on_a_face: float
    on_a_bare_place: float
    across_others: float
    """Its overlap with the cards that lie undisturbed, but for the one that it fits best."""
    has_heaps: bool
    is_first_look: bool
    like_the_cloth: float
    """The log-likelihood ratio of the look being of the bare table."""
    repeats: Callable[[], float]
    """The same, of its being a pattern that repeats elsewhere. It is dear, and seldom needed."""

    @property
    def unchanged(self) -> float:
        return max(1 - 3 * self.changed - self.covered, 0)


@dataclass(frozen=True)
class Surroundings:
    """A photo knows only the size of its cards."""

    fits: Callable[[Quad], bool]
    """Whether an outline is the size of this pack's cards."""
    cover: Callable[[Quad], float] = lambda outline: 0
    """The share of it, and of what is just round it, that seems to be a hand or an arm."""
    earlier: Callable[[Quad], int | None] = lambda outline: None
    """The gallery's number for the face that was last seen there."""
    history: Callable[[Look, Appearance], History] | None = None
    is_among_backs: bool = False
    """The backs in a photo have given the size, so what has that size is likelier a card."""

    def may_be_card(self, outline: Quad) -> bool:
        """Return whether an outline has a card's size, or that of one held up in a hand."""
        return self.fits(outline) or (
            self.fits(grown(outline, _HELD_UP)) and self.cover(outline) > 0.04
        )
