"""Observations as JSON Lines, so that a game can be refereed again with no pixels."""

import gzip
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from pydantic import TypeAdapter

from vision.observation import Observation, Place

_LINE = TypeAdapter(tuple[Observation, list[int]])
"""An observation that holds only the places that changed, and the ids of those that are gone."""


def record(observations: Iterable[Observation], path: Path) -> None:
    known: dict[int, Place] = {}
    with gzip.open(path, "wb") as file:
        for observation in observations:
            places = {place.id: place for place in observation.places}
            changed = tuple(place for place in places.values() if known.get(place.id) != place)
            line = replace(observation, places=changed), sorted(known.keys() - places.keys())
            file.write(_LINE.dump_json(line) + b"\n")
            known = places


def replay(path: Path) -> Iterator[Observation]:
    known: dict[int, Place] = {}
    places: tuple[Place, ...] = ()
    with gzip.open(path) as file:
        for observation, gone in map(_LINE.validate_json, file):
            if observation.places or gone:
                known |= {place.id: place for place in observation.places}
                known = {number: place for number, place in known.items() if number not in gone}
                places = tuple(known.values())
            yield replace(observation, places=places)
