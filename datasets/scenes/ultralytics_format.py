"""Scenes out to a standard Ultralytics dataset, and people's labelled photos in from one."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import yaml
from rich.progress import track

from datasets.scenes.photos import NamedBox, add_photo
from datasets.scenes.scene import list_scenes, load_scene
from referee.rules import MalformedError, parse_face
from vision import InputError
from vision.faces import BACK, FACES, NOTHING, PICTURE
from vision.geometry import floats, rectangle
from vision.reading.eyes import Eyes
from vision.sources.photos import SUFFIXES, load_photo

_INDEX = " index"
CLASSES = [face for face in FACES if face != NOTHING]
CLASSES += [face + _INDEX for face in CLASSES if face not in (BACK, PICTURE)]
_LEAST_SHOWING = 0.45


def export_dataset(splits: dict[str, Path], folder: Path) -> None:
    """`splits` are folders of scenes, by the names `train` and `val`. Boxes are oriented."""
    for split, scenes in splits.items():
        images, labels = folder / "images" / split, folder / "labels" / split
        images.mkdir(parents=True, exist_ok=True)
        labels.mkdir(parents=True, exist_ok=True)
        for stem in track(list_scenes(scenes), f"Writing {split}"):
            shutil.copy(stem.with_suffix(".jpg"), images)
            (labels / f"{stem.stem}.txt").write_text("".join(_label_lines(stem)))
    listing = {split: f"images/{split}" for split in splits} | {"names": dict(enumerate(CLASSES))}
    (folder / "data.yaml").write_text(yaml.safe_dump(listing))


def _label_lines(stem: Path) -> Iterator[str]:
    scene = load_scene(stem)
    for card in scene.cards:
        marks = [(card.name, card.outline), *((card.name + _INDEX, mark) for mark in card.indices)]
        for name, mark in marks:
            if mark and mark.showing >= _LEAST_SHOWING:
                corners = (mark.quad / scene.image.shape[1::-1]).clip(0, 1).ravel()
                yield f"{CLASSES.index(name)} {' '.join(f'{x:.5f}' for x in corners)}\n"


def _text(path: Path) -> str:
    data = path.read_bytes()
    is_wide = data[:2] in (b"\xff\xfe", b"\xfe\xff")
    return data.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")


def _classes(folder: Path) -> dict[int, tuple[str, str]]:
    """Each class's face, and whether its boxes are round a card or an index."""
    listing = next(iter(sorted(folder.glob("*.y*ml"))), None)
    if listing is None:
        raise InputError(f"{folder} is not an Ultralytics dataset: it has no data.yaml")
    try:
        names = yaml.safe_load(_text(listing))["names"]
        numbered = dict(enumerate(names)) if isinstance(names, list) else dict(names)
    except (yaml.YAMLError, KeyError, TypeError, ValueError):
        raise InputError(f"{listing} gives no list of class names") from None
    classes = {}
    for number, name in numbered.items():
        plain = str(name).lower().replace("_", " ")
        face = plain.removesuffix(_INDEX)
        try:
            code = face if face in (BACK, PICTURE) else parse_face(face).code
        except MalformedError as error:
            raise InputError(f"{listing}, class {number}: {error}") from None
        classes[int(number)] = code, "card" if face == plain else "index"
    return classes


def read_boxes(
    path: Path, classes: dict[int, tuple[str, str]], size: Sequence[int]
) -> list[NamedBox]:
    """Upright boxes, oriented boxes and polygons alike."""
    boxes = []
    for row, line in enumerate(_text(path).splitlines(), 1):
        if not line.strip():
            continue
        box = None
        with suppress(ValueError, KeyError):
            number, *values = map(float, line.split())
            points = floats(values).reshape(-1, 2)
            if len(points) == 2:
                points = floats([points[0] - points[1] / 2, points[0] + points[1] / 2])
            if len(points) > 1 and np.abs(points - 0.5).max() < 1:
                low, high = points.min(axis=0) * size, points.max(axis=0) * size
                box = NamedBox(*classes[int(number)], rectangle(*low, *high))
        if box is None:
            raise InputError(
                f"{path}, line {row}: “{line[:60]}” is not a known class followed by "
                "coordinates from 0 to 1"
            )
        boxes.append(box)
    return boxes


def import_dataset(eyes: Eyes, dataset: Path, folder: Path) -> None:
    """A photo with no file of labels holds no card, as Ultralytics has it."""
    classes = _classes(dataset)
    photos = [path.relative_to(dataset) for path in sorted(dataset.rglob("*"))]
    photos = [path for path in photos if path.suffix.lower() in SUFFIXES and "images" in path.parts]
    if not photos:
        raise InputError(f"{dataset} has no photos in a folder called images")
    for photo in track(photos, "Finding corners in your photos"):
        stem = folder / "-".join(photo.parts).replace(".", "-")
        if not stem.with_suffix(".json").exists():
            parts = ("labels" if part == "images" else part for part in photo.parts)
            labels, image = (
                dataset.joinpath(*parts).with_suffix(".txt"),
                load_photo(dataset / photo).image,
            )
            boxes = read_boxes(labels, classes, image.shape[1::-1]) if labels.exists() else []
            add_photo(eyes, image, boxes, stem)
