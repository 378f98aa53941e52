from dataclasses import replace

from referee.game.log import Game
from referee.play.core import Referee
from referee.play.played_cards import TRUST
from tests.support.films import DEAL, SMALL, scripted
from tests.support.games import rule
from vision.crops import KEEPSAKE
from vision.faces import FACES, SURE
from vision.geometry import rectangle
from vision.reading.deck_eyes import DeckEyes

STRAIGHT_THROUGH = ((0, 2), (1, 3), (4, 6), (5, 7))


def learnt(pack):
    return {FACES[face] for face, *_ in pack.eyes.cards.lesson.examples}


def test_a_round_teaches_its_cards_to_the_next_unless_a_call_is_struck(art, eyes):
    variant = replace(SMALL, rounds=2)
    frames = list(scripted(art, (variant.players, DEAL, STRAIGHT_THROUGH)).frames())
    referee = Referee(game := Game.start(variant), pack := DeckEyes(eyes))
    for frame in frames:
        assert game.state.round.over or not learnt(pack)
        referee.step(frame)
    assert learnt(pack) == set(DEAL.split())
    assert not eyes.cards.lesson.examples

    rule(game, game.state.round.pairs[0].id, struck=True)
    referee.observe(frames[-1])
    assert not learnt(pack) & {"AS", "AH"}


def test_an_example_from_play_sways_a_reading_less_than_a_ruling_does(art, eyes):
    film = scripted(art)
    [card] = (piece.front[..., :3] for piece in film.pieces if piece.face.code == "KS")
    height, width = card.shape[:2]
    picture = KEEPSAKE.cut(card.copy(), rectangle(0, 0, width, height))

    def chance_of_a_queen(trust):
        pack = DeckEyes(eyes)
        pack.teach("a test", [("QS", picture)], trust)
        [look] = pack.eyes.cards.look(picture, [KEEPSAKE.subject])
        return look.odds[FACES.index("QS")]

    assert chance_of_a_queen(TRUST) < 0.5 < SURE < chance_of_a_queen(1)
