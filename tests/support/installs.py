"""The Pythons that the project allows, and installing it on them."""

import shutil
import subprocess
import sys
import tomllib

from packaging.specifiers import SpecifierSet

from tests.support.needs import ROOT, need

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PYTHONS = [*SpecifierSet(PROJECT["requires-python"]).filter(f"3.{minor}" for minor in range(30))]
OLDEST, NEWEST = PYTHONS[0], PYTHONS[-1]


def python(version):
    need(path := shutil.which(f"python{version}"), f"python{version} is not on PATH")
    return path


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def uv(*arguments, **options):
    return run(sys.executable, "-m", "uv", *arguments, **options)
