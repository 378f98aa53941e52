"""Keeping to one referee, however often its launcher is opened."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from referee.record.home import StoreError, write_whole

_STARTS_WITHIN = 90
"""Seconds. On macOS it may be waiting to be allowed the camera."""


@contextmanager
def already_running(home: Path) -> Iterator[str | None]:
    """Give the address of the referee that is running, or else None and hold its lock."""
    lock, address = FileLock(home / "single.lock"), home / "single.url"
    for _ in range(_STARTS_WITHIN):
        try:
            lock.acquire(timeout=1)
        except Timeout:
            if address.exists():
                yield address.read_text("ascii")
                return
        except OSError as error:
            raise StoreError(f"{home} cannot be written: {error.strerror}") from None
        else:
            address.unlink(missing_ok=True)
            try:
                yield None
            finally:
                lock.release()
            return
    raise StoreError("another referee is starting, and has not come up: stop it, and try again")


def note_address(home: Path, url: str) -> None:
    with suppress(OSError):
        write_whole(home / "single.url", url.encode())
