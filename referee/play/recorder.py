"""Evidence for each call: its cards at once, and a clip when the seconds after it have passed."""

import io
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import cv2
import numpy as np

from referee.game.entries import Entry, FoulCall
from referee.play.sights import Sight, outlines
from referee.record.evidence import Evidence, Exhibit
from vision.drawing import veiled_at
from vision.geometry import Image, Quad
from vision.observation import Place
from vision.sources.frame import Frame
from vision.sources.photos import encode_jpeg
from vision.sources.video import write_film

_CLIP_SIDE = 640
_SHORTEST_STEP = 1 / 18
_BEFORE_A_TURN, _BEFORE_A_FOUL, _AFTER = 3.0, 7.0, 1.5
_MOST_WAITING = 8


@dataclass(frozen=True)
class _Still:
    jpeg: bytes
    time: float
    face_up: dict[int, Quad]


@dataclass(frozen=True)
class _Order:
    call_id: int
    start: float
    end: float
    own_places: frozenset[int] | None
    """Other cards that come up are veiled, so that a clip shows no turn but its own."""


class Recorder:
    def __init__(self, evidence: Evidence, game_id: str) -> None:
        self.keeping = True
        self.cards: dict[tuple[int, Exhibit], bytes] = {}
        """Held in memory even with evidence off: a picture pack's cards have no other name."""
        self._evidence, self._game_id = evidence, game_id
        self._stills: deque[_Still] = deque()
        self._orders: list[_Order] = []
        self._encoder = ThreadPoolExecutor(1, "clips")
        self._waiting: deque[_Order] = deque()

    def see(self, sight: Sight) -> None:
        time = sight.frame.time
        if not self.keeping:
            self._stills.clear()
        elif not self._stills or time - self._stills[-1].time >= _SHORTEST_STEP:
            scale, up = sight.scale_to(_CLIP_SIDE), [p for p in sight.places if p.is_face]
            face_up = dict(zip((place.id for place in up), outlines(up, scale), strict=True))
            self._stills.append(_Still(encode_jpeg(sight.shrunk(scale), 80), time, face_up))
        while self._orders and self._orders[0].end <= time:
            self._cut(self._orders.pop(0))
        while self._stills and self._stills[0].time < time - _BEFORE_A_FOUL - _AFTER:
            self._stills.popleft()

    def note(
        self, entry: Entry, pictures: Sequence[Image | None], own: Sequence[Place] | None
    ) -> None:
        for exhibit, picture in zip(
            (Exhibit.FIRST_CARD, Exhibit.SECOND_CARD), pictures, strict=False
        ):
            if picture is not None:
                self.cards[entry.id, exhibit] = jpeg = encode_jpeg(picture, 90)
                if self.keeping:
                    self._evidence.keep(self._game_id, entry.id, exhibit, jpeg)
        before = _BEFORE_A_FOUL if isinstance(entry.body, FoulCall) else _BEFORE_A_TURN
        places = None if own is None else frozenset(place.id for place in own)
        self._orders.append(_Order(entry.id, entry.time - before, entry.time + _AFTER, places))

    def flush(self) -> None:
        while self._orders:
            self._cut(self._orders.pop(0))

    def _cut(self, order: _Order) -> None:
        stills = [still for still in self._stills if order.start <= still.time <= order.end]
        # On a machine that cannot keep up, clips are given up before the game is.
        if len(stills) > 1 and len(self._waiting) < _MOST_WAITING:
            self._waiting.append(order)
            self._encoder.submit(self._encode, order, stills)

    def _encode(self, order: _Order, stills: Sequence[_Still]) -> None:
        try:
            write_film(_frames(order, stills), clip := io.BytesIO(), quality=27)
            self._evidence.keep(self._game_id, order.call_id, Exhibit.CLIP, clip.getvalue())
        finally:
            self._waiting.popleft()

    def close(self) -> None:
        self.flush()
        self._encoder.shutdown()


def _frames(order: _Order, stills: Sequence[_Still]) -> Iterator[Frame]:
    face_up = {number: quad for still in stills for number, quad in still.face_up.items()}
    own = face_up.keys() if order.own_places is None else face_up.keys() & order.own_places
    others = [quad for number, quad in face_up.items() if number not in own]
    for still in stills:
        image = np.asarray(cv2.imdecode(np.frombuffer(still.jpeg, np.uint8), cv2.IMREAD_COLOR))
        if others:
            image = veiled_at(image, others, sparing=[face_up[number] for number in own])
        yield Frame(image, still.time - stills[0].time)
