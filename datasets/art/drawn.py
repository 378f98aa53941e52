"""A folder of art that is drawn from nothing: `python -m datasets.art.drawn FOLDER`."""

from pathlib import Path

import cv2
import matplotlib
import numpy as np
import typer

from datasets.art.decks import HEIGHT, WIDTH
from datasets.chance import Chance
from datasets.drawing.backs import cartoon, pattern
from datasets.drawing.faces import InventedDeck
from datasets.drawing.stamps import SUIT_SIGNS, blank, glyph
from vision.faces import JOKER, RANKS, SUITS
from vision.geometry import Image, as_bytes

_FONTS = "DejaVuSerif-Bold", "DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif", "STIXGeneralBol"
_HELD_OUT_DECKS = 2
_TABLE_SIDE = 384
_ROBES = (40, 40, 200), (150, 70, 30), (40, 190, 235), (30, 30, 30), (240, 240, 240)
_LINE = (60, 30, 25)


def _font(name: str) -> Path:
    """Matplotlib's fonts are used, since they are the same on every system."""
    return Path(matplotlib.get_data_path(), "fonts/ttf", f"{name}.ttf")


class _DrawnDeck(InventedDeck):
    """An invented deck that draws its own figures."""

    def __init__(self, chance: Chance, font: Path) -> None:
        self._chance, self._font, self._stroke, self._letters = chance, font, 0, {}
        self._pips = {suit: glyph(sign, _font("DejaVuSans")) for suit, sign in SUIT_SIGNS.items()}
        self._choose_colours()
        self._choose_sizes(jumbo=False)
        self._rank_height, self._rank_width = chance.uniform(36, 42), chance.uniform(24, 27)
        self._index_x, self._small_pip, self._inset, self._spread_x = 27, 27, 46, 52
        self._pip_height, self._wide_courts, self._four_corners = 54, False, False

    def _court_figure(self, name: str, size: tuple[int, int]) -> Image:
        image, chance = blank(WIDTH, HEIGHT, (255, 255, 255)), self._chance
        for _ in range(16):
            corners = [(chance.randint(10, 240), chance.randint(95, 190)) for _ in range(4)]
            cv2.fillPoly(image, [np.array(corners)], chance.choice(_ROBES), cv2.LINE_AA)
            cv2.polylines(image, [np.array(corners)], True, _LINE, 2, cv2.LINE_AA)
        x = chance.randint(115, 145)
        for colour, thickness in (((225, 235, 250), -1), (_LINE, 2)):
            cv2.ellipse(image, (x, 68), (34, 32), 0, 0, 360, colour, thickness, cv2.LINE_AA)
        for eye in (-13, 13):
            cv2.circle(image, (x + eye, 62), 3, _LINE, -1, cv2.LINE_AA)
        cv2.rectangle(image, (x - 38, 12), (x + 38, 42), chance.choice(_ROBES[:3]), -1)
        image[HEIGHT // 2 :] = image[: HEIGHT // 2][::-1, ::-1]
        return image

    def _joker_figure(self) -> Image:
        figure = cv2.resize(self._court_figure(JOKER, (WIDTH, HEIGHT)), (140, 240))
        return np.pad(figure, ((55, 55), (55, 55), (0, 0)), constant_values=245)


def _table(chance: Chance) -> Image:
    """Returns wood, whose grain runs one way, or a cloth with a fine weave."""
    side, is_wood = _TABLE_SIDE, chance.happens(0.5)
    colour = chance.near((60, 105, 150), 22) if is_wood else chance.colour(0.3, 0.3, 0.65)
    fibres = chance.arrays().standard_normal((side // 3, 6 if is_wood else side // 3), np.float32)
    grain = 0.07 * cv2.resize(fibres, (side, side)) + 0.05 * chance.waves(side, side, 8)
    return as_bytes(blank(side, side, colour) * (1 + grain[..., None]))


def _picture(chance: Chance) -> Image:
    rows = [np.hstack([cartoon(chance) for _ in range(3)]) for _ in range(2)]
    return as_bytes(
        np.vstack(rows) * (1 + 0.1 * chance.waves(3 * WIDTH, 2 * HEIGHT, 40))[..., None]
    )


def _hand(chance: Chance) -> Image:
    """Returns a shaded cut-out with alpha, whose wrist is at the right."""
    mask = np.zeros((200, 300), np.uint8)
    cv2.line(mask, (240, 100), (300, 100), (255,), 78)
    cv2.ellipse(mask, (190, 100), (72, 56), 0, 0, 360, (255,), -1)
    spread, curl = chance.uniform(1.0, 1.45), chance.uniform(0, 45)
    for aside, tip in ((-39, 48), (-13, 26), (13, 38), (39, 70)):
        end = round(tip + curl * chance.random()), round(100 + aside * spread)
        cv2.line(mask, (150, 100 + aside), end, (255,), 22)
    cv2.line(mask, (215, 70), (chance.randint(130, 170), 18), (255,), 27)
    depth = np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3) / 16, 1)
    shade = 0.55 + 0.45 * depth**0.5 + 0.04 * chance.waves(300, 200, 14)
    return as_bytes(np.dstack([blank(300, 200, (135, 160, 205)) * shade[..., None], mask]))


def _save(path: Path, image: Image) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    quality = cv2.IMWRITE_WEBP_QUALITY if path.suffix == ".webp" else cv2.IMWRITE_JPEG_QUALITY
    path.write_bytes(cv2.imencode(path.suffix, image, [quality, 90])[1].tobytes())


def draw_art(folder: Path, decks: int = 12) -> None:
    """Fill a folder with decks, tables, pictures and hands. The first two decks are held out."""
    for number in range(32):
        _save(folder / f"tables/{number}-surface.jpg", _table(Chance(f"table {number}")))
    for number in range(6):
        _save(folder / f"tables/clutter-{number}.jpg", _picture(Chance(f"picture {number}")))
        _save(folder / f"hands/{number}.webp", _hand(Chance(f"hand {number}")))
    rows = ["deck\tfamily\tAJQK_letters"]
    for number in range(decks):
        chance = Chance(name := f"drawn-{number}")
        deck = _DrawnDeck(chance, _font(_FONTS[number % len(_FONTS)]))
        sides = {rank + suit: deck.face(rank + suit).image for rank in RANKS for suit in SUITS}
        back = pattern(chance, WIDTH - 28, HEIGHT - 28, chance.choice(_ROBES[:2]), _ROBES[-1])
        sides["back1"] = np.pad(back, ((14, 14), (14, 14), (0, 0)), constant_values=243)
        sides["joker1"] = deck.face(JOKER).image
        for side, image in sides.items():
            _save(folder / "decks" / name / f"{side}.webp", image)
        rows.append(f"{name}\t{'held-out' if number < _HELD_OUT_DECKS else name}\tAJQK")
    (folder / "decks/decks.tsv").write_text("\n".join(rows) + "\n", "utf-8")


if __name__ == "__main__":
    typer.run(draw_art)
