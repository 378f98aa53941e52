"""What the players are told to do when the referee cannot see."""

from dataclasses import replace

import numpy as np
import pytest

from referee.game.log import Game
from referee.play.core import Referee
from referee.play.visibility import Visibility
from referee.record.settings import Preferences
from tests.support.films import SMALL, scripted
from vision.advice import Advice
from vision.reading.deck_eyes import DeckEyes
from vision.sources.frame import Frame


def advice_through(eyes, images):
    referee, visibility = Referee(Game.start(SMALL), DeckEyes(eyes)), Visibility()
    for number, image in enumerate(images):
        referee.step(frame := Frame(image, number / 15))
        visibility.see(frame, referee.umpire)
        yield visibility.advice


def test_nothing_is_said_during_a_long_wait_or_ordinary_play(art, eyes):
    images = [frame.image for frame in scripted(art).frames()]
    assert {*advice_through(eyes, images[:1] * 300 + images)} == {None}


def panned(image, step):
    return np.pad(image, ((0, 0), (min(4 * step, 270), 0), (0, 0)), "edge")[:, : image.shape[1]]


def covered(image):
    image = image.copy()
    image[60:300, 170:470] = (30, 30, 200)
    return image


@pytest.mark.parametrize(
    "advice", [Advice.TOO_DARK, Advice.OUT_OF_VIEW, Advice.HIDDEN, Advice.NO_TABLE]
)
def test_a_lasting_fault_is_named(art, eyes, advice):
    film = scripted(art)
    first_turn = [frame.image for frame in film.frames(0, film.truth.turns[0].time + 0.5)]
    deal = first_turn[0]
    spoilt = {
        Advice.TOO_DARK: [deal // 8] * 200,
        Advice.OUT_OF_VIEW: (panned(deal, step) for step in range(200)),
        Advice.HIDDEN: [covered(deal)] * 200,
        Advice.NO_TABLE: [replace(film, pieces=[], arms=[]).picture(0)] * 200,
    }
    said = advice_through(eyes, [*first_turn, *[deal] * 45, *spoilt[advice]])
    assert next(filter(None, said), None) is advice


def test_the_next_camera_is_watched_at_once_after_a_dark_one(art, server):
    server.app.start(SMALL)
    live, deal = server.app.live_game, scripted(art).picture(0)
    for second in range(60):
        live.see(Frame(deal * 0, second), Preferences())
    live.source_ended()
    assert live.see(Frame(deal, 0), Preferences())
    assert len(live.overlay.places) == SMALL.dealt
