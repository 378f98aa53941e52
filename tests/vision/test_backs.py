import numpy as np

from vision.faces import FACES
from vision.geometry import floats, rectangle
from vision.reading.deck_eyes import DeckEyes
from vision.reading.readers import Look


def looks(face, count):
    box, odds = rectangle(0, 0, 50, 70), floats(np.array(FACES) == face)
    return [Look(box, box, odds, showing=1, mirrored=0) for _ in range(count)]


def read_as(found):
    return [FACES[look.odds.argmax()] for look in found]


def test_an_ornate_back_is_learnt_from_the_court_card_that_it_is_read_as(eyes):
    found = DeckEyes(eyes).may_be_backs(looks("QS", 12) + looks("back", 2))
    assert read_as(found).count("QS") == 12


def test_a_cloth_of_jokers_is_not_learnt_as_the_back_of_the_cards_on_it(eyes):
    found = DeckEyes(eyes).may_be_backs(looks("joker", 30) + looks("back", 16))
    assert read_as(found) == ["back"] * 16
