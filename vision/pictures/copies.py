"""Every card with the same back as a known one, by colour and grain, with no network."""

import cv2
import numpy as np

from vision.crops import CropShape
from vision.geometry import (
    Floats,
    Image,
    Quad,
    centre,
    floats,
    grown,
    homography,
    overlap,
    project,
    resized,
    sides,
    slanted,
)

_FINE, _COARSE = 64, 16
"""A card's width in pixels: where its grain is measured, and where it is sought."""
_WEIGHTS = 0.35, 1, 1, 0.3
"""Of brightness, two hues and grain. Brightness counts for least, since light is uneven."""
_SLANTS = range(0, 180, 15)
_INSIDE = 0.88
_STANDS_OUT = 0.55
"""The most that a copy may differ, against what lies half a card to any side of it."""
_RARE = 0.18
"""And against what lies on most of the table."""
_AROUND = CropShape(64, 74, 20, 20)
_CHANGE = 18
_LAID_BARE = 40
"""In the pixels of that crop. Less may be only the card's own shadow."""
_MOST_TRIES = 250
_BESIDE = floats([(0.5, 0), (-0.5, 0), (0, 0.4), (0, -0.4)])


def _features(image: Image, width: float) -> Floats:
    fine = np.log(resized(image, _FINE / width).astype(np.float32) + 16)
    blue, green, red = cv2.split(fine)
    level = (blue + green + red) / 3
    grain = np.abs(level - cv2.GaussianBlur(level, (0, 0), 2.5))
    layers = cv2.merge([level, blue - green, red - green, grain])
    shrink = _COARSE / _FINE
    coarse = cv2.resize(layers, None, None, shrink, shrink, cv2.INTER_AREA)
    coarse = cv2.GaussianBlur(coarse, (0, 0), 1.1)
    coarse[..., 3] = np.log(coarse[..., 3] + 0.02)
    return floats(coarse * _WEIGHTS)


def _misfits(features: Floats, card: Quad, slant: float) -> tuple[Floats, Quad]:
    """How ill the card fits with its middle on each pixel, and its corners about that middle."""
    side = int(np.hypot(*sides(card))) | 1
    turn = cv2.getRotationMatrix2D(centre(card).tolist(), slant, 1)
    turn[:, 2] = turn[:, 2] + side // 2 - centre(card)
    corners = floats(card @ turn[:, :2].T + turn[:, 2])
    mask = np.zeros((side, side), np.float32)
    cv2.fillConvexPoly(mask, grown(corners, _INSIDE).round().astype(np.int32), (1,))
    stamp = floats(cv2.warpAffine(features, turn, (side, side)) * mask[..., None])
    padded = np.pad(features, ((side // 2,) * 2, (side // 2,) * 2, (0, 0)), "symmetric")
    squares = cv2.matchTemplate(np.square(padded).sum(axis=2), mask, cv2.TM_CCORR)
    squares += np.square(stamp).sum() - 2 * cv2.matchTemplate(padded, stamp, cv2.TM_CCORR)
    return floats(squares / mask.sum()), floats(corners - side // 2)


def footprint(before: Image, now: Image, face: Quad) -> Quad:
    """Where a card lay `before`: it shifts as it is turned, and lays a little of the table bare."""
    crops = (cv2.blur(_AROUND.cut(image, face), (2, 2)) for image in (before, now))
    differs = (cv2.absdiff(*crops).max(axis=2) > _CHANGE).astype(np.uint8)
    worth = np.where(cv2.morphologyEx(differs, cv2.MORPH_CLOSE, np.ones((3, 3))), 1, -3)
    worth[
        _AROUND.margin_y - 1 : 1 - _AROUND.margin_y, _AROUND.margin_x - 1 : 1 - _AROUND.margin_x
    ] = 0
    to_crop = homography(face, _AROUND.subject)

    def explains(outline: Quad) -> int:
        mask = np.zeros(worth.shape, np.uint8)
        cv2.fillConvexPoly(mask, project(outline, to_crop).round().astype(np.int32), (1,))
        return int(worth[mask > 0].sum())

    steps = [share * min(sides(face)) for share in (0, -0.08, 0.08)]
    shifted = [floats(face + (x, y)) for x in steps for y in steps]
    best = max((slanted(o, slant) for o in shifted for slant in range(0, 180, 10)), key=explains)
    return best if explains(best) > _LAID_BARE else face


def copies_of(image: Image, outline: Quad) -> list[Quad]:
    """Hardly any if what lies in `outline` is bare table, which does not stand out."""
    scale = _COARSE / min(sides(outline))
    features, card = _features(image, min(sides(outline))), floats(outline * scale)
    maps, shapes = zip(*(_misfits(features, card, slant) for slant in _SLANTS), strict=True)
    misfits, least = np.stack(maps), np.min(maps, axis=0)
    rows, columns = least.shape

    def beside(slant: int, middle: Floats) -> Floats:
        corners = shapes[slant]
        x, y = (middle + _BESIDE @ (corners[[1, 3]] - corners[0])).round().astype(int).T
        return floats(misfits[slant, y.clip(0, rows - 1), x.clip(0, columns - 1)])

    most_misfit = _RARE * float(np.median(least))
    found: list[Quad] = []
    y, x = np.nonzero((least == cv2.erode(least, np.ones((5, 5)))) & (least < most_misfit))
    for spot in np.argsort(least[y, x])[:_MOST_TRIES].tolist():
        middle, slant = floats([x[spot], y[spot]]), int(misfits[:, y[spot], x[spot]].argmin())
        copy = floats((shapes[slant] + middle + 0.5) / scale)
        share = least[y[spot], x[spot]] / (beside(slant, middle).min() + 1e-6)
        is_in_view = (copy > 0).all() and (copy < image.shape[1::-1]).all()
        if share < _STANDS_OUT and is_in_view and all(overlap(copy, o) < 0.1 for o in found):
            found.append(copy)
    return found
