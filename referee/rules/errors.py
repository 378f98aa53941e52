"""Why the rules refuse something. Every message is written for a player to read."""


class RulesError(ValueError):
    """Something that the rules do not allow."""


class MalformedError(RulesError):
    """Text that names no card, rank, suit or rule."""


class UnplayableError(RulesError):
    """Settings under which no game can be played."""


class IllegalMoveError(RulesError):
    """A move that cannot be made in this position."""
