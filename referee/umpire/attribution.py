"""Whose turn that was: the rules' order, checked against the side that the arm came from."""

from dataclasses import dataclass

from referee.game.rounds import Round
from referee.rules.seats import left_of
from referee.umpire.seats import Seats
from vision.snapshot import Point


@dataclass(frozen=True)
class Attribution:
    player: str
    sure: bool = True
    ask: bool = False
    """False for a doubt that is only handed down from a turn already asked about."""


def attribute(played: Round, seats: Seats, reach: Point | None, after_gap: bool) -> Attribution:
    due, seated = played.up_next, seats.who(reach)
    if len(played.players) == 1 or seated == due:
        return Attribution(due)
    follows_doubt = bool(played.turns and played.turns[-1].doubts - {"cards"})
    if seated in played.players and seated is not None:
        in_doubt = after_gap or follows_doubt
        if in_doubt or not seats.knows(due) or seats.rules_out(due, reach):
            return Attribution(seated, sure=False, ask=True)
    elif seats.rules_out(due, reach):
        strangers = [name for name in played.players if not seats.knows(name)]
        if strangers:
            known = set(played.players) - set(strangers)
            return Attribution(left_of(played.players, due, known), sure=False, ask=True)
    return Attribution(due, sure=not (after_gap or follows_doubt), ask=after_gap)
