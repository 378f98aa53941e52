"""What to ask the players: one question at a time, and only about the score."""

from collections.abc import Iterator, Mapping

from referee.game.entries import Question
from referee.game.state import State

_WAIT_TO_ASK = 10.0
"""Seconds in which play may settle a doubt."""


def questions(state: State, chances: Mapping[int, float], time: float) -> Iterator[Question]:
    """Yield those that are due by `time`. `chances` are those of the camera's calls, by id."""
    played, topics = state.round, {question.topic for question in state.questions}
    if state.variant.is_old_maid and not (played.over or "seat" in topics):
        nameless = (p for p in played.pairs if p.id in chances and not (p.player or p.ruled))
        if pair := next(nameless, None):
            yield Question(about=pair.id, topic="seat")
    if topics - {"seat"}:
        return
    # Play will never say whose turn it was when a game was joined late, so that is asked first.
    is_late = played.joined and played.joined.pairs
    if is_late and len(played.turns) == 1 and "player" in played.turns[0].doubts:
        yield Question(about=played.turns[0].id, topic="player")
        return
    is_old_maid = state.variant.is_old_maid
    doubted = [
        t for t in played.turns if t.doubts_the_score and ("verdict" in t.doubts or not is_old_maid)
    ]
    if doubted and time - doubted[0].first.time > _WAIT_TO_ASK:
        call = min(doubted, key=lambda turn: round(chances.get(turn.id, 1), 1))
        yield Question(about=call.id, topic="verdict" if "verdict" in call.doubts else "player")
