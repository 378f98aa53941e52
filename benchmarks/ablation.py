"""Which of the umpire's costs and habits the recorded tuning games would miss."""

from collections.abc import Iterator
from unittest.mock import patch

from benchmarks.replays import RECORDINGS, kept_figures, replayed
from referee.umpire.costs import COSTS, HABITS, Tendency

_GOOD = {"right", "right_at_last", "results_right", "fouls_called"}
_BAD = {"wrong", "wrong_at_last", "results_wrong", "false_fouls"}


def _losses() -> Iterator[str]:
    for name, kept in kept_figures().items():
        for figure, count in replayed(RECORDINGS / name).counts.items():
            gain = (count - kept[figure]) * ((figure in _GOOD) - (figure in _BAD))
            if gain < 0:
                yield f"{name} has {figure} {count}, not {kept[figure]}"


def _unlearnt(habit: Tendency) -> Tendency:
    rate = habit.prior * habit.often + (1 - habit.prior) * habit.seldom
    return Tendency(habit.prior, rate, rate)


def main() -> None:
    """Take each away in turn, and print the first game that is then refereed worse."""
    for name in COSTS:
        with patch.dict(COSTS, {name: 0.0}):
            print(f"{name}: {next(_losses(), 'NOT MISSED')}", flush=True)
    for name, habit in HABITS.items():
        with patch.dict(HABITS, {name: _unlearnt(habit)}):
            print(f"{name}, at one rate for all: {next(_losses(), 'NOT MISSED')}", flush=True)


if __name__ == "__main__":
    main()
