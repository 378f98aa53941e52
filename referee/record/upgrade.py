"""Bringing logs, variants and packs of earlier formats up to today's."""

import hashlib
from dataclasses import replace
from typing import Any

from referee.game.entries import FORMAT_VERSION, Entry, FilmPosition, FoulCall, Start, Turn
from referee.rules import Variant
from referee.rules.seats import folded


def id_by_name(pack_name: str) -> str:
    """Return the id of a pack from before format 3, when its name was all that identified it."""
    return hashlib.sha256(folded(pack_name).encode(errors="replace")).hexdigest()[:16]


def upgraded_manifest(fields: dict[str, Any]) -> dict[str, Any]:
    """Return the fields of a pack's manifest as today's format has them."""
    if fields["version"] >= 3:
        return fields
    ids = [id_by_name(name) for name in (fields["name"], *fields["former_names"])]
    return fields | {"id": ids[0], "former_ids": ids[1:]}


def upgraded_variant(variant: Variant) -> Variant:
    """Return a stored variant with its saved pack's id."""
    if variant.pack_id or not variant.saved_pack:
        return variant
    is_whole = bool(variant.pictures) and set(variant.pictures) == variant.names.keys()
    return replace(variant, pack_id=id_by_name(variant.saved_pack), whole_pack=is_whole)


def upgraded(entry: Entry) -> Entry:
    """Return the entry as today's format has it."""
    if entry.version >= FORMAT_VERSION:
        return entry
    body, film = entry.body, entry.film
    if entry.version == 1 and entry.origin == "camera" and isinstance(body, Turn | FoulCall):
        film = film or FilmPosition(fingerprint=None, time=max(entry.time, 0))
    if isinstance(body, Turn) and not body.on_table:
        body = body.model_copy(update={"on_table": body.places})
    if isinstance(body, Start):
        body = Start(variant=upgraded_variant(body.variant))
    return entry.model_copy(update={"version": FORMAT_VERSION, "body": body, "film": film})
