"""Boxes in which to look for the cards that the finder has missed."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.geometry import Image, Quad, boxed, centre, distance, floats, project, sides, turned_box
from vision.reading.finder import Box
from vision.reading.sizes import Sizes
from vision.tracking.grid import Mask, View, values_at, widened

_MOST_ARRIVED, _MOST_LIKE_BACKS = 3, 8
_SAME_COLOUR = 0.14
"""In logarithms, with brightness counting for a third."""
_NO_OPINION = 0.5


def where_changed(view: View, changed: Mask, sizes: Sizes) -> list[Box]:
    """Return boxes of a card's size in a row along some cells, if a few cards would fill them."""
    if np.count_nonzero(changed) < 9:
        return []
    to_picture = np.linalg.inv(view.to_grid)
    blob = boxed(project(np.argwhere(changed)[:, ::-1] + 0.5, to_picture))
    (short, long), filled = sizes.shape_at(centre(blob)) or sides(blob), np.count_nonzero(changed)
    cards = filled * abs(np.linalg.det(to_picture[:2, :2])) / max(short * long, 1)
    if not 1 <= (count := round(cards)) <= _MOST_ARRIVED:
        return []
    along = blob[3] - blob[0]
    angle = np.arctan2(-along[0], along[1]) + np.pi / 2 * (
        count > 1 and sides(blob)[0] > (short + long) / 2
    )
    middles = (centre(blob) + along * ((n + 0.5) / count - 0.5) for n in range(count))
    return [Box(turned_box(middle, short, long, angle), _NO_OPINION) for middle in middles]


def like_the_backs(
    view: View, table: Image, backs: Sequence[Quad], taken: Mask, width: float
) -> list[Box]:
    """Return boxes where `table` has the colour of some backs. `width` is a card's, in cells."""
    if not backs:
        return []
    side = max(round(0.6 * width), 1)
    levels = np.log(
        cv2.blur(
            floats(cv2.resize(table, taken.shape[::-1], None, 0, 0, cv2.INTER_AREA)), (side, side)
        )
        + 10
    )
    colours = floats(levels - levels.mean(axis=2, keepdims=True) * 2 / 3)
    usual = values_at(
        np.arange(taken.size).reshape(taken.shape),
        project([centre(b) for b in backs], view.to_grid),
    )
    gaps = floats(
        np.linalg.norm(colours - np.median(colours.reshape(-1, 3)[usual], axis=0), axis=2)
    )
    gaps[widened(taken, 0.3 * width)] = 1
    boxes = []
    for _ in range(_MOST_LIKE_BACKS):
        gap, _, (x, y), _ = cv2.minMaxLoc(gaps)
        if gap > _SAME_COLOUR:
            break
        cv2.circle(gaps, (x, y), round(0.8 * width), (1,), -1)
        [spot] = project([x + 0.5, y + 0.5], np.linalg.inv(view.to_grid))
        like = min(backs, key=lambda back: distance(centre(back), spot))
        boxes.append(Box(floats(like - centre(like) + spot), _NO_OPINION))
    return boxes
