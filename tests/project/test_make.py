"""`make run` and `make demo` in a fresh clone, and over a .venv that will not do."""

import os
import shutil
import subprocess

import httpx
import pytest

from tests.support.command import eventually, serving
from tests.support.installs import NEWEST, OLDEST, python, run
from tests.support.needs import ROOT


@pytest.fixture(autouse=True)
def outside_make(monkeypatch):
    """A `make test-all` that runs these would hand its own PYTHON down."""
    for name in ("MAKEFLAGS", "MAKELEVEL", "PYTHON"):
        monkeypatch.delenv(name, raising=False)


def making(target, version, **options):
    line = f"exec make {target} PYTHON={python(version)} ARGS='--port 0'"
    return serving(command=["sh", "-c", line], **options)


@pytest.mark.parametrize(("version", "other"), [(OLDEST, NEWEST), (NEWEST, OLDEST)])
def test_after_a_failed_install_it_opens_the_dashboard_and_plays_the_demo(tmp_path, version, other):
    run("git", "clone", ROOT, clone := tmp_path / "clone")
    offline = os.environ | {"PIP_NO_INDEX": "1"}
    failed = subprocess.run(["make", "run", f"PYTHON={python(other)}"], cwd=clone, env=offline)
    assert failed.returncode and (clone / ".venv/bin/pip").exists()

    page = tmp_path / "page.html"
    here = {"cwd": clone, "env": os.environ | {"BROWSER": f"curl -s --noproxy * -o {page} %s"}}
    with making("run", version, **here):
        eventually(lambda: page.exists() and "<title>Card Referee" in page.read_text("utf-8"))
    assert [path.name for path in clone.glob(".venv/lib/*")] == [f"python{version}"]

    with making("demo", version, **here) as demo, httpx.Client(trust_env=False) as client:
        assert "pip install" not in demo.said
        table = f"{demo.url}/api/table"
        assert eventually(lambda: client.get(table).json()["game"]["winners"], 300) == ["Right"]


def test_a_venv_is_made_again_only_if_it_will_not_do(tmp_path):
    def is_made_again(*arguments):
        plan = run("make", "--dry-run", "--file", ROOT / "Makefile", *arguments, cwd=tmp_path)
        return "-m venv --clear" in plan

    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    run(python(OLDEST), "-m", "venv", venv := tmp_path / ".venv")
    assert is_made_again()
    (venv / "play-installed").touch()
    assert not is_made_again()
    assert not is_made_again(f"PYTHON={python(OLDEST)}")
    assert is_made_again(f"PYTHON={python(NEWEST)}")

    (venv / "installing").touch()
    assert is_made_again()
    (venv / "installing").unlink()

    # As when the system's Python is upgraded, and the packages are left under the old one's name.
    (venv / f"lib/python{OLDEST}").rename(venv / "lib/python3.0")
    assert is_made_again()


@pytest.mark.parametrize("target", ["train", "bench"])
def test_with_nothing_beside_the_clone_art_is_drawn_and_that_is_said(tmp_path, target):
    (clone := tmp_path / "clone").mkdir()
    shutil.copy(ROOT / "pyproject.toml", clone)
    plan = run("make", "--dry-run", "--file", ROOT / "Makefile", target, cwd=clone)
    assert "datasets.art.drawn runs/drawn-art" in plan
    assert "Outside art and photos do better" in plan
    assert "shared" not in plan
