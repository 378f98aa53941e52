"""A saved pack, and its file: a zip, which is read into memory and never unpacked."""

import io
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from statistics import median_low
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from referee.game.entries import FaceCode
from referee.record.home import StoreError
from referee.record.settings import cause
from referee.rules import Card, MatchRule, PackKind, Picture, Rank, Suit, parse_face
from referee.rules.seats import check_name
from referee.rules.variant import MOST_CARDS, check_card_name
from vision import InputError
from vision.crops import KEEPSAKE, Example
from vision.pictures.dots import BITS
from vision.sources.photos import decode_photo

PACK_VERSION = 2
LARGEST_PACK = 16 * 2**20
_LARGEST_MEMBER = 2**18
_MANIFEST = "pack.json"
_SMALLEST_DECK, _NEARLY_ALL = 8, 0.9


class Teaching(StrEnum):
    """What a saved pack holds."""

    DECK = "deck"
    PICTURES = "pictures"
    PARTNERS = "partners"
    PRINTED = "printed"


class _Header(BaseModel):
    format: Literal["card-referee-pack"]
    version: int


class _Manifest(_Header):
    name: str
    kind: Teaching
    cards: list[FaceCode] = Field(min_length=1, max_length=MOST_CARDS)
    """The face of `0.jpg`, `1.jpg` and so on."""
    names: dict[FaceCode, str] = {}
    codes: dict[FaceCode, Annotated[int, Field(ge=0, lt=2**BITS)]] = {}
    former_names: list[str] = []


@dataclass(frozen=True)
class SavedPack:
    name: str
    kind: Teaching
    cards: tuple[tuple[str, bytes], ...]
    """Each card's face, and its picture as a JPEG. A printed word has no picture."""
    names: Mapping[str, str] = field(default_factory=dict)
    """For the faces that have one."""
    codes: Mapping[str, int] = field(default_factory=dict)
    """The dots on each printed card."""
    former_names: tuple[str, ...] = ()
    """Those by which stored games may know it."""

    def __post_init__(self) -> None:
        check_name(self.name, "a pack")
        if self.name.strip().lower() in tuple(PackKind):
            raise StoreError(f"“{self.name}” is the name of a built-in pack: choose another")
        faces = [parse_face(face) for face, _ in self.cards]
        if not 0 < len(faces) <= MOST_CARDS:
            raise StoreError(f"a pack holds 1 to {MOST_CARDS} cards, not {len(faces)}")
        if any(isinstance(face, Picture) == (self.kind is Teaching.DECK) for face in faces):
            raise StoreError("a pack cannot mix pictures with standard cards")
        if self.rule is MatchRule.PARTNERS and self.rule.stranded(set(faces)):
            raise StoreError("one of its pictures has no partner")
        for name in self.names.values():
            check_card_name(name)
        is_described = self.codes.keys() == self.names.keys() == set(self.faces)
        if self.kind is Teaching.PRINTED and not (is_described and len(self.codes) == len(faces)):
            raise StoreError("each of its cards needs a name, and dots of its own")

    @property
    def faces(self) -> list[str]:
        return list(dict.fromkeys(face for face, _ in self.cards))

    @property
    def rule(self) -> MatchRule:
        """For a deck, the usual one."""
        by_kind = {Teaching.DECK: MatchRule.RANK, Teaching.PICTURES: MatchRule.IDENTICAL}
        return by_kind.get(self.kind, MatchRule.PARTNERS)

    def groups(self) -> list[list[str]]:
        """Its faces, with those that make pairs among themselves together."""
        groups = defaultdict[Hashable, list[str]](list)
        for face in self.faces:
            groups[self.rule.family(parse_face(face))[0]].append(face)
        return list(groups.values())

    def pair_name(self, group: list[str]) -> str:
        """Such as “6 × 4 / 3 × 8 and 24”."""
        sides = defaultdict[Hashable, dict[str, None]](dict)
        for code in group:
            face = parse_face(code)
            sides[self.rule.family(face)[1]][self.names.get(code, str(face))] = None
        return " and ".join(dict.fromkeys(" / ".join(side) for side in sides.values()))

    def part(self, name: str, faces: Collection[str]) -> "SavedPack":
        """Another pack, of the groups that hold any of `faces`."""
        kept = {face for group in self.groups() if set(group) & set(faces) for face in group}
        return SavedPack(
            name,
            self.kind,
            tuple(card for card in self.cards if card[0] in kept),
            {face: called for face, called in self.names.items() if face in kept},
            {face: code for face, code in self.codes.items() if face in kept},
        )

    def renamed(self, name: str) -> "SavedPack":
        former = dict.fromkeys(old for old in (*self.former_names, self.name) if old != name)
        return replace(self, name=name, former_names=tuple(former))

    def settings(self) -> dict[str, Any]:
        """The fields of a variant that this pack decides."""
        known = {"saved_pack": self.name, "names": dict(self.names)}
        if self.kind is Teaching.DECK:
            return {"pack": PackKind.STANDARD, **known}
        return {"pack": PackKind.PICTURES, "match": self.rule, **known}

    def deck_size(self) -> dict[str, Any]:
        """A variant's ranks, suits and decks. None, if only a few odd cards were taught."""
        faces = (parse_face(face) for face, _ in self.cards)
        copies = Counter(face for face in faces if isinstance(face, Card))
        ranks = [rank.value for rank in Rank if any(card.rank is rank for card in copies)]
        suits = [suit.value for suit in Suit if any(card.suit is suit for card in copies)]
        if len(copies) < max(_SMALLEST_DECK, _NEARLY_ALL * len(ranks) * len(suits)):
            return {}
        return {
            "ranks": "A-K" if len(ranks) == len(Rank) else ",".join(ranks),
            "suits": "".join(suits),
            "decks": min(median_low(copies.values()), 4),
        }

    def examples(self) -> list[Example]:
        """Refuses any picture that cannot be read. A printed pack needs none."""
        examples = []
        for face, jpeg in self.cards:
            if self.kind is Teaching.PRINTED and not jpeg:
                continue
            image = decode_photo(jpeg, f"the picture of {face}", most_pixels=10**6).image
            if self.kind is Teaching.PRINTED:
                continue
            if image.shape[:2] != (KEEPSAKE.height, KEEPSAKE.width):
                raise InputError(f"the picture of {face} is not {KEEPSAKE.width}×{KEEPSAKE.height}")
            examples.append((face, image))
        return examples

    def to_bytes(self) -> bytes:
        manifest = _Manifest(
            format="card-referee-pack",
            version=PACK_VERSION,
            name=self.name,
            kind=self.kind,
            cards=[face for face, _ in self.cards],
            names=dict(self.names),
            codes=dict(self.codes),
            former_names=list(self.former_names),
        )
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            archive.writestr(_MANIFEST, manifest.model_dump_json(indent=1))
            for number, (_, jpeg) in enumerate(self.cards):
                archive.writestr(f"{number}.jpg", jpeg)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "SavedPack":
        if len(data) > LARGEST_PACK:
            raise StoreError(f"the file is over the limit of {LARGEST_PACK // 2**20} MB for a pack")
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                text = _member(archive, _MANIFEST)
                if (version := _Header.model_validate_json(text).version) > PACK_VERSION:
                    raise StoreError(f"it has format {version}, from a newer Card Referee")
                known = _Manifest.model_validate_json(text)
                jpegs = [_member(archive, f"{n}.jpg") for n in range(len(known.cards))]
            cards = tuple(zip(known.cards, jpegs, strict=True))
            former = tuple(known.former_names)
            return cls(known.name, known.kind, cards, known.names, known.codes, former)
        except (
            zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, StoreError
        ) as error:  # fmt: skip
            raise StoreError(f"the file is not a pack that can be used: {cause(error)}") from None


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    if name not in archive.namelist():
        raise StoreError(f"it holds no {name}")
    # Python's other decompressors cannot be stopped part way through a bomb.
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise StoreError(f"its {name} is compressed in a way that is not supported")
    with archive.open(name) as member:
        data = member.read(_LARGEST_MEMBER + 1)
    if len(data) > _LARGEST_MEMBER:
        raise StoreError(f"its {name} is over the limit of {_LARGEST_MEMBER // 2**10} kB")
    return data
