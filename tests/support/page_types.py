"""The pages' types, from the OpenAPI document. `python -m tests.support.page_types` writes them."""

import json
import re
import subprocess

from referee.dashboard.api import create_api
from referee.dashboard.context import RouteContext
from tests.support.needs import ROOT

TYPES = ROOT / "referee/dashboard/static/types.d.ts"
GENERATOR = ROOT / "node_modules/json-schema-to-typescript/dist/src/cli.js"
_BANNER = "// Generated from /openapi.json by `python -m tests.support.page_types`. Do not edit."


def _plain(schema):
    """Return a schema in the older draft that the generator reads, and with no prose or bounds.

    Every field becomes required, since the referee sends those that have defaults too.
    """
    if "$ref" in schema:
        return {"tsType": schema["$ref"].rpartition("/")[2]}
    plain = {key: schema[key] for key in ("type", "enum", "const") if key in schema}
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        plain["anyOf"] = [*map(_plain, choices)]
    if items := schema.get("prefixItems"):
        plain |= {"items": [*map(_plain, items)], "minItems": len(items), "maxItems": len(items)}
    if fields := schema.get("properties"):
        plain["properties"] = {name: _plain(field) for name, field in fields.items()}
        plain |= {"required": [*fields], "additionalProperties": False}
    nested = (key for key in ("items", "additionalProperties") if isinstance(schema.get(key), dict))
    return plain | {key: _plain(schema[key]) for key in nested}


def generated():
    schemas = create_api(RouteContext(None)).openapi()["components"]["schemas"]
    definitions = {name: _plain(schema) for name, schema in schemas.items()}
    whole = {"title": "Schemas", "type": "object", "definitions": definitions}
    options = ["--unreachableDefinitions", "--bannerComment", _BANNER]
    done = subprocess.run(
        ["node", GENERATOR, *options],
        input=json.dumps(whole),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    )
    return re.sub(r"(?s) */\*\*.*?\*/\n", "", done.stdout)  # Its comments say nothing.


if __name__ == "__main__":
    TYPES.write_text(generated(), "utf-8")
