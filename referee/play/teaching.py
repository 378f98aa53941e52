"""A pack being taught: spread face up in lots, corrected by a person, and then saved."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import count

from referee.record.packs import MOST_CARDS, SavedPack, Teaching
from referee.rules import MalformedError, Pack, Picture, UnplayableError, parse_face
from referee.rules.words import counted, listed
from vision import InputError
from vision.crops import KEEPSAKE
from vision.faces import SURE
from vision.geometry import Image
from vision.pictures.gallery import Gallery
from vision.pictures.similarity import PICTURE_CROP, Appearance
from vision.pictures.spreads import side_by_side, spread_in
from vision.reading.eyes import Eyes
from vision.sources.photos import encode_jpeg


@dataclass
class DraftCard:
    label: str
    """A face in a deck. Among pictures, the number of the pair that the card belongs to."""
    sure: bool
    jpeg: bytes


class Draft:
    def __init__(self, kind: Teaching, expected: Pack) -> None:
        """A deck is checked against the `expected` pack."""
        self.kind = kind
        self.cards: dict[int, DraftCard] = {}
        self._expected = Counter(expected)
        self._gallery = Gallery()
        self._numbers = count(1)

    def add_lot(self, image: Image, eyes: Eyes) -> None:
        sightings = spread_in(image, eyes)
        if not sightings:
            raise InputError("no whole card is in view: lay them face up, not overlapping")
        if len(self.cards) + len(sightings) > MOST_CARDS:
            raise InputError(f"a pack holds at most {MOST_CARDS} cards")
        if self.kind is Teaching.DECK:
            labels = [(sighting.face, sighting.sure) for sighting in sightings]
        elif self.kind is Teaching.PICTURES:
            labels = [self._picture(PICTURE_CROP.cut(image, s.outline)) for s in sightings]
        else:
            first = 1 + max((int(card.label) for card in self.cards.values()), default=0)
            labels = [(str(first + n), True) for n in side_by_side([s.outline for s in sightings])]
        for sighting, (label, sure) in zip(sightings, labels, strict=True):
            jpeg = encode_jpeg(KEEPSAKE.cut(image, sighting.outline), 92)
            self.cards[next(self._numbers)] = DraftCard(label, sure, jpeg)

    def _picture(self, crop: Image) -> tuple[str, bool]:
        reading = self._gallery.read(Appearance(crop), whole=True)
        name = max(reading, key=reading.__getitem__)
        return name.rpartition("-")[2], reading[name] >= SURE

    def card(self, number: int) -> DraftCard:
        if number not in self.cards:
            raise MalformedError(f"there is no card number {number}")
        return self.cards[number]

    def correct(self, number: int, label: str | None) -> None:
        """With no label, it is no card of the pack."""
        card = self.card(number)
        if label is None:
            del self.cards[number]
            return
        if self.kind is Teaching.DECK:
            label = parse_face(label).code
        elif not (label.isdecimal() and len(label) <= 3):
            raise MalformedError(f"“{label}” is not the number of a pair")
        card.label, card.sure = label if self.kind is Teaching.DECK else str(int(label)), True

    def audit(self) -> list[str]:
        """What is missing from the pack, and what is doubled."""
        held = Counter(card.label for card in self.cards.values())
        if self.kind is not Teaching.DECK:
            return [
                f"Pair {n} has {counted(size, 'card')}." for n, size in held.items() if size != 2
            ]
        faces = Counter({parse_face(label): copies for label, copies in held.items()})
        missing, spare = self._expected - faces, faces - self._expected
        doubled = [face for face in spare if face in self._expected]
        strangers = [face for face in spare if face not in self._expected]
        findings = {"Missing": [*missing.elements()], "Doubled": doubled, "Extra": strangers}
        return [f"{word}: {listed(cards)}." for word, cards in findings.items() if cards]

    def pack(self, name: str) -> SavedPack:
        if self.kind is Teaching.DECK:
            return SavedPack(name, self.kind, tuple((c.label, c.jpeg) for c in self.cards.values()))
        groups = defaultdict(list)
        for card in self.cards.values():
            groups[card.label].append(card.jpeg)
        if self.kind is Teaching.PARTNERS and (faults := self.audit()):
            raise UnplayableError(f"every pair needs two cards. {' '.join(faults)}")
        cards = [(pair, jpeg) for pair, jpegs in enumerate(groups.values(), 1) for jpeg in jpegs]
        if self.kind is Teaching.PARTNERS:
            cards = [(number, jpeg) for number, (_, jpeg) in enumerate(cards, 1)]
        return SavedPack(name, self.kind, tuple((Picture(n).code, jpeg) for n, jpeg in cards))
