"""The folder of saved packs, and what rulings have taught them."""

import hashlib
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from referee.record.home import StoreError, write_whole
from referee.record.saved_pack import SavedPack, Teaching
from referee.rules import PackKind, RulesError, UnplayableError, Variant, parse_face
from referee.rules.seats import folded
from referee.rules.variant import MOST_CARDS
from vision import InputError


class NoSuchPackError(StoreError):
    pass


class Correction(NamedTuple):
    """A card of a call, and the face that a ruling gave it."""

    call: int
    position: int
    face: str


class PackStore:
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
        """By its name or a former one, with the corrections of every game but that one."""
        return self._corrected(self.as_saved(name), but_for_game)

    def as_saved(self, name: str) -> SavedPack:
        with suppress(OSError):
            return SavedPack.from_bytes(self._path(name).read_bytes())
        packs = self.packs()
        for pack in packs:
            if folded(name) in map(folded, pack.former_names) and self.holds(pack.name):
                return self.as_saved(pack.name)
        known = ", ".join([*PackKind, *(pack.name for pack in packs)])
        raise NoSuchPackError(f"there is no pack “{name}”: the packs are {known}")

    def completed(self, variant: Variant) -> Variant:
        """With its saved pack's names and, for pairs that differ, the cards that are in play."""
        if variant.saved_pack is None:
            return variant
        pack = self.as_saved(variant.saved_pack)
        if pack.settings()["pack"] is not variant.pack:
            raise UnplayableError(f"“{pack.name}” is not a {variant.pack} pack")
        pictures = tuple(face for face in variant.pictures if face in pack.faces)
        is_sized = pictures or variant.pairs or pack.kind in (Teaching.DECK, Teaching.PICTURES)
        return replace(
            variant, **pack.settings(), pictures=pictures if is_sized else (*pack.faces,)
        )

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

    def put(self, pack: SavedPack, in_place_of: str | None = None) -> None:
        """It replaces only the pack that is named, and takes over its name and corrections."""
        old = self.as_saved(in_place_of) if in_place_of else None
        is_moved = old is None or self._path(old.name) != self._path(pack.name)
        if is_moved and self.holds(pack.name):
            raise StoreError(f"another pack is called “{pack.name}”: choose another name")
        if old is None:
            return self.save(pack)
        self.save(replace(pack, former_names=old.renamed(pack.name).former_names))
        if is_moved:
            with suppress(OSError):
                self._corrections_folder(old.name).rename(self._corrections_folder(pack.name))
            self.delete(old.name)
        return None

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
