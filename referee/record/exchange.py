"""A game as a file: JSON that imports again, CSV for a spreadsheet, and a report to keep."""

import base64
import csv
import io
import tempfile
from collections.abc import Iterable
from html import escape
from pathlib import Path

from referee.game.calls import Call
from referee.game.log import Game
from referee.game.narration import result_words
from referee.record.evidence import Exhibit
from referee.record.game_file import GameFile
from referee.record.home import StoreError, write_whole
from referee.record.review_html import review_html
from referee.record.store import NoSuchGameError, Store
from referee.rules.parsing import Choice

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
    "svg{display:block;width:100%;max-width:40rem;max-height:30rem;margin:1rem 0}"
)


class Format(Choice):
    JSON = "json"
    CSV = "csv"
    HTML = "html"


def export_game(store: Store, game_id: str, form: Format) -> bytes:
    started, game = store.game(game_id).started, store.read(game_id)
    if form is Format.CSV:
        return spreadsheet([_COLUMNS, *_rows(game)])
    if form is Format.HTML:
        return _report(store, game_id, started, game).encode()
    return GameFile(game_id, started, game.entries).to_bytes()


def import_game(store: Store, data: bytes) -> str:
    """Returns the game's id, once it is on disk. Importing it again changes nothing."""
    file = GameFile.from_bytes(data)
    try:
        if store.read(file.id).entries != file.entries:
            raise StoreError("that game is already stored, with other calls: delete it first")
    except NoSuchGameError:
        opened = store.add_log(*file)
        opened.close()
        if not opened.is_saved:
            store.delete(file.id)
            raise StoreError(
                f"the game could not be stored in {store.folder}: is the disk full, or read-only?"
            ) from None
    return file.id


def rescue(store: Store) -> list[str]:
    """Export the games that a closed store could not write, to the system's temporary folder.

    Returns a sentence for each.
    """
    said = []
    for opened in store.waiting.values():
        if unsaved := len(opened.entries) - max(opened.saved, 1):
            try:
                path = Path(tempfile.gettempdir(), f"cardref-{opened.id}.json")
                write_whole(path, GameFile(opened.id, opened.started, opened.entries).to_bytes())
            except OSError:
                said.append(
                    f"The game {opened.id} could not be saved whole. Entries lost: {unsaved}."
                )
            else:
                said.append(
                    f"The game {opened.id} could not be saved whole, so it is in {path}. Once "
                    "there is room, delete any part of it from History, and import that file."
                )
    return said


def _verdict(call: Call) -> str:
    verdict = call.foul or ("match" if call.match else "miss")
    return verdict + " (turned back)" * (call.match and call.returned) + " (struck)" * call.struck


def _rows(game: Game) -> Iterable[list[str]]:
    for call in game.state.calls.values():
        cards = [game.variant.names.get(face or "", face or "") for face in call.cards]
        when = [str(call.id), str(call.first.round), str(round(call.first.time))]
        sure = "yes" if call.sure else "no"
        yield [
            *when,
            call.player or "",
            *cards,
            _verdict(call),
            sure,
            call.reason(game.variant),
        ]


def _as_text(cell: str) -> str:
    """A spreadsheet would run a name that begins like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def spreadsheet(rows: Iterable[Iterable[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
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
        f"<ul>{totals}</ul>{review_html(game.state)}<h2>Calls</h2>"
        f"<table><tr>{''.join(f'<th>{name}' for name in (*_COLUMNS, 'pictures'))}"
        f"{rows}</table></html>"
    )
