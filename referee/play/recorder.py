"""Evidence for each call: its cards at once, and a clip when the seconds after it have passed."""

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass

from referee.game.calls import Call
from referee.play.exhibits import card_picture, clip
from referee.play.overlay import outlines, shrunk
from referee.play.public_cards import PublicCards
from referee.record.evidence import Evidence, Exhibit
from referee.record.trace import Trace
from referee.umpire import Umpire
from vision.observation import Observation
from vision.sources.frame import Frame
from vision.sources.pixels import I420

_CLIP_SIDE = 640
_BEFORE_A_TURN, _BEFORE_A_FOUL, _AFTER = 3.0, 7.0, 1.5
_BEFORE_A_CARD = 0.7
_MOST_WAITING = 8


@dataclass(frozen=True)
class _Still:
    pixels: I420
    time: float
    scale: float
    table: Observation | None
    """What was seen in this very frame, if it was looked at."""


@dataclass(frozen=True)
class _Order:
    call_id: int
    start: float
    end: float
    public: PublicCards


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

    def see(self, frame: Frame, table: Observation) -> None:
        """Keep a frame for the clips. `table` is the latest observation, of it or of an earlier."""
        time, seen = frame.time, table if table.time == frame.time else None
        if not self.keeping:
            self._stills.clear()
        else:
            image, scale = shrunk(frame, _CLIP_SIDE)
            self._stills.append(_Still(I420(image), time, scale, seen))
        while self._orders and self._orders[0].end <= time:
            self._cut(self._orders.pop(0))
        while self._stills and self._stills[0].time < time - _BEFORE_A_FOUL - _AFTER:
            self._stills.popleft()

    def note(self, call: Call, umpire: Umpire, pictures: Sequence[bytes | None]) -> None:
        """Keep the pictures of a call's cards, and order its clip."""
        tables = [still.table for still in self._stills.copy() if still.table]
        public, places = PublicCards.for_evidence(umpire, call, tables), umpire.places_of(call.id)
        cards = Exhibit.FIRST_CARD, Exhibit.SECOND_CARD
        for exhibit, place, picture in zip(cards, places, pictures, strict=True):
            if place and picture is not None:
                jpeg = card_picture(picture, public.includes(place, umpire.table))
                if self.is_live:
                    self.cards[call.id, exhibit] = jpeg
                if self.keeping:
                    self._evidence.keep(self._game_id, call.id, exhibit, jpeg)
        time, before = call.first.time, _BEFORE_A_FOUL if call.foul else _BEFORE_A_TURN
        # A call that waited for a better look still shows its cards being turned.
        start = min([time - before, *(place.since - _BEFORE_A_CARD for place in places if place)])
        self._orders.append(_Order(call.id, start, time + _AFTER, public))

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
        seen = {number: still.table for number, still in enumerate(stills) if still.table}
        public = {
            number: outlines([*map(seen[number].in_picture, places)], stills[number].scale)
            for number, places in zip(seen, order.public.throughout([*seen.values()]), strict=True)
        }
        frames = (Frame(still.pixels, still.time - stills[0].time) for still in stills)
        self._evidence.keep(self._game_id, order.call_id, Exhibit.CLIP, clip(frames, public))

    def close(self) -> None:
        self.flush()
        self.trace.flush()
        self._encoder.shutdown()
