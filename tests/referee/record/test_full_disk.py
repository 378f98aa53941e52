"""The real program, on a small file system of its own that is filled to the last byte."""

import json
import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests.support.command import CARDREF, cardref, eventually, json_lines, serving
from tests.support.needs import need

EXPORT = Path(__file__).with_name("format-1") / "exported.json"


@pytest.fixture
def on_a_small_disk(home, tmp_path):
    """Gives the command, with a tmpfs for its home that no other process sees there."""
    home.mkdir()

    def command(is_full=False):
        fill = '{ cat /dev/zero > "$0/filler" || true; } 2>/dev/null &&' * is_full
        script = f'mount -t tmpfs -o size=1m tmpfs "$0" && {fill} exec "$@"'
        return "unshare", "--map-root-user", "--mount", "sh", "-c", script, str(home)

    can = shutil.which("unshare") and not subprocess.run([*command(), "true"]).returncode
    need(can, "this system lets no process mount a file system of its own")
    return lambda is_full=False: (*command(is_full), *CARDREF)


@contextmanager
def running(command, home, **options):
    with (
        serving("play", command=command, **options) as program,
        httpx.Client(base_url=f"{program.url}/api", trust_env=False, timeout=30) as api,
    ):
        yield program, api, Path(f"/proc/{program.pid}/root{home}")


def fill(disk):
    with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(4096))


def play(api, turns, is_new=False):
    if is_new:
        api.post("game", json={}).raise_for_status()
    for _ in range(turns):
        api.post("game/taps", json={"do": "add-turn", "match": False}).raise_for_status()
    return api.get("table").json()["game"]["id"]


@pytest.mark.parametrize("is_full_from_the_start", [False, True])
def test_calls_that_wait_are_exported_outlast_their_game_and_are_written_once_there_is_room(
    on_a_small_disk, home, is_full_from_the_start
):
    with running(on_a_small_disk(is_full_from_the_start), home) as (_, api, disk):
        first = play(api, 3, is_new=True)
        fill(disk)
        play(api, 23)
        assert "could not be saved" in " ".join(api.get("table").json()["warnings"])
        play(api, 5, is_new=True)
        assert len(api.get(f"games/{first}/export/json").json()["entries"]) == 27
        assert "could not be stored" in api.post("games", content=EXPORT.read_bytes()).text

        (disk / "filler").unlink()
        eventually(lambda: not api.get("table").json()["warnings"], seconds=20)
        shutil.copy(disk / "games.sqlite", home)
    assert [game["turns"] for game in json_lines("history")] == [5, 26]


def test_calls_that_still_wait_at_the_end_are_put_elsewhere(on_a_small_disk, home, tmp_path):
    options = {"env": os.environ | {"TMPDIR": str(tmp_path)}, "stderr": subprocess.PIPE}
    with running(on_a_small_disk(is_full=True), home, **options) as (program, api, _):
        rescued = tmp_path / f"cardref-{play(api, 4, is_new=True)}.json"
        program.send_signal(signal.SIGINT)
        assert str(rescued) in program.communicate(timeout=60)[1]
    assert len(json.loads(rescued.read_bytes())["entries"]) == 5
    assert cardref("import", rescued).returncode == 0


def test_import_does_not_say_stored_when_it_is_not(on_a_small_disk):
    command = [*on_a_small_disk(is_full=True), "import", EXPORT]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout) == (2, "")
    assert "is the disk full" in done.stderr
