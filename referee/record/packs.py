"""Saved packs. Each is one zip file, which is read into memory and never unpacked."""

import hashlib
import io
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field

from referee.game.entries import FaceCode
from referee.record.home import StoreError, write_whole
from referee.record.settings import cause
from referee.rules import MatchRule, PackKind, Picture, RulesError, parse_face
from referee.rules.seats import check_name, folded
from vision import InputError
from vision.crops import KEEPSAKE, Example
from vision.sources.photos import decode_photo

PACK_VERSION = 1
LARGEST_PACK = 16 * 2**20
MOST_CARDS = 250
_LARGEST_MEMBER = 2**18
_MANIFEST = "pack.json"


class NoSuchPackError(StoreError):
    pass


class Teaching(StrEnum):
    """What a saved pack holds."""

    DECK = "deck"
    PICTURES = "pictures"
    PARTNERS = "partners"


class _Manifest(BaseModel):
    format: Literal["card-referee-pack"]
    version: int
    name: str
    kind: Teaching
    cards: list[FaceCode] = Field(min_length=1, max_length=MOST_CARDS)
    """The face of `0.jpg`, `1.jpg` and so on."""


@dataclass(frozen=True)
class SavedPack:
    name: str
    kind: Teaching
    cards: tuple[tuple[str, bytes], ...]
    """Each card's face, and its picture as a JPEG."""

    def __post_init__(self) -> None:
        check_name(self.name, "a pack")
        if self.name.strip().lower() in tuple(PackKind):
            raise StoreError(f"“{self.name}” is the name of a built-in pack: choose another")
        faces = [parse_face(face) for face, _ in self.cards]
        numbers = {face.number for face in faces if isinstance(face, Picture)}
        if not 0 < len(faces) <= MOST_CARDS:
            raise StoreError(f"a pack holds 1 to {MOST_CARDS} cards, not {len(faces)}")
        if any(isinstance(face, Picture) == (self.kind is Teaching.DECK) for face in faces):
            raise StoreError("a pack cannot mix pictures with standard cards")
        if numbers != set(range(1, len(numbers) + 1)):
            raise StoreError("its pictures are not numbered from 1")
        if self.kind is Teaching.PARTNERS and len(numbers) % 2:
            raise StoreError("one of its pictures has no partner")

    def settings(self) -> dict[str, Any]:
        """The fields of a variant that this pack decides."""
        if self.kind is Teaching.DECK:
            return {"pack": PackKind.STANDARD, "saved_pack": self.name}
        rule = MatchRule.PARTNERS if self.kind is Teaching.PARTNERS else MatchRule.IDENTICAL
        return {"pack": PackKind.PICTURES, "saved_pack": self.name, "match": rule}

    def examples(self) -> list[Example]:
        examples = []
        for face, jpeg in self.cards:
            image = decode_photo(jpeg, f"the picture of {face}", most_pixels=10**6).image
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
                manifest = _Manifest.model_validate_json(_member(archive, _MANIFEST))
                if manifest.version > PACK_VERSION:
                    raise StoreError(f"it has format {manifest.version}, from a newer Card Referee")
                jpegs = [_member(archive, f"{n}.jpg") for n in range(len(manifest.cards))]
            return cls(manifest.name, manifest.kind, tuple(zip(manifest.cards, jpegs, strict=True)))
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


class Correction(NamedTuple):
    """A card of a call, and the face that a ruling gave it."""

    call: int
    position: int
    face: str


class Shelf:
    """What rulings teach a pack is kept beside its file, by game, so that it can be taken back."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "packs"

    def _path(self, name: str) -> Path:
        """A digest, so that no name can be a path."""
        digest = hashlib.sha256(folded(name).encode(errors="replace")).hexdigest()
        return self._folder / f"{digest[:16]}.cardpack"

    def packs(self) -> list[SavedPack]:
        packs = []
        for path in self._folder.glob("*.cardpack"):
            with suppress(OSError, StoreError):  # `load` names the cause, if it is asked for.
                packs.append(self._corrected(SavedPack.from_bytes(path.read_bytes())))
        return sorted(packs, key=lambda pack: pack.name.casefold())

    def holds(self, name: str) -> bool:
        return self._path(name).exists()

    def load(self, name: str, but_for_game: str | None = None) -> SavedPack:
        """With the corrections of every game but that one."""
        try:
            pack = SavedPack.from_bytes(self._path(name).read_bytes())
        except OSError:
            known = ", ".join([*PackKind, *(pack.name for pack in self.packs())])
            raise NoSuchPackError(f"there is no pack “{name}”: the packs are {known}") from None
        return self._corrected(pack, but_for_game)

    def _corrections_folder(self, name: str) -> Path:
        return self._path(name).with_suffix(".corrections")

    def _corrections(self, name: str) -> Iterator[tuple[str, Correction, bytes]]:
        """Each with its game's id. One that cannot be read is passed over."""
        for path in sorted(self._corrections_folder(name).glob("*.jpg")):
            if parts := re.fullmatch(r"(\w+)-(\d+)-([01])-(\w+)", path.stem):
                with suppress(OSError, InputError, RulesError):
                    face, jpeg = parse_face(parts[4]).code, path.read_bytes()
                    SavedPack(name, Teaching.DECK, ((face, jpeg),)).examples()
                    yield parts[1], Correction(int(parts[2]), int(parts[3]), face), jpeg

    def _corrected(self, pack: SavedPack, but_for_game: str | None = None) -> SavedPack:
        found = self._corrections(pack.name) if pack.kind is Teaching.DECK else ()
        cards = [(each.face, jpeg) for game, each, jpeg in found if game != but_for_game]
        return replace(pack, cards=(*pack.cards, *cards)[:MOST_CARDS])

    def corrections(self, name: str, game_id: str) -> dict[Correction, bytes]:
        return {each: jpeg for game, each, jpeg in self._corrections(name) if game == game_id}

    def set_corrections(
        self, name: str, game_id: str, corrections: Mapping[Correction, bytes]
    ) -> None:
        """In place of those that the game has given the pack so far."""
        folder = self._corrections_folder(name)
        files = {
            folder / f"{game_id}-{call}-{position}-{face}.jpg": jpeg
            for (call, position, face), jpeg in corrections.items()
            if self.holds(name)
        }
        try:
            for path in set(folder.glob(f"{game_id}-*")) - files.keys():
                path.unlink()
            for path, jpeg in files.items():
                if not path.exists():
                    write_whole(path, jpeg)
        except OSError as error:
            raise StoreError(f"packs cannot be saved in {self._folder}: {error.strerror}") from None
        with suppress(OSError):
            folder.rmdir()

    def save(self, pack: SavedPack) -> None:
        try:
            write_whole(self._path(pack.name), pack.to_bytes())
        except OSError as error:
            raise StoreError(f"packs cannot be saved in {self._folder}: {error.strerror}") from None

    def add(self, data: bytes) -> SavedPack:
        """Import a file. It never replaces another pack of the same name."""
        pack = SavedPack.from_bytes(data)
        pack.examples()
        if not self.holds(pack.name):
            self.save(pack)
        elif self.load(pack.name) != pack:
            raise StoreError(f"another pack is called “{pack.name}”: delete that one first")
        return pack

    def delete(self, name: str) -> None:
        shutil.rmtree(self._corrections_folder(name), ignore_errors=True)
        try:
            self._path(name).unlink()
        except FileNotFoundError:
            raise NoSuchPackError(f"there is no pack “{name}”") from None
        except OSError as error:
            raise StoreError(f"the pack “{name}” cannot be deleted: {error.strerror}") from None
