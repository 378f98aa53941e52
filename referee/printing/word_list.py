"""A list of pairs, as people type it, paste it, or save it from a spreadsheet."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from charset_normalizer import from_bytes

from referee.rules import MalformedError
from referee.rules.variant import LONGEST_CARD_NAME, MOST_PAIRS

LARGEST_LIST = 2**16
_COMMAS = "\t;,|，、،"
_TYPED_BREAKS = r"\s+[=→]\s+", r"(?<=\D)\s+[-–—]\s+(?=\D)", r"(?<=\D):\s+"
"""Between two cards, where no line has a comma. A dash or a colon among digits is a sum's."""
_BULLET = re.compile(r"^(?:[0-9]{1,3}[.)]|[-*•])\s+(?=\D)")
_HEADINGS = re.compile(
    "(?:words?|terms?|definitions?|meanings?|translations?|questions?|answers?|sums?|front|back"
    "|(?:first |second )?(?:cards?|sides?|columns?)|pairs?|partners?|match|pictures?|left|right"
    "|english|french|german|spanish|italian|welsh|latin)(?: ?[12ab])?",
    re.IGNORECASE,
)


class Line(NamedTuple):
    number: int
    columns: list[str]

    @property
    def cells(self) -> list[str]:
        return [*filter(None, self.columns)]


@dataclass(frozen=True)
class WordList:
    pairs: list[tuple[str, str]]
    notes: list[str]
    """What was passed over, for the user to check."""


def list_text(data: bytes) -> str:
    if len(data) > LARGEST_LIST:
        raise MalformedError(f"the list is over the limit of {LARGEST_LIST // 2**10} kB")
    found = from_bytes(data, threshold=1, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if found is None or re.search("[\x00-\x08]", str(found)):
        raise MalformedError("the list is not text: from a spreadsheet, save it as CSV")
    return str(found)


def read_word_list(text: str) -> WordList:
    """Read a list of two cards to a line, or one for a pair of twins.

    >>> read_word_list("French;English\\nchat;cat\\n0,5;½").pairs
    [('chat', 'cat'), ('0,5', '½')]
    """
    text = re.sub(r"\A(?:sep=.\r?\n|\"sep=.\"\r?\n)", "\n", text.replace("\ufeff", ""))
    lines, notes = _lines(text.rstrip("\x1a")), []
    if (narrowed := _two_columns(lines)) != lines:
        notes.append("Only the first two columns of words were read.")
    lines = [line for line in narrowed if line.cells]
    width = 2 if 2 * sum(len(line.cells) > 1 for line in lines) >= len(lines) else 1
    while len(lines) > 1 and _is_heading(lines[0].cells, width):
        line = lines.pop(0)
        notes.append(f"Line {line.number}, “{', '.join(line.cells)}”, was taken for a heading.")
        if len(line.cells) >= width:  # The columns have been named.
            break
    pairs: dict[frozenset[str], tuple[str, str]] = {}
    for number, cells in _without_bullets([(line.number, line.cells) for line in lines]):
        _check(number, cells, width)
        if frozenset(cells) in pairs:
            notes.append(f"Line {number} repeats an earlier pair, and was left out.")
        pairs.setdefault(frozenset(cells), (cells[0], cells[-1]))
    if not 0 < len(pairs) <= MOST_PAIRS:
        raise MalformedError(f"a list holds 1 to {MOST_PAIRS} pairs, not {len(pairs)}")
    return WordList(list(pairs.values()), notes)


def written(pairs: list[tuple[str, str]]) -> str:
    """Return a list that reads back as these pairs."""
    rows = ([_quoted(card) for card in pair] for pair in pairs)
    lines = [", ".join(row) for row in rows]
    is_mistakable = bool(pairs) and _is_heading(list(pairs[0]), 2)
    return "\n".join(["Card 1, Card 2"] * is_mistakable + lines)


def _quoted(card: str) -> str:
    is_plain = not set(card) & {*_COMMAS, '"'}
    return card if is_plain else '"{}"'.format(card.replace('"', '""'))


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).replace("\u200b", "").split())


def _split(text: str, comma: str) -> list[Line]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=comma, skipinitialspace=True)
    try:
        rows = [Line(reader.line_num, [*map(_tidy, row)]) for row in reader]
    except csv.Error as error:
        raise MalformedError(f"line {reader.line_num} cannot be read: {error}") from None
    return [row for row in rows if row.cells]


def _lines(text: str) -> list[Line]:
    """Split at the mark that suits its quotes and parts most lines, or else the rarer in words."""

    def fit(comma: str) -> tuple[int, int, int]:
        lines = _split(text, comma)
        # In “chat,,” it is the comma that parts the columns, though one has nothing in it.
        whole = sum(line.cells[-1][-1] not in _COMMAS for line in lines)
        quotes = sum(cell.count('"') for line in lines for cell in line.cells)
        return -quotes, sum(len(line.cells) > 1 for line in lines), whole

    lines = _split(text, max(_COMMAS, key=fit))
    if all(len(line.cells) == 1 for line in lines):
        for mark in _TYPED_BREAKS:
            parted = [Line(line.number, re.split(mark, line.cells[0])) for line in lines]
            if 2 * sum(len(line.cells) == 2 for line in parted) > len(lines):
                return parted
    return lines


def _is_heading(cells: list[str], width: int) -> bool:
    """Say whether a line is a title over lines of two cells, or has columns' usual names."""
    return len(cells) < width or all(_HEADINGS.fullmatch(cell) for cell in cells)


def _two_columns(lines: list[Line]) -> list[Line]:
    """Keep two columns of a wider table, passing over any that numbers its rows."""
    rows = [line for line in lines if len(line.cells) > 1]
    if len(rows) < 2 or len({len(row.columns) for row in rows}) > 1:
        return lines
    used = [
        n for n, column in enumerate(zip(*(r.columns for r in rows), strict=True)) if any(column)
    ]
    if len(used) < 3:
        return lines
    counts = [row.columns[used[0]].rstrip(".") for row in rows]
    is_numbered = len(rows) > 2 and [str(n + 1) for n in range(len(rows) - 1)] in (
        counts[:-1],
        counts[1:],
    )
    first, second = used[is_numbered:][:2]
    return [
        Line(line.number, [line.columns[first], line.columns[second]]) if line in rows else line
        for line in lines
    ]


def _without_bullets(lines: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    if all(_BULLET.match(cells[0]) for _, cells in lines):
        return [(number, [_BULLET.sub("", first, 1), *rest]) for number, (first, *rest) in lines]
    return lines


def _check(number: int, cells: list[str], width: int) -> None:
    shown = ", ".join(cells)[:60]
    if len(cells) > width:
        raise MalformedError(
            f"line {number}, “{shown}”, has {len(cells)} cards, where the list has {width} to a "
            'line: put "quotes" round a card that holds a comma'
        )
    if len(cells) < width:
        raise MalformedError(f"line {number}, “{shown}”, has no partner")
    if any(len(cell) > LONGEST_CARD_NAME for cell in cells):
        raise MalformedError(f"a card on line {number} is over {LONGEST_CARD_NAME} letters long")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in "".join(cells)):
        raise MalformedError(f"line {number} holds a character that cannot be shown")
