"""One round: its events and the log's rulings go into the search, and its calls come out."""

from collections.abc import Iterator, Mapping
from operator import attrgetter

from referee.game.calls import Call as LoggedCall
from referee.game.entries import Deal, End, Joined
from referee.game.log import Game
from referee.game.state import State
from referee.umpire.entries import corners_of
from referee.umpire.events import Call, Card, Event, Gap, Shown, Told, Touched, spell
from referee.umpire.evidence import Evidence
from referee.umpire.layout import Pelmanism
from referee.umpire.old_maid import OldMaid
from referee.umpire.passing import Passing
from referee.umpire.reporter import Reporter
from referee.umpire.search import Beam, Search, chances
from vision.observation import Hand, Observation

_LONG_AGO = -1e9
_LIKELY = 0.7
_REPORT_EVERY = 0.4
_BETWEEN_RUNS = 30.0
"""Seconds that a game which is resumed is taken to have gone unwatched."""


class Decoder:
    def __init__(
        self, game: Game, evidence: Evidence, hands: Mapping[str, tuple[Hand, ...]] | None = None
    ) -> None:
        """`hands` are the players' own, as an earlier round has learnt them."""
        self._game, self._evidence = game, evidence
        self._learnt = {name: known for name, known in (hands or {}).items() if known}
        self._hands: Mapping[str, tuple[Hand, ...]] = self._learnt
        self.round = game.state.round.number
        self.reporter = Reporter(game)
        self._earlier = {call.id for call in game.state.round.turns}
        self._resumed = [Gap(_LONG_AGO / 2, _BETWEEN_RUNS)] if self._earlier else []
        self._told: dict[int, Told] = {}
        self._state: State | None = None
        self._reported: Beam | None = None
        self._revision, self._reported_at = -1, _LONG_AGO
        self._begin()

    def _begin(self) -> None:
        played, variant = self._game.state.round, self._game.variant
        kind = Passing if variant.passing else OldMaid if variant.is_old_maid else Pelmanism
        moves = kind(played, bool(self._earlier))
        self.moves, self.search = moves, Search(moves.start(self._hands), moves)
        self._joined = played.joined if played.has_told_score else None

    @property
    def beam(self) -> Beam:
        return self.search.beam

    def decode(self, table: Observation, at_once: bool = False) -> None:
        """Bring the log up to date. With `at_once`, there is no better look to wait for."""
        state, evidence = self._game.state, self._evidence
        if is_ruled := state is not self._state:
            if self._state and self._state.round.over:
                self.reporter.close()  # A ruling on a finished round changes only what it names.
            self._follow_rulings(state)
        if is_ruled or evidence.revision != self._revision:
            self._revision = evidence.revision
            self.search.explain(self._events())
        is_due = self.reporter.is_waiting and table.time > self._reported_at + _REPORT_EVERY
        if self.beam is not self._reported or is_due or is_ruled or at_once:
            self._reported, self._reported_at = self.beam, table.time
            self._report_the_deal(table)
            self.reporter.report(self.beam, table, evidence.faces, at_once)
        # The call that ends a round is followed by one more report, as if it were a ruling.
        has_ended = self._game.state.round.over and not state.round.over
        self._state = None if has_ended else self._game.state

    def _follow_rulings(self, state: State) -> None:
        played, before = state.round, self._told
        if (played.joined if played.has_told_score else None) != self._joined:
            self._begin()
        self._told, time = {}, _LONG_AGO
        for call in played.calls:
            own = self.reporter.calls.get(call.id)
            is_inserted = getattr(call.first.body, "after", None) is not None
            is_past = call.id in self._earlier or is_inserted
            time = own.time if own else time + 1e-3 if is_past else call.first.time
            if not call.foul and self.reporter.is_overruled(call) and (own or not call.struck):
                told = self._as_told(call, own, time)
                self._told[call.id] = before[call.id] if before.get(call.id) == told else told
        is_unseated = played.variant.is_old_maid and not played.variant.seats
        if is_unseated and (hands := self._hands_as_told()) != self._hands:
            self._hands = hands
            self._begin()

    def _hands_as_told(self) -> Mapping[str, tuple[Hand, ...]]:
        """Whose a hand is holds for the pairs before the ruling too, so the search starts again."""
        told = [(t.call.player, card.hand) for t in self._told.values() for card in t.cards]
        return {name: (hand,) for name, hand in told[::-1] if name and hand} | self._learnt

    def _as_told(self, call: LoggedCall, own: Call | None, time: float) -> Told:
        spells = own.spells if own else (None, None)
        first, second = (
            Card(face, self._evidence.faces.get(key) if key else None, key, time)
            for face, key in zip(call.cards, spells, strict=True)
        )
        shown = (e for e in self._evidence.events if isinstance(e, Shown))
        layout = next((e.layout for e in shown if spell(e.place) in spells), None)
        told = Call(time, call.player, call.cards, call.match, call.returned, spells, is_told=True)
        return Told(time, told, (first, second), call.struck, layout)

    def _events(self) -> list[Event]:
        """What is told of a turn stands in for what was seen of it."""
        if not (self._told or self._resumed):
            return self._evidence.events
        events = [*self._unexplained(), *self._told.values(), *self._resumed]
        return sorted(events, key=attrgetter("time"))

    def _unexplained(self) -> Iterator[Event]:
        spells = {key for told in self._told.values() for key in told.call.spells}
        times = {told.time for told in self._told.values()}
        for event in self._evidence.events:
            is_shown = isinstance(event, Shown) and spell(event.place) in spells
            if not (is_shown or (isinstance(event, Touched) and event.time in times)):
                yield event

    def _report_the_deal(self, table: Observation) -> None:
        """How many cards there were, how many pairs had gone, and whether play was given up."""
        best, played, beam = self.beam[0], self._game.state.round, self.beam
        if best.dealt is None or not best.calls:
            return
        logged = played.counted, played.joined.pairs if played.joined else 0, bool(played.end)
        deal = best.dealt, best.earlier, best.is_abandoned or bool(played.end)
        agreeing = (
            chance
            for chance, h in zip(chances(beam), beam, strict=True)
            if (h.dealt, h.earlier, h.is_abandoned) == (best.dealt, best.earlier, best.is_abandoned)
        )
        if deal == logged or (played.counted is not None and sum(agreeing) < _LIKELY):
            return
        if best.dealt != played.counted:
            backs = (p for p in table.places if p.is_back and played.counted is None)
            self._game.add(Deal(count=best.dealt, layout=tuple(map(corners_of, backs))))
        if best.earlier != logged[1] and not played.has_told_score:
            self._game.add(Joined(pairs=best.earlier))
        if best.is_abandoned and not played.over:
            self._game.add(End(sure=False))
