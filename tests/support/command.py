"""The `cardref` command, in a process of its own."""

import json
import re
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from referee.cli import main

CARDREF = (sys.executable, "-m", "referee")


def cardref(*arguments, **options):
    command = [*CARDREF, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def in_process(capture, *arguments):
    """The status, output and errors of the command, at less cost. `capture` is pytest's fixture."""
    with pytest.raises(SystemExit) as ending:
        main([*map(str, arguments)])
    return ending.value.code, *capture.readouterr()


def capped(*arguments):
    """The command, with 1 GB of memory."""
    import resource

    cap = resource.RLIMIT_DATA, (10**9, 10**9)
    return cardref(*arguments, preexec_fn=lambda: resource.setrlimit(*cap))


def json_lines(*arguments):
    done = cardref(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@contextmanager
def serving(*arguments, command=CARDREF, **options):
    """Gives the process, with the dashboard's address as `url` and what it printed as `said`."""
    line = [*command, *map(str, arguments), "--no-browser"]
    line += [] if "--port" in line else ["--port", "0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, encoding="utf-8", **options) as process:
        try:
            process.said = ""
            while not (found := re.search(r"http://127\.0\.0\.1:\d+", process.said)):
                said = process.stdout.readline()
                assert said, f"it stopped after saying: {process.said}"
                process.said += said
            process.url = found[0]
            yield process
        finally:
            process.terminate()


def eventually(look, seconds=60):
    """What `look` gives, once that is true."""
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return seen
