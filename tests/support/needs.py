"""What some tests cannot do without."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def need(is_there, reason):
    """Skips without it, except in CI, where a skip would hide a check."""
    if not is_there:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
