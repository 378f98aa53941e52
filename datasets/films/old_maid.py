"""Old Maid as the camera sees it: pairs coming down, and little else."""

from collections.abc import Sequence

import numpy as np

from datasets.art.library import Art
from datasets.chance import Chance
from datasets.films.actors import Arm, Piece
from datasets.films.film import Film, TrueTurn
from datasets.films.stage import Stage, Style
from referee.rules import Face, Foul, Variant
from referee.rules.old_maid import play_at_random
from vision.geometry import Floats, floats


class OldMaidDirector:
    def __init__(self, art: Art, seed: int, variant: Variant, style: Style) -> None:
        self.chance, self.style, self.variant = Chance(seed), style, variant
        self.stage = self._set_up(art, 7.0 if style.own_piles else 5.2)
        self.stage.time = 1.5
        self.truth = self.stage.film.truth
        self.game = play_at_random(variant, self.chance)
        self._on_the_table: list[Piece] = []

    def _set_up(self, art: Art, span: float) -> Stage:
        return Stage(art, self.chance, self.variant, self.style, span)

    def _spot(self, player: str) -> Floats:
        home = (
            self.stage.hands[player][0].rest
            / np.abs(self.stage.hands[player][0].rest / self.stage.edge).max()
        )
        return self.stage.nudged(home * 0.5 if self.style.own_piles else (0, 0), 0.14)

    def _in_hand(self, hand: Arm, face: Face, face_up: bool = True) -> Piece:
        return self.stage.card(face, self.stage.lap(hand), self.chance.angle(), face_up)

    def _fan(self) -> tuple[float, float]:
        """How far apart a pair's cards lie, and the most that each is turned from the other."""
        least = 0.62 if self.variant.has_pictures else 0.3
        return self.chance.uniform(least, least + 0.3) if self.chance.happens(0.8) else 1.08, 0.14

    def _lays_singly(self) -> bool:
        return self.chance.happens(0.2)

    def _bring(self, hand: Arm, start: float, pieces: Sequence[Piece]) -> float:
        """The time at which cards start towards their place on the table."""
        return start

    def _leave(self, hand: Arm, turn: TrueTurn, pieces: Sequence[Piece]) -> float:
        """Note a pair that has been laid, and take the hand away."""
        self.truth.turns.append(turn)
        return self.stage.withdraw(hand, turn.time + 0.1)

    def lay(self, player: str, faces: tuple[Face, Face]) -> list[Piece]:
        stage, chance, (hand, _) = self.stage, self.chance, self.stage.hands[player]
        spot, angle = self._spot(player), chance.gauss(0, 0.5)
        step, splay = self._fan()
        across = np.array([np.cos(angle), np.sin(angle)]) * step / 2
        pieces, one_at_a_time = [self._in_hand(hand, face) for face in faces], self._lays_singly()
        start = end = stage.time
        for side, piece in zip((-1, 1), pieces, strict=True):
            if side < 0 or one_at_a_time:
                start = stage.withdraw(hand, end) + 0.3 if side > 0 else start
                start = self._bring(hand, start, [piece] if one_at_a_time else pieces)
                end = stage.reach(hand, start, hand.towards_body(spot, 0.3))
            piece.tilt(start, end, spot + side * across, 1, angle + side * chance.uniform(0, splay))
            piece.handled[-1] += 1e-3 * side
        match = self.variant.rule.matches(*faces)
        turn = TrueTurn(end, player, (faces[0].code, faces[1].code), match, scored=match)
        stage.time = self._leave(hand, turn, pieces) + chance.uniform(0.3, 0.9) * stage.pace
        self._on_the_table += pieces
        return pieces

    def lay_wrongly(self, player: str, faces: tuple[Face, Face]) -> None:
        stage, (hand, _) = self.stage, self.stage.hands[player]
        pieces = self.lay(player, faces)
        self.truth.fouls.append((stage.time, Foul.INVALID_PAIR))
        time = stage.reach(hand, stage.time + 3, pieces[1].spot)
        time = stage.stow(hand, time, tuple(pieces))
        stage.time = stage.withdraw(hand, time) + 1.5
        del self._on_the_table[-2:]

    def flash(self, player: str, face: Face, face_up: bool) -> None:
        """A held card strays into view, or a card is passed face down."""
        stage, (hand, _) = self.stage, self.stage.hands[player]
        piece, spot = self._in_hand(hand, face, face_up), floats(stage.pile_spots[player] * 0.92)
        time = stage.reach(hand, stage.fetch(hand, stage.time, [piece]), spot, (piece,))
        hand.tip.go(time, time + 0.1, hand.towards_body(spot, 0.3) if face_up else hand.rest)
        time = stage.reach(hand, time + 1.2, spot)
        time = stage.stow(hand, time, (piece,))
        stage.time = stage.withdraw(hand, time)

    def tidy(self) -> None:
        stage, (hand, _) = self.stage, self.stage.hands[self.variant.players[0]]
        start, shift = (
            stage.reach(hand, stage.time, self._on_the_table[-1].spot),
            stage.nudged((0, 0), 0.2),
        )
        for order, piece in enumerate(self._on_the_table):
            piece.move(start, start + 0.5, stage.nudged(piece.spot + shift, 0.06))
            piece.handled[-1] += 1e-4 * order
        stage.time = stage.withdraw(hand, start + 0.5) + 0.8

    def play(self) -> Film:
        chance, game, stage = self.chance, self.game, self.stage
        for number, pair in enumerate(game.laid):
            held = [
                face for later in game.laid[number + 1 :] for face in later.faces
            ] + game.left_over
            odd = [face for face in held if not self.variant.rule.matches(face, pair.faces[0])]
            if odd and number and chance.happens(self.style.fouls):
                self.lay_wrongly(pair.player, (pair.faces[0], chance.choice(odd)))
            elif held and chance.happens(0.25 if self.variant.passing else 0.08):
                self.flash(pair.player, chance.choice(held), face_up=chance.happens(0.5))
            before = stage.time
            self.lay(pair.player, pair.faces)
            follower = game.laid[number + 1].player if number + 1 < len(game.laid) else pair.player
            if self.style.own_piles and self.style.brisk and follower != pair.player:
                # The opening rush: the next player does not wait for this one.
                if all(turn.time < before for turn in self.truth.turns if turn.player == follower):
                    stage.time = max(before + 0.9, self.truth.turns[-1].time - 0.2)
            elif self.style.rough and chance.happens(0.15):
                stage.mishap(stage.time)
            elif self.style.rough and not self.style.own_piles and chance.happens(0.08):
                self.tidy()
        self.truth.left_over = [face.code for face in (*game.left_over, *game.removed)]
        self.truth.losers = game.losers
        return stage.wrap()
