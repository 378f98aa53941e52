"""Old Maid played out in view by untidy players: fans, draws, passes and going out."""

import math
from collections.abc import Sequence

import numpy as np

from datasets.art.library import Art
from datasets.films import moves
from datasets.films.actors import Arm, Piece
from datasets.films.fans import Fans
from datasets.films.film import Film, TrueTurn
from datasets.films.habits import Habit
from datasets.films.old_maid import OldMaidDirector
from datasets.films.people import seating
from datasets.films.stage import Stage, Style
from datasets.films.untidy_stage import UntidyStage
from datasets.films.visibility import Display
from referee.rules import Face, Foul, Variant
from referee.rules.old_maid import LaidPair, OldMaid
from vision.geometry import Floats, floats

_PASSED_AT = 0.72
"""How far from the table's middle to its edge a card is passed."""


class UntidyOldMaidDirector(OldMaidDirector):
    stage: UntidyStage

    def __init__(self, art: Art, seed: int, variant: Variant, style: Style) -> None:
        super().__init__(art, seed, variant, style)
        self.game = OldMaid(variant, self.chance.sample(variant.cards.faces, len(variant.cards)))
        self._events = self.stage.schedule(2, variant.pairs_in_pack - variant.remove_unseen - 2)
        self._homes = {
            name: floats(seat.on(self.stage.edge) * 0.5 + seat.along * seat.offset * 0.25)
            for name, seat in self.stage.seats.items()
        }
        self._fans, self._pairs = Fans(self.stage), 0
        self._passed: Piece | None = None

    def _set_up(self, art: Art, span: float) -> Stage:
        chance, style, (width, height) = self.chance, self.style, self.style.size
        seats = seating(chance, len(self.variant.players), style.habits, height > width)
        edge = floats(style.size) * (7 if self.variant.passing else span) / min(style.size) / 2
        area = (
            edge * _PASSED_AT + 0.8 if self.variant.passing else edge * 0.5 * style.own_piles + 1.4
        )
        return UntidyStage(
            art, chance, self.variant, style, 2 * float(edge[1]), floats(area), seats
        )

    def _spot(self, player: str) -> Floats:
        return self.stage.nudged(self._homes[player] if self.style.own_piles else (0, 0), 0.14)

    def _fan(self) -> tuple[float, float]:
        if self.stage.does(Habit.SQUARED_PAIRS, 0.8):
            return self.chance.uniform(0.2, 0.26), 0.04
        return super()._fan()

    def _lays_singly(self) -> bool:
        return self.stage.does(Habit.PAIR_MOVED_SINGLY, 0.9) or super()._lays_singly()

    def _bring(self, hand: Arm, start: float, pieces: Sequence[Piece]) -> float:
        start = self.stage.fetch(hand, start, pieces)
        if len(pieces) == 2 and self.stage.does(Habit.PAIR_WAVED, 0.25):
            way = hand.way((0, 0))
            spot = floats(way / np.abs(way / self.stage.edge).max() * 0.55)
            return moves.wave(self.stage, hand, start, pieces, spot)
        return start

    def _leave(self, hand: Arm, turn: TrueTurn, pieces: Sequence[Piece]) -> float:
        gone, share = self.stage.withdraw(hand, turn.time + 0.1), 0.3 * self.variant.has_pictures
        end = max(gone, self.stage.wait_until_read(pieces, turn.time, share))
        self.stage.record(turn, [Display(piece, turn.time, end + 8, share) for piece in pieces])
        if turn.match and self.stage.does(Habit.PAIRS_TURNED_DOWN):
            start = self.stage.reach(hand, end + self.chance.uniform(0, 0.5), pieces[0].spot)
            for piece in pieces:
                piece.move(start, start + 0.35, self.stage.nudged(pieces[0].spot, 0.08), turn=True)
            return self.stage.withdraw(hand, start + 0.35)
        return end

    def play(self) -> Film:
        game, stage = self.game, self.stage
        self._show_the_fans()
        self._open()
        while not game.over:
            self._pass() if game.passing else self._draw()
            self._show_the_fans()
        self._fans.put_away(stage.time + 3)
        self.truth.left_over = [face.code for face in (*game.left_over, *game.removed)]
        self.truth.losers = game.losers
        film = stage.wrap()
        if film.camera.mirrored and len(set(self.truth.seats)) < len(self.truth.seats):
            # Seats cannot be given for such a picture: those who share a side go the wrong way.
            film.camera.mirrored = False
            swapped = {"left": "right", "right": "left"}
            self.truth.seats = [swapped.get(side, side) for side in self.truth.seats]
        return film

    def _show_the_fans(self) -> None:
        for player, faces in self.game.hands.items():
            self._fans.show(player, faces)

    def _open(self) -> None:
        """Each player's pairs in turn, or everybody's mixed up."""
        stage, chance, pairs = self.stage, self.chance, list(self.game.laid)
        if chance.happens(0.5):
            order = chance.sample(self.variant.players, len(self.variant.players))
            pairs.sort(key=lambda pair: order.index(pair.player))
        while pairs:
            pair, before = pairs.pop(0), stage.time
            is_followed = bool(pairs) and pairs[0].player == pair.player
            if is_followed and chance.happens(0.2):
                self._lay_together(pair, pairs.pop(0))
                continue
            self._lay_pair(pair)
            is_rushed = pairs and self.style.own_piles and self.style.brisk
            if is_rushed and stage.hands[pairs[0].player][0].tip.times[-1] < before:
                # The next player does not wait for this one.
                stage.time = max(before + 0.9, self.truth.turns[-1].time - 0.2)
        stage.time = max(stage.time, *(hand.tip.times[-1] for hand, _ in stage.hands.values()))
        stage.time += chance.uniform(0, 2)

    def _lay_pair(self, pair: LaidPair) -> None:
        stage, chance = self.stage, self.chance
        for event in [event for event, due in self._events.items() if due <= self._pairs]:
            self._fans.put_away(stage.time)
            stage.time += 1
            stage.interrupt(event)
            del self._events[event]
        if self._pairs and stage.does(Habit.HEAD_OVER_TABLE, 0.25):
            stage.time = stage.lean_over(pair.player, stage.time + 0.5)
        held = self.game.hands[pair.player]
        if held and self._pairs and chance.happens(self.style.fouls):
            odd = chance.choice(held)
            if not self.variant.rule.matches(odd, pair.faces[0]):
                self.lay_wrongly(pair.player, (pair.faces[0], odd))
        self.lay(pair.player, pair.faces)
        self._pairs += 1
        if self.style.rough and chance.happens(0.1):
            stage.mishap(stage.time)
        elif self.style.rough and not self.style.own_piles and chance.happens(0.08):
            self.tidy()

    def _lay_together(self, *pairs: LaidPair) -> None:
        """Two pairs come down side by side, from one hand."""
        stage, player = self.stage, pairs[0].player
        (hand, _), spot = stage.hands[player], self._spot(player)
        pieces = [self._in_hand(hand, face) for pair in pairs for face in pair.faces]
        start = stage.fetch(hand, stage.time, pieces)
        end, step = stage.reach(hand, start, hand.towards_body(spot, 0.3)), self._fan()[0]
        for number, piece in enumerate(pieces):
            across = (number // 2 - 0.5) * (1.1 + step) + (number % 2 - 0.5) * step
            piece.tilt(start, end, spot + (across, 0), 1, self.chance.gauss(0, 0.05))
            piece.handled[-1] += 1e-3 * number
        for number, pair in enumerate(pairs):
            turn = TrueTurn(
                end, player, (pair.faces[0].code, pair.faces[1].code), True, scored=True
            )
            stage.time = self._leave(hand, turn, pieces[2 * number : 2 * number + 2]) + 0.6
        self._on_the_table += pieces
        self._pairs += 2

    def _draw(self) -> None:
        """A hand crosses to the giver's fan, and goes back with a card."""
        game, stage = self.game, self.stage
        (hand, _), position = (
            stage.hands[game.player],
            self.chance.randrange(len(game.hands[game.giver])),
        )
        fan = self._fans.spot(game.giver)
        piece = stage.card(game.hands[game.giver][position], fan, self.chance.angle())
        time = stage.reach(hand, stage.time, fan) + self.chance.uniform(0.1, 0.5)
        piece.absent.append((-math.inf, time))
        stage.time = stage.withdraw(hand, stage.stow(hand, time, (piece,)))
        if pair := game.draw(position):
            self._lay_pair(pair)

    def _pass(self) -> None:
        """Look at the card that was passed, lay a pair or leave it, pass one, and pick it up."""
        game, stage, chance = self.game, self.stage, self.chance
        player, arrived, choices = game.player, self._passed, game.choices_to_pass()
        (hand, _), position = stage.hands[player], chance.randrange(len(choices) or 1)
        pair, self._passed = game.pass_on(position), None
        if arrived:
            stage.time = moves.tip_up(stage, hand, stage.time + chance.uniform(0, 0.6), arrived)
        is_early = bool(arrived and not pair and chance.happens(self.style.fouls))
        if arrived and (pair or is_early):
            stage.time = stage.stow(hand, stage.time, (arrived,)) + is_early
        if pair:
            self._lay_pair(pair)
        if choices and not game.over:
            self._passed = self._lay_beside(hand, choices[position], game.player)
        if is_early:
            self.truth.fouls.append((stage.time, Foul.PICKED_UP_EARLY))
        elif arrived and not pair:
            self._pick_up(hand, arrived)
        stage.time = stage.withdraw(hand, stage.time)
        if self._passed and not game.passing:
            self._pick_up(stage.hands[game.player][0], self._passed)

    def _lay_beside(self, hand: Arm, face: Face, player: str) -> Piece:
        stage, seat = self.stage, self.stage.seats[player]
        spot = seat.on(floats(stage.edge * _PASSED_AT)) + seat.along * (0 if seat.offset else 1.9)
        piece = self._in_hand(hand, face, face_up=False)
        start = stage.fetch(hand, stage.time + self.chance.uniform(0.2, 0.8), [piece])
        stage.time = stage.reach(hand, start, stage.nudged(spot, 0.15), (piece,)) + 0.1
        return piece

    def _pick_up(self, hand: Arm, piece: Piece) -> None:
        stage = self.stage
        stage.time = stage.stow(hand, stage.reach(hand, stage.time, piece.spot) + 0.1, (piece,))


def film_old_maid(art: Art, seed: int, variant: Variant, style: Style) -> Film:
    director = OldMaidDirector if style.is_tidy else UntidyOldMaidDirector
    return director(art, seed, variant, style).play()
