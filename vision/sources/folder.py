"""A folder of photos, one a turn."""

import re
from collections.abc import Iterator
from pathlib import Path

from vision.errors import InputError
from vision.sources.frame import Frame
from vision.sources.photos import SUFFIXES, load_photo

_SECONDS_A_TURN = 4.0


def natural_order(path: Path) -> list[tuple[str, int]]:
    """So that 2 comes before 10."""
    parts = re.findall(r"([^0-9]*)([0-9]*)", path.stem.casefold())
    return [(text, int(digits or -1)) for text, digits in parts]


class PhotoFolder:
    live = False

    def __init__(self, folder: Path) -> None:
        self.name = folder.name
        try:
            photos = [
                p for p in folder.iterdir() if p.suffix.lower() in SUFFIXES and p.name[0] != "."
            ]
        except OSError as error:
            raise InputError(f"{folder} cannot be read: {error.strerror}") from None
        if not photos:
            raise InputError(f"{folder} holds no photos")
        self._photos = sorted(photos, key=natural_order)
        self.duration: float | None = len(photos) * _SECONDS_A_TURN

    def frames(self) -> Iterator[Frame]:
        for number, path in enumerate(self._photos):
            yield Frame(load_photo(path).image, number * _SECONDS_A_TURN, posed=True)

    def close(self) -> None:
        """Nothing is held open."""
