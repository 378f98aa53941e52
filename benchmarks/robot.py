"""The robot: its levels against each other, and whole games through the camera."""

from collections import Counter
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import Annotated

import cv2
import typer

from benchmarks.games import ArtFolder
from benchmarks.scoring import Score, score
from datasets.art.library import Art
from datasets.chance import Chance
from datasets.drawing.tiles import TileBox
from datasets.films.following import RobotGame
from datasets.films.stage import Style
from referee.game.log import Game
from referee.game.scorekeeping import TurnOf
from referee.game.tapping import apply_tap
from referee.play.core import Referee
from referee.rules import Level, MatchRule, PackKind, Pelmanism, Variant
from referee.rules.robot import ROBOT, Glimpse, Robot, remembered, span_of
from referee.umpire import Umpire
from vision.observation import Point
from vision.pictures.gallery import Gallery
from vision.pictures.picture_eyes import PictureEyes
from vision.reading.deck_eyes import DeckEyes
from vision.reading.eyes import Eyes

LEVELS = Level.FORGETFUL, Level.FAIR, Level.SHARP, Level.PERFECT
TUNING, SEALED = range(8), range(4000, 4020)
_A_CARD = 4.0
"""Seconds."""

app = typer.Typer()


def played_out(
    variant: Variant, spans: list[float], seed: int
) -> tuple[Pelmanism, int, Counter[bool]]:
    """Return a game between robots, its turns, and how often a partner seen before was taken."""
    chance, glimpses, turns, recall = Random(seed), list[Glimpse](), 0, Counter[bool]()
    game = Pelmanism(variant, chance.sample(variant.cards.faces, len(variant.cards)))

    def turn_up(card: int) -> Glimpse:
        glimpses.append(Glimpse(card, {game.layout[card]: 1.0}, _A_CARD * len(glimpses)))
        return glimpses[-1]

    def robot(down: set[int]) -> Robot:
        known = remembered(glimpses, spans[variant.players.index(game.player)], (seed, game.player))
        return Robot(variant.rule, {card: known[card] for card in known if card in down}, chance)

    while not game.over:
        first = turn_up(robot({*game.layout}).first(game.layout))
        others = game.layout.keys() - {first.card}
        seen = (g for g in glimpses if g.card in others)
        was_seen = any(variant.rule.chance(first.reading, g.reading) for g in seen)
        second = turn_up(robot(others).second(others, first.reading))
        recall[game.flip(first.card, second.card).verdict.match] += was_seen
        turns += 1
    return game, turns, recall


@app.command()
def levels(games: int = 10_000) -> None:
    """With no camera: perfect memory alone on 26 pairs, and each two levels on 24 cards."""
    alone = Variant(players=("A",), match=MatchRule.COLOUR)
    turns = [played_out(alone, [span_of(Level.PERFECT)], seed)[1] for seed in range(games)]
    print(f"perfect, alone: {fmean(turns):.2f} ± {stdev(turns) / games**0.5:.2f} turns", flush=True)
    for pair in combinations(LEVELS, 2):
        wins = Counter[str]()
        for seed in range(games // 10):
            order = pair[:: (-1) ** seed]
            game, _, _ = played_out(
                Variant(players=order, ranks="9-A"), [*map(span_of, order)], seed
            )
            wins["level" if len(game.winners) > 1 else game.winners[0]] += 1
        shares = (f"{name} {wins[name] / wins.total():.0%}" for name in (*pair[::-1], "level"))
        print(*shares, sep=", ", flush=True)


def pointing(umpire: Umpire) -> Point | bool:
    if not (prompt := umpire.prompt):
        return False
    return (
        umpire.table.in_picture(prompt.places[0]).centre if prompt.places else "any" in prompt.words
    )


def through_the_camera(art: Art, eyes: Eyes, seed: int) -> tuple[Score, RobotGame]:
    """Return a game's score, and the game as it was staged. Even seeds have tiles."""
    chance, has_tiles = Chance(f"robot {seed}"), seed % 2 == 0
    players = chance.choice([("A", "Robot"), ("Robot", "A"), ("A", "Robot", "B")])
    pack, size = (PackKind.PICTURES, 8) if has_tiles else (PackKind.STANDARD, None)
    variant = Variant(
        players=players, robot=chance.choice(LEVELS), ranks="J-A", pack=pack, pairs=size
    )
    style = Style(True, rough=seed % 4 > 1, box=TileBox(art, chance) if has_tiles else None)
    staged = RobotGame(art, seed, variant, style)
    referee = Referee(
        Game.start(variant), PictureEyes(eyes, Gallery()) if has_tiles else DeckEyes(eyes)
    )

    def remind() -> None:
        if not referee.game.state.round.over:
            apply_tap(referee.game, TurnOf(player=ROBOT))

    list(referee.follow(staged.frames(lambda: pointing(referee.umpire), remind)))
    result = score(referee.game.state, staged.film.truth)
    result.results_right &= referee.game.state.finished
    return result, staged


@app.command()
def camera(
    art: ArtFolder,
    tuning: Annotated[bool, typer.Option(help="The tuning seeds, with every miss.")] = False,
) -> None:
    """Simulated people follow its pointing, and now and then turn the wrong card."""
    cv2.setNumThreads(1)
    library, eyes, total = Art(Path(art), held_out=True), Eyes(), Score()
    wrong_cards = reminded = 0
    for done, seed in enumerate(TUNING if tuning else SEALED, 1):
        result, staged = through_the_camera(library, eyes, seed)
        total, wrong_cards = total + result, wrong_cards + staged.wrong_cards
        reminded += staged.reminders > 0
        lines = [f"seed {seed}: {result}", *result.notes] if tuning else [f"{done} played"]
        print(*lines, sep="\n    ", flush=True)
    print(f"the robot, simulated: {total}")
    print(f"{wrong_cards} wrong cards were turned, and in {reminded} games it was given the turn")


if __name__ == "__main__":
    app()
