"""What history shows of a game. It can always be rebuilt from the log."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable

from pydantic import BaseModel

from referee.game.rounds import Round
from referee.game.state import State
from referee.rules import Face, GameKind


class Summary(BaseModel):
    game: GameKind
    rule: str
    totals: dict[str, int]
    winners: list[str]
    finished: bool
    sure: bool
    turns: int
    recall: dict[str, tuple[int, int]]
    """For each player: pairs taken, out of turns whose first card's partner had been seen."""

    @classmethod
    def of(cls, state: State) -> "Summary":
        chances = (
            [] if state.variant.is_old_maid else [c for r in state.rounds for c in _chances(r)]
        )
        had, took = Counter(p for p, _ in chances), Counter(p for p, taken in chances if taken)
        return cls(
            game=state.variant.game,
            rule=state.variant.rule,
            totals=state.totals,
            winners=state.winners,
            finished=state.finished,
            sure=state.sure,
            turns=sum(len(played.turns) for played in state.rounds),
            recall={player: (took[player], had[player]) for player in had},
        )


def _chances(played: Round) -> Iterable[tuple[str, bool]]:
    seen = defaultdict[Hashable, set[Face]](set)
    copies, rule = Counter(played.variant.cards), played.variant.rule
    for turn in played.turns:
        faces = turn.faces
        if turn.player and len(faces) == 2:
            first, second = faces
            # Of a card with a twin, the log cannot tell which of the two was seen.
            has_twin = copies[first] > 1 or played.variant.has_pictures
            known = {face for face in seen[rule.family(first)[0]] if face != first or has_twin}
            if any(rule.matches(first, face) for face in known):
                is_known = second in seen[rule.family(second)[0]] and (second != first or has_twin)
                yield turn.player, turn.match and is_known
        for face in faces:
            group = seen[rule.family(face)[0]]
            group.discard(face) if turn.scores else group.add(face)


class StoredGame(BaseModel):
    id: str
    started: str
    summary: Summary


class PlayerRecord(BaseModel):
    name: str
    wins: int = 0
    losses: int = 0
    streak: int = 0
    """Wins in a row, up to the latest game."""
    best_streak: int = 0
    recall: list[tuple[str, int, int]] = []
    """For each game: when it was, pairs taken, and chances."""


def player_records(games: Iterable[StoredGame]) -> list[PlayerRecord]:
    """`games` are oldest first."""
    records: dict[str, PlayerRecord] = {}
    for game in games:
        summary = game.summary
        for name in summary.totals:
            record = records.setdefault(name, PlayerRecord(name=name))
            if name in summary.recall:
                record.recall.append((game.started, *summary.recall[name]))
            if summary.winners and len(summary.totals) > 1:
                won = name in summary.winners
                record.wins, record.losses = record.wins + won, record.losses + (not won)
                record.streak = record.streak + 1 if won else 0
                record.best_streak = max(record.best_streak, record.streak)
    return sorted(records.values(), key=lambda record: (-record.wins, record.name))
