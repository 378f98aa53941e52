"""The real command, run and measured from outside."""

import io
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.request import ProxyHandler, build_opener
from zipfile import ZipFile

import av

CARDREF = (sys.executable, "-m", "referee")
"""It runs the code of the folder that it is started in."""
TODAY = Path(__file__).parents[1]
_RELEASE = "db6de91"


def released(folder: Path) -> Path:
    """Unpack the released commit into a folder, and return that."""
    archive = subprocess.check_output(["git", "archive", "--format=zip", _RELEASE], cwd=TODAY)
    ZipFile(io.BytesIO(archive)).extractall(folder)
    return folder


@dataclass(frozen=True)
class Cost:
    cpu: float
    """Seconds, on all threads, start-up included."""
    megabytes: float
    output: str


def _argument(value: object) -> str:
    return str(value.absolute() if isinstance(value, Path) else value)


def cost_of(*command: object, code: Path = TODAY) -> Cost:
    """Measure a command. A small Python starts it, since a child inherits its parent's peak."""
    meter = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
        "used = resource.getrusage(resource.RUSAGE_CHILDREN); "
        "print(used.ru_utime + used.ru_stime, used.ru_maxrss)"
    )
    line = [sys.executable, "-c", meter, *map(_argument, command)]
    printed = subprocess.check_output(line, cwd=code, encoding="utf-8")
    output, _, last = printed.rstrip().rpartition("\n")
    cpu, peak = map(float, last.split())
    return Cost(cpu, peak / (10**6 if sys.platform == "darwin" else 10**6 / 1024), output)


@contextmanager
def dashboard(home: Path, *arguments: object) -> Iterator[str]:
    """Gives the address of `cardref play`."""
    with serving(home, *arguments) as (url, _):
        yield url


@contextmanager
def serving(home: Path, *arguments: object, code: Path = TODAY) -> Iterator[tuple[str, int]]:
    """Run `cardref play`, and give its address and the id of its process."""
    line = [*CARDREF, "play", *map(_argument, arguments), "--port", "0", "--no-browser"]
    settings = os.environ | {"CARDREF_HOME": str(home.absolute())}
    with subprocess.Popen(
        line, cwd=code, stdout=subprocess.PIPE, encoding="utf-8", env=settings
    ) as process:
        try:
            addresses = (re.search(r"http://\S+/", said) for said in process.stdout or ())
            yield next(filter(None, addresses))[0], process.pid
        finally:
            process.terminate()


def peak_megabytes(process: int) -> float:
    """Return the peak memory of a running process, on Linux."""
    status = Path(f"/proc/{process}/status").read_text("utf-8")
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 10**6


def repeated(film: Path, times: int, path: Path) -> Path:
    """Write a film several times over, by copying its packets."""
    with av.open(path, "w") as output, av.open(film) as source:
        video = source.streams.video[0]
        copy = output.add_stream_from_template(video)
        for repeat in range(times):
            source.seek(0)
            for packet in source.demux(video):
                if packet.pts is not None and packet.dts is not None:
                    offset = repeat * ((video.duration or 0) + int(0.1 / (video.time_base or 1)))
                    packet.pts, packet.dts = packet.pts + offset, packet.dts + offset
                    packet.stream = copy
                    output.mux(packet)
    return path


def fetch(url: str) -> bytes:
    with build_opener(ProxyHandler({})).open(url) as response:
        return bytes(response.read())
