"""What Pelmanism's players do with the pairs that they take."""

from collections.abc import Sequence

import numpy as np

from datasets.films.actors import Arm, Piece
from datasets.films.grid import Grid
from datasets.films.habits import Habit
from datasets.films.moves import wave
from datasets.films.untidy_stage import UntidyStage
from vision.geometry import Floats, floats


class Piles:
    """Each player's pairs: stacked either way up, in view or not, or face up in rows."""

    def __init__(self, stage: UntidyStage, layout: Grid) -> None:
        self._stage, self._layout, chance = stage, layout, stage.chance
        self._in_rows = Habit.PAIRS_IN_ROWS in stage.style.habits
        self._fronts = {name: seat.on(layout.half + 1) for name, seat in stage.seats.items()}
        self._face_up = {name: self._in_rows or chance.happens(0.5) for name in stage.seats}
        self._cards: dict[str, list[Piece]] = {name: [] for name in stage.seats}
        self._spots: dict[str, Floats] = {}
        if not self._in_rows:
            further = 3.5 * (chance.happens(0.2) and Habit.PAIRS_COUNTED not in stage.style.habits)
            for name, seat in stage.seats.items():
                aside = np.sign(seat.offset) or -1
                spot = self._claim(name, seat.along * aside * 1.4)
                self._spots[name] = floats(spot + seat.out * further)

    def _claim(self, name: str, shift: Floats | float = 0.0) -> Floats:
        rivals = [front for other, front in self._fronts.items() if other != name]
        return self._layout.claim(floats(self._fronts[name] + shift), rivals)

    def take(self, hand: Arm, time: float, pair: Sequence[Piece], owner: str) -> float:
        """Gather two face-up cards, the second first, and put them with the owner's."""
        stage, (a, b) = self._stage, pair
        if b.height.last[0] == 0:
            time = stage.reach(hand, time, b.spot)
        if not self._in_rows and stage.does(Habit.PAIR_MOVED_SINGLY, 0.9):
            time = self._lay(hand, time, [b], owner, self._spots[owner])
            return self._lay(hand, stage.reach(hand, time, a.spot), [a], owner, self._spots[owner])
        start, time = time, stage.reach(hand, time, a.spot)
        b.tilt(start, time, stage.nudged(a.spot, 0.05), 1)
        if stage.does(Habit.PAIR_WAVED, 0.4):
            time = wave(stage, hand, time, pair, floats(a.spot * 0.6))
        spot = self._claim(owner) if stage.does(Habit.PAIRS_IN_ROWS) else self._spots[owner]
        return self._lay(hand, time, pair, owner, spot)

    def _lay(
        self, hand: Arm, time: float, pair: Sequence[Piece], owner: str, spot: Floats
    ) -> float:
        """Carry one card or two to the owner's spot."""
        stage, chance = self._stage, self._stage.chance
        start, time = time, stage.reach(hand, time, spot)
        step = chance.choice((0.25, 0.54, 0.54)) if self._in_rows else 0
        for side, piece in zip((-1, 1), pair, strict=False):
            piece.tilt(start, time, stage.nudged(spot, 0.05), 1)
            lying = stage.nudged(spot + (side * step, 0), 0.02 if self._in_rows else 0.08)
            angle = chance.gauss(0, 0.04) if self._in_rows else chance.gauss(0.2, 0.2)
            piece.move(time, time + 0.2, lying, angle, turn=not self._face_up[owner])
        hand.tip.go(time, time + 0.2, spot)
        self._cards[owner] += pair
        return time + 0.2

    def give_back(self, owner: str) -> None:
        """Forget the last two cards that were taken."""
        del self._cards[owner][-2:]

    def count(self, hand: Arm, time: float, owner: str) -> float:
        """Point at each pair in a row, or deal a pile's top cards aside and push them back."""
        stage, cards = self._stage, self._cards[owner]
        if self._in_rows:
            for piece in cards[::2]:
                time = stage.reach(hand, time, piece.spot) + 0.2
            return time
        home, counted = self._spots[owner], cards[:-7:-1]
        aside = floats(home + stage.seats[owner].out * 1.2)
        for piece in counted:
            time = stage.reach(hand, stage.reach(hand, time, piece.spot), aside, (piece,))
        cards[-len(counted) :] = counted
        return stage.reach(hand, time + 0.3, home, tuple(counted))
