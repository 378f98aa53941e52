import pytest

from benchmarks.replays import RECORDINGS, kept_figures, replayed


@pytest.mark.parametrize("name", kept_figures())
def test_a_recorded_game_has_the_figures_that_are_kept(name):
    """After a gain, `python -m benchmarks.replays --write` keeps the new ones."""
    counts = replayed(RECORDINGS / name).counts
    assert counts == kept_figures()[name]
    assert counts["results_wrong"] == 0
