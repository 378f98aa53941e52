"""What the opening of a film says of its game: the size of the deal, and how many play."""

from collections.abc import Callable
from contextlib import suppress

from pydantic import BaseModel

from referee.game.log import Game
from referee.play.core import Referee
from referee.rules import PackKind, Variant
from referee.umpire import Umpire
from referee.umpire.player_count import count_players
from vision import InputError
from vision.observation import Hand
from vision.reading.pack_eyes import PackEyes
from vision.sources.video import VideoFile

_MOST_MISSES = 12
_MOST_UP = 4
"""Cards that may be face up, or taken, by the time that the deal is noted."""
_LONGEST = 300.0
"""Seconds of film, which leave time for the deal."""


class Proposal(BaseModel):
    """What the film does not tell is None."""

    cards: int | None
    players: int | None


def propose(
    film: VideoFile, eyes: PackEyes, kind: PackKind, is_wanted: Callable[[], bool] = lambda: True
) -> Proposal:
    """It is watched as one player's game of Pelmanism, until it is plain how many take turns."""
    game = Game.start(Variant(players=("anybody",), pack=kind))
    referee = Referee(game, eyes)
    with suppress(InputError):  # The opening of a film that is cut short will do.
        for frame in film.frames():
            if frame.time > _LONGEST or not is_wanted():
                break
            if referee.step(frame):
                goes = goes_of(referee.umpire)[:-1]
                if game.state.round.over or len(goes) >= _MOST_MISSES or count_players(goes):
                    break
    counted, lying = game.state.round.counted, len(game.state.round.layout)
    # Where too few backs are seen, the umpire goes by the pack, which here is only a default.
    cards = counted if counted and abs(counted - lying) <= _MOST_UP else None
    return Proposal(cards=cards, players=count_players(goes_of(referee.umpire)))


def goes_of(umpire: Umpire) -> list[list[Hand]]:
    """The hands that turned cards, from each miss to the next."""
    goes: list[list[Hand]] = [[]]
    for turn in umpire.game.state.round.turns:
        goes[-1] += [place.hand for place in umpire.places_of(turn.id) if place and place.hand]
        if not turn.scores:
            goes.append([])
    return goes
