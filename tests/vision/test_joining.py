"""Which outlines and indices are one card."""

import numpy as np

from vision.faces import FACES
from vision.geometry import floats, rectangle
from vision.reading.joining import join
from vision.reading.readers import Look

CARD, CORNER = rectangle(0, 0, 100, 140), rectangle(6, 6, 20, 36)


def look(face, box=CARD, showing=1.0):
    return Look(box, CARD, floats(np.array(FACES) == face), showing, mirrored=0)


def labels(outlines, indices=()):
    return [sighting.label for sighting in join(outlines, indices)]


def test_a_pip_in_the_midst_of_a_whole_card_is_no_other_card():
    assert labels([look("8S")], [look("8S", CORNER), look("AS", CORNER + (40, 50))]) == ["8S"]


def test_two_indices_side_by_side_in_one_outline_are_two_cards():
    assert labels([look("8S")], [look("8S", CORNER), look("8H", CORNER + (18, 0))]) == ["8S", "8H"]
