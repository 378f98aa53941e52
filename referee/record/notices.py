"""What the host must be told about stored data, kept until somebody dismisses it."""

import hashlib
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from referee.record.home import StoreError, write_whole


class Notice(BaseModel):
    id: str
    words: str


class Notices:
    """Each is a file, so it outlasts the database and can be dismissed on a full disk."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "notices"
        self.raised: dict[str, str] = {}
        """The words of those that this run has raised, by id, even if they could not be saved."""

    def add(self, words: str) -> None:
        data = words.encode(errors="replace")
        notice_id = hashlib.sha256(data).hexdigest()[:12]
        self.raised[notice_id] = data.decode()
        with suppress(OSError):
            write_whole(self._folder / f"{notice_id}.txt", data)

    def standing(self) -> list[Notice]:
        found = {}
        for path in sorted(self._folder.glob("*.txt")):
            with suppress(OSError):
                found[path.stem] = path.read_text("utf-8", errors="replace")
        return [Notice(id=key, words=words) for key, words in (found | self.raised).items()]

    def dismiss(self, notice_id: str) -> None:
        try:
            for path in self._folder.glob("*.txt"):
                if path.stem == notice_id:
                    path.unlink(missing_ok=True)
        except OSError as error:
            raise StoreError(f"the notice cannot be dismissed: {error.strerror}") from None
        self.raised.pop(notice_id, None)
