"""Short simulated films whose every turn is written out."""

from dataclasses import replace

from datasets.films.pelmanism import PelmanismDirector
from datasets.films.stage import Style
from referee.game.log import Game
from referee.play.core import Referee
from referee.rules import Variant
from tests.support.games import faces
from vision.pictures.picture_eyes import PictureEyes
from vision.reading.deck_eyes import DeckEyes
from vision.sources.video import write_film

SMALL = Variant(players=("A", "B"), ranks="K-A")
DEAL = "AS KS AH KH AC KC AD KD"
TURNS = ((0, 1), (2, 0), (1, 3), (4, 5), (4, 6), (5, 7))
"""A misses, B takes two pairs and misses, and A takes two."""
SMALL_OPTIONS = ("--players", "A,B", "--ranks", "K-A")


def plain_style(art, **changes):
    [deck] = (deck for deck in art.decks if deck.name in ("fomin-english", "drawn-0"))
    return Style(**{"deck": deck, "brisk": True, "size": (640, 360)} | changes)


def scripted(art, *rounds, variant=SMALL, seed=2, **style):
    """Each round is its variant's players, its deal and its turns."""
    director = PelmanismDirector(art, seed, variant, plain_style(art, **style))
    for players, deal, turns in rounds or [(variant.players, DEAL, TURNS)]:
        director.deal(replace(variant, players=players), faces(deal))
        for first, second in turns:
            director.turn(first, second)
        director.end_round()
    return director.stage.wrap()


def saved(film, path):
    write_film(film.frames(), path, quality=22)
    return path


def refereed(eyes, variant, frames, gallery=None):
    pack = DeckEyes(eyes) if gallery is None else PictureEyes(eyes, gallery)
    referee = Referee(Game.start(variant), pack)
    list(referee.follow(frames))
    return referee.game


def called(game):
    """Each turn as it stands: its player, its cards in order of name, and its verdict."""
    turns = (turn for played in game.state.rounds for turn in played.turns)
    return [(turn.player, sorted(map(str, turn.cards)), turn.match) for turn in turns]


def true_turns(film):
    return [(turn.player, sorted(turn.cards), turn.match) for turn in film.truth.turns]
