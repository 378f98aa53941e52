"""A referee that keeps the evidence for its calls: pictures, clips, and what it observed."""

from collections.abc import Iterable

from referee.game.answers import unasked
from referee.game.entries import Entry
from referee.game.log import Game
from referee.play.core import Referee
from referee.play.pack_loader import PackLoader
from referee.play.recorder import Recorder
from referee.record.trace import Action, Cue
from vision.observation import Observation
from vision.reading.pack_eyes import PackEyes
from vision.sources.frame import Frame
from vision.tracking.tracker import Tracker


class RecordingReferee(Referee):
    def __init__(
        self, game: Game, eyes: PackEyes, recorder: Recorder, packs: PackLoader | None = None
    ) -> None:
        self._recorder = recorder
        super().__init__(game, eyes, packs)

    def _begin(self, eyes: PackEyes, tracker: Tracker) -> None:
        super()._begin(eyes, tracker)
        self._trace = self._recorder.begin_trace()
        self._cue("begin")
        self._attention = self._attention_now

    def step(self, frame: Frame) -> list[Entry]:
        is_wanted, entries = self.wants(frame), super().step(frame)
        if is_wanted:
            self._recorder.see(frame, self.umpire.table)
        return entries

    def judge(self, observations: Iterable[Observation]) -> list[Entry]:
        before = len(self.game.entries)
        if self._attention != self._attention_now:
            self._cue("attend")
        super().judge(observations)
        return self._record_from(before)

    def _show(self, observation: Observation) -> None:
        self._trace.add(observation)
        super()._show(observation)

    def _end(self) -> None:
        self._cue("finish")
        super()._end()

    def reconsider(self) -> None:
        """Call what follows from the latest taps."""
        before = len(self.game.entries)
        self._cue("reconsider")
        self.umpire.reconsider()
        self._record_from(before)

    def finish(self) -> list[Entry]:
        before = len(self.game.entries)
        super().finish()
        if not self._recorder.is_live:  # This umpire will be gone by the time that anybody answers.
            for question in unasked(self.game.state):
                self.game.add(question)
        entries = self._record_from(before)
        self._recorder.flush()
        return entries

    @property
    def _attention_now(self) -> tuple[int, bool, bool]:
        return len(self.game.entries), self.umpire.is_looking, self.umpire.is_asked

    def _cue(self, do: Action) -> None:
        entries, is_looking, is_asked = self._attention_now
        self._trace.add(
            Cue(
                do=do,
                entries=entries,
                time=self.game.time,
                is_looking=is_looking,
                is_asked=is_asked,
            )
        )

    def _record_from(self, before: int) -> list[Entry]:
        self._attention, entries = self._attention_now, self.game.entries[before:]
        for entry in entries:
            if call := self.game.state.calls.get(entry.id):
                places = self.umpire.places_of(call.id)
                pictures = [self.tracker.picture(p.id) if p else None for p in places]
                self._recorder.note(call, self.umpire, pictures)
        return entries
