from referee.cli.play import _look_through
from tests.support.command import eventually
from tests.support.webcams import Webcam, plug_in


def grey_seen(cameras):
    return eventually(lambda: cameras.frame).image[0, 0, 0]


def test_two_cameras_of_one_model_are_told_apart_and_remembered(monkeypatch, server, host):
    plugged = plug_in(monkeypatch, Webcam(10), Webcam(20, path="port-2"))
    cameras, names = server.app.cameras, host.get("api/setup").json()["cameras"][:2]
    for name, grey in zip(names, (10, 20), strict=True):
        host.put("api/setup/camera", json={"name": name}).raise_for_status()
        assert grey_seen(cameras) == grey

    plugged[0] = Webcam(30, model="Built-in")
    cameras.stop()
    cameras.choose_usual(server.app.settings.camera)
    assert grey_seen(cameras) == 20


def test_a_camera_that_was_remembered_by_its_model_is_found(monkeypatch, server):
    plug_in(monkeypatch, Webcam(30, model="Built-in"), Webcam(10), Webcam(20, path="port-2"))
    server.app.cameras.choose_usual("Webcam")
    assert grey_seen(server.app.cameras) == 10


def test_a_camera_that_is_refused_is_not_said_to_be_missing(monkeypatch, server, capsys):
    plug_in(monkeypatch, Webcam(None))
    _look_through(server.app, None, lan=False)
    said = capsys.readouterr()
    assert (said.out, "Webcam gives no picture" in said.err) == ("", True)
