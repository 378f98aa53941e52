"""A labelled picture, and folders of them."""

import json
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from datasets.art.decks import load_image
from vision.geometry import Image, Quad, floats


@dataclass(frozen=True)
class Mark:
    """A card's whole outline, or an index's box, and the share of it that shows."""

    quad: Quad
    showing: float = 1.0


@dataclass(frozen=True)
class CardLabel:
    """`name` is like `QS`, `back` or `joker`; `Q?` is a rank alone."""

    name: str
    outline: Mark | None
    indices: list[Mark] = field(default_factory=list)


@dataclass(frozen=True)
class Scene:
    """`things` are not cards. Only in a `complete` scene is every card and index labelled."""

    image: Image
    cards: list[CardLabel]
    things: list[Quad] = field(default_factory=list)
    complete: bool = True
    owners: Image | None = None
    """Which of the cards shows at each pixel, counting from 1, if that is known."""


def _numbers(mark: Mark) -> list[float]:
    return [round(float(value), 2) for value in (*mark.quad.ravel(), mark.showing)]


def _mark(numbers: list[float]) -> Mark:
    return Mark(floats(numbers[:8]).reshape(4, 2), numbers[8])


def save_scene(scene: Scene, stem: Path, quality: int = 90) -> None:
    """The labels are put in place last, so that a scene cut short by a kill is not listed."""
    _, jpeg = cv2.imencode(".jpg", scene.image, [cv2.IMWRITE_JPEG_QUALITY, quality])
    np.asarray(jpeg).tofile(stem.with_suffix(".jpg"))
    if scene.owners is not None:
        np.asarray(cv2.imencode(".png", scene.owners)[1]).tofile(stem.with_suffix(".png"))
    save_labels(scene, stem)


def save_labels(scene: Scene, stem: Path) -> None:
    cards = [
        [card.name, card.outline and _numbers(card.outline), [*map(_numbers, card.indices)]]
        for card in scene.cards
    ]
    things = [_numbers(Mark(quad)) for quad in scene.things]
    partial = stem.with_suffix(".part")
    partial.write_text(json.dumps({"cards": cards, "things": things, "complete": scene.complete}))
    partial.replace(stem.with_suffix(".json"))


def load_scene(stem: Path) -> Scene:
    labels = json.loads(stem.with_suffix(".json").read_text())
    cards = [
        CardLabel(name, _mark(outline) if outline else None, [*map(_mark, indices)])
        for name, outline, indices in labels["cards"]
    ]
    things = [_mark(numbers).quad for numbers in labels["things"]]
    has_owners = (path := stem.with_suffix(".png")).exists()
    owners = load_image(path, cv2.IMREAD_GRAYSCALE) if has_owners else None
    return Scene(load_image(stem.with_suffix(".jpg")), cards, things, labels["complete"], owners)


def list_scenes(folder: Path) -> list[Path]:
    return sorted(folder.rglob("*.json"))
