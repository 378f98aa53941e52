"""Cards that the finder cannot see, found beside those that it can: a deal is usually a grid."""

from collections.abc import Sequence

import numpy as np

from vision.geometry import Image, Quad, centre, floats, is_shaped, sides
from vision.pictures.edges import edged
from vision.reading.finder import Box

_PITCH = 1.28
_MOST_TRIES = 400
_FAITH = 0.6


def neighbours(image: Image, seeds: Sequence[Quad], occupied: Sequence[Quad]) -> list[Box]:
    """Whatever has four plain edges and a card's size, spreading outwards from `seeds`."""
    waiting, found = list(seeds), []
    tried = [centre(outline) for outline in (*seeds, *occupied)]
    for outline in waiting:
        width, height = sorted(sides(outline))
        across, down = outline[1] - outline[0], outline[3] - outline[0]
        for step in (across, -across, down, -down):
            guess = floats(outline + _PITCH * step)
            is_in_view = (guess > 0).all() and (guess < image.shape[1::-1]).all()
            is_new = np.linalg.norm(tried - centre(guess), axis=1).min() > 0.7 * width
            if is_in_view and is_new and len(tried) < _MOST_TRIES:
                tried.append(centre(guess))
                card = edged(image, [guess])
                if card.is_whole and is_shaped(card.outline, (width, height), 1.2):
                    # Its size is kept, or small errors would add up along a row.
                    waiting.append(floats(guess + centre(card.outline) - centre(guess)))
                    found.append(Box(card.outline, _FAITH))
    return found
