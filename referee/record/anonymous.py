"""A game's log with nobody's name in it."""

from collections.abc import Sequence
from typing import Any

from referee.game.entries import Entry

_NAME_FIELDS = {"player", "players", "renamed", "scores", "head_start"}


def anonymous(entries: Sequence[Entry]) -> list[Entry]:
    """Players are numbered as they first appear. Taps' keys and the pack's name go too."""
    numbered: dict[str, str] = {}

    def walk(value: Any, field: str = "") -> Any:
        is_name = field in _NAME_FIELDS
        match value:
            case str() if is_name:
                return numbered.setdefault(value, f"Player {len(numbered) + 1}")
            case str() if field == "saved_pack":
                return "a saved pack"
            case list():
                return [walk(item, field) for item in value]
            case dict() if is_name:
                return {walk(name, field): walk(item, field) for name, item in value.items()}
            case dict():
                return {name: walk(item, name) for name, item in value.items()}
        return value

    return [Entry.model_validate(walk(e.model_dump(mode="json", exclude={"key"}))) for e in entries]
