"""Each report in this folder is a test: its call must come out as the players ruled."""

from pathlib import Path

import pytest

from referee.play.replay import replayed
from referee.record.call_report import CallReport

REPORTS = sorted(Path(__file__).parent.glob("*.zip"))


def test_there_is_a_report():
    assert REPORTS


@pytest.mark.parametrize("path", REPORTS, ids=lambda path: path.stem)
def test_a_reported_call_comes_out_as_it_was_ruled(path):
    report = CallReport.from_bytes(path.read_bytes())
    right, now = report.manifest.ruled or report.manifest.called, replayed(report)
    assert right.agrees_with(now), f"it should be {right}, and is {now or 'not called'}"
