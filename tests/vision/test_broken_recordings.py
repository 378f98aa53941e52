import av
import cv2
import numpy as np
import pytest
from PIL import Image

from tests.support.command import cardref
from vision import InputError
from vision.sources import open_source

PICTURE = np.random.default_rng(0).integers(0, 255, (96, 128, 3), np.uint8)


def matroska(path, seconds, sound=0):
    with av.open(str(path), "w") as film:
        video = film.add_stream("libx264", 10, width=128, height=96)
        audio = film.add_stream("pcm_s16le", 8000, layout="mono") if sound else None
        for number in range(10 * seconds):
            picture = av.VideoFrame.from_ndarray(np.roll(PICTURE, number, 1), "bgr24")
            film.mux(video.encode(picture))
        film.mux(video.encode())
        for second in range(sound):
            silence = av.AudioFrame.from_ndarray(np.zeros((1, 8000), np.int16), "s16", "mono")
            silence.sample_rate, silence.pts = 8000, 8000 * second
            film.mux(audio.encode(silence))
    return path


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "heic", "mp4"])
def test_a_still_photo_given_as_a_film_is_named(tmp_path, suffix):
    path = tmp_path / f"table.{suffix}"
    Image.fromarray(PICTURE).save(path, "JPEG" if suffix == "mp4" else None)
    with pytest.raises(InputError, match=r"is a still photo|is not a video"):
        open_source(str(path))


def test_a_matroska_film_that_is_cut_short_says_where(tmp_path):
    data = matroska(path := tmp_path / "game.mkv", 20).read_bytes()
    assert len([*open_source(str(path)).frames()]) == 200
    path.write_bytes(data[: len(data) * 3 // 4])
    with pytest.raises(InputError, match=r"is cut short: it stops at \d+ s of 20 s"):
        [*open_source(str(path)).frames()]


def test_sound_that_outlasts_the_pictures_is_no_cut(tmp_path):
    path = matroska(tmp_path / "game.mkv", 3, sound=9)
    assert len([*open_source(str(path)).frames()]) == 30


def test_a_bad_photo_in_a_folder_is_named_and_the_rest_are_played(tmp_path):
    for number in (1, 3):
        cv2.imwrite(str(tmp_path / f"{number}.jpg"), PICTURE)
    (tmp_path / "2.jpg").touch()
    assert [frame.time for frame in open_source(str(tmp_path)).frames()] == [0, 8]
    done = cardref("watch", tmp_path)
    assert (done.returncode, "2.jpg is empty" in done.stderr) == (0, True)


def test_a_folder_of_bad_photos_is_refused(tmp_path):
    (tmp_path / "1.jpg").touch()
    with pytest.raises(InputError, match="no photo that can be read"):
        [*open_source(str(tmp_path)).frames()]
