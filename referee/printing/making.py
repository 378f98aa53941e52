"""From a list of pairs to a pack: a face and a code of dots for every card."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, product
from pathlib import Path, PureWindowsPath

from referee.printing.fonts import fonts_for
from referee.printing.word_list import written
from referee.record.saved_pack import SavedPack, Teaching
from referee.rules import MatchRule, Picture, UnplayableError, parse_face
from vision.geometry import resized
from vision.pictures.dots import new_code
from vision.sources.photos import decode_photo, encode_jpeg

Pairs = Sequence[tuple[str, str]]
Group = tuple[list[str], list[str]]
"""Any card of one side is a partner of any of the other."""

_PICTURE_TYPES = ".jpg", ".jpeg", ".png", ".webp", ".heic", ".avif", ".bmp", ".tif", ".tiff"
_PICTURE_SIDE = 440
_STARTERS = Path(__file__).with_name("starters")


def starters() -> dict[str, str]:
    """The lists that come with the package, by name."""
    return {path.stem: path.read_text("utf-8") for path in sorted(_STARTERS.glob("*.csv"))}


def is_picture(card: str) -> bool:
    return PureWindowsPath(card).suffix.lower() in _PICTURE_TYPES


def card_picture(data: bytes, name: str) -> bytes:
    """A photo, as a JPEG of the size that a card has room for."""
    image = decode_photo(data, name).image
    return encode_jpeg(resized(image, min(1, _PICTURE_SIDE / max(image.shape))), 88)


def made_pack(
    name: str, pairs: Pairs, pictures: Mapping[str, bytes], earlier: SavedPack | None = None
) -> SavedPack:
    """A card that the `earlier` pack has keeps its face and its dots, and need not be reprinted."""
    if earlier and earlier.kind is not Teaching.PRINTED:
        raise UnplayableError(f"“{earlier.name}” was taught from real cards, so it has no list")
    old = _cells(earlier) if earlier else {}
    kept = {old[face]: jpeg for face, jpeg in (earlier.cards if earlier else ()) if jpeg}
    pictures, cells = {**kept, **pictures}, dict(_faces(pairs, old))
    if lacking := [c for c in dict.fromkeys(cells.values()) if is_picture(c) and c not in pictures]:
        raise UnplayableError(f"the picture {lacking[0]} is in the list, but has not been given")
    fonts_for(cell for cell in cells.values() if not is_picture(cell))
    codes = dict(earlier.codes) if earlier else {}
    for face, cell in cells.items():
        if face not in codes:
            codes[face] = new_code(codes.values(), zlib.crc32(f"{face} {cell}".encode()))
    return SavedPack(
        name,
        Teaching.PRINTED,
        tuple((face, pictures[cell] if is_picture(cell) else b"") for face, cell in cells.items()),
        {face: PureWindowsPath(c).stem if is_picture(c) else c for face, c in cells.items()},
        {face: codes[face] for face in cells},
    )


def list_of(pack: SavedPack) -> str:
    """The list that a printed pack can be made from again."""
    cells, pairs = _cells(pack), list[tuple[str, str]]()
    for faces in pack.groups():
        first, second = ([cells[f] for f in faces if _picture(f).number % 2 == n] for n in (1, 0))
        pairs += zip(first, second, strict=False)
    return written(pairs)


def _cells(pack: SavedPack) -> dict[str, str]:
    return {face: pack.names[face] + ".jpg" * bool(jpeg) for face, jpeg in pack.cards}


def _picture(face: str) -> Picture:
    picture = parse_face(face)
    assert isinstance(picture, Picture)
    return picture


def _groups(pairs: Pairs) -> Iterator[Group]:
    """Lines that share a card form one group, in which every pairing must be a right one."""
    partners = defaultdict[str, set[str]](set)
    for first, second in pairs:
        partners[first].add(second)
        partners[second].add(first)
    groups: dict[frozenset[frozenset[str]], Group] = {}
    for first, second in pairs:
        for a, b in product(sorted(partners[second]), sorted(partners[first])):
            if b not in partners[a] or (a == b and len(partners[a]) > 1):
                raise UnplayableError(
                    f"“{first}” and “{second}” each have another partner, so “{a}” and “{b}” could "
                    "be left over: add them as a pair, or take one of those lines out"
                )
        sides = frozenset(map(frozenset, (partners[second], partners[first])))
        left, right = groups.setdefault(sides, ([], []))
        is_reversed = bool(left) and left[0] not in partners[second]
        left.append(second if is_reversed else first)
        right.append(first if is_reversed else second)
    return iter(groups.values())


def _faces(pairs: Pairs, old: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each card's face, and its cell of the list. `old` gives the same for an earlier pack."""
    unclaimed = {_picture(face): cell for face, cell in old.items()}
    in_use = set(unclaimed)
    fresh = count(max((face.number + face.number % 2 for face in in_use), default=0) + 1, 2)
    for sides in _groups(pairs):
        known = ((face, n) for face, cell in unclaimed.items() for n in (0, 1) if cell in sides[n])
        anchor, side = next(known, None) or (Picture(next(fresh)), 0)
        group = MatchRule.PARTNERS.family(anchor)[0]
        own = {
            f: unclaimed.pop(f) for f in [*unclaimed] if MatchRule.PARTNERS.family(f)[0] == group
        }
        opposite = anchor.number + (1 if anchor.number % 2 else -1)
        numbers = (opposite, anchor.number) if side else (anchor.number, opposite)
        for pair in zip(*sides, strict=True):
            for cell, number in zip(pair, numbers, strict=True):
                same = (f for f, was in own.items() if (f.number, was) == (number, cell))
                new = (f for n in count(1) if (f := Picture(number, n)) not in in_use)
                face = next(same, None) or next(new)
                own.pop(face, None)
                in_use.add(face)
                yield face.code, cell
