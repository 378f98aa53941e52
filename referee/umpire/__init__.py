"""Observations of the table to turns, fouls and questions. No pixels."""

from referee.umpire.umpire import Umpire

__all__ = ["Umpire"]
