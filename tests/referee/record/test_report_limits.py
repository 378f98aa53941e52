"""Reports that are small, and would take more than the machine's memory to read."""

import io
import struct
import zipfile
from pathlib import Path

import pytest

from tests.support.command import capped

REPORT = Path(__file__).with_name("format-2-classroom") / "report.zip"


def with_member(name, pieces, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(REPORT) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for other in set(old.namelist()) - {name}:
            new.writestr(other, old.read(other))
        new.compression, new.compresslevel = compression, 1
        with new.open(name, "w") as member:
            member.writelines(pieces)
    return file.getvalue()


def many_faults():
    return with_member("report.json", [b'{"variant":{"players":[', b"0," * 4_000_000, b"0]}}"])


def understated():
    """Its index says that the manifest is of 100 bytes, and not a gigabyte."""
    data = with_member("report.json", [bytes(2**20)] * 1024)
    return data.replace(struct.pack("<I", 2**30), struct.pack("<I", 100))


def many_files():
    data = REPORT.read_bytes()
    start, end = data.rindex(b"PK\1\2"), data.rindex(b"PK\5\6")
    index = data[start:end] * 1_000_000
    return data[:start] + index + data[end : end + 12] + struct.pack("<IIH", len(index), start, 0)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (many_faults, "over the limit of 256 kB"),
        pytest.param(understated, "Bad CRC", marks=pytest.mark.slow),
        (many_files, "over 1,000 files"),
        (lambda: with_member("game.json", [b"{}"], zipfile.ZIP_BZIP2), "not supported"),
    ],
)
def test_it_is_refused_with_its_cause(tmp_path, make, cause):
    (tmp_path / "report.zip").write_bytes(make())
    done = capped("replay", tmp_path / "report.zip")
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
