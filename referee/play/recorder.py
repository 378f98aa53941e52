"""Evidence for each call: its cards at once, and a clip when the seconds after it have passed."""

import io
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass

import cv2
import numpy as np

from referee.game.entries import Entry, FoulCall
from referee.play.overlay import Overlay, outlines
from referee.record.evidence import Evidence, Exhibit
from referee.record.trace import Trace
from vision.drawing import veiled_at
from vision.geometry import Image, Quad
from vision.observation import Place
from vision.sources.frame import Frame
from vision.sources.photos import encode_jpeg
from vision.sources.video import write_film

_CLIP_SIDE = 640
_SHORTEST_STEP = 1 / 18
_BEFORE_A_TURN, _BEFORE_A_FOUL, _AFTER = 3.0, 7.0, 1.5
_BEFORE_A_CARD = 0.7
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
    def __init__(self, evidence: Evidence, game_id: str, is_live: bool = True) -> None:
        """Unless it `is_live`, the source can wait, so no clip is given up."""
        self.is_live, self._keeping = is_live, True
        self.cards: dict[tuple[int, Exhibit], bytes] = {}
        """Held for a live game even with evidence off: a picture has no other name."""
        self._evidence, self._game_id = evidence, game_id
        self._stills: deque[_Still] = deque()
        self._orders: list[_Order] = []
        self._encoder = ThreadPoolExecutor(1, "clips")
        self._waiting: deque[Future[None]] = deque()
        self.trace = Trace(evidence, game_id)

    @property
    def keeping(self) -> bool:
        return self._keeping

    @keeping.setter
    def keeping(self, keeping: bool) -> None:
        self._keeping = keeping
        if not keeping:
            self.trace.give_up()

    def begin_trace(self) -> Trace:
        self.trace.flush()
        self.trace = Trace(self._evidence, self._game_id)
        self.keeping = self._keeping
        return self.trace

    def see(self, overlay: Overlay) -> None:
        time = overlay.frame.time
        if not self.keeping:
            self._stills.clear()
        elif not self._stills or time - self._stills[-1].time >= _SHORTEST_STEP:
            scale, up = overlay.scale_to(_CLIP_SIDE), [p for p in overlay.places if p.is_face]
            face_up = dict(zip((place.id for place in up), outlines(up, scale), strict=True))
            self._stills.append(_Still(encode_jpeg(overlay.shrunk(scale), 80), time, face_up))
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
                jpeg = encode_jpeg(picture, 90)
                if self.is_live:
                    self.cards[entry.id, exhibit] = jpeg
                if self.keeping:
                    self._evidence.keep(self._game_id, entry.id, exhibit, jpeg)
        before = _BEFORE_A_FOUL if isinstance(entry.body, FoulCall) else _BEFORE_A_TURN
        places = None if own is None else frozenset(place.id for place in own)
        # A call that waited for a better look still shows its cards being turned.
        start = min([entry.time - before, *(place.since - _BEFORE_A_CARD for place in own or ())])
        self._orders.append(_Order(entry.id, start, entry.time + _AFTER, places))

    def flush(self) -> None:
        while self._orders:
            self._cut(self._orders.pop(0))

    def _cut(self, order: _Order) -> None:
        stills = [still for still in self._stills if order.start <= still.time <= order.end]
        if len(self._waiting) >= _MOST_WAITING and not self.is_live:
            wait([self._waiting[0]])
        while self._waiting and self._waiting[0].done():
            self._waiting.popleft()
        # On a machine that cannot keep up, clips are given up before the game is.
        if len(stills) > 1 and len(self._waiting) < _MOST_WAITING:
            self._waiting.append(self._encoder.submit(self._encode, order, stills))

    def _encode(self, order: _Order, stills: Sequence[_Still]) -> None:
        write_film(_frames(order, stills), clip := io.BytesIO(), quality=27)
        self._evidence.keep(self._game_id, order.call_id, Exhibit.CLIP, clip.getvalue())

    def close(self) -> None:
        self.flush()
        self.trace.flush()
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
