"""Whole simulated films, through the real models."""

from copy import copy
from dataclasses import replace

import cv2
import pytest

from datasets.films.stage import Style
from datasets.films.untidy_old_maid import film_old_maid
from referee.game.log import Game
from referee.play.core import Referee
from referee.rules import GameKind, PackKind, Variant
from tests.support.films import SMALL, called, refereed, scripted, true_turns
from tests.support.games import rule
from vision.pictures.gallery import Gallery
from vision.reading.deck_eyes import DeckEyes

TWELVE = replace(SMALL, ranks="Q-A")
DEAL = "AS KS QS AH KH QH AC KC QC AD KD QD"
TURNS = ((0, 1), (2, 3), (3, 0), (4, 5), (1, 4), (6, 7), (2, 5), (8, 9), (6, 9), (7, 10), (8, 11))


@pytest.fixture(scope="module")
def filmed(art):
    film = scripted(art, (TWELVE.players, DEAL, TURNS), variant=TWELVE)
    return film, list(film.frames())


class BlindToBacks:
    """The real finder, as it is with some backs on some cloths: it finds only the faces."""

    def __init__(self, eyes):
        self.eyes, self.network = eyes, eyes.finder.network

    def find(self, image, *scales):
        return self.faces(image, self.eyes.finder.find(image, *scales))

    def search(self, image, *largest):
        return self.faces(image, self.eyes.finder.search(image, *largest))

    def faces(self, image, finds):
        looks = zip(finds.cards, self.eyes.cards.glance(image, finds.cards), strict=True)
        return replace(finds, cards=[box for box, look in looks if look.odds[:52].sum() > 0.5])


def answer(referee, film, cut):
    """As the players would, from what really happened."""
    game = referee.game
    while game.state.questions:
        question = game.state.questions[0]
        call = game.state.calls[question.about]
        when = call.first.time + 5 * (call.first.time >= cut)
        seen = [set(turn.cards) for turn in game.state.round.turns if "cards" not in turn.doubts]
        fitting = [
            turn
            for turn in film.truth.turns
            if turn.time < when + 0.5 and turn.match == call.match
            if set(call.cards) == set(turn.cards) or set(turn.cards) not in seen
        ]
        truth = max(fitting, key=lambda turn: (len({*turn.cards} & {*call.cards}), turn.time))
        rule(game, call.id, player=truth.player, match=truth.match)
        referee.umpire.reconsider(at_once=True)


@pytest.mark.parametrize("share", [0.03, 0.15, 0.27, 0.39, 0.51, 0.63])
def test_five_seconds_cut_from_a_film_are_recovered_from(filmed, eyes, share):
    """The cut leaves no trace in the frames' times, as when a film is edited."""
    film, frames = filmed
    start = share * film.duration
    kept = [f for f in frames if f.time < start]
    kept += [replace(f, time=f.time - 5) for f in frames if f.time >= start + 5]
    referee = Referee(game := Game.start(TWELVE), DeckEyes(eyes))
    list(referee.follow(kept))

    later = [sorted(turn.cards) for turn in film.truth.turns if turn.time > start + 7]
    assert later
    assert [cards for _, cards, _ in called(game)][-len(later) :] == later
    assert game.state.totals == film.truth.scores or not game.state.sure
    answer(referee, film, start)
    assert game.state.totals == film.truth.scores


@pytest.mark.parametrize(
    "mishap",
    [
        lambda image: cv2.warpAffine(
            image,
            cv2.getRotationMatrix2D((280, 150), 5, 0.93),
            (640, 360),
            borderMode=cv2.BORDER_REPLICATE,
        ),
        lambda image: cv2.resize(image, (960, 540)),
        lambda image: cv2.multiply(image, (0.55, 0.65, 0.75, 0)),
    ],
    ids=["camera moved", "size changed", "lamp off"],
)
def test_the_game_survives_a_mishap_halfway(filmed, eyes, mishap):
    film, frames = filmed
    moment = film.truth.turns[4].time + 2
    frames = (replace(f, picture=mishap(f.image)) if f.time > moment else f for f in frames)
    assert called(refereed(eyes, TWELVE, frames)) == true_turns(film)


def test_a_mirrored_picture_is_read(filmed, eyes):
    film, frames = filmed
    mirrored = (replace(frame, picture=cv2.flip(frame.image, 1)) for frame in frames)
    assert called(refereed(eyes, TWELVE, mirrored)) == true_turns(film)


def test_a_deal_that_the_finder_cannot_see_is_learnt_from_the_first_flip(filmed, eyes):
    film, frames = filmed
    blind = copy(eyes)
    blind.finder = BlindToBacks(eyes)
    assert called(refereed(blind, TWELVE, frames)) == true_turns(film)


def test_picture_pairs_are_counted_as_they_come_down_on_a_heap(art, eyes):
    variant = Variant(GameKind.OLD_MAID, ("A", "B"), pack=PackKind.PICTURES, pairs=5)
    film = film_old_maid(art, 1, variant, Style())
    game = refereed(eyes, variant, film.frames(), Gallery())
    assert [(turn.match, turn.sure) for turn in game.state.round.turns] == [(True, True)] * 5


def test_cards_outside_the_play_area_are_passed_over(filmed, eyes):
    referee = Referee(Game.start(TWELVE), DeckEyes(eyes))
    referee.tracker.area = (0, 0, 0.5, 1)
    referee.step(filmed[1][0])
    centres = [place.centre[0] for place in referee.umpire.table.places]
    assert 0 < len(centres) < 12
    assert max(centres) <= 320
