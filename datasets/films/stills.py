"""Chosen cards laid out on a table, as one picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from datasets.art.library import Art
from datasets.chance import Chance
from datasets.films.stage import Stage, Style
from referee.rules import Face, Variant
from vision.geometry import Floats, Image, project

_PITCH = 1.25, 1.75


@dataclass(frozen=True)
class Still:
    image: Image
    centres: Floats
    """Of the cards, in the order given."""


def laid_out(
    art: Art, seed: int, variant: Variant, style: Style, faces: Sequence[Face], face_up: bool = True
) -> Still:
    """In rows, from the top left. The seed picks the table, the light and the camera's angle."""
    chance, shape = Chance(seed), style.size[0] / style.size[1]
    rows = max(1, round(math.sqrt(len(faces) * _PITCH[0] / _PITCH[1] / shape)))
    columns = math.ceil(len(faces) / rows)
    span = max((rows + 0.6) * _PITCH[1], (columns + 1.2) * _PITCH[0] / shape)
    stage = Stage(art, chance, variant, style, span)
    stage.film.arms.clear()
    for number, face in enumerate(faces):
        row, column = divmod(number, columns)
        spot = (column - (columns - 1) / 2) * _PITCH[0], (row - (rows - 1) / 2) * _PITCH[1]
        angle = chance.gauss(0, 0.04) + math.pi * chance.randint(0, 1)
        stage.card(face, stage.nudged(spot, 0.02), angle, face_up)
    spots = [piece.spot for piece in stage.film.pieces]
    return Still(stage.film.picture(0), project(spots, stage.film.view))
