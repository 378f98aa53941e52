"""A game as a file: JSON that imports again, CSV for a spreadsheet, and a report to keep."""

import base64
import csv
import io
import json
from collections.abc import Iterable
from datetime import UTC
from enum import StrEnum
from html import escape
from typing import Literal

from pydantic import AwareDatetime, BaseModel, Field

from referee.game.calls import Call
from referee.game.entries import FORMAT_VERSION, Entry
from referee.game.log import Game
from referee.game.narration import result_words
from referee.record.evidence import Exhibit
from referee.record.home import StoreError
from referee.record.settings import cause
from referee.record.store import NoSuchGameError, Store

LARGEST_IMPORT = 8 * 2**20
_COLUMNS = (
    "call",
    "round",
    "seconds",
    "player",
    "first card",
    "second card",
    "verdict",
    "sure",
    "reason",
)
_REPORT_STYLE = (
    "body{font-family:system-ui;margin:2rem}td,th{padding:.4rem .7rem;text-align:left;"
    "border-bottom:1px solid #ccc}table{border-collapse:collapse}img{height:5rem}"
)


class Format(StrEnum):
    JSON = "json"
    CSV = "csv"
    HTML = "html"


class _GameFile(BaseModel):
    format: Literal["card-referee-game"]
    version: int
    id: str = Field(pattern="^[0-9a-f]{12}$")
    started: AwareDatetime
    entries: list[Entry] = Field(min_length=1, max_length=20_000)


def export_game(store: Store, game_id: str, form: Format) -> bytes:
    started, game = store.game(game_id).started, store.read(game_id)
    if form is Format.CSV:
        return _spreadsheet(game)
    if form is Format.HTML:
        return _report(store, game_id, started, game).encode()
    header = {
        "format": "card-referee-game",
        "version": FORMAT_VERSION,
        "id": game_id,
        "started": started,
    }
    return (
        _GameFile.model_validate(header | {"entries": game.entries})
        .model_dump_json(indent=1)
        .encode()
    )


def import_game(store: Store, data: bytes) -> str:
    """Returns the game's id. Importing a game that is already stored changes nothing."""
    if len(data) > LARGEST_IMPORT:
        raise StoreError(f"the file is over the limit of {LARGEST_IMPORT // 2**20} MB for a game")
    try:
        fields = json.loads(data)
        version = fields.get("version") if isinstance(fields, dict) else None
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise StoreError(f"the file has format {version}, from a newer Card Referee")
        file = _GameFile.model_validate(fields)
        if [entry.id for entry in file.entries] != list(range(1, len(file.entries) + 1)):
            raise ValueError("its entries are not numbered from 1, in order")
        game = Game(file.entries)
        started = file.started.astimezone(UTC).isoformat()
    except (ValueError, RecursionError, OverflowError) as error:
        raise StoreError(f"the file is not an exported game: {cause(error)}") from None
    try:
        if store.read(file.id).entries != game.entries:
            raise StoreError("that game is already stored, with other calls: delete it first")
    except NoSuchGameError:
        opened = store.add(file.id, started, game)
        opened.close()
        if not opened.is_saved:
            raise StoreError(store.warnings.pop("unsaved")) from None
    return file.id


def _verdict(call: Call) -> str:
    verdict = call.foul or ("match" if call.match else "miss")
    return verdict + " (turned back)" * (call.match and call.returned) + " (struck)" * call.struck


def _rows(game: Game) -> Iterable[list[str]]:
    for call in game.state.calls.values():
        cards = [face or "" for face in call.cards]
        when = [str(call.id), str(call.first.round), str(round(call.first.time))]
        sure = "yes" if call.sure else "no"
        yield [
            *when,
            call.player or "",
            *cards,
            _verdict(call),
            sure,
            call.reason(game.variant.rule),
        ]


def _as_text(cell: str) -> str:
    """A spreadsheet would run a name that begins like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _spreadsheet(game: Game) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_COLUMNS, *([*map(_as_text, row)] for row in _rows(game))])
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles names and suits.


def _report(store: Store, game_id: str, started: str, game: Game) -> str:
    def pictures(call_id: int) -> str:
        kept = (
            store.evidence.read(game_id, call_id, e)
            for e in (Exhibit.FIRST_CARD, Exhibit.SECOND_CARD)
        )
        coded = (base64.b64encode(picture).decode() for picture in kept if picture)
        return "".join(
            f'<img alt="A card as it lay" src="data:image/jpeg;base64,{c}">' for c in coded
        )

    title = f"{'Old Maid' if game.variant.is_old_maid else 'Pelmanism'}, {escape(started[:10])}"
    totals = "".join(f"<li>{escape(name)}: {total}" for name, total in game.state.totals.items())
    rows = "".join(
        f"<tr>{''.join(f'<td>{escape(cell)}' for cell in row)}<td>{pictures(int(row[0]))}"
        for row in _rows(game)
    )
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
        f"<style>{_REPORT_STYLE}</style><h1>{title}</h1><p>{escape(result_words(game.state))}"
        f"<ul>{totals}</ul><table><tr>{''.join(f'<th>{name}' for name in (*_COLUMNS, 'pictures'))}"
        f"{rows}</table></html>"
    )
