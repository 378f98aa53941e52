"""Making Chromium forget what an older browser never had, going by MDN's compatibility data."""

import json

from packaging.version import Version

from tests.support.needs import ROOT, need

_DATA = ROOT / "node_modules/@mdn/browser-compat-data/data.json"
_FORGET = """
for (const [owner, member] of %s) {
  const target = owner ? window[owner] : window;
  delete target?.[member.replace("_static", "")];
  delete target?.prototype?.[member];
}
"""


def as_old_as(browser, version):
    """A script that deletes each class, method and property that came after that version."""
    need(_DATA.exists(), "MDN's data is not installed: run `npm install`")
    data = json.loads(_DATA.read_text("utf-8"))

    def is_missing(feature):
        support = feature["__compat"]["support"][browser]
        return not any(
            (added := entry["version_added"])
            and added != "preview"
            and Version(added.lstrip("≤")) <= Version(version)
            for entry in (support if isinstance(support, list) else [support])
            if not entry.keys() & {"flags", "prefix", "alternative_name"}
        )

    missing = []
    for owner, members in (data["api"] | data["javascript"]["builtins"]).items():
        if is_missing(members) and owner != "globalThis":  # Playwright itself needs that.
            missing.append(("", owner))
        missing += [
            (owner, name)
            for name, feature in members.items()
            if "__compat" in feature and is_missing(feature)
        ]
    return _FORGET % json.dumps(missing)
