"""What the pages' files must agree with."""

import re

import pytest

from tests.support.needs import ROOT, need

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


def test_the_pages_types_name_only_fields_that_the_referee_sends(host):
    schemas = host.get("openapi.json").json()["components"]["schemas"]
    fields = {name.split("-")[0]: set(s.get("properties", ())) for name, s in schemas.items()}
    text = (STATIC / "types.d.ts").read_text("utf-8")
    interfaces = dict(re.findall(r"(?s)interface (\w+) {(.*?)\n}", text))
    assert "TableView" in interfaces
    for name, body in interfaces.items():
        assert set(re.findall(r"(?m)^  (\w+):", body)) <= fields[name], name
