"""What the pages' files must agree with."""

import re

import pytest

from tests.support.needs import ROOT, need
from tests.support.page_types import GENERATOR, TYPES, generated

STATIC = ROOT / "referee/dashboard/static"


@pytest.mark.parametrize(
    ("copy", "original"),
    [
        ("preact.js", "preact/dist/preact.module.js"),
        ("hooks.js", "preact/hooks/dist/hooks.module.js"),
        ("htm.js", "htm/dist/htm.module.js"),
        ("LICENSE-preact", "preact/LICENSE"),
        ("LICENSE-htm", "htm/LICENSE"),
    ],
)
def test_the_vendored_files_are_those_of_the_pinned_packages(copy, original):
    need((path := ROOT / "node_modules" / original).exists(), "run `npm install`")
    text = re.sub(r"//# sourceMappingURL=.*\n", "", path.read_text("utf-8"))
    expected = text.replace('from"preact"', 'from"./preact.js"')
    assert (STATIC / "vendor" / copy).read_text("utf-8") == expected


def test_the_pages_types_are_those_of_the_routes():
    need(GENERATOR.exists(), "run `npm install`")
    assert TYPES.read_text("utf-8") == generated(), "run `python -m tests.support.page_types`"
