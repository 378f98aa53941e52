"""Outlines that are found with no network: by edges, by size, and by what repeats."""

import cv2
import numpy as np
import pytest

from datasets.chance import Chance
from datasets.drawing.backs import picture_tile
from vision.geometry import boxed, centre, floats, homography, overlap, rectangle, turned_box
from vision.pictures.duplicates import twins_in
from vision.reading.edges import edged
from vision.reading.sizes import Sizes

GRID = [turned_box((110 + 80 * x, 100 + 112 * y), 62, 88) for x in range(5) for y in range(2)]
RED = np.full((88, 62, 3), (40, 40, 170), np.uint8)


def cloth(spread):
    noise = np.random.default_rng(0).normal(130, spread, (40, 70, 1)).repeat(3, axis=2)
    return cv2.resize(noise.clip(0, 255).astype(np.uint8), (560, 320))


def laid(image, card, outlines):
    for outline in outlines:
        matrix = homography(rectangle(0, 0, *card.shape[1::-1]), outline)
        cv2.warpPerspective(card, matrix, (560, 320), image, borderMode=cv2.BORDER_TRANSPARENT)
    return image


def fit_each(found, truth, least=0.8):
    return len(found) == len(truth) and all(
        max(overlap(outline, other) for other in found) > least for outline in truth
    )


def test_a_loose_outline_is_snapped_to_the_cards_edges():
    found = edged(laid(cloth(3), RED, GRID[:1]), [floats(GRID[0] + (5, -6))])
    assert found.is_whole
    assert overlap(found.outline, GRID[0]) > 0.9
    assert not edged(cloth(3), GRID[:1]).is_whole


def test_a_card_is_measured_against_those_nearest_to_it():
    far = [turned_box((900 + 60 * x, 100), 42, 60) for x in range(5)]
    sizes, small = Sizes([*GRID, *far]), turned_box((0, 0), 42, 60, 1.0)
    assert sizes.fits(floats(small + centre(far[2])))
    assert not sizes.fits(floats(small + centre(GRID[4])))
    assert sizes.misfit(turned_box(centre(GRID[4]), 62, 110)) == pytest.approx(0.22, abs=0.01)


@pytest.mark.parametrize("seed", [0, 1, 3])
def test_a_picture_on_its_own_twin_is_told_from_one_on_another_picture(art, seed):
    first, other = (picture_tile(art, Chance(n), 1.4).image for n in (seed, seed + 10))
    first, other = (
        cv2.resize(tile, (100, 140), None, 0, 0, cv2.INTER_AREA) for tile in (first, other)
    )
    under, top = turned_box((240, 160), 100, 140, -0.1), turned_box((312, 165), 100, 140, 0.1)
    patch = floats(cv2.convexHull(np.vstack([under, top]))[:, 0])
    assert fit_each(twins_in(laid(cloth(3), first, [under, top]), patch), [under, top], least=0.7)
    assert twins_in(laid(laid(cloth(3), other, [under]), first, [top]), patch) is None
    assert twins_in(laid(cloth(3), first, [top]), boxed(top)) is None
