"""What history shows of a game. It can always be rebuilt from the log."""

from collections.abc import Iterable

from pydantic import BaseModel

from referee.game.memory import recall
from referee.game.state import State
from referee.rules import GameKind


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
        return cls(
            game=state.variant.game,
            rule=state.variant.rule,
            totals=state.totals,
            winners=state.winners,
            finished=state.finished,
            sure=state.sure,
            turns=sum(len(played.turns) for played in state.rounds),
            recall=recall(state),
        )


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
    """Return each player's record over `games`, which are oldest first."""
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
