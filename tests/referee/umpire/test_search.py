"""The search itself, and the sources of observations other than a running camera."""

import math
from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random
from typing import NamedTuple

import pytest

from referee.game.log import Game
from referee.rules import Variant
from referee.umpire import Umpire
from referee.umpire.events import Gap
from referee.umpire.search import Move, Search, trial
from tests.support.table import BACK, DEAL, Table, clear, corners, under_way
from vision.observation import Observation, Place
from vision.recording import record, replay


class State(NamedTuple):
    future: object = None


def test_the_search_goes_back_to_an_event_that_is_revised_and_no_further():
    explained = []

    def moves(state, event):
        explained.append(event)
        return [Move(state, event.seconds)]

    search, events = Search(State(), moves), [Gap(time, 1) for time in range(4)]
    search.explain(events)
    events[2] = Gap(2, 10)
    search.explain(events)
    assert (explained[4:], search.best.cost) == (events[2:], 13)
    search.explain(events[:1])
    assert (len(explained), search.best.cost) == (6, 1)


def test_a_doubt_stays_a_doubt_when_its_histories_are_merged():
    def moves(state, event):
        if event == "scored":
            return [Move(State(name), math.log(odds), name) for name, odds in (("A", 1), ("B", 3))]
        return [Move(State(), 0, event)]

    search = Search(State(), moves)
    search.explain(["scored", "one", "two", "three", "four"])
    assert search.best.facts == ("A", "one", "two", "three", "four")
    assert search.posterior() == pytest.approx(
        {"A": 0.75, "B": 0.25, "one": 1, "two": 1, "three": 1, "four": 1}
    )


@pytest.mark.parametrize("seed", range(5))
def test_the_posterior_is_that_of_counting_every_history(seed):
    random = Random(seed)
    costs = {step: random.random() for step in product(range(5), range(3), range(3))}

    def moves(state, event):
        return [Move(State(to), costs[event, state.future, to], (event, to)) for to in range(3)]

    search, exact = Search(State(0), moves), Counter()
    search.explain(range(5))
    for path in product(range(3), repeat=5):
        chance = math.exp(
            -sum(costs[step] for step in zip(range(5), (0, *path), path, strict=False))
        )
        exact.update(dict.fromkeys([None, *enumerate(path)], chance))
    total = exact.pop(None)
    assert search.posterior() == pytest.approx({fact: p / total for fact, p in exact.items()})


def test_a_habit_costs_less_once_a_game_has_shown_it():
    def moves(state, happens):
        return [Move(state, 0, None, (trial("one at a time", happens),))]

    def cost_after(*shown):
        search = Search(State(), moves)
        search.explain(shown)
        before = search.best.cost
        search.explain([*shown, True])
        return search.best.cost - before

    assert cost_after(True, True) < 0.2 < 2 < cost_after() < cost_after(False, False)


def test_a_better_look_at_a_card_amends_the_call():
    table = Table(DEAL)
    table.flip(0, "A")
    table.flip(1, "A", reading={"KH": 0.9, "AH": 0.01}, wait=4)
    assert table.state.totals["A"] == 0
    table.change(1, reading=clear("AH"))
    table.wait(1)
    assert (table.turns, table.state.totals["A"]) == (["A AS AH"], 1)


def test_a_game_that_is_recorded_and_replayed_gives_the_same_log(tmp_path):
    table = under_way()
    table.touch(4, "A")
    table.look_elsewhere()
    table.pair(0, 1, "B")
    table.look_again(5)
    del table.places[0]
    table.clear_up(2, by="B")
    table.wait(4)
    record(table.observations, tmp_path / "game.jsonl.gz")
    replayed, umpire = (
        list(replay(tmp_path / "game.jsonl.gz")),
        Umpire(Game.start(table.game.variant)),
    )
    for observation in replayed:
        umpire.see(observation)
    assert replayed == table.observations
    assert umpire.game.entries == table.game.entries
    assert table.turns[-1].startswith("B KS KH")
    assert replayed[1].places is replayed[0].places


def test_photos_are_one_turn_each_and_are_called_at_once():
    """As the tracker gives them: every place is new, and lay face down a moment before."""
    game = Game.start(Variant(players=("A", "B"), ranks="K-A"))
    umpire, lying = Umpire(game), dict(enumerate(["AS", "AH", "KS", "KH", "AC", "AD", "KC", "KD"]))
    for number, up in enumerate([(0, 2), (0, 1), (2, 4), (2, 3), (4, 5), (6, 7)], 1):
        time = 10.0 * number
        places = tuple(
            Place(
                10 * number + n,
                corners(n % 4, n // 4),
                clear(face) if n in up else BACK,
                time,
                time - 99,
            )
            for n, face in lying.items()
        )
        down = tuple(replace(place, reading=BACK, since=time - 3) for place in places)
        for ago, lay in ((3, down), (1.5, down), (0.1, down), (0, places)):
            umpire.see(Observation(time - ago, lay, posed=True))
        assert len(game.state.round.turns) == number
        if game.state.round.turns[-1].match:
            lying = {n: face for n, face in lying.items() if n not in up}
    assert [call.player for call in game.state.calls.values()] == list("ABBAAA")
    assert (game.state.totals, game.state.finished, game.state.sure) == (
        {"A": 3, "B": 1},
        True,
        True,
    )
