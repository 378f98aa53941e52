"""Observations as JSON Lines, so that a game can be refereed again with no pixels."""

import gzip
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from pydantic import TypeAdapter

from vision.observation import Observation, Place

_LINE = TypeAdapter(tuple[Observation, list[int]])
"""An observation that holds only the places that changed, and the ids of those that are gone."""


class LineWriter:
    def __init__(self) -> None:
        self._known: dict[int, Place] = {}

    def line(self, observation: Observation) -> bytes:
        known, places = self._known, {place.id: place for place in observation.places}
        changed = tuple(place for place in places.values() if known.get(place.id) is not place)
        line = replace(observation, places=changed), sorted(known.keys() - places.keys())
        self._known = places
        return _LINE.dump_json(line) + b"\n"


class LineReader:
    def __init__(self) -> None:
        self._places: tuple[Place, ...] = ()

    def observation(self, line: bytes) -> Observation:
        observation, gone = _LINE.validate_json(line)
        if observation.places or gone:
            known = {place.id: place for place in (*self._places, *observation.places)}
            self._places = tuple(place for place in known.values() if place.id not in gone)
        return replace(observation, places=self._places)


def record(observations: Iterable[Observation], path: Path) -> None:
    with gzip.open(path, "wb") as file:
        file.writelines(map(LineWriter().line, observations))


def replay(path: Path) -> Iterator[Observation]:
    with gzip.open(path) as file:
        yield from map(LineReader().observation, file)
