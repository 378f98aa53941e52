"""The real command, run and measured from outside."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

CARDREF = (sys.executable, "-m", "referee")


@dataclass(frozen=True)
class Cost:
    cpu: float
    """Seconds, on all threads, start-up included."""
    megabytes: float
    output: str


def cost_of(*command: object) -> Cost:
    """A small Python starts it, since a child's peak memory begins at its parent's."""
    meter = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
        "used = resource.getrusage(resource.RUSAGE_CHILDREN); "
        "print(used.ru_utime + used.ru_stime, used.ru_maxrss)"
    )
    line = [sys.executable, "-c", meter, *map(str, command)]
    printed = subprocess.run(line, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    output, _, last = printed.rstrip().rpartition("\n")
    cpu, peak = map(float, last.split())
    return Cost(cpu, peak / (10**6 if sys.platform == "darwin" else 10**6 / 1024), output)


@contextmanager
def dashboard(home: Path, *arguments: object) -> Iterator[str]:
    """Gives the address of `cardref play`."""
    line = [*CARDREF, "play", *map(str, arguments), "--port", "0", "--no-browser"]
    settings = os.environ | {"CARDREF_HOME": str(home)}
    with subprocess.Popen(line, stdout=subprocess.PIPE, encoding="utf-8", env=settings) as process:
        try:
            addresses = (re.search(r"http://\S+/", said) for said in process.stdout or ())
            yield next(filter(None, addresses))[0]
        finally:
            process.terminate()


def fetch(url: str) -> bytes:
    with build_opener(ProxyHandler({})).open(url) as response:
        return bytes(response.read())
