"""The public referee: pictures in, and calls out."""

from pathlib import Path

from referee.game.calls import Call
from referee.game.log import Game
from referee.game.view import CallView, GameView, call_view, game_view
from referee.play.core import Referee
from referee.play.pack_loader import PackLoader
from referee.record.home import home
from referee.rules import Variant
from vision.sources.given import GivenFrames
from vision.sources.photos import Picture


class TableReferee:
    """Referees one game from its pictures. It stores nothing, and hides no card that it read."""

    def __init__(self, variant: Variant | None = None, weights: Path | str | None = None) -> None:
        loader = PackLoader(home(), Path(weights) if weights else None)
        variant = loader.pack_store.completed(variant or Variant())
        self._game = Game.start(variant)
        self._referee = Referee(self._game, loader.eyes_for(variant.pack, variant.saved_pack))
        self._frames = GivenFrames()
        self._given: dict[int, Call] = {}

    def see(self, picture: Picture, time: float) -> list[CallView]:
        """Look at the picture of a moment, in seconds, and return the calls made or changed."""
        return self._news() if self._referee.step(self._frames.next(picture, time)) else []

    def finish(self) -> list[CallView]:
        """Return the calls that were waiting for a better look, once there are no more pictures."""
        self._referee.finish()
        return self._news()

    @property
    def game(self) -> GameView:
        """The game as it stands, with its calls, scores and winners."""
        return game_view("", self._game.state, len(self._game.entries), lambda call: False)

    def _news(self) -> list[CallView]:
        state, given = self._game.state, self._given
        self._given = dict(state.calls)
        news = (call for call in state.calls.values() if given.get(call.id) != call)
        return [call_view(state, call, hidden=False) for call in news]
