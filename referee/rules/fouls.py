"""The fouls, and how each is put right. The referee gives no penalty of its own."""

from enum import StrEnum


class Foul(StrEnum):
    INVALID_PAIR = "invalid-pair"
    THIRD_CARD = "third-card"
    PEEK = "peek"
    MOVED_CARD = "moved-card"
    MISSING_CARD = "missing-card"
    WRONG_PILE = "wrong-pile"
    PICKED_UP_EARLY = "picked-up-early"

    @property
    def description(self) -> str:
        return _WORDS[self][0]

    @property
    def remedy(self) -> str:
        return _WORDS[self][1]


_WORDS = {
    Foul.INVALID_PAIR: ("Those two cards are not a pair.", "Put them back where they were."),
    Foul.THIRD_CARD: ("A third card was turned up.", "Turn all three back. The turn passes once."),
    Foul.PEEK: ("A card was looked at outside a turn.", "It is noted. Play on."),
    Foul.MOVED_CARD: ("A card was put back in another place.", "Leave it there, and play on."),
    Foul.MISSING_CARD: ("A card left the layout.", "Put it back, or strike this call."),
    Foul.WRONG_PILE: (
        "A pair went to another player's pile.",
        "Move it to the winner's pile. The point stays with them.",
    ),
    Foul.PICKED_UP_EARLY: (
        "The unmatched card was picked up before one was passed.",
        "It is noted. Play on.",
    ),
}
