"""Pelmanism's layout: which backs lie in it, and where each card goes when it leaves its place."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, count, pairwise
from statistics import median

from referee.umpire.events import Fate, ShowingId, showing_id
from vision.observation import Place, Point

# Seconds.
_CARRIED_FOR = 3.0
_TAKEN_AFTER = 2.2
_PUT_BACK_WITHIN = 15.0
_AT_ONCE = 0.6
# Card widths.
_SAME_PLACE, _BESIDE = 0.75, 1.5

FEWEST_DEALT = 4


@dataclass(eq=False)
class Departure:
    """A card is out of its place: turned, covered by a face, or picked up."""

    card: int
    home: Place
    last_seen: float
    time: float
    is_by_hand: bool
    face: Place | None = None
    emptied: float = math.inf
    """Since when its place has been bare."""
    returned: float = math.inf

    def fate(self, last_shown: float, time: float) -> Fate:
        is_taken = min(time, self.returned) - max(self.emptied, last_shown) > _TAKEN_AFTER
        return Fate.TAKEN if is_taken else Fate.RETURNED if self.returned <= time else Fate.UNKNOWN


@lru_cache(maxsize=2)
def _gaps(centres: tuple[Point, ...]) -> list[float]:
    return [min((math.dist(a, b) for b in centres if b is not a), default=0) for a in centres]


def _is_among(spot: Point, others: Iterable[Point]) -> bool:
    bearings = sorted(math.atan2(y - spot[1], x - spot[0]) for x, y in others)
    turn = [*bearings, *(bearing + 2 * math.pi for bearing in bearings[:1])]
    return bool(bearings) and all(b - a < 1.05 * math.pi for a, b in pairwise(turn))


class Layout:
    """Cards are numbered as they are first seen, and keep their numbers as they are moved."""

    def __init__(self, backs: Iterable[Place] = ()) -> None:
        self._numbers = count()
        self.lying = {back.id: (next(self._numbers), back) for back in backs}
        """By place, each card that is face down."""
        self.departures: list[Departure] = []
        self.origins: dict[ShowingId, Departure] = {}
        self.dealt: list[Place] = []
        """The cards as they lay at the first flip."""
        self.has_begun = False
        self._homes: list[Point] = []
        self._aside: set[int] = set()
        self._faces: list[Place] = []
        self._arrivals: list[Place] = []

    def begin_play(self) -> None:
        """Take the deal to be complete, so that a back which is put anywhere else is on a pile."""
        out = (gone.home for gone in self.departures if gone.returned == math.inf)
        self.dealt = [*(back for _, back in self.lying.values()), *out]
        self._homes, self.has_begun = [back.centre for back in self.dealt], True

    @property
    def surplus(self) -> int:
        """How many more backs there are now than at the first flip."""
        return (len(self.lying) + len(self._aside) - len(self.dealt)) * self.has_begun

    @property
    def is_cleared(self) -> bool:
        """Whether the last several cards have all been gathered up, with none shown.

        Cards that all go at once, with no hand near, have only gone out of the picture.
        """
        last = self.departures[-FEWEST_DEALT - 1 :]
        if len(self.lying) > 1 or sum(not gone.face for gone in last) <= FEWEST_DEALT:
            return False
        return any(gone.is_by_hand or gone.time < last[-1].time - _AT_ONCE for gone in last)

    @property
    def has_holes(self) -> bool:
        """Whether the deal had more room between some two cards than a full one would leave."""
        centres = [back.centre for back in self.dealt]
        if len(centres) < FEWEST_DEALT:
            return True
        pitch = median(_gaps(tuple(centres)))
        middles = (((a + c) / 2, (b + d) / 2) for (a, b), (c, d) in combinations(centres, 2))
        return any(all(math.dist(m, centre) > 1.25 * pitch for centre in centres) for m in middles)

    def piles(self) -> set[int]:
        """Return the places of the deal that lay beyond all the rest, and apart, as piles do."""
        centres = [back.centre for back in self.dealt]
        gaps = _gaps(tuple(centres))
        least = min(gaps, default=0)
        return {
            back.id
            for back, gap in zip(self.dealt, gaps, strict=True)
            if gap > 1.5 * max(least, back.width)
            and not _is_among(back.centre, (c for c in centres if c is not back.centre))
        }

    def is_among(self, place: Place) -> bool:
        """Return whether a place is within the deal, as any is until play begins."""
        is_near = any(math.dist(place.centre, home) < place.width for home in self._homes)
        return is_near or not self.has_begun or _is_among(place.centre, self._homes)

    def forget(self, place: int) -> None:
        self.lying.pop(place, None)
        self._aside.discard(place)
        self.dealt = [back for back in self.dealt if back.id != place]

    def note(self, place: Place, last_seen: float, was_there: bool) -> None:
        """Take in a place that shows something new. If it `was_there`, it has only been found."""
        time = place.since
        self._aside.discard(place.id)
        if lay := self.lying.pop(place.id, None):
            self.departures.append(Departure(*lay, last_seen, time, bool(place.hand)))
        out = [d for d in self.departures if d.returned == math.inf]
        own = next((d for d in reversed(out) if d.home.id == place.id), None)
        if place.is_back:
            if was_there and self.has_begun:
                self.dealt.append(place)
                self._homes.append(place.centre)
            self._put_down(place, [d for d in out if time - d.time < _PUT_BACK_WITHIN or d is own])
        elif place.is_face:
            self._faces = [*self._faces[-5:], place]
            lately = (d for d in out if 0 <= time - d.emptied < _CARRIED_FOR)
            unshown = [d for d in lately if not d.face or self._is_carried(d.face, d)]
            # What was seen far off was some other thing, if the card now shows in its own place.
            if own and own.face and not lay and own.face.widths_to(own.home) > 2 * _BESIDE:
                unshown += [own] * (time - own.emptied < _CARRIED_FOR)
            beside = [d for d in unshown if place.widths_to(d.home) < _BESIDE]
            if origins := beside or ([own] if lay and own else unshown):
                self._link(place, origins[-1])
        elif own:
            own.emptied = min(own.emptied, time)
            if lay:
                self._find_where_it_went(own)

    def _is_carried(self, face: Place, gone: Departure) -> bool:
        """Return whether a face is far from a card's place, and may be another card on its way."""
        is_repeat = any(f.face == face.face and f.since < face.since for f in self._faces)
        return is_repeat and face.widths_to(gone.home) > _BESIDE

    def _link(self, face: Place, origin: Departure) -> None:
        if other := self.origins.get(showing_id(face)):
            other.face = None
        if origin.face:
            del self.origins[showing_id(origin.face)]
        origin.face, self.origins[showing_id(face)] = face, origin

    def _find_where_it_went(self, gone: Departure) -> None:
        """A place is often seen to be bare only after its card has been seen somewhere else."""

        def may_be_it(face: Place) -> bool:
            origin = self.origins.get(showing_id(face))
            if origin is None:
                return face.laid > gone.last_seen - _AT_ONCE and not is_far(face)
            # A card that is turned like a page lands on its neighbour.
            is_on_another = origin.emptied == math.inf and face.widths_to(origin.home) > 0.2
            is_beside = face.widths_to(gone.home) < _BESIDE
            return is_on_another and is_beside and face.since > gone.last_seen - _AT_ONCE

        def is_far(face: Place) -> bool:
            return gone.time - face.since > _CARRIED_FOR and face.widths_to(gone.home) > _BESIDE

        moved = [b for b in self._arrivals if b.since >= gone.last_seen and b.id in self.lying]
        if faces := [*filter(may_be_it, self._faces)]:
            self._link(
                min(faces, key=lambda f: (self._is_carried(f, gone), f.widths_to(gone.home))), gone
            )
        elif moved:
            self._arrivals.remove(back := min(moved, key=gone.home.widths_to))
            gone.returned, self.lying[back.id] = gone.time, (gone.card, back)

    def _put_down(self, back: Place, out: Sequence[Departure]) -> None:
        if not self.is_among(back):
            self._aside.add(back.id)
            return
        self._aside.discard(back.id)
        home = [d for d in out if d.home.id == back.id or back.widths_to(d.home) < _SAME_PLACE]
        carried = [d for d in out if 0 <= back.since - d.emptied < _CARRIED_FOR]
        # A card that is carried is likelier to be put here than one that was taken long ago.
        home = [d for d in home if back.since - d.emptied < _CARRIED_FOR or not carried]
        if gone := min(home or carried, key=lambda d: back.widths_to(d.home), default=None):
            gone.returned, self.lying[back.id] = back.since, (gone.card, back)
            return
        self.lying[back.id] = (card := next(self._numbers)), back
        strays = (face for face in reversed(self._faces) if showing_id(face) not in self.origins)
        here = (face for face in strays if face.widths_to(back) < _SAME_PLACE / 2)
        face = next((f for f in here if back.since - f.since < _PUT_BACK_WITHIN), None)
        if face and self.has_begun:
            # Its back had not been found before it was turned.
            gone = Departure(card, back, face.since, face.since, False, returned=back.since)
            self.departures.append(gone)
            self._link(face, gone)
        else:
            self._arrivals = [*self._arrivals[-3:], back] * self.has_begun
