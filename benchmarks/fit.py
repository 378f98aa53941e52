"""Fit the umpire's costs to the tuning games, and write them into `referee/umpire/costs.py`.

After each event, the hypotheses that are nearest the truth should hold the beam's probability.
That is a log-linear model's conditional likelihood. The beams depend on the costs, so the games are
refereed again for each pass, and all are held near the costs as they were.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np
import typer
from numpy.typing import NDArray

from benchmarks.games import ArtFolder, FilmFolder, observed, refereed
from benchmarks.suites import TUNING
from datasets.films.film import TrueTurn, Truth
from referee.rules import Variant
from referee.umpire import costs, players
from referee.umpire.events import Call, Count, Shown
from referee.umpire.hypothesis import Hypothesis, Receipts
from referee.umpire.search import Beam
from vision.observation import Hand, Observation

Played = tuple[Variant, Truth, Sequence[Observation]]
Numbers = NDArray[np.float64]

_SOON, _LATE = 1.0, 5.0
"""Seconds after it happens by which a turn, and a foul or a pair not shown, must be called."""
_RECENT = 15.0
_SLIPS = 0.01
"""The chance that a beam misleads, so that no few hopeless ones pull all the costs."""
_STIFFNESS = 8.0
"""How firmly the costs are held near their prior. Beams that follow each other are much alike."""
_UNFITTED = re.compile(
    "verdict|misdeal|cleared|empty table|skipped turn, (unwatched|no hand)|in hand|cut"
    "|unseen pair, earlier|pile, in a hole|stray corner, joker|flip, on the"
    "|stopped short|pair laid unwatched"
    "|idle back|pass|pair out of turn|picked-up-early|idle put|other pile|wrong-pile|moved-card"
)
"""The tuning games hold too few of these, or their truth says nothing of the piles."""
_STYLISED = 0.01
"""How firmly the hands' numbers are held, for each pair: simulated players have few looks."""
_STEPS, _RATE = 250, 0.03


def _is_turn(call: Call, turn: TrueTurn, variant: Variant) -> bool:
    if not (-4 < call.time - turn.time < 8) or call.match != turn.match:
        return False
    is_named = variant.has_pictures or set(call.faces) - {None} <= set(turn.cards)
    return is_named and call.player in (None, turn.player)


def _errors(calls: Sequence[Call], truth: Truth, variant: Variant, time: float) -> float:
    """How many recent calls are false, missing or without a card that was shown, as of `time`."""
    errors, turns, fouls = 0.0, list(truth.turns), list(truth.fouls)
    for call in (call for call in calls if call.time > time - 2 * _RECENT):
        is_recent = call.time > time - _RECENT
        if call.foul:
            foul = next(
                (f for f in fouls if f[1] is call.foul and abs(f[0] - call.time) < 30), None
            )
            errors += foul is None and is_recent
            fouls = [other for other in fouls if other is not foul]
        elif fitting := [turn for turn in turns if _is_turn(call, turn, variant)]:
            turn = min(fitting, key=lambda turn: abs(turn.time - call.time))
            turns.remove(turn)
            errors += 0.5 * (turn.shown and None in call.faces and not variant.has_pictures)
            errors += call.scores != turn.scored and (turn.scored or time > turn.time + _LATE)
        else:
            errors += is_recent
    # A miss that was never shown need not be called, so long as the turn passes.
    due = (t for t in turns if t.shown or t.scored)
    errors += sum(time - _RECENT < t.time < time - (_SOON if t.shown else _LATE) for t in due)
    # The truth dates a foul by its end, and a missing card can be noticed well before that.
    return errors + 0.5 * sum(time - _RECENT < moment < time + _LATE for moment, _ in fouls)


class _Beams:
    """Every hypothesis of many beams as a row: what it has paid, and whether it is the truest."""

    def __init__(self) -> None:
        self._columns = {name: column for column, name in enumerate(costs.COSTS)}
        self._sums: dict[int, tuple[Receipts, Numbers]] = {}
        self.amounts: list[Numbers] = []
        self.costs: list[float] = []
        self.is_truest: list[bool] = []
        self.starts: list[int] = []

    def _paid(self, hypothesis: Hypothesis) -> Numbers:
        paid, unsummed = hypothesis.paid, []
        while paid and id(paid) not in self._sums:
            unsummed.append(paid)
            paid = paid[1]
        total = self._sums[id(paid)][1] if paid else np.zeros(len(self._columns))
        for receipt in reversed(unsummed):
            total = total.copy()
            for name, amount in receipt[0].items():
                total[self._columns[name]] += amount
            self._sums[id(receipt)] = receipt, total
        return total

    def add(self, beam: Beam, errors: Sequence[float]) -> None:
        """Only a beam that holds the truth, and something else, can teach."""
        if min(errors) < min(max(errors), 1):
            self.starts.append(len(self.costs))
            self.amounts += [self._paid(h) - self._paid(beam[0]) for h in beam]
            self.costs += [h.cost - beam[0].cost for h in beam]
            self.is_truest += [each == min(errors) for each in errors]


def _descend(gradient: Callable[[Numbers], Numbers], size: int) -> Numbers:
    """Adam, from zero."""
    step, mean, square = np.zeros((3, size))
    for number in range(1, _STEPS + 1):
        slope = gradient(step)
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        scale = np.sqrt(square / (1 - 0.99**number)) + 1e-9
        step = step - _RATE * (1 - number / _STEPS) * 3 * mean / scale
    return step


def fit_costs(games: Iterable[Played], prior: Mapping[str, float] | None = None) -> float:
    """One pass, held near `prior` or else the present costs. Returns the mean loss before it."""
    drift = np.array([cost - (prior or costs.COSTS)[name] for name, cost in costs.COSTS.items()])
    beams = _Beams()
    for variant, truth, observations in games:
        previous = None
        for event, beam in refereed(variant, observations, truth).decoder.search.history():
            if beam is not previous and (not isinstance(event, Count) or int(2 * event.time) % 2):
                known = {h.calls: 0.0 for h in beam}
                known = {calls: _errors(calls, truth, variant, event.time) for calls in known}
                beams.add(beam, [known[h.calls] for h in beam])
            previous = beam
    amounts, is_truest = np.array(beams.amounts), np.array(beams.is_truest)
    amounts[:, [bool(_UNFITTED.match(name)) for name in costs.COSTS]] = 0
    before, sizes = np.array(beams.costs), np.diff([*beams.starts, len(beams.costs)])

    def shares(step: Numbers, among: NDArray[np.bool_] | bool) -> Numbers:
        weights = np.exp(-(before + amounts @ step).clip(-50, 50)) * among
        return np.asarray(weights / np.add.reduceat(weights, beams.starts).repeat(sizes))

    def gradient(step: Numbers) -> Numbers:
        chances = shares(step, True)
        held = np.add.reduceat(chances * is_truest, beams.starts).repeat(sizes)
        pull = chances * (is_truest - held) / (held + _SLIPS)
        return np.asarray(pull @ amounts + _STIFFNESS * (drift + step))

    for name, change in zip(costs.COSTS, _descend(gradient, amounts.shape[1]), strict=True):
        fitted = round(costs.COSTS[name] + float(change), 2)
        # What is a cost must not become a reward, which the search would then go looking for.
        costs.COSTS[name] = fitted if costs.COSTS[name] < 0 else max(fitted, 0.0)
    held = np.add.reduceat(shares(np.zeros(amounts.shape[1]), True) * is_truest, beams.starts)
    return float(-np.log(held + _SLIPS).mean())


def _hands(game: Played) -> Iterator[tuple[str, Hand]]:
    """The hand at each card that was truly turned or laid, with its player."""
    variant, truth, observations = game
    for event, _ in refereed(variant, observations, truth).decoder.search.history():
        if isinstance(event, Shown) and event.place.hand:
            for turn in truth.turns:
                if event.place.face in turn.cards and -2.5 < event.time - turn.time < 0.5:
                    yield turn.player, event.place.hand


def fit_hands(games: Iterable[Played]) -> None:
    """Logistic regression on pairs of hands from one game, as if half were one player's."""
    rows, labels = [], []
    for game in games:
        for (i, (p, a)), (j, (q, b)) in combinations(enumerate(_hands(game)), 2):
            if j - i < 16 and len(game[0].players) > 1:
                earned = players.differences(a, b)
                rows.append([earned[name] for name in costs.SAME_PLAYER])
                labels.append(p == q)
    amounts, is_one, counts = np.array(rows), np.array(labels), Counter(labels)
    weights = np.array([len(labels) / 2 / counts[label] for label in labels])
    before = np.array(list(costs.SAME_PLAYER.values()))

    def gradient(step: Numbers) -> Numbers:
        chance = 1 / (1 + np.exp(-amounts @ (before + step)))
        return np.asarray((weights * (chance - is_one)) @ amounts + _STYLISED * len(rows) * step)

    fitted = before + _descend(gradient, len(before))
    costs.SAME_PLAYER.update(zip(costs.SAME_PLAYER, fitted.round(2).tolist(), strict=True))
    players.likeness.cache_clear()


def write_costs() -> None:
    path, numbers = Path(costs.__file__), costs.COSTS | costs.SAME_PLAYER
    text = path.read_text("utf-8")
    path.write_text(
        re.sub(r'"(.+)": [-\d.]+,', lambda row: f'"{row[1]}": {numbers[row[1]]},', text), "utf-8"
    )


def main(art: ArtFolder, films: FilmFolder = Path("runs/films"), passes: int = 3) -> None:
    games: list[Played] = []
    for suite, seeds in TUNING.items():
        for seed in seeds:
            film, observations = observed(art, films, suite, seed)
            games.append((film.variant, film.truth, observations))
            print(f"{suite} {seed}: {len(observations)} observations", flush=True)
    fit_hands(games)
    prior = dict(costs.COSTS)
    for number in range(1, passes + 1):
        print(f"pass {number}: loss {fit_costs(games, prior):.3f}", flush=True)
    write_costs()


if __name__ == "__main__":
    typer.run(main)
