"""Which member of a team takes each of its turns of Pelmanism. They go round in order."""

from collections import Counter

from referee.game.state import State


def takers(state: State) -> dict[int, str | None]:
    """Return the person who took each turn, by the turn's id."""
    taken, people = Counter[str | None](), {}
    for turn in (turn for played in state.rounds for turn in played.turns):
        people[turn.id] = _member(state, turn.player, taken[turn.player]) or turn.player
        taken[turn.player] += 1
    return people


def next_member(state: State, team: str | None) -> str | None:
    if team not in state.variant.teams:
        return None
    taken = sum(turn.player == team for played in state.rounds for turn in played.turns)
    return _member(state, team, taken)


def _member(state: State, team: str | None, turns_taken: int) -> str | None:
    members = () if state.variant.is_old_maid else state.variant.teams.get(team or "", ())
    return members[turns_taken % len(members)] if members else None
