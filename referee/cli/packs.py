"""`cardref packs`: the packs that have been taught or made."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from referee.cli.files import read_file, write_file
from referee.cli.output import complain, printable
from referee.record.home import home
from referee.rules.words import counted

if TYPE_CHECKING:
    from referee.record.packs import PackStore

_LARGEST_PICTURE = 40 * 2**20

app = typer.Typer()


def _pack_store() -> "PackStore":
    from referee.record.packs import PackStore

    return PackStore(home())


@app.callback(invoke_without_command=True)
def packs(context: typer.Context) -> None:
    """List, make, print, export, import or delete saved packs."""
    if context.invoked_subcommand is None:
        store = _pack_store()
        lines = [f"{p.name}: {p.kind}, {counted(len(p.cards), 'card')}" for p in store.packs()]
        lines += [printable(f"{p.name or p.id}: damaged, since {p.why}") for p in store.damaged()]
        print(*lines or ["No packs are saved yet. Make or teach one on the dashboard."], sep="\n")


PaperSize = Annotated[str, typer.Option(help="a4 or letter.")]


@app.command()
def make(
    name: str,
    file: Annotated[Path, typer.Argument(metavar="LIST", help="A pair to a line, or a starter.")],
    pdf: Annotated[
        Path | None, typer.Option("--print", metavar="FILE.pdf", help="Write its sheets.")
    ] = None,
    paper: PaperSize = "a4",
    replace: Annotated[
        bool, typer.Option("--replace", help="Change the pack of that name.")
    ] = False,
) -> None:
    """Make a pack from a list, to print and cut. A picture is named by its file."""
    from referee.printing.making import card_picture, is_picture, made_pack, starters
    from referee.printing.paper import Paper
    from referee.printing.sheets import sheets
    from referee.printing.word_list import LARGEST_LIST, list_text, read_word_list

    pack_store, size = _pack_store(), Paper.parse(paper)
    starter = None if file.exists() else starters().get(str(file))
    found = read_word_list(starter or list_text(read_file(file, LARGEST_LIST)))
    complain(*found.notes)
    named = {card for pair in found.pairs for card in pair if is_picture(card)}
    pictures = {
        card: card_picture(read_file(file.parent / card, _LARGEST_PICTURE), card) for card in named
    }
    earlier = pack_store.to_replace(name) if replace else None
    pack = made_pack(name.strip(), found.pairs, pictures, earlier)
    data = sheets(pack, size) if pdf else b""
    pack_store.save(pack, name if replace else None)
    print(printable("\n".join(map(pack.pair_name, pack.groups()))))
    print(printable(f"Saved as “{pack.name}”, with {counted(len(found.pairs), 'pair')}."))
    if pdf:
        _write_sheets(pdf, data)


@app.command("print")
def print_(
    name: str, file: Annotated[Path, typer.Argument(metavar="FILE.pdf")], paper: PaperSize = "a4"
) -> None:
    """Write the sheets of a pack that was made from a list."""
    from referee.printing.paper import Paper
    from referee.printing.sheets import sheets

    _write_sheets(file, sheets(_pack_store().load(name), Paper.parse(paper)))


def _write_sheets(file: Path, data: bytes) -> None:
    write_file(file, data)
    print(printable(f"Print {file} on both sides, and cut along the lines."))


@app.command()
def export(name: str, file: Path) -> None:
    """Write a pack as one file."""
    from referee.record.pack_file import pack_to_bytes

    write_file(file, pack_to_bytes(_pack_store().load(name)))


@app.command("import")
def import_(file: Path) -> None:
    """Add a pack from a file."""
    from referee.record.pack_file import LARGEST_PACK

    print(f"Saved as “{_pack_store().add(read_file(file, LARGEST_PACK)).name}”.")


@app.command()
def delete(name: str) -> None:
    """Delete a pack."""
    _pack_store().delete(name)
