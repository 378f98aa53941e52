"""Installed as users install it, and run away from the checkout with no torch and no network."""

import json
import os
import subprocess
import sys
import zipfile

import httpx
import pytest

from tests.support.command import eventually, serving
from tests.support.needs import ROOT, need

NO_NETWORK = """
import sys

def refuse(event, arguments):
    if event == "socket.connect" and arguments[1][0] != "127.0.0.1":
        raise SystemExit(f"it reached for {arguments[1]}")

sys.addaudithook(refuse)
"""


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    need(os.environ.get("CI"), "installing downloads packages, so it is checked when CI is set")
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_two_packages_and_the_weights(wheel):
    with zipfile.ZipFile(wheel) as archive:
        files = archive.infolist()
    folders = {file.filename.partition("/")[0] for file in files}
    assert {folder for folder in folders if "dist-info" not in folder} == {"vision", "referee"}
    assert 0 < sum(file.file_size for file in files if "_weights" in file.filename) <= 10**7


def with_pip(source, folder):
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    python = folder / "bin/python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-compile", source)


def with_uv(source, folder):
    places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    command = "-m", "uv", "tool", "install", "--python", sys.executable, source
    run(sys.executable, *command, env=os.environ | places)


@pytest.mark.parametrize(("install", "origin"), [(with_pip, "wheel"), (with_uv, "git")])
def test_an_installed_copy_plays(wheel, tmp_path, install, origin):
    install(wheel if origin == "wheel" else f"git+{ROOT.as_uri()}", folder := tmp_path / "app")
    assert not [*folder.rglob("site-packages/torch")]
    (tmp_path / "sitecustomize.py").write_text(NO_NETWORK)
    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path)}}
    command, [film] = folder / "bin/cardref", folder.rglob("films/old-maid.mp4")

    lines = run(command, "watch", film, "--game", "old-maid", "--ranks", "10-A", "--json", **away)
    assert json.loads(lines.splitlines()[-1])["left_over"] == ["joker"]
    with serving("demo", command=[command], **away) as demo:
        assert httpx.get(f"{demo.url}/static/app.js", trust_env=False).is_success
        eventually(
            lambda: httpx.get(f"{demo.url}/api/table", trust_env=False).json()["game"]["calls"]
        )
