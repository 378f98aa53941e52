"""One turn of Pelmanism, as players with habits handle its cards."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from datasets.films import moves
from datasets.films.actors import Arm, Piece
from datasets.films.grid import Grid
from datasets.films.habits import Habit
from datasets.films.untidy_stage import UntidyStage
from datasets.films.visibility import Display
from referee.rules.seats import left_of
from vision.geometry import Floats, floats

_SHARE = 0.65
"""How much of a card's face must be in view for it to count as shown."""


@dataclass
class TurnedPair:
    """How a turn's cards were turned up."""

    second_at: float
    """When the second card came to rest."""
    end: float
    """When the player has seen enough."""
    displays: list[Display] = field(default_factory=list)


class TurnDirector:
    def __init__(self, stage: UntidyStage, layout: Grid) -> None:
        self._stage, self._layout, self._chance = stage, layout, stage.chance
        self.angles: dict[Piece, float] = {}
        """Each card's angle as it was dealt."""
        self._child = self._chance.choice(list(stage.seats))

    def tip(self, player: str, time: float, pair: Sequence[Piece]) -> TurnedPair:
        hand, _ = self._stage.hands[player]
        for piece in pair:
            time = moves.tip_up(self._stage, hand, time, piece)
        return TurnedPair(time, time)

    def show(self, player: str, time: float, pair: Sequence[Piece], is_fair: bool) -> TurnedPair:
        """Turn both cards up. The second waits for the stage's time, when the last turn is over.

        Before a foul, when it is not `is_fair`, both are left lying on the table.
        """
        stage, (a, b), (hand, other) = self._stage, pair, self._stage.hands[player]
        if time >= stage.time and stage.does(Habit.TWO_HANDS, 0.6):
            return self._show_at_once(player, time, pair)
        first_at, time = self._turn_or_be_helped(player, time, a, b)
        time = stage.wait_until_read([a], time, _SHARE) + self._hesitation()
        if is_fair and stage.does(Habit.ONE_AT_A_TIME, 0.9):
            time = self.turn_back(hand, time + 0.3, a) + self._chance.uniform(0, 1.2)
        time = max(time, stage.time)
        if is_fair and stage.does(Habit.SHOWN_IN_HAND, 0.8):
            stage.withdraw(other, time)
            second_at, end = moves.show_in_hand(stage, hand, time, b, stage.area)
        else:
            second_at, time = self._turn_or_be_helped(player, time, b, a)
            end = stage.wait_until_read([b], time, _SHARE) + 2 * self._hesitation()
        turned_at = (a, first_at), (b, second_at)
        return TurnedPair(
            second_at, end, [Display(p, at, end + 0.5, _SHARE) for p, at in turned_at]
        )

    def _turn_or_be_helped(
        self, player: str, time: float, piece: Piece, other: Piece
    ) -> tuple[float, float]:
        """Turn a card up. The next player may point at it first, or turn it for a small child."""
        stage, names = self._stage, list(self._stage.seats)
        (hand, _), (neighbour, _) = stage.hands[player], stage.hands[left_of(names, player)]
        is_free = time >= stage.time
        if is_free and stage.does(Habit.ADVICE, 0.4):
            time = moves.point_at(stage, neighbour, max(time, neighbour.tip.times[-1]), piece)
        elif is_free and player == self._child and stage.does(Habit.HELPED, 0.3):
            time = max(time, neighbour.tip.times[-1])
            face_up, time = self.turn_up(player, neighbour, time, piece, [other])
            stage.withdraw(neighbour, time)
            return face_up, time
        return self.turn_up(player, hand, time, piece, [other])

    def _hesitation(self) -> float:
        return self._chance.uniform(0, 0.2) + (0 if self._stage.style.brisk else 0.25)

    def _show_at_once(self, player: str, time: float, pair: Sequence[Piece]) -> TurnedPair:
        """Each hand takes the card on its own side."""
        stage, along = self._stage, self._stage.seats[player].along
        hands = sorted(stage.hands[player], key=lambda hand: float(hand.shoulder @ along))
        cards = sorted(pair, key=lambda piece: float(piece.spot @ along))
        ends = []
        for hand, piece in zip(hands, cards, strict=True):
            start = time + (piece is pair[1]) * self._chance.uniform(0, 0.25)
            ends.append(moves.turn_to(stage, hand, start, piece, *self._landing(piece)))
            stage.draw_back(hand, ends[-1])
        end = stage.wait_until_read(pair, max(ends), _SHARE) + 2 * self._hesitation()
        stage.withdraw(stage.hands[player][1], end)
        return TurnedPair(max(ends), end, [Display(p, min(ends), end + 0.5, _SHARE) for p in pair])

    def turn_up(
        self, player: str, hand: Arm, time: float, piece: Piece, avoiding: Sequence[Piece]
    ) -> tuple[float, float]:
        """Returns when the card is first face up, and when the hand lets go of it."""
        stage, layout, chance = self._stage, self._layout, self._chance
        spot, angle = self._landing(piece)
        if stage.does(Habit.SLID_CLEAR, 0.5):
            clear = stage.nudged(layout.clear_spots[list(stage.seats).index(player)], 0.08)
            start = moves.carry(stage, hand, time, piece, clear)
            face_up = start + 0.25 * stage.pace
            piece.move(start, face_up, clear, turn=True)
            time = stage.draw_back(hand, face_up) + 0.3 if chance.happens(0.3) else face_up
            start = stage.reach(hand, time, clear) if time > face_up else time
            time = stage.reach(hand, start, spot)
            piece.move(start, time, spot, angle)
        else:
            if stage.does(Habit.TURNED_LIKE_PAGES, 0.9):
                spot = self._page_landing(player, piece, avoiding)
                angle += chance.gauss(0, 0.08)
            face_up = time = moves.turn_to(stage, hand, time, piece, spot, angle)
        stage.draw_back(hand, time)
        return face_up, time

    def _page_landing(self, player: str, piece: Piece, avoiding: Sequence[Piece]) -> Floats:
        """To the side that this player favours, unless that would cover a card of the turn."""
        favoured = (-1) ** list(self._stage.seats).index(player) * self._chance.uniform(0.7, 0.95)
        home = self._layout.home(piece)
        for shift in (favoured, -favoured):
            spot = self._stage.nudged(home + (shift, 0), 0.04)
            if all(math.dist(spot, other.spot) > 1.25 for other in avoiding):
                return spot
        return home

    def _landing(self, piece: Piece) -> tuple[Floats, float]:
        """Near the card's own place, and no further off for being turned often."""
        spot = self._stage.nudged(self._layout.home(piece), 0.03)
        return spot, self.angles[piece] + self._chance.gauss(0, 0.04)

    def turn_back(self, hand: Arm, time: float, piece: Piece) -> float:
        """Put a face-up card, held or lying, face down in its place."""
        stage, chance = self._stage, self._chance
        spot, angle = self._landing(piece)
        if stage.does(Habit.OUT_OF_PLACE, 0.8):
            spot = floats(spot + [chance.uniform(-0.16, 0.16) for _ in range(2)])
            angle += np.radians(chance.uniform(-22, 22))
        if piece.height.last[0] > 0:
            time = moves.lay_from_hand(stage, hand, time, piece, spot, angle)
        elif stage.does(Habit.DROPPED_CARDS, 0.2):
            time = moves.drop(stage, hand, time, piece, spot, angle)
        else:
            time = moves.turn_to(stage, hand, time, piece, spot, angle)
        near = self._layout.neighbours(piece)
        near = [other for other in near if not other.face_up and other.pose.times[-1] < time - 1]
        if near and stage.does(Habit.NUDGED_CARDS, 0.4):
            self._nudge(hand, time, piece, chance.sample(near, min(len(near), 2)))
            time += 0.2
        return time

    def _nudge(self, hand: Arm, time: float, piece: Piece, others: Sequence[Piece]) -> None:
        """The hand slips, and pushes cards away from the one that it has laid."""
        hand.tip.go(time, time + 0.2, (piece.spot + others[0].spot) / 2)
        for other in others:
            way = (other.spot - piece.spot) / max(math.dist(other.spot, piece.spot), 0.1)
            spot = self._layout.home(other) + way * self._chance.uniform(0.1, 0.25)
            other.move(time, time + 0.2, spot, self.angles[other] + self._chance.gauss(0, 0.15))

    def look_at(self, player: str, time: float, piece: Piece, avoiding: Sequence[Piece]) -> float:
        """Turn up a card that is no part of the turn, for long enough to read it."""
        _, time = self.turn_up(player, self._stage.hands[player][0], time, piece, avoiding)
        return self._stage.wait_until_read([piece], time, _SHARE) + 0.4
