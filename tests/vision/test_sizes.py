import pytest

from vision.geometry import centre, floats, turned_box
from vision.reading.sizes import Sizes

GRID = [turned_box((110 + 80 * x, 100 + 112 * y), 62, 88) for x in range(5) for y in range(2)]


def test_a_card_is_measured_against_those_nearest_to_it():
    far = [turned_box((900 + 60 * x, 100), 42, 60) for x in range(5)]
    sizes, small = Sizes([*GRID, *far]), turned_box((0, 0), 42, 60, 1.0)
    assert sizes.fits(floats(small + centre(far[2])))
    assert not sizes.fits(floats(small + centre(GRID[4])))
    assert sizes.misfit(turned_box(centre(GRID[4]), 62, 110)) == pytest.approx(0.22, abs=0.01)
