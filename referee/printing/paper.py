"""The sizes of paper that sheets are made for."""

from referee.rules.parsing import Choice


class Paper(Choice):
    A4 = "a4"
    LETTER = "letter"
