"""Small files that would unpack to more than the machine's memory."""

import gzip
import struct
import zipfile
from dataclasses import replace

import av
import numpy as np
import pytest

from tests.support.command import capped
from tests.support.needs import ROOT
from vision.observation import Observation, Place
from vision.recording import record, replay
from vision.sources.photos import encode_jpeg

REPORT = ROOT / "tests/referee/reports/demo-invalid-pair.zip"
TRACE = "observations.jsonl"


def film_of(path, *sides):
    """Each picture is a tiny JPEG whose header gives it that side."""
    small = encode_jpeg(np.full((16, 16, 3), 99, np.uint8))
    with av.open(path, "w") as film:
        stream = film.add_stream("mjpeg", 1, width=16, height=16, pix_fmt="yuvj420p")
        for number, side in enumerate(sides):
            said = small.replace(struct.pack(">2H", 16, 16), struct.pack(">2H", side, side), 1)
            packet = av.Packet(said + bytes(side * side // 400))
            packet.stream, packet.pts, packet.dts = stream, number, number
            packet.time_base = stream.codec_context.time_base or 1
            film.mux(packet)
    return path


def test_a_film_is_refused_by_its_header(tmp_path):
    (film := tmp_path / "huge.y4m").write_bytes(b"YUV4MPEG2 W16000 H16000 F30:1 C420\nFRAME\n")
    done = capped("watch", film)
    assert done.returncode == 2
    assert "is 16000×16000, which is over the limit of 36 megapixels" in done.stderr


@pytest.mark.parametrize(
    ("small", "cause"), [(0, "over the limit of 36 megapixels"), (2, "it stops at 1 s of 6 s")]
)
def test_huge_pictures_behind_a_modest_header_are_not_decoded(tmp_path, small, cause):
    done = capped("track", film_of(tmp_path / "huge.avi", *[16] * small, *[16_000] * 4))
    assert done.returncode == 2
    assert cause in done.stderr


@pytest.mark.parametrize(("places", "limit"), [(40_000_000, "1 MB"), (340_000, "40,000 values")])
def test_a_report_with_a_huge_line_is_refused(tmp_path, places, limit):
    with zipfile.ZipFile(REPORT) as report, zipfile.ZipFile(tmp_path / "a.zip", "w", 8) as huge:
        for name in {*report.namelist()} - {TRACE}:
            huge.writestr(name, report.read(name))
        with huge.open(TRACE, "w") as trace:
            trace.write(report.read(TRACE).splitlines(keepends=True)[0] + b'[{"time":0,"places":[')
            trace.writelines([b"{}," * 10_000] * (places // 10_000))
            trace.write(b"{}]},[]]\n")
    done = capped("replay", tmp_path / "a.zip")
    assert done.returncode == 2
    assert f"a line is over the limit of {limit}" in done.stderr


def test_a_recording_is_refused_at_a_huge_line_or_a_table_that_only_grows(tmp_path):
    (path := tmp_path / "a.gz").write_bytes(gzip.compress(b" " * 2**21 + b'[{"time":0},[]]'))
    with pytest.raises(ValueError, match="a line is over the limit"):
        next(replay(path))
    card = Place(0, ((0, 0),) * 4, {"back": 1}, 0, 0)
    places = tuple(replace(card, id=number) for number in range(3000))
    record((Observation(0, places[:count]) for count in (1000, 2000, 3000)), path)
    with pytest.raises(ValueError, match="over the limit of 2000 places"):
        list(replay(path))


def test_a_recording_keeps_times_that_are_infinite(tmp_path):
    table = Observation(0, (Place(1, ((0, 0),) * 4, {"back": 1}, -np.inf, -np.inf),))
    record([table], tmp_path / "a.gz")
    assert list(replay(tmp_path / "a.gz")) == [table]
