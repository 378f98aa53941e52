"""Real photos as scenes.

Their publishers give each card's name and an upright box. Training needs turned outlines and
indices, so earlier weights find those. The names stay the publishers'; the corners are
model-labelled.
"""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from rich.progress import track

from datasets.art.decks import load_image
from datasets.scenes.scene import CardLabel, Mark, Scene, save_scene
from vision.faces import BACK, FACES
from vision.geometry import (
    UNIT_SQUARE,
    Floats,
    Image,
    Quad,
    centre,
    contains,
    distance,
    floats,
    homography,
    overlap,
    project,
    rectangle,
    resized,
    sides,
    turned_box,
)
from vision.reading.eyes import Eyes
from vision.reading.readers import Look

_LONGEST_SIDE = 720


@dataclass(frozen=True)
class NamedBox:
    """`name` is like `QS`, or `Q?` for a rank alone. `part` is `card` or `index`."""

    name: str
    part: str
    box: Quad

    def chance(self, odds: Floats) -> float:
        prefix = self.name.rstrip("?")
        return float(sum(p for face, p in zip(FACES, odds, strict=True) if face.startswith(prefix)))


@dataclass
class _AlignedCard:
    name: str
    whole: Look | None = None
    indices: list[Look] = field(default_factory=list)

    def label(self) -> CardLabel:
        name = self.name
        if name.endswith("?"):
            odds = np.mean([look.odds for look in (self.whole, *self.indices) if look], axis=0)
            guess = FACES[int(odds.argmax())]
            name = guess if guess[:-1] == name[:-1] and odds.max() > 0.8 else name
        outline = None
        if whole := self.whole:
            outline = Mark(whole.outline, 1.0 if whole.showing > 0.9 else whole.showing)
        return CardLabel(name, outline, [Mark(look.box) for look in self.indices])


def _upright(quad: Quad) -> Quad:
    return rectangle(*quad.min(axis=0), *quad.max(axis=0))


def _in_corner(index: Look, whole: Look) -> bool:
    u, v = np.abs(project(centre(index.box), homography(whole.outline, UNIT_SQUARE))[0] - 0.5)
    return bool(0.26 < u < 0.49 and 0.2 < v < 0.47)


def _distinct(looks: list[Look]) -> list[Look]:
    kept: list[Look] = []
    for look in sorted(looks, key=lambda look: -look.score * look.presence):
        reach = 0.4 * sides(look.box)[1]
        if all(distance(centre(look.box), centre(other.box)) > reach for other in kept):
            kept.append(look)
    return kept


def _search_index(eyes: Eyes, image: Image, named: NamedBox) -> Look | None:
    """Find an index that the finder missed, at the angle at which it reads rightly."""
    heights = [max(sides(named.box)) * share for share in (0.8, 1.0)]
    angles = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    boxes = [turned_box(centre(named.box), h / 2, h, angle) for h in heights for angle in angles]
    best = max(eyes.indices.look(image, boxes), key=lambda look: named.chance(look.odds))
    return best if named.chance(best.odds) > 0.15 else None


def _from_card_box(named: NamedBox, wholes: list[Look], indices: list[Look]) -> _AlignedCard:
    fits = [look for look in wholes if overlap(_upright(look.outline), named.box) > 0.72]
    whole = max(fits, key=lambda look: named.chance(look.odds) + look.score, default=None)
    if whole and whole.showing < 0.9 and named.chance(whole.odds) < 0.1:
        whole = None
    own = [
        look
        for look in indices
        if named.name != BACK and contains(named.box, centre(look.box))
        if named.chance(look.odds) > 0.5
        or (whole and whole.showing > 0.93 and _in_corner(look, whole))
    ]
    return _AlignedCard(named.name, whole, own)


def _from_index_boxes(
    eyes: Eyes, image: Image, boxes: list[NamedBox], wholes: list[Look], indices: list[Look]
) -> list[_AlignedCard]:
    cards: list[_AlignedCard] = []
    for named in boxes:
        inside = [look for look in indices if contains(named.box, centre(look.box))]
        index = max(inside, key=lambda look: named.chance(look.odds), default=None)
        if index is None or named.chance(index.odds) < 0.02:
            index = _search_index(eyes, image, named)
        if index is None:
            cards.append(_AlignedCard(named.name))
            continue
        owners = [
            look
            for look in wholes
            if _in_corner(index, look) and (look.showing > 0.93 or named.chance(look.odds) > 0.3)
        ]
        whole = max(owners, key=lambda look: look.score, default=None)
        if same := next((card for card in cards if whole and card.whole is whole), None):
            same.indices.append(index)
        else:
            cards.append(_AlignedCard(named.name, whole, [index]))
    return cards


def align(eyes: Eyes, image: Image, boxes: list[NamedBox]) -> Scene:
    finds = eyes.finder.search(image, 900)
    glances = eyes.cards.glance(image, finds.cards)
    wholes = [eyes.cards.study(image, look) for look in glances if look.presence > 0.2]
    read = [eyes.indices.read(image, box, thorough=False) for box in finds.indices]
    indices = _distinct([look for look in read if look.presence > 0.5])
    cards = [_from_card_box(named, wholes, indices) for named in boxes if named.part == "card"]
    on_indices = [named for named in boxes if named.part == "index"]
    cards += _from_index_boxes(eyes, image, on_indices, wholes, indices)

    # The finder learns from a photo only if nothing in it is left out.
    used = [look for card in cards for look in card.indices]
    strays = [
        look for look in indices if look.odds.max() > 0.8 and not any(look is u for u in used)
    ]
    is_covered = len(cards) > 2 and sum(card.whole is not None for card in cards) > 0
    all_found = all(
        (card.indices or card.name == BACK) and (card.whole or is_covered) for card in cards
    )
    labels = [card.label() for card in cards if card.whole or card.indices]
    # What the finder took for a back, far from any card, is the best of counter-examples.
    mistakes = [
        look.outline
        for look in glances
        if look.odds[FACES.index(BACK) :].sum() > 0.9
        if all(overlap(look.outline, named.box) == 0 for named in boxes)
    ]
    return Scene(image, labels, mistakes, complete=all_found and not strays)


def add_photo(eyes: Eyes, image: Image, boxes: list[NamedBox], stem: Path) -> None:
    scale = min(1, _LONGEST_SIDE / max(image.shape))
    boxes = [replace(named, box=floats(named.box * scale)) for named in boxes]
    stem.parent.mkdir(parents=True, exist_ok=True)
    save_scene(align(eyes, resized(image, scale), boxes), stem)


def align_photos(eyes: Eyes, photos: Path, folder: Path) -> None:
    """`photos` holds folders, each with its pictures and a `labels.jsonl`."""
    records = [
        (listing.parent, json.loads(line))
        for listing in sorted(photos.glob("*/labels.jsonl"))
        for line in listing.read_text(encoding="utf-8-sig").splitlines()
        if line.strip()
    ]
    for source, record in track(records, "Finding corners in photos"):
        stem = folder / f"{source.name}-{Path(record['file']).stem}"
        if stem.with_suffix(".json").exists():
            continue
        boxes = [
            NamedBox(box["card"], box["part"], rectangle(*box["box"])) for box in record["boxes"]
        ]
        add_photo(eyes, load_image(source / record["file"]), boxes, stem)
