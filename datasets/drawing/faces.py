"""Invented decks: far more kinds of index and pip layout than any folder of art holds."""

import cv2
import numpy as np

from datasets.art.decks import HEIGHT, WIDTH, Print, repeated
from datasets.art.library import Art
from datasets.chance import Chance, Colour
from datasets.drawing.stamps import blank, cutting, fonts, glyph, scribble, stamp, typeset_pips
from vision.faces import JOKER
from vision.geometry import Image, rectangle

_CORNERS = [(x, y) for x in (-1.0, 1.0) for y in (-1.0, 1.0)]
_SIX = [*_CORNERS, (-1, 0), (1, 0)]
_EIGHT = [*_CORNERS, *((x, y / 3) for x, y in _CORNERS)]
PIP_LAYOUTS: dict[str, list[list[tuple[float, float]]]] = {
    "2": [[(0, -1), (0, 1)]],
    "3": [[(0, -1), (0, 0), (0, 1)]],
    "4": [_CORNERS],
    "5": [[*_CORNERS, (0, 0)]],
    "6": [_SIX],
    "7": [[*_SIX, (0, -0.5)]],
    "8": [[*_SIX, (0, -0.5), (0, 0.5)]] * 3 + [_EIGHT],
    "9": [[*_EIGHT, (0, 0)]] * 5 + [[*_EIGHT, (0, -2 / 3)]],
    "10": [[*_EIGHT, (0, -2 / 3), (0, 2 / 3)]],
}
_LETTERS = ("AJQK",) * 6 + ("ABDK",) * 2 + ("1VDR",) * 2


class InventedDeck:
    """One consistent style, drawn at random. Courts and jokers borrow their figures from art."""

    _is_ornate = False
    """All its aces are ornate, and not only the ace of spades."""

    def __init__(self, art: Art, chance: Chance) -> None:
        self._art, self._chance = art, chance
        self._figures = art.deck(chance)
        borrowed = art.deck(chance).pips
        typeset = len(borrowed) < 4 or chance.happens(0.2)
        self._pips = chance.choice(typeset_pips()) if typeset else borrowed
        self._font, self._stroke = chance.choice(fonts()), chance.choice((0, 0, 0, 1, 2, 3))
        self._letters = dict(zip("AJQK", chance.choice(_LETTERS), strict=True))
        self._choose_colours()
        self._choose_sizes(jumbo=chance.happens(0.2))

    def _choose_sizes(self, jumbo: bool) -> None:
        chance = self._chance
        self._rank_height = chance.uniform(48, 72) if jumbo else chance.uniform(19, 46)
        self._rank_width = self._rank_height * chance.uniform(0.45, 0.8)
        self._ten_width = chance.uniform(1.0, 1.45)
        self._small_pip = self._rank_height * chance.uniform(0.55, 0.9)
        self._index_x = chance.uniform(5, 15) + self._rank_width * 0.62
        self._index_top, self._gap = chance.uniform(9, 24), chance.uniform(2, 9)
        self._four_corners = chance.happens(0.3)
        self._pip_height = chance.uniform(30, 44) if jumbo else chance.uniform(46, 70)
        self._pip_slimness = chance.uniform(0.82, 1.08)
        self._inset = self._index_x + self._rank_width * 0.62 + chance.uniform(0, 5)
        self._spread_x = max(24, WIDTH / 2 - self._inset - self._pip_height * 0.42)
        self._spread_x = min(self._spread_x, chance.uniform(46, 74))
        self._spread_y = chance.uniform(64, 92) if jumbo else chance.uniform(96, 132)
        self._framed_pips = jumbo and chance.happens(0.6)
        self._framed_courts, self._wide_courts = chance.happens(0.6), chance.happens(0.35)
        self._aspect = chance.uniform(1.36, 1.58)

    def _choose_colours(self) -> None:
        chance = self._chance
        self._paper = chance.near((243, 246, 247), 8)
        red = chance.near(chance.choice(((35, 30, 205), (55, 30, 175), (40, 60, 230))), 22)
        black = chance.near((28, 25, 25), 14)
        self._inks = {"C": black, "D": red, "H": red, "S": black}
        if chance.happens(0.07):
            self._use_four_inks()

    def _use_four_inks(self) -> None:
        chance = self._chance
        diamonds = chance.choice(((190, 70, 25), (20, 140, 240)))
        self._inks |= {"C": chance.near((50, 130, 25), 25), "D": chance.near(diamonds, 25)}

    def face(self, name: str) -> Print:
        image = blank(WIDTH, HEIGHT, self._paper)
        if name == JOKER:
            return self._joker(image)
        self._middle(image, name[:-1], name[-1])
        return self._indexed(image, name)

    def _middle(self, image: Image, rank: str, suit: str) -> None:
        if rank == "A":
            self._ace(image, suit)
        elif rank in PIP_LAYOUTS:
            self._number(image, rank, suit)
        else:
            self._court(image, rank, suit)

    def _pip(
        self, image: Image, suit: str, x: float, y: float, height: float, inverted: bool = False
    ) -> None:
        mask = self._pips[suit]
        width = height * min(1.05, mask.shape[1] / mask.shape[0] * self._pip_slimness)
        stamp(image, mask[::-1] if inverted else mask, x, y, width, height, self._inks[suit])

    def _frame(self, image: Image, top: float, colour: Colour) -> None:
        left = int(self._inset)
        cv2.rectangle(image, (left, int(top)), (WIDTH - left, HEIGHT - int(top)), colour, 2)

    def _number(self, image: Image, rank: str, suit: str) -> None:
        if self._framed_pips:
            self._frame(image, HEIGHT / 2 - self._spread_y - 26, self._chance.colour(high=0.7))
        for x, y in self._chance.choice(PIP_LAYOUTS[rank]):
            at = WIDTH / 2 + x * self._spread_x, HEIGHT / 2 + y * self._spread_y
            self._pip(image, suit, *at, self._pip_height, inverted=y > 0)

    def _ace(self, image: Image, suit: str) -> None:
        chance, middle = self._chance, (WIDTH // 2, HEIGHT // 2)
        if not chance.happens(0.8 if suit == "S" or self._is_ornate else 0.15):
            self._pip(image, suit, *middle, self._pip_height * chance.uniform(1, 1.5))
            return
        size = chance.uniform(90, 190)
        if chance.happens(0.5) or self._is_ornate:
            self._filigree(image, size * 0.55, self._inks[suit], chance.randint(20, 120))
        self._pip(image, suit, *middle, size * chance.uniform(0.2 if self._is_ornate else 0.6, 1))
        self._filigree(
            image, size * 0.33, self._paper, chance.randint(0, 70 + 90 * self._is_ornate)
        )
        for line in range(chance.randint(0, 3)):
            y = middle[1] + size / 2 + 12 + 16 * line
            scribble(image, chance, middle[0], y, chance.uniform(7, 14), self._inks[suit])

    def _filigree(self, image: Image, radius: float, colour: Colour, curls: int) -> None:
        chance = self._chance
        for _ in range(curls):
            reach, bearing = radius * chance.random() ** 0.5, chance.angle()
            axes, tilt = (chance.randint(2, 14), chance.randint(2, 9)), chance.randint(0, 180)
            for side in (1, -1):
                x, y = side * reach * np.cos(bearing) * 0.85, reach * np.sin(bearing)
                at = int(WIDTH / 2 + x), int(HEIGHT / 2 + y)
                cv2.ellipse(image, at, axes, side * tilt, 0, 290, colour, 1 + curls % 2)

    def _court(self, image: Image, rank: str, suit: str) -> None:
        chance = self._chance
        left, top = (14, 22) if self._wide_courts else (int(self._inset), chance.randint(20, 48))
        size = WIDTH - 2 * left, HEIGHT - 2 * top
        # Figures differ from land to land, so they must often say nothing about the rank.
        figure = rank if chance.happens(0.5) else chance.choice("JQK")
        art = self._court_figure(figure + suit, size)
        art = np.asarray(cv2.resize(art[:, :: chance.choice((1, -1))], size), np.uint8)
        region = image[top:-top, left:-left]
        region[:] = cv2.multiply(art, region, scale=1 / 255)
        if self._framed_courts and not self._wide_courts:
            self._frame(image, top, chance.colour(high=0.6))
        if not self._wide_courts and chance.happens(0.7):
            height = self._pip_height * 0.85
            x, y = chance.choice((left + 28, WIDTH - left - 28)), top + 34
            for at, inverted in (((x, y), False), ((WIDTH - x, HEIGHT - y), True)):
                cv2.circle(image, at, int(height * 0.62), self._paper, -1)
                self._pip(image, suit, *at, height, inverted)

    def _court_figure(self, name: str, size: tuple[int, int]) -> Image:
        if self._chance.happens(0.12):
            return cutting(self._art.picture(self._chance), self._chance, *size)
        return self._figures.image(name)[30:-30, 46:-46]

    def _joker_figure(self) -> Image:
        deck = self._chance.choice([deck for deck in self._art.decks if deck.names(JOKER)])
        return deck.image(self._chance.choice(deck.names(JOKER)))

    def _indexed(self, image: Image, name: str) -> Print:
        rank, suit = name[:-1], name[-1]
        text = self._letters.get(rank, rank)
        width = self._rank_width * {"10": self._ten_width, "1": 0.55, "J": 0.8}.get(text, 1)
        is_court = rank in "JQK"
        pip = self._small_pip * (1.3 if is_court and self._wide_courts else 1)
        x, top = self._index_x, self._index_top
        bottom = top + self._rank_height + self._gap + pip
        half = max(width, pip * 0.9, self._rank_width) / 2 + 2
        for _ in range(2):
            for column in (x, WIDTH - x) if self._four_corners else (x,):
                if is_court:
                    corner = int(column - half), int(top - 3)
                    cv2.rectangle(image, corner, (int(column + half), int(bottom)), self._paper, -1)
                mask, y = glyph(text, self._font, self._stroke), top + self._rank_height / 2
                stamp(image, mask, column, y, width, self._rank_height, self._inks[suit])
                self._pip(image, suit, column, bottom - pip / 2, pip)
            image = np.asarray(cv2.rotate(image, cv2.ROTATE_180), np.uint8)
        box = rectangle(x - half, top - 2, x + half, bottom + 2)
        return Print(name, image, repeated(box, self._four_corners), self._aspect)

    def _joker(self, image: Image) -> Print:
        chance = self._chance
        figure = self._joker_figure()[35:-35, 45:-45]
        image[35:-35, 45:-45] = figure[:, :: chance.choice((1, -1))]
        colour, step = self._inks[chance.choice("HS")], chance.uniform(17, 27)
        x, top = self._index_x, self._index_top
        for _ in range(2):
            for row, letter in enumerate("JOKER"):
                mask = glyph(letter, self._font, self._stroke)
                stamp(image, mask, x, top + (row + 0.5) * step, step * 0.8, step * 0.85, colour)
            image = np.asarray(cv2.rotate(image, cv2.ROTATE_180), np.uint8)
        box = rectangle(x - step * 0.7, top - 2, x + step * 0.7, top + 5 * step + 2)
        return Print(JOKER, image, repeated(box, False), self._aspect)
