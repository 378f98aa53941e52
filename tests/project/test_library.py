"""The names in `vision.__all__` and `referee.__all__`, used as a program would use them."""

import io
import math
import shutil
import subprocess
import sys

import cv2
import numpy as np
import pytest
from PIL import Image

import referee
import vision
from datasets.films.stills import laid_out
from referee.rules import Variant
from tests.support.films import SMALL, plain_style
from tests.support.games import faces
from vision import Eyes, InputError, load_photo
from vision.geometry import contains
from vision.reading.network import shipped_weights

FORMS = {
    "path": lambda path: path,
    "string": str,
    "bytes": lambda path: path.read_bytes(),
    "PIL": lambda path: Image.open(io.BytesIO(path.read_bytes())),
    "Photo": lambda path: load_photo(str(path)),
    "array": lambda path: cv2.imread(str(path)),
    "array with alpha": lambda path: cv2.cvtColor(cv2.imread(str(path)), cv2.COLOR_BGR2BGRA),
    "view": lambda path: cv2.imread(str(path))[..., ::-1].copy()[..., ::-1],
}


@pytest.fixture(scope="module")
def still(art):
    return laid_out(art, 1, Variant(), plain_style(art), faces("7H QS"))


@pytest.mark.parametrize("form", FORMS)
def test_a_photo_is_read_in_the_form_that_is_to_hand(eyes, still, tmp_path, monkeypatch, form):
    """It is saved on its side, and is larger than photos are read at."""
    monkeypatch.setattr("vision.sources.photos.LONGEST_SIDE", 480)
    (exif := Image.Exif())[0x0112] = 6
    Image.fromarray(np.rot90(still.image[..., ::-1])).save(path := tmp_path / "a.jpg", exif=exif)
    cards = eyes.read_photo(FORMS[form](path))
    assert [(card.face, card.sure) for card in cards] == [("7H", True), ("QS", True)]
    middles = [card.outline.mean(axis=0) for card in cards]
    np.testing.assert_allclose(middles, still.centres, atol=6)


def test_a_grey_array_is_read(eyes, still):
    cards = eyes.read_photo(cv2.cvtColor(still.image, cv2.COLOR_BGR2GRAY))
    assert [card.face[0] for card in cards] == ["7", "Q"]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (np.ones((40, 60, 3)), "an array of float64 is not a picture"),
        (np.ones((40, 60, 3), np.uint16), "an array of uint16"),
        (np.ones((3, 40, 60), np.uint8), r"shape \(3, 40, 60\)"),
        (np.ones((0, 60, 3), np.uint8), r"shape \(0, 60, 3\)"),
        (np.ones(60, np.uint8), r"shape \(60,\)"),
        (Image.new("F", (60, 40)), "floats"),
        (None, "a NoneType is not a picture"),
        (b"text", "the data is not a photo"),
        ("nowhere.jpg", "nowhere.jpg does not exist"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_photo_is_refused_by_name(eyes, given, cause):
    with pytest.raises(InputError, match=cause):
        eyes.read_photo(given)


@pytest.mark.parametrize("name", ["segmenter.onnx", "tile-finder.onnx"])
def test_weights_that_lack_a_network_are_refused(tmp_path, name):
    shutil.copytree(shipped_weights(), tmp_path / "weights", ignore=shutil.ignore_patterns(name))
    with pytest.raises(InputError, match=f"holds no {name}"):
        Eyes(tmp_path / "weights")


def test_frames_become_calls(small_film, home):
    table, calls = referee.TableReferee(SMALL), {}
    for picture, time in vision.read_frames(small_film):
        calls |= {call.id: call for call in table.see(picture, time)}
    calls |= {call.id: call for call in table.finish()}
    assert [(call.player, *sorted(call.cards), call.match) for call in calls.values()] == [
        ("A", "AS", "KS", False), ("B", "AH", "AS", True), ("B", "KH", "KS", True),
        ("B", "AC", "KC", False), ("A", "AC", "AD", True), ("A", "KC", "KD", True),
    ]  # fmt: skip
    assert (table.game.calls, table.game.winners) == ([*calls.values()], ["A", "B"])
    assert not home.exists()


def test_the_tracker_gives_the_cards_on_the_table_and_refuses_a_bad_time(still):
    tracker = vision.TableTracker()
    for step in range(10):
        cards = sorted(tracker.see(still.image, step / 10), key=lambda card: card.face)
    assert [(card.face, card.sure) for card in cards] == [("7H", True), ("QS", True)]
    assert all(map(contains, (np.float32(card.corners) for card in cards), still.centres))
    for time in (0.5, math.nan, math.inf):
        with pytest.raises(InputError, match="never go back"):
            tracker.see(still.image, time)


def test_onnx_runtime_is_told_to_trace_nothing():
    program = (
        "import onnxruntime; onnxruntime.disable_telemetry_events = lambda: print('off'); "
        "import vision; vision.Eyes()"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "off\n"
