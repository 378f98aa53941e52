"""Who sits where, and who has won. Players are listed clockwise, and left is onward."""

import unicodedata
from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum

from referee.rules.errors import MalformedError, UnplayableError

MOST_PLAYERS = 10
LONGEST_NAME = 40


class Side(StrEnum):
    """A side of the camera's picture. `FAR` is the top."""

    LEFT = "left"
    FAR = "far"
    RIGHT = "right"
    NEAR = "near"

    @classmethod
    def parse(cls, text: str) -> "Side":
        try:
            return cls(text.strip().lower())
        except ValueError:
            raise MalformedError(f"there is no seat “{text}”: use {', '.join(cls)}") from None


def folded(name: str) -> str:
    """The same for two ways of typing one name."""
    return unicodedata.normalize("NFKC", name).casefold().strip()


def check_name(name: str, whose: str) -> None:
    if not name.strip():
        raise UnplayableError(f"{whose}'s name is empty")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise UnplayableError(f"the name {name[:20]!r} holds a character that cannot be shown")
    if len(name) > LONGEST_NAME:
        raise UnplayableError(f"the name “{name[:20]}…” is over {LONGEST_NAME} letters long")


def check_players(players: Sequence[str], fewest: int = 1) -> None:
    if not fewest <= len(players) <= MOST_PLAYERS:
        raise UnplayableError(
            f"this game takes {fewest} to {MOST_PLAYERS} players, not {len(players)}"
        )
    seen = set()
    for name in players:
        check_name(name, "a player")
        if folded(name) in seen:
            raise UnplayableError(f"two players are called “{name}”: give each their own name")
        seen.add(folded(name))


def left_of(players: Sequence[str], player: str, out: Collection[str] = ()) -> str:
    """The nearest player to the left who is still in, or else `player`.

    >>> left_of(["Ann", "Bob", "Cy"], "Ann", out={"Bob"})
    'Cy'
    """
    seat = players.index(player)
    return next(
        (name for name in (*players[seat + 1 :], *players[:seat]) if name not in out), player
    )


def right_of(players: Sequence[str], player: str, out: Collection[str] = ()) -> str:
    return left_of(players[::-1], player, out)


def deal_moved_left(players: Sequence[str]) -> tuple[str, ...]:
    return (*players[1:], players[0])


def leaders(totals: Mapping[str, int], fewest_wins: bool = False) -> list[str]:
    best = (min if fewest_wins else max)(totals.values(), default=0)
    return [name for name, total in totals.items() if total == best]
