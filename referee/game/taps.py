"""What a person can do to a game, as a page or a program sends it."""

from typing import Annotated, Literal

from pydantic import Field

from referee.game.entries import (
    Change,
    FaceCode,
    Purpose,
    Record,
    TwoCards,
)
from referee.game.scorekeeping import Scorekeeping
from referee.rules import Foul

Names = Annotated[tuple[str, ...], Field(max_length=50)]


class Insistable(Record):
    insist: bool = False
    """Take the tap in spite of any warning against it."""


class SimpleTap(Insistable):
    do: Literal["undo", "redo", "end-round", "next-round", "play-off", "accept-all"]
    target: int | None = None
    """The entry to undo or redo, as the view named it. Without it, the next one is taken."""


class AddTurn(Insistable):
    do: Literal["add-turn"] = "add-turn"
    player: str | None = None
    member: str | None = None
    cards: TwoCards = (None, None)
    match: bool | None = None
    after: int | None = None
    """The call that it came after, or 0 if it was the first of the present round."""


class AddFoul(Record):
    do: Literal["add-foul"] = "add-foul"
    foul: Foul
    player: str | None = None


class Rule(Insistable):
    do: Literal["rule"] = "rule"
    change: Change


class Seat(Record):
    do: Literal["seat"] = "seat"
    players: Names
    renamed: dict[str, str] = Field(default={}, max_length=50)
    """Maps names in `next_players` to those in `players`, for players who keep their scores."""


class MarkOut(Record):
    do: Literal["out"] = "out"
    player: str
    out: bool = True


class NameLosers(Record):
    do: Literal["losers"] = "losers"
    players: Names
    round: int | None = None
    """The round that they lost, if it is not the present one."""


class Show(Record):
    do: Literal["show"] = "show"
    purpose: Purpose
    cards: tuple[FaceCode, ...] = Field(max_length=250)


class Spoil(Record):
    do: Literal["spoil"] = "spoil"
    call: int


class ScoreSoFar(Record):
    """The pairs that each player had won when watching began."""

    do: Literal["score-so-far"] = "score-so-far"
    scores: dict[str, Annotated[int, Field(ge=0, le=999)]] = Field(max_length=50)


Tap = Annotated[
    SimpleTap | AddTurn | AddFoul | Rule | Seat | MarkOut | NameLosers | Show | Spoil | ScoreSoFar
    | Scorekeeping,
    Field(discriminator="do"),
]  # fmt: skip
