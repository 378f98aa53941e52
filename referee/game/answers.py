"""Which taps answer what the referee has asked. Any player may give those."""

from referee.game.conflicts import StaleError
from referee.game.state import State
from referee.game.taps import NameLosers, Rule, ScoreSoFar, SimpleTap, Tap
from referee.rules import IllegalMoveError


def check_is_answer(state: State, tap: Tap) -> None:
    match tap:
        case Rule(change=change):
            given = change.model_dump(exclude_defaults=True).keys() - {"target"}
            is_asked = any(
                question.about == change.target
                and given == {"match" if question.topic == "verdict" else "player"}
                for question in state.questions
            )
        case SimpleTap(do="accept-all"):
            is_asked = bool(state.questions)
        case NameLosers():
            played = state.awaiting_losers
            is_asked = bool(played and played.number == (tap.round or state.round.number))
        case ScoreSoFar():
            is_asked = any(played.lacks_score for played in state.rounds)
        case _:
            raise IllegalMoveError("that answers no question of the referee's")
    if not is_asked:
        raise StaleError("that is not being asked, or has been answered already")
