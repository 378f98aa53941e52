"""A film that is handed to the page: its time, its memory, and what is proposed from it."""

import json
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from playwright.sync_api import Page

from benchmarks.live import browser_page
from benchmarks.program import peak_megabytes, repeated, serving
from referee.play.pack_loader import PackLoader
from referee.play.proposal import propose
from referee.rules import PackKind
from vision.sources.video import VideoFile

_AN_HOUR = 3_600_000


def _through_the_page(page: Page, home: Path, film: Path, rounds: int) -> tuple[float, float]:
    """Return the seconds from choosing the film to its result, and the referee's peak megabytes."""

    def press(name: str) -> None:
        page.get_by_role("button", name=name, exact=True).click()

    with serving(home) as (url, process):
        page.goto(f"{url}#/film")
        began = time.perf_counter()
        page.locator("input[type=file]").set_input_files(film)
        press("Use this count")
        press("More rules")
        page.get_by_label("Rounds").fill(str(rounds))
        press("Close")
        press("Referee it")
        page.get_by_text("The game is in History").wait_for(timeout=_AN_HOUR)
        return time.perf_counter() - began, peak_megabytes(process)


def _proposals(home: Path, folders: list[Path]) -> None:
    for path in sorted(path for folder in folders for path in folder.glob("*.mp4")):
        truth = json.loads(path.with_suffix(".json").read_text("utf-8"))
        with closing(VideoFile(path)) as film:
            found = propose(film, PackLoader(home).eyes_for(PackKind.STANDARD), PackKind.STANDARD)
        due = f"{truth['game']}, {truth['cards']} cards, {len(truth['players'])} players"
        print(f"{path.stem:24} {due}: {found}", flush=True)


def main(
    film: Annotated[Path, typer.Argument(help="A whole game of Pelmanism.")],
    proposals: Annotated[
        list[Path] | None, typer.Option(help="A folder of films, each with its truth.")
    ] = None,
) -> None:
    with closing(VideoFile(film)) as opened:
        length = opened.duration or 0
    with TemporaryDirectory() as folder, browser_page() as page:
        scratch = Path(folder)
        _proposals(scratch, proposals or [])
        seconds, peak = _through_the_page(page, scratch / "once", film, 1)
        print(
            f"{seconds:.0f} s for {length:.0f} s of film ({seconds / length:.2f}×), {peak:.0f} MB"
        )
        long = repeated(film, 10, scratch / "long.mp4")
        seconds, later = _through_the_page(page, scratch / "ten times", long, 10)
        clips = len([*scratch.glob("ten times/evidence/*/*.mp4")])
        print(f"ten times: {seconds:.0f} s, {clips} clips, {later:.0f} MB ({later / peak:.2f}×)")


if __name__ == "__main__":
    typer.run(main)
