import cv2
import numpy as np
import pytest

from datasets.films.stills import laid_out
from referee.rules import Variant
from tests.support.films import plain_style
from vision.advice import Advice, advise, has_colour, most_cards

PACK = Variant(ranks="J-A")


def dealt(art, seed=1, face_up=False):
    style = plain_style(art, size=(1280, 720))
    return laid_out(art, seed, PACK, style, PACK.cards.faces, face_up)


def _glare(image, centres):
    shine = cv2.circle(np.zeros_like(image), (1100, 120), 130, (255, 255, 255), -1)
    return cv2.add(image, cv2.blur(shine, (41, 41)))


def _far(image, centres):
    return cv2.copyMakeBorder(
        cv2.resize(image, (400, 225)), 200, 200, 300, 300, cv2.BORDER_REPLICATE
    )


SPOILERS = {
    Advice.TOO_DARK: lambda image, _: image // 5,
    Advice.GLARE: _glare,
    Advice.BLURRED: lambda image, _: cv2.GaussianBlur(image, (0, 0), 4),
    Advice.TOO_FAR: _far,
    Advice.OUT_OF_VIEW: lambda image, centres: image[:, int(centres[:, 0].min()) - 30 :].copy(),
    Advice.NO_CARDS: lambda image, _: cv2.resize(image[:40, :70], (1280, 720)),
}
RAISED_ONLY_IN_PLAY = (Advice.NO_TABLE, Advice.HIDDEN)


@pytest.mark.parametrize("advice", [each for each in Advice if each not in RAISED_ONLY_IN_PLAY])
def test_each_piece_of_advice_has_a_picture_that_raises_it(art, eyes, advice):
    still = dealt(art)
    assert advise(SPOILERS[advice](still.image, still.centres), eyes) == [advice]


@pytest.mark.parametrize("seed", range(1, 7))
def test_good_pictures_raise_none(art, eyes, seed):
    assert advise(dealt(art, seed, face_up=seed % 3 == 0).image, eyes) == []


def test_a_sharper_camera_can_resolve_a_larger_pack():
    sizes = [most_cards(np.zeros(shape)) for shape in ((480, 640), (720, 1280), (1080, 1920))]
    assert 24 <= sizes[0] < 52 <= sizes[1] < 104 <= sizes[2]


@pytest.mark.parametrize("tint", [(1, 1, 1), (0.9, 0.7, 1)], ids=["grey", "infra-red"])
def test_shades_of_one_tint_are_no_colour(art, tint):
    image = dealt(art, face_up=True).image
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    assert has_colour(image)
    assert not has_colour((grey[..., None] * tint).astype(np.uint8))
