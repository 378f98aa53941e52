"""What each place has shown lately: all that is needed to put a new sighting in its context."""

import math
from collections import deque
from collections.abc import Iterator
from itertools import islice
from statistics import median

from referee.umpire.events import Layout, Source, Spell, spell
from vision.faces import JOKER, PICTURE
from vision.observation import Observation, Place

# Seconds.
MOMENT = 0.9
"""For which the table must stay as it is, before it is counted so."""
JUST_NOW = 3.0
_BETWEEN_DEALT = 2.0
_VACATED = 7.0
"""A place that is bare for so long no longer belongs to the card that lay there."""

BESIDE = 1.3
"""Card widths."""
_ORNAMENTS = JOKER, PICTURE
"""What a cloth's pattern is read as."""


class History:
    def __init__(self) -> None:
        self.began = math.inf
        self.places: dict[int, Place] = {}
        self.remembered: dict[int, Place] = {}
        """For each place, the face that its card last showed."""
        self.ended: dict[Spell, Place] = {}
        """For each face that has gone, what its place showed next."""
        self.back_seen: dict[int, float] = {}
        """When each place's back was last in view, if it is not now."""
        self._observed: tuple[Place, ...] = ()
        self._in_doubt: set[int] = set()
        """Backs that are hidden, and that fingers have been near since they were last seen."""
        self._back_left: dict[int, float] = {}
        self._backs: deque[tuple[float, frozenset[int], frozenset[int]]] = deque()

    def update(self, table: Observation) -> list[tuple[Place | None, Place]]:
        """Returns each place that has changed, as it was and as it is."""
        places, time = table.places, table.time
        self.began = min(self.began, time)
        hidden = [place for place in places if place.covered and place.is_back]
        in_doubt = {
            place.id
            for place in hidden
            if place.id in self._in_doubt
            or time - (place.disturbed or -math.inf) < MOMENT
            or any(math.dist(h.tip, place.centre) < BESIDE * place.width for h in table.hands)
        }
        if places is self._observed and in_doubt == self._in_doubt:
            return []
        self._in_doubt = in_doubt
        before, self._observed = self.places, places
        self.places = {place.id: place for place in places}
        changes = [(old, place) for place in places if (old := before.get(place.id)) is not place]
        for old, place in changes:
            if old and old.is_back and not old.covered:
                self.back_seen[place.id] = time
            if old and old.since != place.since:
                self._end(old, place, time)
        backs = [place for place in places if place.is_back]
        there = frozenset([place.id for place in backs])
        self._backs.append((time, there - in_doubt, there))
        while len(self._backs) > 1 and self._backs[1][0] <= time - JUST_NOW:
            self._backs.popleft()
        return changes

    def _end(self, old: Place, place: Place, time: float) -> None:
        if old.is_back:
            self._back_left[place.id] = time
            if place.is_bare:
                self.remembered.pop(place.id, None)
        elif old.is_face:
            self.ended[spell(old)] = place
        elif time - old.since > _VACATED:
            self.remembered.pop(place.id, None)

    def faces(self) -> Iterator[Place]:
        return (place for place in self._observed if place.is_face)

    def backs(self) -> Iterator[Place]:
        return (place for place in self._observed if place.is_back)

    def had_a_back(self, place: Place, time: float) -> bool:
        return time - self._back_left.get(place.id, -math.inf) < _VACATED

    def is_hole(self, number: int) -> bool:
        """Whether a back has ever left this place."""
        return number in self._back_left

    def source(self, face: Place, time: float) -> Source:
        if self.had_a_back(face, time):
            return Source.TURNED
        has_left = any(
            place.is_bare and time - self._back_left.get(place.id, -math.inf) < JUST_NOW
            for place in self._observed
        )
        is_beside = has_left or any(face.widths_to(back) < BESIDE for back in self.backs())
        return Source.BESIDE if is_beside else Source.NOWHERE

    def misfit(self, face: Place) -> float:
        """By what share it is wider or narrower than the backs round it."""
        near = sorted(self.backs(), key=face.widths_to)[:3]
        return abs(math.log(face.width / median(back.width for back in near))) if near else 0

    def lately_ended(self) -> dict[Spell, Place]:
        return dict(islice(reversed(self.ended.items()), 8))

    def bare(self, time: float) -> frozenset[int]:
        return frozenset([p.id for p in self._observed if p.is_bare and time - p.since > MOMENT])

    def lying(self, time: float) -> tuple[frozenset[int], frozenset[int]]:
        """The backs surely there all through the last moment, and all that may have been."""
        start = max((n for n, row in enumerate(self._backs) if row[0] <= time - MOMENT), default=0)
        rows = list(self._backs)[start:] or [(time, frozenset(), frozenset())]
        sure = frozenset.intersection(*(sure for _, sure, _ in rows))
        return sure, frozenset.union(*(there for _, _, there in rows))

    def dealing(self) -> list[float]:
        """When each back came, of the longest run that came one just after another."""
        runs: list[list[float]] = []
        for laid in sorted(back.laid for back in self.backs() if back.laid > self.began):
            if not runs or laid - runs[-1][-1] > _BETWEEN_DEALT:
                runs.append([])
            runs[-1].append(laid)
        return max(runs, key=len, default=[])

    def layout(self, time: float) -> Layout:
        backs, faces = list(self.backs()), list(self.faces())
        turned = sum(self.had_a_back(face, time) for face in faces)
        arrived = [back for back in backs if back.laid > self.began]
        return Layout(
            # The hand that turns the first card may have hidden or moved others.
            count=max([len(backs) + turned, *(len(there) for _, _, there in self._backs)]),
            was_dealt=len(arrived) > len(backs) / 2,
            is_steady=sum(time - back.since < 1 for back in arrived) < 2,
            has_others_up=any(f.laid < self.began and f.face not in _ORNAMENTS for f in faces),
            centres=tuple(back.centre for back in backs),
        )
