"""`cardref replay`: make a reported call again."""

from pathlib import Path
from typing import Annotated

import typer

from referee.cli.files import read_file
from referee.cli.options import Json
from referee.cli.output import print_json, printable


def replay(
    file: Annotated[Path, typer.Argument(help="A report, as the dashboard saves it.")],
    as_json: Json = False,
) -> None:
    """Make a reported call again, from what the camera observed."""
    from referee.play.replay import replayed
    from referee.record.call_report import LARGEST_REPORT, CallReport

    report = CallReport.from_bytes(read_file(file, LARGEST_REPORT))
    called, ruled, now = report.manifest.called, report.manifest.ruled, replayed(report)
    is_same, is_right = called.agrees_with(now), ruled and ruled.agrees_with(now)
    if as_json:
        outcomes = {"called": called, "ruled": ruled, "replayed": now}
        fields = {name: said and said.model_dump(mode="json") for name, said in outcomes.items()}
        print_json({**fields, "as_called": is_same, "as_ruled": is_right})
        return
    verdict = "That is the call that was made." if is_same else "That is another call."
    if ruled:
        verdict += f" It {'agrees' if is_right else 'does not agree'} with the players."
    lines = (
        f"Called:   {called}",
        f"Ruled:    {ruled or 'no ruling'}",
        f"Replayed: {now or 'no call'}",
    )
    print(printable("\n".join([*lines, verdict])))
