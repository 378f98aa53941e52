"""The cards that Old Maid's players hold at the table's edge."""

import math
from collections.abc import Sequence

from datasets.films.actors import Piece
from datasets.films.untidy_stage import UntidyStage
from referee.rules import Face
from vision.geometry import Floats, floats

_MOST_DRAWN = 4
_BACKS, _FACES = 0.27, 0.73
"""Half turns, for a fan that leans away from its player, and one that leans back."""


class Fans:
    """Some players hold theirs in view, and a careless one so that the camera sees the faces."""

    def __init__(self, stage: UntidyStage) -> None:
        self._stage = stage
        leans = (None, None, _BACKS, _BACKS, _FACES)
        self._leans = {name: stage.chance.choice(leans) for name in stage.seats}
        self._held: dict[str, tuple[float, list[Piece]]] = {}

    def spot(self, player: str) -> Floats:
        seat = self._stage.seats[player]
        return floats(self._stage.rim(seat) - seat.out * 0.45 - seat.along * 0.9)

    def show(self, player: str, faces: Sequence[Face]) -> None:
        """From now on the player holds these. With none, they are out, and their hand goes."""
        stage, lean, faces = self._stage, self._leans[player], list(faces[:_MOST_DRAWN])
        _, pieces = self._held.get(player, (0, []))
        if lean is None or faces == [piece.face for piece in pieces]:
            return
        self._close(player, stage.time)
        (_, hand), seat, spot = stage.hands[player], stage.seats[player], self.spot(player)
        if not faces:
            stage.withdraw(hand, stage.time)
            return
        since = stage.time if pieces else stage.reach(hand, stage.time, spot + seat.out * 0.4)
        self._held[player] = since, []
        for number, face in enumerate(faces):
            fan = number - (len(faces) - 1) / 2
            piece = stage.card(face, spot + seat.along * 0.25 * fan, seat.bearing - 0.2 * fan)
            piece.pose.values[0][3], piece.height.values[0][0] = lean, 0.15
            piece.absent.append((-math.inf, since))
            self._held[player][1].append(piece)

    def put_away(self, time: float) -> None:
        for player in list(self._held):
            self._close(player, time)
            self._stage.withdraw(self._stage.hands[player][1], time)

    def _close(self, player: str, end: float) -> None:
        """End a fan, and give it the sway that it had until then."""
        stage, (_, hand) = self._stage, self._stage.hands[player]
        time, pieces = self._held.pop(player, (end, []))
        while time < end:
            sway, later = stage.nudged((0, 0), 0.08), time + stage.chance.uniform(0.8, 2.5)
            for piece in pieces:
                piece.pose.go(time, later, piece.pose.values[0] + (*sway, 0, 0))
            hand.tip.go(time, later, self.spot(player) + stage.seats[player].out * 0.4 + sway)
            time = later
        for piece in pieces:
            piece.absent.append((end, math.inf))
