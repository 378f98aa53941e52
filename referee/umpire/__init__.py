"""Snapshots of the table to turns, fouls and questions. No pixels."""

from referee.game.log import Game
from referee.umpire.base import Umpire
from referee.umpire.old_maid import OldMaidUmpire
from referee.umpire.pelmanism import PelmanismUmpire


def umpire_for(game: Game) -> Umpire:
    return OldMaidUmpire(game) if game.variant.is_old_maid else PelmanismUmpire(game)
