"""From observations, many a second, to the few events of a round."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from operator import attrgetter

from referee.umpire.events import STALE, Fate, Gap, Showing, ShowingId, Touch, showing_id
from referee.umpire.layout import FEWEST_DEALT, Departure, Layout
from referee.umpire.touches import Touches
from vision.faces import BARE, JOKER, PICTURE
from vision.observation import Observation, Place

# Seconds.
_JUST_NOW, _DEALING = 3.0, 1.5
_REVISED_FOR = 6.0
_REVISE_EVERY = _LIFTED_FOR = 0.4
_CUT, _CHANCE_OF_A_CUT = 4.0, 0.04

_MOST_UP = 3
"""More faces than this before the first flip are being studied."""
_ON_IT, _SHIFTED = 0.5, 0.03
"""Card widths."""
_SAME_PACK = 1.5
"""How many times wider a face can look than the back that is most like it."""

Wanted = Mapping[int, Place | None]
"""By number, the cards that the robot has asked for. One with no place is any card."""


@dataclass
class _Sighting:
    showing: Showing
    is_asked_about: bool
    is_settled: bool = False
    wanted: Wanted = field(default_factory=dict)
    """The cards that the robot had asked for, if it was asking."""

    @property
    def is_wanted(self) -> bool:
        card, place = self.showing.card, self.showing.place
        backs = self.wanted.values()
        return card in self.wanted or any(not b or place.widths_to(b) < _ON_IT for b in backs)


class RoundEvidence:
    def __init__(self, has_layout: bool) -> None:
        """Without a layout, cards are played by being laid face up."""
        self._has_layout = has_layout
        self.table = Observation(0)
        self.places: dict[int, Place] = {}
        self.began = math.inf
        self._touches = Touches()
        self._last_seen: dict[int, float] = {}
        self._revised_at = self._looked_away_at = self._asked_at = -math.inf
        self._shown_aside: set[str] = set()
        self._sightings: dict[ShowingId, _Sighting] = {}
        self.revision = 0
        """Grows whenever an event is added or revised."""
        self.begin_round(-math.inf)

    def begin_round(self, time: float) -> None:
        """Forget what happened before `time`, and count the layout afresh."""
        self._sightings = {k: s for k, s in self._sightings.items() if s.showing.time >= time}
        self.layout = Layout(p for p in self.places.values() if p.is_back and self._has_layout)
        self.showings: list[Showing] = []
        """In order of time."""
        self._by_id: dict[ShowingId | None, Showing] = {}
        self.is_closed = False
        """The round is over and its table has been cleared, so what comes is the next one's."""
        self.gaps: list[Gap] = []
        self.touches: list[Touch] = []
        self.stirs: list[tuple[float, int]] = []
        """When a back looked different for a frame, and in which place."""
        self.set_aside: list[Place] = []
        """What has been put down away from the layout, as pairs are."""
        self.saw_the_deal = self.has_pairs_out = False
        """As it was at the first flip."""
        self.dealt_at = -math.inf
        self.wanted: Wanted = {}
        """While the robot asks for cards, no other is part of play."""
        self._left: dict[Departure, Showing] = {}
        self._first_flip = math.inf if self._has_layout else -math.inf
        self.revision += 1

    def see(self, table: Observation, is_looking: bool = True, is_asked: bool = False) -> None:
        """Take in the table. Faces are no part of play while it is not looking.

        While it `is_asked` about a pair, a face may be either, and waits until that is plain.
        """
        time, before, self.table = table.time, self.table, table
        self.began, self._asked_at = min(self.began, time), time if is_asked else self._asked_at
        if not is_looking:
            self._looked_away_at = time
        elif time > self._looked_away_at + _JUST_NOW:
            self._shown_aside.clear()
        if table.unwatched or table.seems_cut:
            guess = Gap(time, _CUT, _CHANCE_OF_A_CUT)
            self.gaps.append(Gap(time, table.unwatched) if table.unwatched else guess)
            self.revision += 1
        has_changed = table.places is not before.places and self._note_changes(before, is_looking)
        for touch in self._touches.ended(table.hands, table.places, time):
            if touch.place.id in self.layout.lying and is_looking and not is_asked:
                self.touches.append(touch)
        if has_changed or time >= self._revised_at + _REVISE_EVERY:
            self.revise(time)

    def _note_changes(self, before: Observation, is_looking: bool) -> bool:
        known, self.places = self.places, {place.id: place for place in self.table.places}
        changes = [(known.get(p.id), p) for p in self.table.places if known.get(p.id) is not p]
        has_changed = False
        for number in known.keys() - self.places.keys():
            self.layout.forget(number)
            self._end(known[number])
        # Faces come first, since a place that is bare is explained by one of them.
        for old, place in sorted(changes, key=lambda change: not change[1].is_face):
            if old and not old.covered:
                self._last_seen[place.id] = before.time
            if old and old.disturbed != place.disturbed and place.is_back:
                self.stirs.append((self.table.time, place.id))
            if old is None or old.since != place.since:
                has_changed = True
                self._note_new(old, place, is_looking)
            elif sighting := self._sightings.get(showing_id(place)):
                has_changed |= self._look_again(sighting, place)
        return has_changed

    def _end(self, place: Place) -> None:
        is_buried = not self._has_layout and self.table.time - place.since > 2 * _REVISED_FOR
        if not is_buried and (sighting := self._sightings.get(showing_id(place))):
            sighting.showing = sighting.showing._replace(
                ended=self.table.time, hidden=min(sighting.showing.hidden, self.table.time)
            )
            sighting.is_settled = False

    def _note_new(self, old: Place | None, place: Place, is_looking: bool) -> None:
        time, layout = self.table.time, self.layout
        if old:
            self._end(old)
        if self._has_layout:
            was_there = place.laid < self.began or self.table.posed
            layout.note(place, self._last_seen.get(place.id, time), was_there)
            if place.is_back and layout.surplus >= self._faces_shown + FEWEST_DEALT:
                self.begin_round(math.inf)  # What passed for the first flip was part of the deal.
            elif not (place.is_bare or place.id in layout.lying or layout.is_among(place)):
                self.set_aside.append(place)
        if place.is_face and not is_looking:
            self._shown_aside.add(place.face)
        elif place.is_face and place.face not in self._shown_aside:
            is_asked_about = time < self._asked_at + _JUST_NOW
            self._sightings[showing_id(place)] = _Sighting(
                self._showing(place), is_asked_about, wanted=self.wanted
            )

    @property
    def _faces_shown(self) -> int:
        """Each may have been on a back that had not been found, unless the tracker disowns it."""
        return sum(showing.place.id in self.places for showing in self.showings)

    def _showing(self, place: Place) -> Showing:
        table, others = self.table, [sighting.showing for sighting in self._sightings.values()]
        alike = [other for other in others if other.place.face == place.face]
        is_turned = showing_id(place) in self.layout.origins
        is_again = alike and table.time - alike[-1].time < _JUST_NOW
        if is_again and is_turned:
            is_again = all(other.card is None for other in alike if other.key == alike[-1].key)
        watched_since = max((gap.time for gap in self.gaps if gap.chance == 1), default=-math.inf)
        return Showing(
            table.time,
            place,
            key=alike[-1].key if is_again else f"{place.id}@{place.since:.2f}",
            ended=math.inf,
            hidden=math.inf,
            card=None,
            fate=Fate.UNKNOWN,
            lying=len(self.layout.lying),
            unwatched=sum(gap.seconds * gap.chance for gap in self.gaps),
            follows_a_gap=self._last_seen.get(place.id, table.time) < watched_since + STALE / 2,
            is_new=not alike,
            spot=table.from_the_middle(place),
            margin=table.widths_to_the_edge(place),
        )

    def _look_again(self, sighting: _Sighting, place: Place) -> bool:
        old, time = sighting.showing.place, self.table.time
        if place.covered == (sighting.showing.hidden == math.inf) and not sighting.is_settled:
            sighting.showing = sighting.showing._replace(hidden=time if place.covered else math.inf)
            is_shifted = not (place.covered or old.held) and place.widths_to(old) > _SHIFTED
            if is_shifted and place.disturbed:
                sighting.showing = sighting.showing._replace(relaid=place.disturbed)
        is_clearer = abs(old.reading.get(place.face, 0) - place.reading[place.face]) > 0.004
        is_better = is_clearer or old.held != place.held or place.showing > old.showing + 0.1
        if is_better := is_better and self.table.time - place.since < _REVISED_FOR:
            sighting.showing = sighting.showing._replace(place=place)
        return is_better

    def revise(self, time: float) -> None:
        """Bring the showings up to date with what has become of their cards by `time`."""
        self._revised_at = time
        if self.is_closed:
            old = [k for k, s in self._sightings.items() if s.showing.time < time - _REVISED_FOR]
            for key in (key for key in old if key not in self._by_id):
                del self._sightings[key]
            return
        shown = [self._revised(sighting, time) for sighting in self._sightings.values()]
        if self._first_flip == math.inf and (flips := [*filter(self._may_begin_play, shown)]):
            self._begin_play(flips[0].time)
        played = (s.showing for s in self._sightings.values() if self._is_played(s, time))
        showings = sorted([*played, *self._left_unseen(time)], key=attrgetter("time"))
        if showings != self.showings:
            self.showings, self.revision = showings, self.revision + 1
            self._by_id = {showing_id(showing.place): showing for showing in showings}

    def _begin_play(self, time: float) -> None:
        self._first_flip = time
        self.layout.begin_play()
        arrivals = [back.laid for back in self.layout.dealt if back.laid > self.began]
        self.saw_the_deal = 2 * len(arrivals) > len(self.layout.dealt)
        self.dealt_at = sorted(arrivals)[-2:][0] if self.saw_the_deal else self.began
        faces = (p for p in self.table.places if p.is_face and p.laid < self.began)
        self.has_pairs_out = any(face.face not in (JOKER, PICTURE) for face in faces)

    def _revised(self, sighting: _Sighting, time: float) -> Showing:
        showing = sighting.showing
        if sighting.wanted and sighting.is_wanted != showing.was_asked_for:
            showing = sighting.showing = showing._replace(was_asked_for=sighting.is_wanted)
        if not sighting.is_settled:
            origin = self.layout.origins.get(showing_id(showing.place))
            card = origin.card if origin else None
            fate = origin.fate(showing.ended, time) if origin else Fate.UNKNOWN
            if (card, fate) != (showing.card, showing.fate):
                sighting.showing = showing._replace(card=card, fate=fate)
            is_open = origin and fate is Fate.UNKNOWN
            sighting.is_settled = time - showing.time > _REVISED_FOR and not is_open
        return sighting.showing

    def _may_begin_play(self, showing: Showing) -> bool:
        is_fresh = self.table.time - showing.place.laid < STALE and showing.ended == math.inf
        up = (place for place in self.table.places if place.is_face and place.showing > 0.75)
        backs = [back for _, back in self.layout.lying.values()]
        dealt_at = max((back.laid for back in backs), default=0)
        is_alone = (
            is_fresh and sum(1 for _ in up) <= _MOST_UP and showing.time > dealt_at + _DEALING
        )
        # A cloth's squares pass for backs, until cards of another size are dealt on it.
        ratios = (showing.place.width / back.width for back in backs)
        is_of_the_pack = any(1 / _SAME_PACK < ratio < _SAME_PACK for ratio in ratios)
        return is_of_the_pack and (showing.card is not None or is_alone)

    def _is_played(self, sighting: _Sighting, time: float) -> bool:
        """A card that was seen during a question was played if it was turned, or left on a heap."""
        showing, is_over = sighting.showing, self._asked_at + _JUST_NOW
        if sighting.wanted and not sighting.is_wanted:
            return False
        if sighting.is_asked_about and showing.card is None:
            has_stayed = time > is_over and showing.ended > is_over and not showing.place.held
            sighting.is_asked_about = self._has_layout or not has_stayed
            return not sighting.is_asked_about
        return showing.time >= self._first_flip

    @property
    def wrong_card(self) -> Showing | None:
        """A card that the robot did not ask for, but that has been turned and is still up."""
        wrong = (s.showing for s in self._sightings.values() if s.wanted and not s.is_wanted)
        return next((s for s in wrong if s.card is not None and s.ended == math.inf), None)

    def accept(self, wrong: Showing, wanted: Wanted) -> None:
        """Take a wrong card for one that was asked for after all."""
        self._sightings[showing_id(wrong.place)].wanted = wanted
        self.revise(self.table.time)

    def showings_of(self, keys: Iterable[ShowingId | None]) -> list[Showing]:
        return [self._by_id[key] for key in keys if key in self._by_id]

    def places_of(self, keys: Iterable[ShowingId | None]) -> list[Place | None]:
        return [self._by_id[key].place if key in self._by_id else None for key in keys]

    def _left_unseen(self, time: float) -> Iterator[Showing]:
        """Yield the cards that have left the layout with no face shown, for good or in a hand."""
        for gone in () if self.layout.is_cleared else self.layout.departures:
            was_lifted = gone.is_by_hand and gone.emptied + _LIFTED_FOR < gone.returned < math.inf
            if (
                gone.face
                or (gone.returned < math.inf and not was_lifted)
                or gone.time < self._first_flip - _JUST_NOW
            ):
                continue
            fate = Fate.RETURNED if was_lifted else gone.fate(gone.time, time)
            if fate is not Fate.UNKNOWN and (
                gone not in self._left or self._left[gone].fate is not fate
            ):
                bare = self.places.get(gone.home.id) or gone.home
                showing = self._showing(replace(bare, reading={BARE: 1.0}, since=gone.time))
                self._left[gone] = showing._replace(
                    time=max(gone.last_seen, gone.time - _JUST_NOW),
                    key=f"{bare.id}@{gone.time:.2f}",
                    ended=gone.time,
                    card=gone.card,
                    fate=fate,
                    follows_a_gap=any(gone.last_seen - 1 < g.time <= gone.time for g in self.gaps),
                )
            if gone in self._left:
                yield self._left[gone]
