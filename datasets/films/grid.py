"""The places of Pelmanism's cards, and the spots round them where other cards can lie."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from datasets.chance import Chance
from datasets.films.actors import Piece
from datasets.films.habits import Filming, Habit
from datasets.films.people import SeatPosition
from datasets.films.stage import Style
from vision.geometry import Floats, floats

_PAIR = floats((2.3, 1.7))
"""The room that two cards side by side take up."""
_FIRST_RANK = floats((1.6, 1.45))
"""From the layout's edge to the nearest spots beside it, which must not look like a part of it."""
_MOST_SCATTERED = 24


class Grid:
    """A grid that suits the picture's shape. Lengths are in card widths."""

    def __init__(
        self, chance: Chance, count: int, style: Style, seats: Sequence[SeatPosition]
    ) -> None:
        self.is_scatter = style.rough and count <= _MOST_SCATTERED and chance.happens(0.25)
        pitch = floats((1.8, 1.8) if self.is_scatter else (1.3, 1.8))
        shape = style.size[0] / style.size[1]
        is_square = Filming.QUARTER_TURN in style.filming or Filming.STEEP in style.filming
        rows = max(2, round(math.sqrt(count * pitch[0] / pitch[1] / (1 if is_square else shape))))
        self.columns = math.ceil(count / rows)
        rows = math.ceil(count / self.columns)
        self.half = floats(pitch * (self.columns, rows) / 2)
        spread = 0.06 if self.is_scatter else 0.03
        self.spots = [
            floats((floats((column, row)) + 0.5) * pitch - self.half + offset)
            for row in range(rows)
            for column in range(self.columns)
            for offset in [(chance.gauss(0, spread), chance.gauss(0, spread))]
        ]
        self.places: dict[Piece, int] = {}
        """For each card still in the layout, the index of its spot."""
        self._count = count

        is_seated = [any(seat.side % 2 == axis for seat in seats) for axis in (0, 1)]
        room = self.half + np.where(is_seated, _FIRST_RANK + (0.9, 0.6), 0.9)
        self.span = float(2 * max(room[1], room[0] / shape))
        """How many card widths the picture is high."""
        self._free = self._spots_beside()
        self.clear_spots: list[Floats] = []
        """For each seat, where its cards are slid to be turned."""
        if Habit.SLID_CLEAR in style.habits:
            self.clear_spots = [self.claim(seat.on(self.half)) for seat in seats]
        overhang = 0.9 if Habit.TURNED_LIKE_PAGES in style.habits else 0.3
        reaches = [np.abs(spot) + 0.8 for spot in self.clear_spots]
        self.area = floats(np.max([self.half + (overhang, 0.3), *reaches], axis=0))
        """Half the width and height within which cards are shown."""

    def _spots_beside(self) -> list[Floats]:
        """Three ranks of spots along each side."""
        spots = []
        for axis in (0, 1):
            length = self.half[1 - axis] + (3 * _PAIR[1] if axis == 0 else 0)
            count = int(2 * length / _PAIR[1 - axis])
            for along in (np.arange(count) - (count - 1) / 2) * _PAIR[1 - axis]:
                for out in self.half[axis] + _FIRST_RANK[axis] + np.arange(3) * _PAIR[axis]:
                    spots += [np.roll(floats((sign * out, along)), axis) for sign in (1, -1)]
        return spots

    def claim(self, near: Floats, rivals: Collection[Floats] = ()) -> Floats:
        """Take the nearest free spot beside the layout, sparing those that are nearer a rival."""

        def cost(number: int) -> float:
            own, *others = (math.dist(self._free[number], to) for to in (near, *rivals))
            return own + 100 * any(other < own + 1 for other in others)

        return self._free.pop(min(range(len(self._free)), key=cost))

    def home(self, piece: Piece) -> Floats:
        return self.spots[self.places[piece]]

    def vacancies(self) -> list[int]:
        return sorted(set(range(self._count)) - set(self.places.values()))

    def neighbours(self, piece: Piece) -> list[Piece]:
        others = (other for other in self.places if other is not piece)
        return [other for other in others if math.dist(other.spot, piece.spot) < 2]

    def close_up(self) -> list[Piece]:
        """Close each row's gaps. Returns the cards to slide, in an order that crosses none."""
        moved = []
        for row in range(len(self.spots) // self.columns):
            cards = [piece for piece, place in self.places.items() if place // self.columns == row]
            cards.sort(key=self.places.__getitem__)
            first = row * self.columns + (self.columns - len(cards)) // 2
            new = {piece: first + number for number, piece in enumerate(cards)}
            moved += [piece for piece in cards if new[piece] < self.places[piece]]
            moved += [piece for piece in cards[::-1] if new[piece] > self.places[piece]]
            self.places |= new
        return moved
