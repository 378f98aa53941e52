"""What a first round teaches the second, in simulated games with each kind of odd deck."""

from collections.abc import Iterable
from dataclasses import replace

import cv2
import typer

from benchmarks.games import ArtFolder
from benchmarks.scoring import Score, score
from datasets.art.library import Art
from datasets.chance import Chance
from datasets.drawing.deck_kinds import DeckKind, invented_deck
from datasets.films.film import Film
from datasets.films.pelmanism import PelmanismDirector
from datasets.films.stage import Style
from referee.game.entries import Turn
from referee.game.log import Game
from referee.play.core import Referee
from referee.rules import Variant
from vision.crops import Example
from vision.faces import SURE
from vision.reading.deck_eyes import DeckEyes
from vision.reading.eyes import Eyes

_VARIANT = Variant(players=("A", "B"), ranks="J-A", rounds=2)


class _Unteachable(DeckEyes):
    def teach(self, source: str, examples: Iterable[Example], trust: float = 1.0) -> None:
        pass


def two_rounds(art: Art, kind: DeckKind, seed: int) -> Film:
    deck = invented_deck(art, Chance(f"learning {seed}"), kind)
    prints = {face: deck.face(face.code) for face in _VARIANT.cards}
    style = Style(brisk=True, rough=True, size=(640, 360), prints=prints)
    director, cards = PelmanismDirector(art, seed, _VARIANT, style), _VARIANT.cards
    for players in (_VARIANT.players, _VARIANT.players[::-1]):
        deal = director.chance.sample(cards.faces, len(cards))
        director.deal(replace(_VARIANT, players=players), deal)
        director.play_round()
    return director.stage.wrap()


def plain_readings(game: Game, film: Film) -> int:
    """The second round's cards that were read rightly and surely, before any help from play."""
    turns = [turn for turn in film.truth.turns if turn.time > film.truth.round_ends[0]]
    calls = [entry for entry in game.entries if isinstance(entry.body, Turn)]
    return sum(
        any(
            reading.get(card, 0) >= SURE
            for call in calls
            if isinstance(call.body, Turn) and -1 < call.time - turn.time < 5
            for reading in call.body.readings
        )
        for turn in turns
        for card in turn.cards
    )


def main(art: ArtFolder, first_seed: int = 2000) -> None:
    """The default seeds are sealed."""
    cv2.setNumThreads(1)
    library, eyes = Art(art, held_out=True), Eyes()
    totals, plain, shown = [Score(), Score()], [0, 0], 0
    for seed, kind in enumerate(DeckKind, first_seed):
        film = two_rounds(library, kind, seed)
        referees = [Referee(Game.start(_VARIANT), pack(eyes)) for pack in (_Unteachable, DeckEyes)]
        for frame in film.frames():
            for referee in referees:
                referee.step(frame)
        for number, referee in enumerate(referees):
            referee.finish()
            totals[number] += score(referee.game.state, film.truth)
            plain[number] += plain_readings(referee.game, film)
        shown += 2 * sum(turn.time > film.truth.round_ends[0] for turn in film.truth.turns)
        print(f"{kind}: played", flush=True)
    for name, total, read in zip(("not learning", "learning"), totals, plain, strict=True):
        print(f"{name}: second round's cards read {read}/{shown}; {total}")


if __name__ == "__main__":
    typer.run(main)
