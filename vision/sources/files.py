"""The checks that every file gets before a decoder sees it."""

from pathlib import Path

from vision.errors import InputError


def check_file(path: Path, name: str | None = None) -> None:
    called = name or path
    try:
        if path.is_dir():
            raise InputError(f"{called} is a folder, not a file")
        with path.open("rb") as file:
            if not file.read(1):
                raise InputError(f"{called} is empty")
    except FileNotFoundError:
        raise InputError(f"{called} does not exist") from None
    except OSError as error:
        raise InputError(f"{called} cannot be read: {error.strerror}") from None
