"""Which sighting is which place."""

from collections.abc import Sequence

import numpy as np

from vision.faces import BACK
from vision.geometry import centre, contains, distance, overlap, sides
from vision.reading.sighting import Sighting
from vision.snapshot import Presence
from vision.tracking.track import Track, agreement

_FURTHEST_DRIFT = 0.8
"""In card widths. A card that goes further is in a new place."""


def _affinity(sighting: Sighting, track: Track) -> float:
    fit = overlap(sighting.outline, track.outline)
    is_there = track.presence is not Presence.GONE
    if track.face_up and sighting.face != BACK:
        if is_there and agreement(track.reading, sighting.reading) > 0.5:
            return 2 + fit if fit > 0.15 else 0.0
        if track.buried:
            return 0.0
        if sighting.showing < 0.6:
            # On a heap, a corner that plainly reads otherwise is another card's.
            return fit if fit > 0.75 and sighting.confidence < 0.75 else 0.0
    is_vague = sighting.showing < 0.75 and sighting.confidence < 0.55
    if is_vague and not track.face_up:
        return 0.0  # A hand on a back can look a little like anything.
    if sighting.showing < 0.45:
        # An index tells little of its card's size, so it is enough that it points at this place.
        is_within = is_there and contains(track.outline, centre(sighting.outline))
        return fit if is_within and track.presence is Presence.HIDDEN else 0.0
    if fit > 0.35:
        return fit + 0.25 * is_there
    gap = distance(centre(sighting.outline), centre(track.outline)) / sides(track.outline)[0]
    drifted = track.presence is Presence.HIDDEN and sighting.showing > 0.8
    return 0.3 * (_FURTHEST_DRIFT - gap) if drifted else 0.0


def associate(sightings: Sequence[Sighting], tracks: Sequence[Track]) -> list[Track | None]:
    """The track for each sighting, best fits first, or None for a card in a new place."""
    found: list[Track | None] = [None] * len(sightings)
    if not tracks:
        return found
    centres = np.array([track.outline for track in tracks]).mean(axis=1)
    fits = []
    for number, sighting in enumerate(sightings):
        gaps = np.linalg.norm(centres - centre(sighting.outline), axis=1)
        for near in np.flatnonzero(gaps < sides(sighting.outline)[1]).tolist():
            fits.append((_affinity(sighting, tracks[near]), number, near))
    taken = set()
    for affinity, number, near in sorted(fits, reverse=True):
        if affinity > 0 and found[number] is None and near not in taken:
            found[number] = tracks[near]
            taken.add(near)
    return found
