"""From observations, many a second, to the few events that the search has to explain."""

import math
from bisect import insort
from collections import deque
from dataclasses import replace
from itertools import islice
from operator import attrgetter

from referee.umpire.events import (
    Count,
    Event,
    Gap,
    Put,
    Shown,
    Source,
    Spell,
    Touch,
    Touched,
    spell,
)
from referee.umpire.history import BESIDE, JUST_NOW, MOMENT, History
from referee.umpire.touches import Touches
from vision.observation import Observation, Place

# Seconds.
_BRIEF = 0.3
_COUNT_EVERY, _COUNTED_FOR = 0.5, 12.0
_REVISED_FOR = 6.0
_LINGERED = 0.45
_CUT = 4.0

_OVERLAPPING = 0.9
_FEWEST_DEALT = 4


class Evidence:
    def __init__(self, is_heaped: bool = False) -> None:
        """With `is_heaped`, cards are played by being laid face up."""
        self._is_heaped, self._asked_at = is_heaped, -math.inf
        self._asked_about: dict[Spell, Shown] = {}
        self.history, self._table = History(), Observation(0)
        self.events: list[Event] = []
        """In order of time."""
        self.revision = 0
        """Grows whenever an event is added or revised."""
        self.faces: dict[Spell, Place] = {}
        """Every face that was shown, as it was best seen."""
        self._changed_at = self._counted_at = self._looked_away_at = self._cut_at = -math.inf
        self._has_begun = self._had_hands = False
        self._touched: deque[Touch] = deque()
        self._touches, self._handled_at = Touches(), dict[int, float]()
        self._settling: set[Spell] = set()
        self._newcomers: set[int] = set()
        self._aside: set[str] = set()

    def begin_round(self, time: float) -> None:
        """Forget what happened before `time`."""
        self.events = [event for event in self.events if event.time >= time]
        self.faces = {key: place for key, place in self.faces.items() if place.since >= time}
        self.history.remembered, self.history.ended = {}, {}
        self._newcomers, self._settling = set(), set()

    def see(self, table: Observation, is_looking: bool = True, is_asked: bool = False) -> None:
        """While it is not looking, faces are being shown to the camera, and are no part of play.

        While it `is_asked` about a pair, a face may be either, and waits until that is plain.
        """
        time, self._table = table.time, table
        self._asked_at = time if is_asked else self._asked_at
        if table.unwatched:
            # A turn that is wholly lost takes longer if no hand was there before it, or after.
            idle = (not self._had_hands) + (not table.hands)
            self._add(Gap(time, max(table.unwatched - idle, _BRIEF)))
        elif table.seems_cut:
            self._cut_at = time
        self._had_hands = bool(table.hands)
        if not is_looking:
            self._aside = self._aside if time < self._looked_away_at + JUST_NOW else set()
            self._looked_away_at = time
        changes = self.history.update(table)
        for old, place in changes:
            if old is None or old.since != place.since:
                self._note_new(old, place, time, is_looking)
            elif place.is_face:
                self._revise(place, time)
        # Before play, a jump that shows no face is only the light, or the dealer.
        if self._has_begun and time - self._cut_at < MOMENT:
            self._add(Gap(self._cut_at - _BRIEF, _CUT, is_guess=True))
            self._cut_at = -math.inf
        for touch in self._touches.ended(table.hands, table.places, time):
            self._handled_at[touch.place.id], self._changed_at = touch.began, time
            if touch.place.is_back and is_looking and not is_asked:
                self._touched.append(touch)
        self._sort_out_asked(time)
        # A card that is held up may hide others, so nothing is counted meanwhile.
        is_looking = is_looking and not (is_asked and self._asked_about)
        if changes or table.unwatched or not is_looking:
            self._changed_at = time
        is_due = time - self._counted_at >= _COUNT_EVERY and time - self._changed_at < _COUNTED_FOR
        if is_due and is_looking:
            self._count(time)

    def linger(self, time: float) -> None:
        """The source has ended, so the table is taken to stay as it was last seen."""
        steps = range(1, round(2 * JUST_NOW / _COUNT_EVERY))
        for step in steps:
            self._count(time + step * _COUNT_EVERY, is_last=step == steps[-1])

    def _add(self, event: Event) -> None:
        insort(self.events, event, key=attrgetter("time"))
        self.revision += 1

    def _note_new(self, old: Place | None, place: Place, time: float, is_looking: bool) -> None:
        if old and old.is_face and time - old.since < _BRIEF:
            self._revise(old, time, is_brief=True)
        if old is None and place.is_back and not (self._is_heaped or self._table.posed):
            self._forget_the_dealing()
        if place.is_face and self._is_shown_aside(place, time, is_looking):
            return
        if not (place.is_bare or self._is_at_home(old, place, time)):
            self._settling.add(spell(place))
        # A face that is found late, where nothing has ever stirred, is a pattern in the cloth.
        is_pattern = place.laid < self.history.began < time - JUST_NOW and not self._is_heaped
        if place.is_face and (not is_pattern or self.history.had_a_back(place, time)):
            self._note_face(place, time)

    def _forget_the_dealing(self) -> None:
        """Until the pack's back is learnt, a card that is dealt can be taken for a picture."""
        laid = self.history.dealing()
        if len(laid) < _FEWEST_DEALT:
            return
        began, ended = laid[0] - _BRIEF, laid[-1] + _BRIEF
        during = (e for e in self.events if isinstance(e, Shown) and began < e.time < ended)
        if any(2 * shown.layout.count < len(laid) for shown in during):
            self.events = [event for event in self.events if not began < event.time < ended]
            self.faces = {key: f for key, f in self.faces.items() if not began < f.since < ended}
            self._newcomers, self._settling, self._has_begun = set(), set(), False
            self.revision += 1

    def _is_shown_aside(self, face: Place, time: float, is_looking: bool) -> bool:
        """Such a card is passed over for a little longer, while it is put away."""
        if not is_looking:
            self._aside.add(face.face)
        return time < self._looked_away_at + JUST_NOW and face.face in self._aside

    def _is_at_home(
        self, old: Place | None, place: Place, time: float, within: float = _OVERLAPPING
    ) -> bool:
        """Whether it is a card of the layout, turned where it lay or onto its neighbour."""
        if place.is_back:
            was_turned = bool(old and old.is_face) or self.history.had_a_back(place, time)
            return was_turned and place.id not in self._newcomers
        backs = (back for back in self.history.backs() if back.id not in self._newcomers)
        is_lapping = any(place.widths_to(back) < within for back in backs)
        return is_lapping or self.history.had_a_back(place, time)

    def _note_face(self, place: Place, time: float) -> None:
        history, source = self.history, self.history.source(place, time)
        others = [face for face in history.faces() if face is not place]
        in_view = (face for face in others if not face.covered and place.widths_to(face) > 0.4)
        is_turned = source is Source.TURNED
        shown = Shown(
            time,
            place,
            source,
            is_among_backs=self._is_at_home(None, place, time, BESIDE),
            misfit=history.misfit(place),
            is_new=all(face.face != place.face for face in self.faces.values()),
            back_seen=history.back_seen.get(place.id, -math.inf) if is_turned else -math.inf,
            earlier=history.remembered.get(place.id) if is_turned else None,
            up=frozenset(map(spell, others)),
            in_view=frozenset(map(spell, in_view)),
            handled=frozenset(
                spell(f) for f in others if self._handled_at.get(f.id, 0) > f.since + _BRIEF
            ),
            ended=history.lately_ended(),
            layout=history.layout(time),
            spot=self._table.from_the_middle(place),
            margin=self._table.widths_to_the_edge(place),
        )
        if time < self._asked_at + JUST_NOW:
            self._asked_about[spell(place)] = shown
        else:
            self._add_face(shown)

    def _sort_out_asked(self, time: float) -> None:
        """A card was played if it lies turned in its place, or is left on a heap."""
        is_over = time > self._asked_at + JUST_NOW
        for key, shown in [*self._asked_about.items()]:
            place = self.history.places.get(key[0])
            if place is None or spell(place) != key:
                del self._asked_about[key]
            elif not place.held and (is_over if self._is_heaped else shown.source is Source.TURNED):
                self._add_face(replace(self._asked_about.pop(key), place=place))
            elif is_over and not self._is_heaped:
                del self._asked_about[key]

    def _add_face(self, shown: Shown) -> None:
        time, place, source, history = shown.time, shown.place, shown.source, self.history
        self._add(shown)
        self.faces[spell(place)] = history.remembered[place.id] = place
        self._newcomers -= {place.id} if source is Source.TURNED else set()
        is_played = self._is_heaped or source is not Source.NOWHERE
        self._has_begun |= is_played and place.laid > time - JUST_NOW

    def _revise(self, place: Place, time: float, is_brief: bool = False) -> None:
        old = self.faces.get(key := spell(place))
        if old is None or time - place.since > _REVISED_FOR:
            return
        is_clearer = abs(old.reading.get(place.face, 0) - place.reading[place.face]) > 0.004
        if is_brief or is_clearer or old.held != place.held or place.showing > old.showing + 0.1:
            self.faces[key] = self.history.remembered[place.id] = place
            for row in reversed(range(len(self.events))):
                if isinstance(shown := self.events[row], Shown) and spell(shown.place) == key:
                    self.events[row] = replace(
                        shown, place=place, misfit=self.history.misfit(place), is_brief=is_brief
                    )
                    self.revision += 1
                    break

    def _count(self, time: float, is_last: bool = False) -> None:
        history, bare = self.history, self.history.bare(time)
        self._note_touches(time, bare)
        self._note_puts(time, bare)
        backs, possible = history.lying(time)
        new = backs & (self._newcomers | {number for number, _ in self._settling})
        latest = sorted(new & history.places.keys(), key=lambda n: -history.places[n].since)
        up = frozenset(map(spell, history.faces()))
        in_view = frozenset(spell(f) for f in history.faces() if not (f.covered or f.held))
        seconds, self._counted_at = min(time - self._counted_at, 3 * _COUNT_EVERY), time
        holes = frozenset(filter(history.is_hole, new))
        places = backs, possible, tuple(latest), up, in_view, bare, holes
        self._add(Count(time, seconds, *places, is_last))

    def _note_touches(self, time: float, bare: frozenset[int]) -> None:
        """A little after each, by when any face that it turned up has been seen."""
        while self._touched and self._touched[0].ended < time - 2 * _BRIEF:
            touch = self._touched.popleft()
            if touch.place.id in self._newcomers and touch.has_disturbed:
                self._add(Put(touch.ended, touch.place, touch.hand, bare))
            elif touch.ended - touch.began > _LINGERED and not self._was_for_a_face(touch):
                self._add(Touched(touch.ended, touch, self.history.layout(time)))

    def _was_for_a_face(self, touch: Touch) -> bool:
        """Fingers that turn one card, or wait beside it, are on its neighbours too."""
        place, let_go = touch.place, touch.ended
        for face in islice(reversed(self.faces.values()), 6):
            after, gap = self.history.ended.get(spell(face)), place.widths_to(face)
            has_gone = after and after.since < touch.began + _BRIEF
            if face.hand and face.id not in self._newcomers and not has_gone:
                was_up = face.since < let_go and gap < 2 * BESIDE
                if was_up or (face.since < let_go + 2 * _BRIEF and gap < BESIDE):
                    return True
        return False

    def _note_puts(self, time: float, bare: frozenset[int]) -> None:
        for key in sorted(self._settling):
            place = self.history.places.get(key[0])
            if place is None or spell(place) != key or place.laid < self.history.began:
                self._settling.remove(key)
            elif time - place.since > MOMENT and not (place.covered or place.held):
                self._settling.remove(key)
                if self._has_begun:
                    self._newcomers.add(place.id)
                    is_in_hole = self.history.is_hole(place.id)
                    vacated, put = self.history.bare(place.since + MOMENT / 2), place.since + 1e-3
                    self._add(Put(put, place, place.hand, bare, is_in_hole, vacated))
