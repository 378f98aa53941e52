"""A table with players round it, and the moves that their hands can make."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from datasets.art.decks import Deck, Print
from datasets.art.library import Art
from datasets.chance import Chance
from datasets.drawing.arms import arm
from datasets.drawing.backs import any_back, picture_tile, tile_back
from datasets.drawing.canvas import rounded
from datasets.drawing.clutter import mug
from datasets.drawing.faces import InventedDeck
from datasets.drawing.surfaces import covering, viewpoint
from datasets.drawing.tiles import TileBox
from datasets.films.actors import Arm, Motion, Piece
from datasets.films.camera import FilmCamera
from datasets.films.film import Film
from datasets.films.filming import NARROWEST
from datasets.films.habits import Filming, Habit
from datasets.films.people import ARM_LENGTH, SeatPosition
from referee.rules import JOKER, Face, Variant
from vision.geometry import Floats, Image, floats

_OFF_THE_TABLE = 1.5


@dataclass(frozen=True)
class Style:
    """How a game is played and filmed."""

    brisk: bool = False
    rough: bool = False
    fouls: float = 0.0
    """The chance of a foul at each miss, or of an invalid pair in Old Maid."""
    own_piles: bool = False
    size: tuple[int, int] = (960, 540)
    """With habits or filming, a larger picture of this shape is used if cards would be small."""
    deck: Deck | None = None
    table: Image | None = None
    back: Print | None = None
    prints: Mapping[Face, Print] | None = None
    box: TileBox | None = None
    """It gives the faces and the back, and no two of its tiles are quite alike."""
    narrowest: int = NARROWEST
    habits: frozenset[Habit] = frozenset()
    filming: frozenset[Filming] = frozenset()

    @property
    def is_tidy(self) -> bool:
        return not self.habits and not self.filming


def _sprite(side: Print) -> Image:
    """Less the drawn outline that real cards lack."""
    return rounded(np.ascontiguousarray(side.image[4:-4, 4:-4]), side.rounding)


def _prints(art: Art, chance: Chance, variant: Variant, style: Style) -> Mapping[Face, Print]:
    if style.prints:
        return style.prints
    faces = dict.fromkeys(variant.cards)
    if box := style.box:
        return {face: box.picture() for face in faces}
    if variant.has_pictures:
        aspect = chance.choice((1.0, 1.0, 1.4))
        return {face: picture_tile(art, chance, aspect, 0.08) for face in faces}
    drawn = style.deck or art.deck(chance)
    invented = InventedDeck(art, chance)
    deck = drawn if style.deck or chance.happens(0.7) else invented
    jokers = drawn.names(JOKER.code) if style.deck else []
    joker = Print(JOKER.code, drawn.image(jokers[0])) if jokers else invented.face(JOKER.code)
    return {face: joker if face == JOKER else deck.face(face.code) for face in faces}


class Stage:
    def __init__(
        self, art: Art, chance: Chance, variant: Variant, style: Style, span: float
    ) -> None:
        """`span` is how many card widths of table the picture is high."""
        self.art, self.chance, self.style = art, chance, style
        self.time = 0.0
        self.pace = 1.0 if style.brisk else 1.7
        self.prints = _prints(art, chance, variant, style)
        self.aspect = next(iter(self.prints.values())).aspect
        self._back = _sprite(
            style.back or (tile_back if variant.has_pictures else any_back)(art, chance)
        )
        width, height = style.size
        self.edge = floats([span * width / height / 2, span / 2])
        self.film = self._set_up(variant, span)
        self.hands: dict[str, tuple[Arm, Arm]] = {}
        self.pile_spots: dict[str, Floats] = {}
        self._sides: list[int] = []
        self._seat_players(variant.players)

    def _set_up(self, variant: Variant, span: float) -> Film:
        """The table and the camera."""
        art, chance, style, (width, height) = self.art, self.chance, self.style, self.style.size
        tilt = chance.uniform(0, 0.6 if style.rough else 0.35)
        view = viewpoint(width, height, height / span, tilt, chance.gauss(0, 0.02))
        table = (
            covering(art.table(chance), chance, width, height)
            if style.table is None
            else style.table
        )
        table = np.asarray(cv2.resize(table, style.size), np.uint8)
        return Film(variant, table, view, FilmCamera(chance, style.size))

    def _seat_players(self, players: Sequence[str]) -> None:
        first_seat = self.chance.choice((0, 0.5, 1)) if len(players) > 2 else 0
        for number, name in enumerate(players):
            self._seat(name, np.pi * (first_seat + 2 * number / len(players)))

    def _seat(self, name: str, bearing: float) -> None:
        out = np.array([np.cos(bearing), np.sin(bearing)])
        along, rim = out[::-1] * (-1, 1), out / np.abs(out / self.edge).max()
        sprite, in_view = arm(self.art, self.chance, length=ARM_LENGTH), self.chance.happens(0.5)
        arms = []
        for side in (1, -1):
            shows = in_view and side == 1
            rest = floats(rim + along * side + out * (-0.7 if shows else 2 * _OFF_THE_TABLE))
            shoulder = floats(rim + out * 5 + along * side * 1.3)
            arms.append(Arm(np.ascontiguousarray(sprite[::side]), shoulder, rest, Motion(rest)))
        self.hands[name] = arms[0], arms[1]
        self.film.arms += arms
        self._sides.append(SeatPosition(bearing).side)
        self.pile_spots[name] = floats(rim - out * 1.0 - along * 1.6)

    def card(self, face: Face, spot: ArrayLike, angle: float = 0.0, face_up: bool = False) -> Piece:
        pose = Motion([*floats(spot), angle, face_up])
        piece = Piece(face, _sprite(self.prints[face]), self._back, pose, (1, self.aspect))
        if box := self.style.box:
            piece.front, piece.back = (
                _sprite(box.copy_of(s)) for s in (self.prints[face], box.back)
            )
            piece.thickness, piece.board = box.back.thickness, box.back.board
        self.film.pieces.append(piece)
        return piece

    def nudged(self, spot: ArrayLike, spread: float) -> Floats:
        return floats(floats(spot) + [self.chance.gauss(0, spread) for _ in range(2)])

    def reach(
        self, hand: Arm, start: float, spot: ArrayLike, carrying: tuple[Piece, ...] = ()
    ) -> float:
        """Each move returns the time at which it ends."""
        gap = float(np.linalg.norm(hand.tip.at(start) - floats(spot)))
        end = start + (0.16 + 0.035 * gap) * self.pace * self.chance.uniform(0.85, 1.2)
        hand.tip.go(start, end, spot)
        for piece in carrying:
            piece.move(start, end, self.nudged(spot, 0.05))
        return end

    def turn_over(self, hand: Arm, start: float, piece: Piece) -> float:
        start = self.reach(hand, start, piece.spot)
        end = start + 0.22 * self.pace
        angle = float(piece.pose.last[2]) * 0.7 + self.chance.gauss(0, 0.03)
        piece.move(start, end, self.nudged(piece.spot, 0.025), angle, turn=True)
        return end

    def draw_back(self, hand: Arm, start: float, length: float = 1.3) -> float:
        return self.reach(hand, start, hand.towards_body(hand.tip.at(start), length))

    def withdraw(self, hand: Arm, start: float) -> float:
        return self.reach(hand, start, hand.rest)

    def lap(self, hand: Arm) -> Floats:
        """Where a player keeps cards out of the picture."""
        return hand.towards_body(hand.rest, 4)

    def fetch(self, hand: Arm, start: float, pieces: Iterable[Piece]) -> float:
        """Get ready to bring cards from the lap."""
        return start

    def stow(self, hand: Arm, start: float, pieces: tuple[Piece, ...]) -> float:
        """Carry cards to the lap for good."""
        return self.reach(hand, start, self.lap(hand), pieces)

    def uncover(self, hand: Arm, start: float, pieces: Iterable[Piece]) -> float:
        """A player takes an arm away if it hides a card that they have just turned up."""
        tip = hand.tip.last[:2]
        way = (hand.shoulder - tip) / np.linalg.norm(hand.shoulder - tip)
        offsets = (piece.spot - tip for piece in pieces)
        hides = any(o @ way > -0.6 and abs(o[0] * way[1] - o[1] * way[0]) < 1.2 for o in offsets)
        return self.withdraw(hand, start) if hides else start

    def mishap(self, time: float) -> None:
        """One of the things that happen to a camera or a room."""
        camera, kind = self.film.camera, self.chance.randrange(6)
        if kind == 0:
            camera.bump(time)
        elif kind == 1:
            camera.bump(time, force=2.2, seconds=0.8)
            self.time += 0.8
        elif kind == 2:
            camera.lamp.go(time, time + 0.1, 1 - camera.lamp.last)
        elif kind == 3:
            camera.hunt(time)
        elif kind == 4:
            camera.dropped.append((time + 0.8, time + 0.8 + self.chance.uniform(0.1, 0.35)))
        else:
            self._put_down_a_mug(time)

    def _mug_spot(self, width: float) -> Floats:
        return floats((self.edge - 1) * (self.chance.choice((1, -1)), -1))

    def _put_down_a_mug(self, time: float) -> None:
        sprite, width = mug(self.art, self.chance)
        spot = self._mug_spot(width)
        piece = Piece(None, sprite, sprite, Motion([*(spot * 1.8), 0, 0]), (width, width))
        piece.move(time, time + 0.8, spot)
        self.film.pieces.append(piece)

    def wrap(self) -> Film:
        self.film.duration = self.time + 3
        if self.style.rough:
            self.film.camera.mirrored = self.chance.happens(0.25)
            self.film.camera.jitter = self.chance.choice((0, 0.4))
        self.film.truth.seats = self.film.sides_of(self._sides)
        return self.film
