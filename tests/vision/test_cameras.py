import re
import sys
import sysconfig
import threading
from contextlib import closing
from types import SimpleNamespace

import av
import cv2
import pytest

from tests.support.command import eventually
from tests.support.webcams import BLACK, FULL_HD, HD, VGA, YUYV, Webcam, greys_until, plug_in
from vision import InputError
from vision.sources import camera_list, camera_permission, open_source
from vision.sources.camera_list import Camera, find_camera, list_cameras
from vision.sources.live import LiveSource


def test_a_camera_that_changes_size_and_fails_is_reopened(monkeypatch):
    webcam = Webcam(*[64] * 25, *[32] * 25, None, None, None, 48)
    plug_in(monkeypatch, webcam)
    with closing(open_source("Webcam")) as source:
        assert greys_until(source.frames(), 48) == [64, 32, None, 48]
    assert not webcam.is_open


@pytest.mark.parametrize("backend", [cv2.CAP_V4L2, cv2.CAP_DSHOW], ids=["Linux", "Windows"])
def test_a_usual_webcam_gives_its_full_size_at_its_full_rate(monkeypatch, backend):
    monkeypatch.setattr("vision.sources.cameras.BACKEND", backend)
    [webcam] = plug_in(monkeypatch, Webcam(64))
    with closing(open_source("Webcam")):
        assert (webcam.size, webcam.rate) == (FULL_HD, 30)


@pytest.mark.parametrize(
    ("rates", "size"), [((5, 15, 30), HD), ((4, 5, 30), VGA), ((3, 5, 5), HD)], ids=str
)
def test_a_slow_webcam_is_made_smaller_only_where_that_speeds_it_up(monkeypatch, rates, size):
    modes = {YUYV: dict(zip((FULL_HD, HD, VGA), rates, strict=True))}
    [webcam] = plug_in(monkeypatch, Webcam(64, modes=modes))
    with closing(open_source("Webcam")):
        assert webcam.size == size


def test_the_players_are_told_while_a_webcam_is_too_slow(monkeypatch, server, host):
    [webcam] = plug_in(monkeypatch, Webcam(64))
    server.app.cameras.choose("Webcam")
    webcam.kept_rate = 4
    [warning] = eventually(lambda: host.get("api/table").json()["warnings"])
    assert re.match("Webcam gives . frames a second, and play needs 6", warning)
    webcam.kept_rate = 30
    eventually(lambda: not host.get("api/table").json()["warnings"])


def test_a_camera_whose_read_hangs_is_reopened():
    hung, sound, wake = Webcam(64), Webcam(48), threading.Event()
    sound.open(cv2.CAP_V4L2)
    hung.read = lambda: (not wake.wait(), None)
    devices = iter([hung, sound])
    with closing(LiveSource("Webcam", lambda: next(devices), patience=0.3)) as source:
        assert greys_until(source.frames(), 48) == [None, 48]
    wake.set()


@pytest.mark.parametrize("gives", [None, BLACK])
def test_a_busy_camera_is_named(monkeypatch, gives):
    [webcam] = plug_in(monkeypatch, Webcam(gives))
    with pytest.raises(InputError, match=r"Webcam gives no picture.*busy in another program"):
        open_source("Webcam")
    assert not webcam.is_open


def test_black_frames_are_passed_over_and_dark_ones_are_not(monkeypatch):
    plug_in(monkeypatch, Webcam(*[BLACK] * 20, *[2] * 25, *[BLACK] * 20, 48))
    with closing(open_source("Webcam")) as source:
        assert greys_until(source.frames(), 48) == [2, 48]


@pytest.mark.parametrize("other_model", ["Webcam", "Built-in"])
@pytest.mark.parametrize("port", ["port-1", "another port"])
def test_no_other_camera_takes_the_place_of_an_unplugged_one(monkeypatch, other_model, port):
    chosen, other = Webcam(64), Webcam(99, model=other_model, path="port-2")
    plugged = plug_in(monkeypatch, chosen, other)
    with closing(open_source("0")) as source:
        frames = source.frames()
        greys_until(frames, 64)
        plugged.remove(chosen)
        chosen.script = [None]
        greys_until(frames, None)
        assert next(frames) is None
        plugged.append(Webcam(48, path=port))
        assert greys_until(frames, 48) == [48]
    assert not other.was_opened


def test_on_linux_a_camera_is_known_by_its_port(monkeypatch, tmp_path):
    def names(*nodes):
        monkeypatch.setattr(camera_list, "_LINUX_PORTS", links := tmp_path / "".join(nodes))
        links.mkdir()
        for port, node in enumerate(nodes):
            (links / f"usb-{port}-video-index0").symlink_to(tmp_path / node)
        return [camera.name for camera in list_cameras()]

    plug_in(monkeypatch, *(Webcam(1, path=str(tmp_path / node)) for node in ("video0", "video2")))
    first, second = names("video0", "video2")
    assert first != second
    assert names("video2", "video0") == [second, first]


def test_a_camera_is_found_by_number_name_or_part_of_a_name():
    cameras = [Camera(0, "Built-in Camera"), Camera(2, "USB Camera")]
    found = [find_camera(wanted, cameras) for wanted in ("2", "usb", "built-in camera", "camera")]
    assert found == [cameras[1], cameras[1], cameras[0], None]


def test_windows_for_arm_lists_its_cameras(monkeypatch):
    devices = [
        av.DeviceInfo("@device_pnp_front", "Front", False, ["video"]),
        av.DeviceInfo("@device_pnp_rear", "Rear", False, ["video"]),
        av.DeviceInfo("@device_cm_array", "Microphones", False, ["audio"]),
    ]

    def listing(format_name):
        assert format_name == "dshow"
        if not devices:
            raise av.error.OSError(5, "I/O error")
        return devices

    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win-arm64")
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)
    monkeypatch.setattr(av, "enumerate_input_devices", listing)
    assert [(c.number, c.name) for c in list_cameras()] == [(0, "Front"), (1, "Rear")]
    devices.clear()
    assert list_cameras() == []


def on_a_mac(monkeypatch, answer):
    """No camera opens until the question, which the first try puts, has been allowed."""
    plug_in(monkeypatch, Webcam(64))
    statuses, opens = [0], cv2.VideoCapture

    def capture(number, backend):
        if statuses == [3]:
            return opens(number, backend)
        statuses.extend([0, 0, answer])
        return Webcam(None)

    def status(media):
        return statuses.pop(0) if len(statuses) > 1 else statuses[0]

    device = SimpleNamespace(authorizationStatusForMediaType_=status)
    framework = SimpleNamespace(AVCaptureDevice=device, AVMediaTypeVideo="vide")
    monkeypatch.setitem(sys.modules, "AVFoundation", framework)
    monkeypatch.setattr(camera_permission, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(cv2, "VideoCapture", capture)


def test_a_first_run_on_a_mac_waits_for_permission(monkeypatch, caplog):
    on_a_mac(monkeypatch, answer=3)
    with closing(open_source("Webcam")) as source:
        assert greys_until(source.frames(), 64) == [64]
    assert "macOS is asking" in caplog.text


@pytest.mark.parametrize("answer", [0, 1, 2], ids=["none", "restricted", "denied"])
def test_a_mac_that_does_not_allow_the_camera_says_where_to(monkeypatch, answer):
    on_a_mac(monkeypatch, answer)
    monkeypatch.setattr(camera_permission, "_PATIENCE", 1)
    with pytest.raises(InputError, match="Privacy & Security"):
        open_source("Webcam")
