"""“Is this a pair?” from a picture, which may show more than the two cards that are meant."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from referee.game.dispute import Opinion, opinion_on
from referee.rules import Face, MatchRule
from vision.geometry import Image, area, shared_area
from vision.pictures.album import faces_in
from vision.reading.pack_eyes import PackEyes
from vision.reading.sighting import Sighting

_NEARER = 1.4
"""How much more of the picture a card must fill than any other, to be plainly held up."""
_SMALLEST_HEAP = 3


def opinion_on_picture(
    image: Image,
    eyes: PackEyes,
    rule: MatchRule,
    taken: Iterable[Face] = (),
    names: Mapping[str, str] | None = None,
) -> Opinion:
    """Judge the two cards that are meant. `taken` are a game's pairs, which may lie in view."""
    sightings = faces_in(image, eyes)
    meant = _meant([sighting for sighting in sightings if sighting.confidence > 0.5], taken)
    return opinion_on([sighting.reading for sighting in meant or sightings], rule, names)


def _meant(cards: Sequence[Sighting], taken: Iterable[Face]) -> Sequence[Sighting] | None:
    """Return the two cards that stand out among more, if any do."""
    if len(cards) <= 2:
        return None
    ways = _nearest(cards), _not_taken(cards, taken), _off_the_heaps(cards)
    return next((chosen for chosen in ways if len(chosen) == 2), None)


def _nearest(cards: Sequence[Sighting]) -> list[Sighting]:
    first, second, third, *_ = sorted(cards, key=lambda card: -area(card.outline))
    return [first, second] if area(second.outline) > _NEARER * area(third.outline) else []


def _not_taken(cards: Sequence[Sighting], taken: Iterable[Face]) -> list[Sighting]:
    left, others = Counter(face.code for face in taken), []
    for card in cards:
        left[card.face] -= 1
        others += [card] * (left[card.face] < 0)
    return others


def _off_the_heaps(cards: Sequence[Sighting]) -> list[Sighting]:
    groups: list[list[Sighting]] = []
    for card in cards:
        joined, apart = [card], []
        for group in groups:
            if any(shared_area(card.outline, other.outline) > 0 for other in group):
                joined += group
            else:
                apart.append(group)
        groups = [*apart, joined]
    return [card for group in groups if len(group) < _SMALLEST_HEAP for card in group]
