"""Decks of drawn cards, and where their indices and pips lie."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from vision.faces import SUITS
from vision.geometry import Image, Quad, as_bytes, floats, rectangle

WIDTH, HEIGHT = 250, 350


@dataclass(frozen=True)
class Print:
    """One side of a card: its name, its picture, and the upright boxes of its indices."""

    name: str
    image: Image
    indices: list[Quad] = field(default_factory=list)
    aspect: float = HEIGHT / WIDTH
    rounding: float = 0.05
    """The radius of its corners, in widths. A half makes a square tile round."""
    thickness: float = 0.0
    """In widths."""
    board: tuple[int, int, int] = (200, 200, 200)
    """The colour of its sides."""


def load_image(path: Path, flags: int = cv2.IMREAD_COLOR) -> Image:
    image = cv2.imdecode(np.fromfile(path, np.uint8), flags) if path.stat().st_size else None
    if image is None:
        raise ValueError(f"{path} is not a picture")
    return np.asarray(image, np.uint8)


def repeated(box: Quad, four_corners: bool) -> list[Quad]:
    """The top left index and its copies in the other corners, each upright to itself."""
    boxes = [box]
    if four_corners:
        boxes.append(floats(box + (WIDTH - box[0, 0] - box[1, 0], 0)))
    return boxes + [floats((WIDTH, HEIGHT) - top) for top in boxes]


def ink(image: Image) -> Image:
    """How far each pixel is from the paper, from 0 to 255."""
    darkest = image.min(axis=2).astype(np.float32)
    paper = float(np.percentile(darkest, 70))
    darkness = np.clip(paper - darkest, 0, None)
    return as_bytes(darkness * 255 / max(float(np.percentile(darkness, 99)), 1))


def _blots(image: Image) -> list[tuple[int, int, int, int]]:
    """Boxes of the marks on a card, less its outline and frames."""
    _, _, stats, _ = cv2.connectedComponentsWithStats((ink(image) > 110).astype(np.uint8))
    return [
        (x, y, x + w, y + h)
        for x, y, w, h, size in stats[1:].tolist()
        if size > 25 and 4 < w < 90 and 8 < h < 100 and size > 0.15 * w * h and min(x, y) > 0
    ]


class Deck:
    """A folder of pictures named like `QS.webp`, `joker1.webp` and `back1.webp`."""

    def __init__(self, folder: Path, family: str, letters: str = "AJQK") -> None:
        self.name = folder.name
        self.family = family
        self.letters = letters
        self._files = {path.stem: path for path in sorted(folder.glob("*.webp"))}
        self._images: dict[str, Image] = {}

    def names(self, prefix: str) -> list[str]:
        return [name for name in self._files if name.startswith(prefix)]

    def image(self, name: str) -> Image:
        if name not in self._images:
            image = load_image(self._files[name])
            self._images[name] = np.asarray(cv2.resize(image, (WIDTH, HEIGHT)), np.uint8)
        return self._images[name]

    def face(self, name: str) -> Print:
        return Print(name, self.image(name), self.indices)

    @property
    def is_trained_on(self) -> bool:
        """Whether it has indices, and is not Dutch, whose queen has the French jack's letter."""
        return self.letters != "ABVH" and bool(self.indices)

    @cached_property
    def indices(self) -> list[Quad]:
        """The boxes of its indices, found on the twos and threes, whose pips keep clear of them."""
        boxes, on_the_right = [], 0
        for name in (rank + suit for rank in "23" for suit in SUITS):
            marks = [mark for mark in _blots(self.image(name)) if mark[1] < 110 and mark[3] < 165]
            on_the_right += sum(mark[0] > 0.7 * WIDTH for mark in marks) >= 2
            left = np.array([mark for mark in marks if mark[0] + mark[2] < 0.66 * WIDTH])
            if len(left):
                boxes.append([*left[:, :2].min(0), *left[:, 2:].max(0)])
        if not boxes:
            return []
        x0, y0, x1, y1 = np.median(boxes, axis=0)
        box = rectangle(x0 - 2, y0 - 2, x1 + 2, max(y1 + 2, y0 + 1.3 * (x1 - x0)))
        return repeated(box, on_the_right >= 6)

    @cached_property
    def pips(self) -> dict[str, Image]:
        """Each suit's shape as a mask, from the top of its two."""
        pips = {}
        for suit in SUITS:
            image = self.image("2" + suit)
            for x0, y0, x1, y1 in _blots(image):
                if x0 < WIDTH / 2 < x1 and y1 < HEIGHT / 2 and x1 - x0 > 24 and y1 - y0 > 28:
                    pips[suit] = ink(image)[y0:y1, x0:x1]
        return pips
