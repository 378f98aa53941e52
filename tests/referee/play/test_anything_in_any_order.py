"""Calls, taps, undo, stale pages, restarts and failing writes, in any order."""

import shutil
import sqlite3
from contextlib import closing
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from referee.game.conflicts import StaleError
from referee.game.entries import Change, Entry, Ruling, Turn
from referee.game.fold import fold
from referee.game.taps import AddTurn, Rule, Seat, SimpleTap
from referee.game.view import game_view, is_secret
from referee.play.app import App
from referee.record.evidence import Exhibit
from referee.record.packs import PackStore
from referee.rules import IllegalMoveError, Variant
from tests.support.packs import files_of, keepsakes, save_deck

VARIANT = Variant(players=("A", "B"), ranks="K-A", rounds=9, saved_pack="Ours")
cards = st.tuples(*[st.sampled_from(["AS", "AH", "AC", "KS", "KH", "2D"])] * 2)
picks = st.integers(0, 99)


class Apps(RuleBasedStateMachine):
    def __init__(self, home, eyes, picture):
        super().__init__()
        self.home, self.eyes, self.picture = home, eyes, picture
        self.packs, self.is_failing = files_of(home), False
        self.open().start(VARIANT)
        self.id = self.app.live_game.id
        self.camera_calls(("AS", "KH"), 0)
        self.stale = self.view()

    def open(self):
        self.app = App(self.home)
        self.app.pack_loader.eyes = self.eyes
        return self.app

    @property
    def game(self):
        return self.app.live_game.game

    def view(self):
        return self.app.live_game.view()

    def tap(self, tap, based_on=None):
        """Returns the refusal, if there is one, having checked that it left no trace."""
        before = self.view()
        try:
            self.app.tap(tap, None, based_on and f"{based_on.id}:{based_on.entries}")
        except IllegalMoveError as refusal:
            assert self.view() == before
            return refusal
        assert self.view().entries == before.entries + 1
        return None

    def some_call(self, pick):
        calls = [*self.game.state.calls]
        return calls[pick % len(calls)]

    @rule(named=cards, later=st.sampled_from([1, 60]))
    def camera_calls(self, named, later):
        self.game.time += later
        player, match = self.game.state.round.up_next, named[0][0] == named[1][0]
        call = self.game.add(Turn(player=player, cards=named, match=match))
        self.app.store.evidence.keep(self.id, call.id, Exhibit.FIRST_CARD, self.picture)

    @rule(pick=picks, match=st.booleans())
    def camera_amends(self, pick, match):
        self.game.add(Ruling(changes=(Change(target=self.some_call(pick), match=match),)))

    @rule(named=cards, insist=st.booleans(), pick=st.none() | picks)
    def add_a_turn(self, named, insist, pick):
        self.tap(AddTurn(cards=named, insist=insist, after=pick and self.some_call(pick)))

    @rule(pick=picks, named=cards)
    def correct_a_card(self, pick, named):
        target = self.some_call(pick)
        assert not self.tap(
            Rule(change=Change(target=target, cards=named), insist=True), self.view()
        )
        assert self.game.state.calls[target].cards == named

    @rule(name=st.none() | st.sampled_from("CD"))
    def next_round(self, name):
        self.tap(SimpleTap(do="end-round", insist=True))
        first, second = self.view().next_players
        if name and name not in (first, second):
            self.tap(Seat(players=(name, second), renamed={first: name}))
        totals = sorted(self.game.state.totals.values())
        self.tap(SimpleTap(do="next-round"))
        assert sorted(self.game.state.totals.values()) == totals

    @rule(action=st.sampled_from(["undo", "redo"]))
    def undo_or_redo(self, action):
        if named := getattr(self.view(), action):
            assert not self.tap(SimpleTap(do=action, target=named.target), self.view())

    @precondition(lambda self: self.view().undo)
    @rule()
    def undo_and_redo(self):
        before = self.view().model_dump(exclude={"entries", "redo", "can_redo"})
        self.undo_or_redo("undo")
        self.undo_or_redo("redo")
        assert self.view().model_dump(exclude={"entries", "redo", "can_redo"}) == before

    @rule()
    def another_page_looks(self):
        self.stale = self.view()

    @rule(pick=picks, match=st.booleans())
    def that_page_rules(self, pick, match):
        target = self.stale.calls[pick % len(self.stale.calls)].id
        since = (e for e in self.game.entries[self.stale.entries :] if e.origin == "person")
        ruled = {c.target for e in since if isinstance(e.body, Ruling) for c in e.body.changes}
        refusal = self.tap(Rule(change=Change(target=target, match=match)), self.stale)
        if target in ruled and target in self.game.state.calls:
            assert isinstance(refusal, StaleError)

    @rule()
    def writes_fail_or_work_again(self):
        self.is_failing = not self.is_failing
        pragma = f"PRAGMA query_only = {int(self.is_failing)}"
        self.app.store.database.use(lambda database: database.execute(pragma))
        self.app.store.flush()

    @rule(whole_program=st.booleans())
    def restart(self, whole_program):
        """Only what waits as the program ends is lost."""
        kept = self.stored() if whole_program else self.game.entries
        if whole_program:
            self.app.close()
            self.open()
            self.is_failing = False
        else:
            self.app.leave()
        self.app.resume(self.id)
        assert self.game.entries == kept
        self.stale = self.stale if self.stale.entries <= len(kept) else self.view()

    def stored(self):
        with closing(sqlite3.connect(self.home / "games.sqlite")) as database:
            rows = database.execute("SELECT entry FROM entries ORDER BY id").fetchall()
        return [Entry.model_validate_json(text) for (text,) in rows]

    @invariant()
    def what_is_shown_is_the_fold_of_what_is_stored_or_waiting(self):
        log, opened = self.stored(), self.app.store.waiting.get(self.id)
        assert self.is_failing or not opened
        assert bool(opened) == any("could not be saved" in w for w in self.app.warnings)
        log += opened.entries[len(log) :] if opened else []
        state = fold(VARIANT, log)
        assert self.view() == game_view(self.id, state, len(log), lambda c: is_secret(state, c))
        assert self.app.store.read(self.id).entries == log

    @invariant()
    def the_pack_has_learnt_only_what_stands(self):
        for call_id, position, face in PackStore(self.home).corrections("Ours", self.id):
            call = self.game.state.calls[call_id]
            assert (call.cards[position], call.ruled, call.struck) == (face, True, False)

    def teardown(self):
        with closing(self.app):
            while self.view().undo:
                self.undo_or_redo("undo")
            assert files_of(self.home) == self.packs
            assert (self.view().round, self.view().pairs_made) == (1, 0)


def test_the_state_follows_from_the_log_whatever_happens(home, tmp_path, art, eyes):
    save_deck(home, art, "Ours")
    [picture], numbers = keepsakes(art, "QS"), count()

    def machine():
        return Apps(shutil.copytree(home, tmp_path / str(next(numbers))), eyes, picture)

    run_state_machine_as_test(machine, settings=settings(max_examples=20, stateful_step_count=30))
