"""Frames are decoded only as far as they are looked at, and look the same for it."""

import io
from contextlib import closing

import av
import cv2
import numpy as np
import pytest
from PIL import Image as Pillow

from tests.support.frames import dealt
from tests.support.webcams import Webcam, plug_in
from vision import InputError
from vision.sources import open_source
from vision.sources.backlog import Backlog
from vision.sources.frame import Frame
from vision.sources.live import pixels_of
from vision.sources.photos import encode_jpeg
from vision.sources.pixels import I420, Colours, Decoded, FilmPicture, Jpeg
from vision.sources.pushed import PushedFrames

TABLE = cv2.resize(dealt(), (1920, 1080), interpolation=cv2.INTER_CUBIC)
JPEG = encode_jpeg(TABLE, 90)


def gap(one, other):
    return cv2.absdiff(one, other).mean()


def jpeg_of(data):
    return Jpeg.parsed(data, 10**7)


@pytest.fixture
def decodings(monkeypatch):
    """The width of each picture that has been decoded."""
    widths, decode = [], cv2.imdecode

    def noting(*arguments):
        widths.append((image := decode(*arguments)).shape[1])
        return image

    monkeypatch.setattr(cv2, "imdecode", noting)
    return widths


@pytest.mark.parametrize(
    ("size", "widths"),
    [((1280, 720), [1280]), ((1920, 1080), [960, 1920]), ((3840, 2160), [960, 3840])],
)
def test_a_jpeg_is_watched_small_and_decoded_whole_only_to_be_read(decodings, size, widths):
    image = cv2.resize(TABLE, size)
    jpeg = jpeg_of(encode_jpeg(image, 90))
    assert (jpeg.size, decodings) == (size, [])
    assert gap(jpeg.thumbnail, Decoded(image).thumbnail) < 2
    assert [jpeg.reduced.shape[1]] == decodings == widths[:1]
    assert gap(jpeg.image, image) < 2
    assert decodings == widths


def test_a_webcams_jpeg_needs_no_huffman_tables():
    bare = JPEG
    while (start := bare.find(b"\xff\xc4", 0, bare.index(b"\xff\xda"))) > 0:
        bare = bare[:start] + bare[start + 2 + int.from_bytes(bare[start + 2 : start + 4]) :]
    assert len(bare) < len(JPEG)
    assert gap(jpeg_of(bare).image, TABLE) < 2


@pytest.mark.parametrize("data", [b"", b"not a picture", JPEG[:100]], ids=len)
def test_a_devices_damaged_frame_is_passed_over(data):
    assert pixels_of(np.frombuffer(data, np.uint8).reshape(1, -1)) is None


def test_a_jpeg_that_cannot_be_decoded_is_black():
    start = JPEG.index(b"\xff\xc0") + 11
    with_no_sampling = JPEG[:start] + b"\0" + JPEG[start + 1 :]
    jpeg = jpeg_of(with_no_sampling)
    assert (jpeg.image.shape, jpeg.image.max(), jpeg.thumbnail.max()) == (TABLE.shape, 0, 0)


@pytest.mark.parametrize(("backend", "kind"), [(cv2.CAP_V4L2, Jpeg), (cv2.CAP_DSHOW, Decoded)])
def test_a_webcams_jpegs_are_kept_where_the_system_hands_them_over(monkeypatch, backend, kind):
    monkeypatch.setattr("vision.sources.cameras.BACKEND", backend)
    plug_in(monkeypatch, Webcam(64))
    with closing(open_source("Webcam")) as source:
        assert type(next(source.frames()).pixels) is kind


def test_a_phones_frames_wait_undecoded(decodings):
    phone = PushedFrames()
    phone.push(JPEG)
    assert (phone.take(0).pixels.data, decodings) == (JPEG, [])


def test_a_sent_frame_is_still_made_upright_or_refused():
    phone, exif = PushedFrames(), Pillow.Exif()
    exif[0x0112] = 6
    Pillow.fromarray(TABLE).save(file := io.BytesIO(), "JPEG", exif=exif)
    phone.push(file.getvalue())
    assert phone.take(0).pixels.size == (1080, 1920)
    with pytest.raises(InputError, match="cut short"):
        phone.push(JPEG[: len(JPEG) // 2])
    with pytest.raises(InputError, match="over the limit"):
        phone.push(encode_jpeg(np.zeros((3100, 3100, 3), np.uint8)))


def test_a_backlog_of_jpegs_is_thinned_evenly_with_none_decoded(decodings):
    backlog, small = Backlog(), encode_jpeg(dealt())
    for number in range(600):
        backlog.put(Frame(jpeg_of(small), number / 30))
    steps = np.diff([frame.time for frame in iter(lambda: backlog.take(0), None)])
    assert (len(steps), backlog.lost, decodings) == (119, 0, [])
    assert steps.max() < 0.3


@pytest.mark.parametrize("form", ["yuv420p", "yuvj420p", "yuv422p", "yuv420p10le", "rgb24"])
@pytest.mark.parametrize(("space", "levels"), [(1, 1), (1, 2), (5, 1)], ids=["709", "full", "601"])
def test_a_films_thumbnail_has_the_colours_of_its_whole_picture(form, space, levels):
    picture = av.VideoFrame.from_ndarray(TABLE, "bgr24").reformat(format=form)
    picture.colorspace, picture.color_range = space, levels
    pixels = FilmPicture(picture, (1920, 1080), Colours())
    assert gap(pixels.thumbnail, Decoded(pixels.image).thumbnail) < 1


def test_a_picture_of_odd_sides_is_kept_for_a_clip():
    kept = I420(TABLE[:301, :401])
    assert kept.size == (402, 302)
    assert gap(kept.image[:301, :401], TABLE[:301, :401]) < 2
    assert I420(TABLE[:1]).size == (1920, 2)
