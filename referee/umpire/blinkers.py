"""Looking away: cards that are shown during a pause or a question are never a turn."""

from dataclasses import replace

from vision.snapshot import Place, Presence, Snapshot

_PUT_AWAY_IN = 3.0
"""Seconds for which a shown card is still passed over, wherever it is carried."""


class Blinkers:
    def __init__(self) -> None:
        self.on = False
        self._before: dict[int, Place] = {}
        self._shown: dict[tuple[int, float], str] = {}
        self._came_off = 0.0

    def filter(self, table: Snapshot) -> Snapshot | None:
        """The table without the cards that were shown, or None while looking away."""
        if self.on:
            self._came_off = table.time
            for place in table.places.values():
                old = self._before.get(place.id)
                if place.face_up and not (old and old.since == place.since):
                    self._shown[place.id, place.since] = place.face
            return None
        if self._shown:
            places = (self._as_it_was(place, table.time) for place in table.places.values())
            table = replace(table, places={place.id: place for place in places if place})
        self._before = dict(table.places)
        return table

    def _as_it_was(self, place: Place, time: float) -> Place | None:
        is_on_its_way = time < self._came_off + _PUT_AWAY_IN and place.since > self._came_off
        is_shown = (place.id, place.since) in self._shown
        if not (is_shown or (is_on_its_way and place.face in self._shown.values())):
            return place
        old = self._before.get(place.id)
        presence = Presence.GONE if place.gone else Presence.HIDDEN
        return old and replace(old, presence=presence, presence_since=place.presence_since)
