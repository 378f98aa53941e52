import wave
from fractions import Fraction

import av
import cv2
import numpy as np
import pytest

from vision import InputError
from vision.sources.folder import PhotoFolder
from vision.sources.frame import Frame
from vision.sources.streams import public_name
from vision.sources.video import VideoFile, write_film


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


@pytest.mark.parametrize(
    ("pixel", "shape"), [("4/3", (48, 128)), ("3/4", (64, 96)), ("1", (48, 96)), ("90", (48, 96))]
)
def test_a_films_pixels_are_made_square(tmp_path, pixel, shape):
    stored = np.zeros((48, 96, 3), np.uint8)
    stored[:24, :48] = 255
    with av.open(tmp_path / "camcorder.mp4", "w") as film:
        stream = film.add_stream("libx264", 30)
        stream.width, stream.height = 96, 48
        stream.codec_context.sample_aspect_ratio = Fraction(pixel)
        film.mux(stream.encode(av.VideoFrame.from_ndarray(stored, "bgr24")))
        film.mux(stream.encode())
    [frame] = VideoFile(tmp_path / "camcorder.mp4").frames()
    assert frame.image.shape[:2] == shape
    assert (frame.image > 128).mean() == pytest.approx(1 / 4, abs=0.01)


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
