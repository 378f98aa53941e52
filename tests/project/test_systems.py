"""On each system that the docs name, what pip would choose has wheels, so nothing is compiled."""

import os
import sys

import pytest
from packaging.requirements import Requirement

from tests.support.installs import PROJECT, PYTHONS, uv

BEFORE_3_14 = ["3.11", "3.12", "3.13"]
SYSTEMS = {
    # uv's name for it, sys_platform, platform_machine, macOS, and its Pythons.
    "windows": ("x86_64-pc-windows-msvc", "win32", "AMD64", None, PYTHONS),
    "windows-arm": ("aarch64-pc-windows-msvc", "win32", "ARM64", None, PYTHONS),
    "macos-13-intel": ("x86_64-apple-darwin", "darwin", "x86_64", 13, BEFORE_3_14),
    "macos-13-arm": ("aarch64-apple-darwin", "darwin", "arm64", 13, BEFORE_3_14),
    "macos-14-arm": ("aarch64-apple-darwin", "darwin", "arm64", 14, PYTHONS),
    "linux": ("x86_64-manylinux_2_28", "linux", "x86_64", None, PYTHONS),
    "linux-arm": ("aarch64-manylinux_2_28", "linux", "aarch64", None, PYTHONS),
}


def requirements(system):
    """The markers are settled here, since uv knows nothing of another system's kernel."""
    _, platform, machine, macos, _ = SYSTEMS[system]
    kernel = f"Darwin Kernel Version {macos + 9}.6.0" if macos else ""
    markers = {"sys_platform": platform, "platform_machine": machine, "platform_version": kernel}
    return "\n".join(
        f"{wanted.name}{wanted.specifier}"
        for wanted in map(Requirement, PROJECT["dependencies"])
        if not wanted.marker or wanted.marker.evaluate(markers)
    )


def uv_pip(system, version, *arguments, wanted):
    target, _, _, macos, _ = SYSTEMS[system]
    options = "--python", sys.executable, "--python-platform", target, "--python-version", version
    environment = os.environ | ({"MACOSX_DEPLOYMENT_TARGET": f"{macos}.0"} if macos else {})
    return uv("pip", *arguments, *options, input=wanted, env=environment)


@pytest.mark.parametrize(
    ("system", "version"), [(name, version) for name, row in SYSTEMS.items() for version in row[-1]]
)
def test_nothing_is_compiled(system, version):
    # As pip does, this takes the newest release even where that is only source.
    chosen = uv_pip(system, version, "compile", "-", wanted=requirements(system))
    uv_pip(system, version, "compile", "-", "--offline", "--only-binary=:all:", wanted=chosen)


@pytest.mark.parametrize("system", ["macos-13-intel", "macos-14-arm"])
def test_a_mac_gets_one_libavdevice(system, tmp_path):
    """With two, macOS warns at every start that their classes clash."""
    options = "--requirements", "-", "--no-deps", "--only-binary=:all:", "--target", tmp_path
    uv_pip(system, "3.13", "install", *options, wanted=requirements(system))
    holders = {path.relative_to(tmp_path).parts[0] for path in tmp_path.rglob("libavdevice*")}
    assert holders == {"av"}
