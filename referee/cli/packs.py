"""`cardref packs`: the packs that have been taught."""

from pathlib import Path
from typing import TYPE_CHECKING

import typer

from referee.cli.files import read_file, write_file
from referee.record.home import home
from referee.rules.words import counted

if TYPE_CHECKING:
    from referee.record.packs import Shelf

app = typer.Typer()


def _shelf() -> "Shelf":
    from referee.record.packs import Shelf

    return Shelf(home())


@app.callback(invoke_without_command=True)
def packs(context: typer.Context) -> None:
    """List, export, import or delete saved packs."""
    if context.invoked_subcommand is None:
        lines = [f"{p.name}: {p.kind}, {counted(len(p.cards), 'card')}" for p in _shelf().packs()]
        print(*lines or ["No packs are saved yet. Teach one on the dashboard."], sep="\n")


@app.command()
def export(name: str, file: Path) -> None:
    """Write a pack as one file."""
    write_file(file, _shelf().load(name).to_bytes())


@app.command("import")
def import_(file: Path) -> None:
    """Add a pack from a file."""
    from referee.record.packs import LARGEST_PACK

    print(f"Saved as “{_shelf().add(read_file(file, LARGEST_PACK)).name}”.")


@app.command()
def delete(name: str) -> None:
    """Delete a pack."""
    _shelf().delete(name)
