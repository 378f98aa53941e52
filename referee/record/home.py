"""The folder in which everything is kept."""

import os
from pathlib import Path

import platformdirs


class StoreError(Exception):
    """Something stored, or to be stored, that cannot be used. The message names the cause."""


def home() -> Path:
    chosen = os.environ.get("CARDREF_HOME")
    return (
        Path(chosen).expanduser() if chosen else platformdirs.user_data_path("card-referee", False)
    )


def write_whole(path: Path, data: bytes, sync: bool = False) -> None:
    """Write all of a file or none, for its owner alone. With `sync`, it outlasts a power cut."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)
        with os.fdopen(os.open(partial, flags, 0o600), "wb") as file:
            file.write(data)
            if sync:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path)
    except OSError:
        partial.unlink(missing_ok=True)
        raise
