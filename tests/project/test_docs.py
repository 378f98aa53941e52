"""The manual's examples, run as they are written."""

import doctest
import re
import shlex
import shutil
import subprocess

import cv2
import pytest

from datasets.films.stills import laid_out
from referee.cli import main
from referee.cli import play as play_command
from referee.dashboard.server import USUAL_PORT
from referee.rules import Variant
from tests.support.command import cardref
from tests.support.films import plain_style
from tests.support.games import faces
from tests.support.needs import ROOT

PAGES = [*sorted(ROOT.glob("*.md")), ROOT / "models/README.md", *sorted(ROOT.glob("docs/*.md"))]
TEXT = "\n".join(page.read_text("utf-8") for page in PAGES)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert not [t for t in targets if "://" not in t and not (page.parent / t).exists()]


def test_the_python_examples_run(art, small_film, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(small_film, "game.mp4")
    cv2.imwrite("pair.jpg", laid_out(art, 1, Variant(), plain_style(art), faces("7H 7S")).image)
    page = (ROOT / "docs/api.md").read_text("utf-8")
    (tmp_path / "api.md").write_text(page.replace(str(USUAL_PORT), str(server.port)), "utf-8")
    failed, tried = doctest.testfile("api.md", False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize(("line", "output"), re.findall(r"(?ms)^\$ ([^\n]+)\n(.*?)\n```", TEXT))
def test_terminal_examples_print_what_is_shown(server, line, output):
    program, *arguments = shlex.split(line.replace(str(USUAL_PORT), str(server.port)))
    if program == "cardref":
        done = cardref(*arguments)
    else:
        line = [program, "--noproxy", "*", *arguments]
        done = subprocess.run(line, capture_output=True, encoding="utf-8")
    assert done.stdout.strip() == output


@pytest.mark.parametrize("options", re.findall(r"(?m)^cardref (--.*)$", TEXT))
def test_example_games_can_be_set_up(monkeypatch, options):
    served = []
    monkeypatch.setattr(play_command, "_serve", lambda *arguments: served.append(arguments))
    with pytest.raises(SystemExit) as ending:
        main(shlex.split(options))
    assert (ending.value.code, len(served)) == (0, 1)
