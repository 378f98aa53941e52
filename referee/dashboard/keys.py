"""The tokens that let other devices in, one for each role."""

import secrets
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from referee.record.home import write_whole

_TOKEN_BYTES = 24


class Role(StrEnum):
    HOST = "host"
    PLAYER = "player"
    VIEWER = "viewer"
    CAMERA = "camera"


_STORED = TypeAdapter(dict[Role, str])


class Keys:
    """They are kept from one evening to the next, so that a phone need scan its code only once."""

    def __init__(self, home: Path) -> None:
        self._path = home / "keys" / "tokens.json"
        self._tokens: dict[Role, str] = {}
        with suppress(OSError, ValidationError):
            self._tokens = _STORED.validate_json(self._path.read_bytes())

    def token(self, role: Role) -> str:
        if len(self._tokens.get(role, "")) < _TOKEN_BYTES:
            self.revoke(role)
        return self._tokens[role]

    def revoke(self, role: Role) -> None:
        """Every device that holds the old token is shut out."""
        self._tokens = self._tokens | {role: secrets.token_urlsafe(_TOKEN_BYTES)}
        with suppress(OSError):  # They then last for this run only.
            write_whole(self._path, _STORED.dump_json(self._tokens))

    def role_of(self, token: str) -> Role | None:
        offered = token.encode(errors="replace")
        held = (
            r
            for r, own in self._tokens.items()
            if own and secrets.compare_digest(own.encode(), offered)
        )
        return next(held, None)
