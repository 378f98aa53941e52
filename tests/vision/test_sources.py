import threading
import time
import wave
from contextlib import closing
from fractions import Fraction
from itertools import islice

import av
import cv2
import numpy as np
import pytest

from vision import InputError
from vision.sources.cameras import Camera, find_camera, open_camera
from vision.sources.folder import PhotoFolder
from vision.sources.frame import Frame
from vision.sources.live import LiveSource
from vision.sources.streams import public_name
from vision.sources.video import VideoFile, write_film


class StandIn:
    """A camera that follows a script: a width gives a frame, and None is the plug being pulled."""

    def __init__(self, *script, opens=True):
        self.script, self.opens = list(script), opens
        self.settings, self.released = [], False

    def isOpened(self):
        return self.opens

    def set(self, setting, value):
        self.settings.append(setting)

    def read(self):
        time.sleep(0.05)
        width = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        return width is not None, np.zeros((4, width or 0, 3), np.uint8)

    def release(self):
        self.released = True


def widths_until(source, last):
    seen = []
    for frame in islice(source.frames(), 500):
        width = frame and frame.image.shape[1]
        seen += [width] if [width] != seen[-1:] else []
        if width == last:
            return seen
    raise AssertionError(f"it never came back: {seen}")


def test_a_slow_camera_that_changes_size_and_disappears_is_reopened():
    devices = [StandIn(*[64] * 12, *[32] * 12, None), StandIn(None, opens=False), StandIn(48)]
    waiting = iter(devices)
    with closing(open_camera(Camera(0, "Webcam"), lambda *_: next(waiting))) as source:
        assert widths_until(source, 48) == [64, 32, None, 48]
    assert all(device.released for device in devices)
    assert devices[0].settings[-1] == cv2.CAP_PROP_FOURCC


def test_a_camera_whose_read_hangs_is_reopened():
    hung, wake = StandIn(64), threading.Event()
    hung.read = lambda: (not wake.wait(), None)
    devices = iter([hung, StandIn(48)])
    with closing(LiveSource("Webcam", lambda: next(devices), patience=0.3)) as source:
        assert widths_until(source, 48) == [None, 48]
    wake.set()


def test_a_busy_camera_is_named():
    with pytest.raises(InputError, match=r"Webcam gives no picture.*busy in another program"):
        open_camera(Camera(0, "Webcam"), lambda *_: StandIn(None))


def test_a_camera_is_found_by_number_name_or_part_of_a_name():
    cameras = [Camera(0, "Built-in Camera"), Camera(2, "USB Camera")]
    found = [find_camera(wanted, cameras) for wanted in ("2", "usb", "built-in camera", "camera")]
    assert found == [cameras[1], cameras[1], cameras[0], None]


def test_photos_come_in_natural_order(tmp_path):
    for width, name in enumerate(("turn 1.jpg", "Turn 2.PNG", "turn 10.jpg"), 1):
        cv2.imwrite(str(tmp_path / name), np.zeros((4, width, 3), np.uint8))
    (tmp_path / "._turn 1.jpg").write_bytes(b"what macOS leaves behind")
    assert [frame.image.shape[1] for frame in PhotoFolder(tmp_path).frames()] == [1, 2, 3]


@pytest.mark.parametrize(
    "url",
    [
        "rtsp://a:secret@cam:554/1",
        "http://cam/v?pwd=secret",
        "rtsp://a:se/c@ret@cam",
        "http://c?p=a@secret",
    ],
)
def test_a_streams_public_name_holds_no_password(url):
    assert "ret" not in public_name(url)


def test_a_phones_film_is_upright_and_keeps_its_own_times(tmp_path):
    stamps, stored = [0, 30, 130, 170, 600], np.zeros((32, 64, 3), np.uint8)
    stored[:, :16] = 255
    with av.open(tmp_path / "phone.mp4", "w") as film:
        stream = film.add_stream("libx264", 30)
        stream.width, stream.height = 64, 32
        stream.time_base = stream.codec_context.time_base = Fraction(1, 1000)
        stream.set_display_rotation(-90)
        for stamp in stamps:
            picture = av.VideoFrame.from_ndarray(stored, "bgr24")
            picture.pts, picture.time_base = stamp, Fraction(1, 1000)
            film.mux(stream.encode(picture))
        film.mux(stream.encode())
    frames = list(VideoFile(tmp_path / "phone.mp4").frames())
    assert [round(1000 * frame.time) for frame in frames] == stamps
    assert frames[0].image.shape == (64, 32, 3)
    assert frames[0].image[:12].min() > 200


def test_a_film_plays_on_past_a_damaged_stretch(tmp_path):
    noise = np.random.default_rng(0).integers(0, 256, (60, 64, 64, 3), np.uint8)
    write_film((Frame(image, n / 15) for n, image in enumerate(noise)), tmp_path / "film.mp4")
    whole = (tmp_path / "film.mp4").read_bytes()
    middle = len(whole) // 2
    (tmp_path / "film.mp4").write_bytes(whole[:middle] + b"\xff" * 6000 + whole[middle + 6000 :])
    times = [frame.time for frame in VideoFile(tmp_path / "film.mp4").frames()]
    assert 40 < len(times) < 60
    assert times[-1] == pytest.approx(59 / 15, abs=0.01)


def test_a_file_with_only_sound_is_refused(tmp_path):
    with wave.open(str(tmp_path / "sound.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16000))
    with pytest.raises(InputError, match="is not a video"):
        VideoFile(tmp_path / "sound.wav")


def test_a_film_whose_tags_are_not_utf_8_plays(tmp_path):
    write_film([Frame(np.zeros((32, 32, 3), np.uint8), 0)], path := tmp_path / "film.mp4")
    whole = path.read_bytes()
    assert b"VideoHandler" in whole
    path.write_bytes(whole.replace(b"VideoHandler", "VidéoHandler".encode("latin-1")))
    assert len([*VideoFile(path).frames()]) == 1
