"""Calls, taps, undo, stale pages, packs, groups, restarts and failing writes, in any order."""

import shutil
import sqlite3
from collections import Counter
from contextlib import closing, nullcontext
from itertools import count

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from referee.dashboard.context import RouteContext
from referee.dashboard.routes import packs, people, printing, setup
from referee.game.conflicts import StaleError
from referee.game.entries import Change, Entry, Ruling, Turn
from referee.game.fold import fold
from referee.game.taps import AddTurn, Rule, Seat, SimpleTap
from referee.game.view import game_view, is_secret
from referee.play.app import App
from referee.record.evidence import Exhibit
from referee.record.home import StoreError
from referee.record.packs import PackStore
from referee.rules import IllegalMoveError, MatchRule, PackKind, Variant
from tests.support.homes import full_disk
from tests.support.packs import files_of, keepsakes, save_deck
from tests.support.webcams import plug_in

VARIANT = Variant(players=("A", "B"), ranks="K-A", rounds=9, saved_pack="Ours")
cards = st.tuples(*[st.sampled_from(["AS", "AH", "AC", "KS", "KH", "2D"])] * 2)
picks = st.integers(0, 99)


class Games(RuleBasedStateMachine):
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
        state = fold(log[0].body.variant, log)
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


@pytest.mark.slow
def test_the_state_follows_from_the_log_whatever_happens(home, tmp_path, art, eyes):
    save_deck(home, art, "Ours")
    [picture], numbers = keepsakes(art, "QS"), count()

    def machine():
        return Games(shutil.copytree(home, tmp_path / str(next(numbers))), eyes, picture)

    run_state_machine_as_test(machine, settings=settings(max_examples=20, stateful_step_count=30))


PAIRS = [("chat", "cat"), ("chien", "dog"), ("vache", "cow"), ("loup", "wolf"), ("chat", "talk")]
lists = st.lists(st.sampled_from(PAIRS), min_size=2, unique_by=lambda pair: pair[0])
names = st.sampled_from(["Red", "Blue", "Green"])


class Classroom(RuleBasedStateMachine):
    """The routes for packs and groups, beside a plain record of what they have acknowledged."""

    def __init__(self, home, eyes):
        super().__init__()
        self.home, self.eyes, self.is_full = home, eyes, False
        self.packs, self.groups, self.exports = {}, {}, []
        self.dots, self.misses, self.last_played = {}, Counter(), None
        self.open()

    def open(self):
        self.app = App(self.home)
        self.app.pack_loader.eyes, self.here = self.eyes, RouteContext(self.app)

    def disk(self):
        return full_disk() if self.is_full else nullcontext()

    def is_taken(self, route, *arguments, is_valid=True):
        """A valid change must be taken unless the disk is full, and any other refused."""
        try:
            with self.disk():
                route(self.here, *arguments)
        except StoreError:
            assert self.is_full or not is_valid
            return False
        assert is_valid
        return True

    def some_pack(self, pick):
        return [*self.packs][pick % len(self.packs)]

    def holder_of(self, name):
        return next((key for key, (called, _) in self.packs.items() if called == name), None)

    @initialize(pairs=lists)
    def begin(self, pairs):
        self.make_a_pack("Red", pairs)
        self.miss_a_pair(0)

    @rule(name=names, pairs=lists)
    def make_a_pack(self, name, pairs, old=None):
        new = printing.NewPack(name=name, text="\n".join(map(", ".join, pairs)), replaces=old)
        if self.is_taken(printing.make, new, is_valid=self.holder_of(name) in (None, old)):
            self.packs[old or self.app.packs.load(name).id] = name, pairs

    @precondition(lambda self: self.packs)
    @rule(pick=picks, name=st.none() | names, pairs=st.none() | lists)
    def edit_or_rename_a_pack(self, pick, name, pairs):
        was_called, had = self.packs[key := self.some_pack(pick)]
        self.make_a_pack(name or was_called, pairs or had, key)

    @precondition(lambda self: self.packs)
    @rule(pick=picks, then_delete=st.booleans())
    def export_a_pack(self, pick, then_delete):
        key = self.some_pack(pick)
        self.exports.append((key, self.packs[key], packs.export_pack(self.here, key).body))
        if then_delete and self.is_taken(packs.delete_pack, key):
            del self.packs[key]

    @precondition(lambda self: self.exports)
    @rule(pick=picks)
    def import_a_pack(self, pick):
        key, (name, pairs), data = self.exports[pick % len(self.exports)]
        if holder := self.holder_of(name):
            if set(self.packs[holder][1]) != set(pairs):
                self.is_taken(packs.import_pack, data, is_valid=False)
        elif self.is_taken(packs.import_pack, data):
            self.packs[self.app.packs.load(name).id if key in self.packs else key] = name, pairs

    @precondition(lambda self: self.packs and not self.is_full)
    @rule(pick=picks)
    def miss_a_pair(self, pick):
        name, (missed, other, *_) = self.packs[key := self.some_pack(pick)]
        self.app.start(Variant(pack=PackKind.PICTURES, match=MatchRule.PARTNERS, saved_pack=name))
        faces = {word: face for face, word in self.app.live_game.game.variant.names.items()}
        for first, second in zip(missed, other, strict=True):
            self.app.tap(AddTurn(cards=(faces[first], faces[second])))
        self.app.leave()
        self.misses[key, missed] += 1
        self.last_played = key

    @rule(name=names, members=st.lists(st.sampled_from("ABC"), unique=True))
    def save_or_delete_a_group(self, name, members):
        if members and self.is_taken(people.save_group, name, members):
            self.groups[name] = members
        elif not members and self.is_taken(people.delete_group, name):
            self.groups.pop(name, None)

    @rule()
    def the_disk_fills_or_is_cleared(self):
        self.is_full = not self.is_full

    @rule(is_emptied=st.booleans())
    def restart(self, is_emptied):
        with self.disk():
            self.app.close()
        if is_emptied and not self.is_full:
            (self.home / "games.sqlite").write_bytes(b"")
        with self.disk():
            self.open()

    @invariant()
    def nothing_is_lost_or_mixed_up(self):
        shown = setup.setup(self.here)
        assert (shown.groups, shown.damaged_packs) == (self.groups, [])
        assert {pack.id for pack in shown.packs} == self.packs.keys()
        for key, (name, pairs) in self.packs.items():
            pack = self.app.packs.load(name)
            assert {frozenset(map(pack.names.get, g)) for g in pack.groups()} == {
                *map(frozenset, pairs)
            }
            for face, code in pack.codes.items():
                assert self.dots.setdefault(pack.names[face], code) == code
            records = people.pack_progress(self.here, key).pairs
            missed = Counter({frozenset(r.name.split(" and ")): r.missed for r in records})
            assert missed == Counter({frozenset(pair): self.misses[key, pair] for pair in pairs})

    @invariant()
    def the_last_game_is_offered_with_its_own_pack_or_not_at_all(self):
        shown = setup.setup(self.here)
        assert bool(shown.lost_pack) == (self.last_played not in self.packs)
        if not shown.lost_pack:
            name, pairs = self.packs[self.last_played]
            again = self.app.packs.completed(shown.variant)
            assert (again.saved_pack, again.dealt) == (name, 2 * len(pairs))

    def teardown(self):
        self.app.close()


def test_packs_and_groups_are_kept_whatever_happens(tmp_path, eyes, monkeypatch):
    plug_in(monkeypatch)
    homes = (tmp_path / str(number) for number in count())
    run_state_machine_as_test(
        lambda: Classroom(next(homes), eyes),
        settings=settings(max_examples=15, stateful_step_count=30, phases=[Phase.generate]),
    )
