"""Keeping the game's log in step with the search's best hypothesis, and asking what it must."""

from collections.abc import Mapping

from referee.game.calls import Call as LoggedCall
from referee.game.entries import Change, FoulCall, Question, Ruling
from referee.game.log import Game
from referee.umpire.agreement import Agreement, counterpart
from referee.umpire.entries import as_turn, changes_to, doubts_of
from referee.umpire.events import Call, Spell
from referee.umpire.search import Beam, chances
from vision.observation import Observation, Place

# Seconds.
_WAIT_TO_BE_SURE = 4.0
_WAIT_TO_ASK = 10.0
_FOUL_IS_PAST = 7.0
"""One that was not plain by then is too late to put right, and is likelier a slip of ours."""

# Chances.
_LIKELY, _PLAIN = 0.6, 0.9


class Reporter:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.calls: dict[int, Call] = {}
        """For each call made in this round by this search, the version last written."""
        self.is_waiting = False
        """Something will be due to be written, even if nothing more is seen."""
        self._ids: dict[Call, int] = {}
        self._struck: set[int] = set()
        self._spreads: dict[int, float] = {}
        self._closed: set[int] = set()

    def close(self) -> None:
        """From now on, only a person changes a call that is sure."""
        self._closed |= {call.id for call in self._game.state.round.turns if call.sure}

    def is_overruled(self, call: LoggedCall) -> bool:
        """Whether the call is not this search's to change."""
        is_undone = call.struck and call.id not in self._struck
        return call.id not in self.calls or call.ruled or is_undone or call.id in self._closed

    def report(
        self, beam: Beam, table: Observation, faces: Mapping[Spell, Place], at_once: bool
    ) -> None:
        """With `at_once`, there is no better look to wait for."""
        self.is_waiting, standing, previous = False, set[int](), None
        is_final = at_once or self._game.state.round.over
        is_contested = is_final or chances(beam)[0] < _PLAIN
        for call in (call for call in beam[0].calls if not call.is_told):
            age = table.time - call.time
            if (call_id := self._ids.get(call) or self._find(call, beam, standing)) is None:
                places = [faces.get(spell) if spell else None for spell in call.spells]
                if call.foul and age > _FOUL_IS_PAST:
                    continue
                is_ripe = at_once or beam[0].is_cleared or age > _WAIT_TO_BE_SURE
                agreement = Agreement.on(call, beam)
                call_id = self._make(call, agreement, is_ripe, previous, places, table)
                if self.is_waiting:  # Calls are made in order.
                    self._ask(table.time, is_final)
                    return
            elif not self.is_overruled(logged := self._game.state.calls[call_id]):
                is_recent = is_final or age < 3 * _WAIT_TO_BE_SURE
                is_open = logged.struck or (logged.doubts and (logged.match or is_recent))
                if is_open or (is_contested and is_recent) or call != self.calls[call_id]:
                    self._amend(logged, call, Agreement.on(call, beam), is_final)
            if call_id is not None:
                standing.add(call_id)
                previous = previous if call.foul else call_id
        for call_id in self.calls.keys() - standing - self._struck:
            is_unlikely = Agreement.on(self.calls[call_id], beam).happened < 1 - _LIKELY
            if (is_unlikely or at_once) and not self.is_overruled(self._game.state.calls[call_id]):
                self._struck.add(call_id)
                self._game.add(Ruling(changes=(Change(target=call_id, struck=True),)))
        self._ask(table.time, is_final)

    def _find(self, call: Call, beam: Beam, taken: set[int]) -> int | None:
        """The id of an earlier version of `call`, which the best hypothesis no longer has."""
        lost = [n for n, old in self.calls.items() if n not in taken and old not in beam[0].calls]
        free = {self.calls[n]: n for n in sorted(lost, key=lambda n: -self.calls[n].time)}
        found = counterpart(call, free)
        return free[found] if found else None

    def _make(
        self,
        call: Call,
        agreement: Agreement,
        is_ripe: bool,
        previous: int | None,
        places: list[Place | None],
        table: Observation,
    ) -> int | None:
        game, doubts = self._game, doubts_of(call, agreement, self._game.variant)
        if call.foul:
            if agreement.happened < _PLAIN or game.variant.gentle:
                return None
            made = (n for n, turn in self.calls.items() if not turn.foul and any(call.spells))
            about = next((n for n in made if self.calls[n].spells == call.spells), None)
            player = call.player if agreement.player > _LIKELY else None
            call_id = game.add(FoulCall(foul=call.foul, player=player, turn=about)).id
        else:
            if doubts and not is_ripe and (any(call.spells) or call.match):
                self.is_waiting = True
                return None
            # A pair is always called, but a miss that nobody saw only if it surely passed the turn.
            if agreement.happened < (0 if call.scores else _LIKELY if all(call.spells) else _PLAIN):
                return None
            last = next(
                (self.calls.get(turn.id) for turn in reversed(game.state.round.turns)), None
            )
            after = (previous or 0) if last and last.time > call.time else None
            call_id = game.add(as_turn(call, agreement, doubts, places, table, after)).id
            self._spreads[call_id] = agreement.spread
        self._note(call_id, call._replace(returned=False))
        return call_id

    def _note(self, call_id: int, call: Call) -> None:
        self._ids.pop(self.calls.get(call_id, call), None)
        self.calls[call_id], self._ids[call] = call, call_id

    def _amend(self, logged: LoggedCall, call: Call, agreement: Agreement, is_final: bool) -> None:
        variant, self._spreads[logged.id] = self._game.variant, agreement.spread
        changes = [] if call.foul else [*changes_to(logged, call, agreement, variant, is_final)]
        if logged.struck and agreement.happened > (
            _PLAIN if call.foul else _LIKELY * (not is_final)
        ):
            self._struck.remove(logged.id)
            changes.append(Change(target=logged.id, struck=False))
        if changes:
            self._game.add(Ruling(changes=tuple(changes)))
        self._note(logged.id, call)

    def _ask(self, time: float, is_final: bool) -> None:
        """One question at a time, and only about the score: the one that settles most."""
        state = self._game.state
        if any(question.topic != "seat" for question in state.questions):
            return
        # Play will never say whose turn it was when a game was joined late, so that is asked first.
        played = state.round
        is_adrift = bool(played.joined and played.joined.pairs) and len(played.turns) == 1
        open_calls = [
            call
            for call in played.turns
            if ("verdict" in call.doubts if played.variant.is_old_maid else call.doubts_the_score)
            or (is_adrift and "player" in call.doubts)
        ]
        if open_calls and (is_final or is_adrift or time - open_calls[0].first.time > _WAIT_TO_ASK):
            call = max(open_calls, key=lambda call: round(self._spreads.get(call.id, 0), 1))
            is_verdict = "verdict" in call.doubts and not (is_adrift and "player" in call.doubts)
            self._game.add(Question(about=call.id, topic="verdict" if is_verdict else "player"))
        else:
            self.is_waiting |= bool(open_calls)
