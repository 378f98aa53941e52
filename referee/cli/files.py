"""Files that are named on the command line."""

from pathlib import Path

from vision import InputError


def read_file(path: Path, limit: int) -> bytes:
    """At most one byte more than `limit`, which is enough for its reader to refuse it."""
    from vision.sources.files import check_file

    check_file(path)
    with path.open("rb") as file:
        return file.read(limit + 1)


def write_file(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from None
