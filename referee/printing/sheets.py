"""A printed pack as a PDF: a page of faces and then its page of backs, nine cards to each."""

import io
import logging
from collections.abc import Iterator
from itertools import product

from fpdf import FPDF, ViewerPreferences
from fpdf.enums import Duplex

from referee.printing.fonts import CAN_SHAPE, font_of, fonts_for
from referee.printing.paper import Paper
from referee.record.home import StoreError
from referee.record.saved_pack import SavedPack, Teaching
from referee.rules import MatchRule, parse_face
from vision.pictures.dots import DOT_RADIUS, HEIGHT, WIDTH, centres

ACROSS = DOWN = 3
# Millimetres.
_BORDER, _ROOM = 3.5, (50.0, 38.0)
_LARGEST_TYPE, _SMALLEST_ON_ONE_LINE, _SMALLEST_TYPE = 30.0, 9.0, 3.0
_LEADING = 1.25
_POINTS = 72 / 25.4
# Each is dark in grey too.
_INKS = (20, 60, 150), (150, 30, 20)
_BACK, _BACK_PATTERN = (16, 70, 90), (110, 180, 190)

# It warns of each table of a font that a PDF has no use for.
logging.getLogger("fontTools").setLevel(logging.ERROR)


def card_corners(width: float, height: float) -> Iterator[tuple[float, float]]:
    """Yield each card's top left corner. The cards are centred, so backs line up either way."""
    left, top = (width - ACROSS * WIDTH) / 2, (height - DOWN * HEIGHT) / 2
    return ((left + x * WIDTH, top + y * HEIGHT) for y, x in product(range(DOWN), range(ACROSS)))


def sheets(pack: SavedPack, paper: Paper) -> bytes:
    if pack.kind is not Teaching.PRINTED:
        raise StoreError(f"“{pack.name}” was taught from real cards, so there is nothing to print")
    pdf = _Sheets(pack, paper)
    for first in range(0, len(pack.cards), ACROSS * DOWN):
        pdf.add_page()
        pdf.cutting_marks()
        for (face, jpeg), corner in zip(pack.cards[first:], pdf.corners, strict=False):
            pdf.face(face, jpeg, *corner)
        pdf.add_page()
        for corner in pdf.corners:
            pdf.back(*corner)
    return bytes(pdf.output())


class _Sheets(FPDF):
    def __init__(self, pack: SavedPack, paper: Paper) -> None:
        super().__init__(unit="mm", format=paper.value)
        self._pack, self.corners = pack, list(card_corners(self.w, self.h))
        self._fonts = fonts_for(pack.names[face] for face, jpeg in pack.cards if not jpeg)
        for font in self._fonts:
            self.add_font(font.stem, fname=font)
        self.set_fallback_fonts([font.stem for font in self._fonts])
        self.set_text_shaping(CAN_SHAPE)
        self.set_title(pack.name)
        self.set_auto_page_break(False)
        self.alias_nb_pages("")  # Or a card that says {nb} would say how many pages there are.
        self.c_margin = 0
        self.viewer_preferences = ViewerPreferences(
            duplex=Duplex.DUPLEX_FLIP_LONG_EDGE, print_scaling="None"
        )

    def cutting_marks(self) -> None:
        """Draw a pale line round each card, and a dark one in the margin at each end of a cut."""
        self.set_line_width(0.1)
        self.set_draw_color(200)
        for x, y in self.corners:
            self.rect(x, y, WIDTH, HEIGHT)
        self.set_draw_color(0)
        left, top = self.corners[0]
        for x in (left + n * WIDTH for n in range(ACROSS + 1)):
            for y in (top - 6, self.h - top + 1):
                self.line(x, y, x, y + 5)
        for y in (top + n * HEIGHT for n in range(DOWN + 1)):
            for x in (left - 6, self.w - left + 1):
                self.line(x, y, x + 5, y)

    def face(self, face: str, jpeg: bytes, x: float, y: float) -> None:
        self.set_fill_color(*_INKS[self._side(face)])
        for across, down in centres(self._pack.codes[face]):
            corner = x + across - DOT_RADIUS, y + down - DOT_RADIUS
            self.ellipse(*corner, 2 * DOT_RADIUS, 2 * DOT_RADIUS, "F")
        width, height = _ROOM
        left, top = x + (WIDTH - width) / 2, y + (HEIGHT - height) / 2
        if jpeg:
            self.image(io.BytesIO(jpeg), left, top, width, height, keep_aspect_ratio=True)
            return
        text = self._pack.names[face]
        size, lines = self._fit(text)
        self.set_xy(left, top + (height - lines * size * _LEADING) / 2)
        self.multi_cell(width, size * _LEADING, text, align="C")
        if self._is_another_upside_down(text):
            self.set_fill_color(0)
            self.rect(x + WIDTH / 2 - 8, y + HEIGHT / 2 + 0.58 * size, 16, 1, "F")

    def _side(self, face: str) -> int:
        """Return which side of the list a card is on, for its dots' colour. Twins share one."""
        names, card = self._pack.names, parse_face(face)
        alike = (parse_face(other) for other in names if names[other] == names[face])
        is_twin = any(MatchRule.PARTNERS.matches(card, other) for other in alike)
        return int(not is_twin and not MatchRule.PARTNERS.family(card)[1])

    @staticmethod
    def _is_another_upside_down(text: str) -> bool:
        """Say whether text reads as other text upside down, as 6 and b do, and needs a line."""
        turned = text[::-1].translate(str.maketrans("69bqdpnuMW", "96qbpdunWM"))
        return set(text) <= set("01689bqdpnuMW") and turned != text and turned[0] != "0"

    def _fit(self, text: str) -> tuple[float, int]:
        """Sets the largest type that fits, and gives its size and the number of lines."""
        width, height = _ROOM
        size, family = _LARGEST_TYPE, font_of(text, self._fonts).stem
        while True:
            self.set_font(family, size=size * _POINTS)
            parts = [text] if size > _SMALLEST_ON_ONE_LINE else text.split()
            is_narrow = all(self.get_string_width(part) < width - 1 for part in parts)
            # A script with no spaces, or a very long word, has to be broken somewhere.
            if is_narrow or size < _SMALLEST_ON_ONE_LINE / 2:
                lines = self.multi_cell(width, size, text, dry_run=True, output="LINES")
                assert isinstance(lines, list)
                if len(lines) * size * _LEADING <= height or size < _SMALLEST_TYPE:
                    return size, len(lines)
            size *= 0.92

    def back(self, x: float, y: float) -> None:
        """Draw a back that is dark and busy, so that no face can be made out through it."""
        width, height = WIDTH - 2 * _BORDER, HEIGHT - 2 * _BORDER
        self.set_fill_color(*_BACK)
        self.rect(x + _BORDER, y + _BORDER, width, height, "F", round_corners=True, corner_radius=2)
        self.set_fill_color(*_BACK_PATTERN)
        for row, column in product(range(-8, 9), range(-5, 6)):
            cx, cy = x + WIDTH / 2 + 4.5 * column, y + HEIGHT / 2 + 4.3 * row
            reach = 1.7 if (row + column) % 2 else 0.9
            diamond = (cx - reach, cy), (cx, cy - reach), (cx + reach, cy), (cx, cy + reach)
            self.polygon(diamond, style="F")
