"""A stage for players with habits, under any camera."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from datasets.art.library import Art
from datasets.chance import Chance
from datasets.drawing.arms import arm
from datasets.drawing.surfaces import covering, viewpoint
from datasets.films.actors import Arm, Motion, Piece
from datasets.films.film import Film, TrueTurn
from datasets.films.filming import Framing
from datasets.films.habits import CAMERA_MOVES, LASTING, Filming, Habit
from datasets.films.people import ARM_LENGTH, SeatPosition, arms_in_one_jumper, bare_arms, head
from datasets.films.stage import Stage, Style
from datasets.films.visibility import STEP, Display, is_readable, points_of
from referee.rules import Variant
from vision.geometry import Floats, Image, floats

_READING = 0.45
"""The seconds for which players leave a card in view, at the least."""
_FROZEN = 5.0


class UntidyStage(Stage):
    def __init__(
        self,
        art: Art,
        chance: Chance,
        variant: Variant,
        style: Style,
        span: float,
        area: Floats,
        seats: Sequence[SeatPosition],
    ) -> None:
        """`area` is half the width and height of what must stay in the picture."""
        self.area = area
        self.seats = dict(zip(variant.players, seats, strict=True))
        self.displays: list[Sequence[Display]] = []
        """Those of each turn in the truth."""
        self._sprites: dict[str, Image] = {}
        self._heads: dict[str, Image] = {}
        super().__init__(art, chance, variant, style, span)

    def _set_up(self, variant: Variant, span: float) -> Film:
        chance, style = self.chance, self.style
        tilt = chance.uniform(0, 0.6 if style.rough else 0.35)
        self.framing = Framing(
            chance, style.filming, style.size, span, self.area, tilt, style.narrowest
        )
        camera, view = self.framing.camera, self.framing.view
        top = style.table
        if top is None:
            top = covering(self.art.table(chance), chance, *camera.size)
        overhead = viewpoint(top.shape[1], top.shape[0], self.framing.scale, 0)
        table = cv2.warpPerspective(
            top, view @ np.linalg.inv(overhead), camera.size, borderMode=cv2.BORDER_REFLECT
        )
        return Film(variant, np.asarray(table, np.uint8), view, camera)

    def _seat_players(self, players: Sequence[str]) -> None:
        if self.does(Habit.ONE_SKIN):
            arms = bare_arms(self.art, self.chance, len(players))
            self._sprites.update(zip(players, arms, strict=True))
        elif self.does(Habit.SAME_JUMPER):
            twins = self.chance.sample(players, 2)
            self._sprites.update(zip(twins, arms_in_one_jumper(self.art, self.chance), strict=True))
        self.does(Habit.SOFA if Habit.SOFA in self.style.habits else Habit.SIDE_BY_SIDE)
        for name, seat in self.seats.items():
            self._sides.append(seat.side)
            if name not in self._sprites:
                self._sprites[name] = arm(self.art, self.chance, ARM_LENGTH)
            self._sit(name, seat, rests_in_view=self.chance.happens(0.4))
            self.pile_spots[name] = floats(seat.on(self.edge) - seat.out - seat.along * 1.6)

    def rim(self, seat: SeatPosition) -> Floats:
        """Where a seat meets the table."""
        return seat.on(np.maximum(self.edge, self.area + 1.2))

    def _sit(self, name: str, seat: SeatPosition, rests_in_view: bool) -> None:
        rim, lean = self.rim(seat), self.does(Habit.LEANING) * self.chance.uniform(0.3, 0.75)
        arms: list[Arm] = []
        for side in self.chance.choice(((1, -1), (1, -1), (-1, 1))):
            rest = floats(rim + seat.along * side - seat.out * 0.7)
            if arms or not rests_in_view:
                rest = self._beyond_the_picture(rest, seat.out)
            shoulder = floats(rim + seat.out * 5 + seat.along * side * 1.3)
            sprite = np.ascontiguousarray(self._sprites[name][::side])
            arms.append(Arm(sprite, shoulder, rest, Motion(rest), seat.out, lean))
        self.hands[name] = arms[0], arms[1]
        self.film.arms[:0] = arms

    def _beyond_the_picture(self, spot: Floats, way: Floats) -> Floats:
        spots = [floats(spot + way * length) for length in np.arange(0, 14, 0.5)]
        return next(filter(self.framing.is_out_of_view, spots), spots[-1])

    def lap(self, hand: Arm) -> Floats:
        return self._beyond_the_picture(hand.rest, hand.way(hand.rest))

    def fetch(self, hand: Arm, start: float, pieces: Iterable[Piece]) -> float:
        start = self.reach(hand, start, self.lap(hand))
        for piece in pieces:
            piece.absent.append((piece.pose.times[-1], start))
        return start

    def stow(self, hand: Arm, start: float, pieces: tuple[Piece, ...]) -> float:
        end = super().stow(hand, start, pieces)
        for piece in pieces:
            piece.absent.append((end, np.inf))
        return end

    def does(self, habit: Habit, probability: float = 1.0) -> bool:
        """Whether the players have this habit and give way to it now. If so, it is noted."""
        if habit not in self.style.habits or not self.chance.happens(probability):
            return False
        self.film.moments.append((self.time, habit))
        return True

    def wait_until_read(self, pieces: Iterable[Piece], time: float, share: float) -> float:
        """Wait until each card has been in view long enough. Idle arms get out of the way."""
        left, limit = dict.fromkeys(pieces, _READING), time + 5
        while time < limit and (unread := [piece for piece in left if left[piece] > 0]):
            for piece in unread:
                if is_readable(self.film, piece, time, share):
                    left[piece] -= STEP
                    continue
                for hand in self.film.arms:
                    is_idle = hand.tip.times[-1] <= time
                    if is_idle and hand.covers(points_of(piece, time), time).any():
                        self.draw_back(hand, time, 2)
            time += STEP
        return time

    def record(self, turn: TrueTurn, displays: Sequence[Display]) -> None:
        self.film.truth.turns.append(turn)
        self.displays.append(displays)

    def lean_over(self, name: str, start: float) -> float:
        """A head comes over the play. Returns when it starts to go back."""
        seat, chance = self.seats[name], self.chance
        if name not in self._heads:
            self._heads[name] = head(chance, self._sprites[name])
        rest = self._beyond_the_picture(seat.on(self.edge), seat.out)
        crown = Arm(self._heads[name], floats(rest + seat.out * 5), rest, Motion(rest), seat.out)
        over = seat.on(self.area) - seat.out * chance.uniform(1.5, 3)
        end = start + 0.8 + chance.uniform(0.8, 2.2)
        crown.tip.go(start, start + 0.8, over)
        crown.tip.go(start + 0.8, end, self.nudged(over, 0.3))
        crown.tip.go(end, end + 0.9, rest)
        crown.absent += [(-np.inf, start), (end + 0.9, np.inf)]
        self.film.arms.append(crown)
        return end

    def change_seat(self) -> None:
        """Somebody moves to an empty side next to their own, so the order of play is kept."""
        taken = {seat.side for seat in self.seats.values()}
        moves = [
            (name, SeatPosition((seat.side + step) * np.pi / 2))
            for name, seat in self.seats.items()
            for step in (1, -1)
            if (seat.side + step) % 4 not in taken and step * seat.offset >= 0
        ]
        if not moves or not self.does(Habit.SEAT_CHANGED):
            return
        name, seat = self.chance.choice(moves)
        for hand in self.hands[name]:
            gone = self.reach(hand, max(self.time, hand.tip.times[-1]), self.lap(hand))
            hand.absent.append((gone, np.inf))
        self.time += 3.5
        self.seats[name] = seat
        self._sit(name, seat, rests_in_view=False)
        for hand in self.hands[name]:
            hand.absent.append((-np.inf, self.time))

    def schedule(self, first: int, last: int) -> dict[Habit | Filming, int]:
        """For each thing that happens once in a game, the turn that it comes before."""
        events: list[Habit | Filming] = [Habit.LONG_PAUSE, Habit.SEAT_CHANGED, *CAMERA_MOVES]
        wanted = self.style.habits | self.style.filming
        return {e: self.chance.randint(first, max(first, last)) for e in events if e in wanted}

    def interrupt(self, event: Habit | Filming) -> None:
        """Play one of the events of `schedule`."""
        if isinstance(event, Filming):
            self.film.moments.append((self.time, event))
            self.time = self.framing.move(event, self.time)
        elif event is Habit.SEAT_CHANGED:
            self.change_seat()
        elif self.does(Habit.LONG_PAUSE):
            self.time += self.chance.uniform(12, 22)

    def mishap(self, time: float) -> None:
        camera = self.film.camera
        if time >= max(camera.pose.times[-1], camera.mount.times[-1]):
            super().mishap(time)
            if camera.pose.times[-1] > time:
                self.framing.restrain(camera.pose)

    def _mug_spot(self, width: float) -> Floats:
        spot = super()._mug_spot(width)
        spot[0] = np.sign(spot[0]) * max(abs(spot[0]), self.area[0] + width / 2)
        return spot

    def _put_down_a_mug(self, time: float) -> None:
        super()._put_down_a_mug(time)
        self.film.pieces[-1].absent.append((-np.inf, time))

    def _freeze(self) -> None:
        """Lose some seconds of play, away from any foul if that can be done."""
        truth, chance = self.film.truth, self.chance
        turns = [turn.time for turn in truth.turns if turn.time > self.film.start]
        starts = [turn - chance.uniform(0, _FROZEN) for turn in turns[2:-2] or turns[-1:]]
        clear = [s for s in starts if not any(-3 < t - s < _FROZEN + 9 for t, _ in truth.fouls)]
        start = max(chance.choice(clear or starts), self.film.start + 1)
        self.film.camera.dropped.append((start, start + _FROZEN))
        self.film.moments.append((start, Habit.FROZEN))

    def _was_filmed(self, displays: Sequence[Display]) -> bool:
        return bool(displays) and all(display.was_filmed(self.film) for display in displays)

    def wrap(self) -> Film:
        """Finish the truth, and put it on the clock of the camera, which may have started late."""
        film = super().wrap()
        truth, start = film.truth, film.start
        if Habit.FROZEN in self.style.habits:
            self._freeze()
        truth.turns = [
            replace(turn, time=turn.time - start, shown=self._was_filmed(displays))
            for turn, displays in zip(truth.turns, self.displays, strict=True)
            if turn.time > start
        ]
        truth.fouls = [(time - start, foul) for time, foul in truth.fouls if time > start]
        truth.round_ends = [time - start for time in truth.round_ends]
        film.moments = [
            (max(time - start, 0), what)
            for time, what in film.moments
            if time >= start or what in LASTING
        ]
        happened = {what for _, what in film.moments} | (self.style.filming - set(CAMERA_MOVES))
        truth.habits = [what.value for what in (*Habit, *Filming) if what in happened]
        film.duration -= start
        return film
