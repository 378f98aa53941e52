"""Joining outlines and indices, so that one physical card is reported once."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from vision.faces import BACK, FACES, JOKER, NOTHING, PICTURE, SURE
from vision.geometry import (
    UNIT_SQUARE,
    Floats,
    Quad,
    aligned,
    area,
    centre,
    contains,
    distance,
    floats,
    grown,
    homography,
    overlap,
    project,
    shared_area,
    sides,
)
from vision.reading.readers import Look, softmax
from vision.reading.sighting import Sighting

_FACE_UP = FACES.index(JOKER) + 1
_WHOLE = 0.88
# No single look may rule a face out: each is now and then sure and wrong.
_FLOOR = 2e-4
# Two indices of one card share a font, a light and a blur, so they are not two witnesses.
_FURTHER_INDEX_WEIGHT = 0.5
_LEGIBLE_HEIGHT = 20
"""In pixels. The smaller an index is than this, the more the whole card is trusted over it."""
_INDEX_SHOWING = 0.1
_HALF_SEEN, _LEGIBLE = 0.92, 0.85


def _agreement(a: Floats, b: Floats) -> float:
    return float(np.sqrt(a[:_FACE_UP] * b[:_FACE_UP]).sum())


def _stands_beside(index: Look, other: Look) -> bool:
    same_way = np.dot(index.box[3] - index.box[0], other.box[3] - other.box[0]) > 0
    gap = distance(centre(index.box), centre(other.box))
    return bool(same_way and gap < 1.15 * max(sides(index.box)[1], sides(other.box)[1]))


@dataclass
class _Card:
    whole: Look | None
    indices: list[Look] = field(default_factory=list)

    @property
    def outline(self) -> Quad:
        if self.whole:
            return self.whole.outline
        first = self.indices[0].outline
        return floats(np.mean([aligned(look.outline, first) for look in self.indices], axis=0))

    @property
    def odds(self) -> Floats:
        logs = np.zeros(len(FACES), np.float32)
        legibility = 0.0
        if self.indices:
            height = max(sides(look.box)[1] for look in self.indices)
            legibility = min(height / _LEGIBLE_HEIGHT, 1) ** 2 if self.whole else 1
            weight = legibility * (1 + _FURTHER_INDEX_WEIGHT * (len(self.indices) - 1))
            logs += weight * np.mean([np.log(look.odds + _FLOOR) for look in self.indices], axis=0)
        if self.whole:
            weight = 1 - legibility * (0.2 if self.whole.showing > _WHOLE else 0.6)
            logs += weight * np.log(self.whole.odds + _FLOOR / 4)
        return softmax(logs)

    def claim(self, index: Look) -> float:
        """How well `index` fits this card. Above zero, it belongs here."""
        outline, spot = self.outline, centre(index.box)
        if any(_stands_beside(index, other) for other in self.indices):
            return 0.0  # That corner is taken: this is the next card of a fan.
        fit, agreement = overlap(outline, index.outline), _agreement(self.odds, index.odds)
        if agreement > 0.5:
            return 1 + fit if contains(grown(outline, 1.2 if self.whole else 1.7), spot) else 0.0
        if not self.whole:
            return fit if agreement > 0.15 and fit > 0.4 else 0.0
        u, v = np.abs(project(spot, homography(outline, UNIT_SQUARE))[0] - 0.5)
        in_corner = 0.26 < u < 0.49 and 0.2 < v < 0.47
        return fit if in_corner and fit > (0.4 if self.whole.showing > _WHOLE else 0.7) else 0.0

    def sighting(self, has_a_double: bool) -> Sighting:
        odds = self.odds
        looks = [*self.indices, *filter(None, [self.whole])]
        # A box that the finder barely believed in needs a second witness to be sure.
        unfound = float(np.prod([max(0.0, 1 - look.score / 0.5) for look in looks]))
        trust = 1 - 0.5 * unfound
        # Pips that are covered cannot be counted, nor a letter read that is cut short.
        if not any(look.showing > (_WHOLE if look is self.whole else 0.7) for look in looks):
            trust *= 1 if len(looks) > 1 else _HALF_SEEN
        trust = min(trust, _HALF_SEEN) if has_a_double else trust
        reading = {FACES[i]: float(odds[i]) * trust for i in np.flatnonzero(odds > 1e-4)}
        showing = self.whole.showing if self.whole else _INDEX_SHOWING * len(self.indices)
        mirrored = float(np.mean([look.mirrored for look in looks]))
        return Sighting(
            self.outline, reading, showing, mirrored, tuple(i.box for i in self.indices)
        )


def distinct_outlines(looks: Sequence[Look]) -> list[Look]:
    kept: list[Look] = []
    for look in sorted(looks, key=lambda look: -look.score * look.presence * look.showing):
        if not any(_is_repeat(look, other) for other in kept):
            kept.append(look)
    return kept


def _is_repeat(look: Look, other: Look) -> bool:
    if distance(centre(look.outline), centre(other.outline)) > sides(other.outline)[1]:
        return False
    shared = shared_area(look.outline, other.outline)
    small, large = sorted((area(look.outline), area(other.outline)))
    # A court's frame, or a panel on a back, can pass for a small card.
    nested = shared > 0.85 * small and small < 0.7 * large
    same_face = _agreement(look.odds, other.odds) > 0.5
    return nested or shared > (0.62 if same_face else 0.8) * large


def _is_printed_on(index: Look, card: _Card) -> bool:
    """Whether `index` is just a pip or an ornament, in the midst of a card that nothing covers."""
    whole = card.whole
    if whole is None or whole.showing < 0.95 or whole.presence < 0.9:
        return False
    # One outline may be drawn round two cards that are nearly squared up.
    is_legible = index.odds[: _FACE_UP - 1].max() > _LEGIBLE and index.score > 0.5
    if is_legible and any(_stands_beside(index, other) for other in card.indices):
        return False
    return contains(grown(whole.outline, 0.96), centre(index.box))


def _is_read_again(index: Look, surer: Look) -> bool:
    """Whether `index` is a second box on one index. A box on only a part of it reads poorly."""
    gap, height = distance(centre(index.box), centre(surer.box)), sides(index.box)[1]
    if gap < 0.28 * height:
        return True
    is_poor = index.odds[:_FACE_UP].max() < SURE <= surer.odds[:_FACE_UP].max()
    return bool(is_poor and contains(surer.box, centre(index.box)))


def join(outlines: Sequence[Look], indices: Sequence[Look]) -> list[Sighting]:
    cards = [_Card(look) for look in distinct_outlines(outlines)]
    seen: list[Look] = []
    for index in sorted(indices, key=lambda look: -look.odds[:_FACE_UP].max() * look.score):
        if index.presence < 0.5 or any(_is_read_again(index, surer) for surer in seen):
            continue
        seen.append(index)
        reach = 2 * sides(index.outline)[1]
        nearby = [
            card for card in cards if distance(centre(card.outline), centre(index.box)) < reach
        ]
        claims = [card.claim(index) for card in nearby]
        if claims and max(claims) > 0:
            nearby[int(np.argmax(claims))].indices.append(index)
        elif not any(_is_printed_on(index, card) for card in nearby):
            cards.append(_Card(None, [index]))
    cards = [card for card in cards if not _is_part_of_another(card, cards)]
    return [card.sighting(_has_a_double(card, cards[:n])) for n, card in enumerate(cards)]


def _has_a_double(card: _Card, surer: Sequence[_Card]) -> bool:
    """A lone index over a card of the same face may be only another of that card's corners."""
    return not card.whole and any(
        shared_area(card.outline, other.outline) > 0 and _agreement(card.odds, other.odds) > 0.9
        for other in surer
    )


def _is_part_of_another(card: _Card, cards: Sequence[_Card]) -> bool:
    """Return whether this is only a piece of a surer card, or a second outline of it."""
    if card.indices and card.whole:
        return False
    for other in cards:
        if other is card or not other.indices or not (card.whole or other.whole):
            continue
        is_small = area(card.outline) < (0.4 if card.whole else 0.25) * area(other.outline)
        is_within = is_small and contains(other.outline, centre(card.outline))
        is_partial = card.whole and card.whole.showing < _WHOLE
        is_repeat = is_partial and (
            overlap(card.outline, other.outline) > 0.65 or _is_misread_half(card, other)
        )
        if (is_within or is_repeat) and other.odds.max() > 0.9:
            return True
    return False


def _is_misread_half(card: _Card, other: _Card) -> bool:
    """Half of a ten passes for a five, but an index that lies on it tells which it is."""
    is_poor = not other.whole and card.odds.max() < SURE <= other.odds.max()
    return is_poor and any(contains(card.outline, centre(index.box)) for index in other.indices)


def is_card(sighting: Sighting) -> bool:
    return sighting.face not in (NOTHING, PICTURE)


def is_face_up(sighting: Sighting) -> bool:
    return is_card(sighting) and sighting.face != BACK
