import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np
import pytest

from referee.dashboard.keys import Role
from referee.play import cameras
from tests.support.command import eventually
from tests.support.routes import device
from vision.sources.photos import encode_jpeg


def test_of_two_phones_one_is_the_camera_until_it_stops(server, monkeypatch):
    def send(phone, shade):
        jpeg = encode_jpeg(np.full((90, 160, 3), shade, np.uint8))
        return camera.post("api/frames", content=jpeg, headers={"Camera-Id": phone})

    with device(server, Role.CAMERA) as camera:
        answers = [send(*frame) for frame in (("one", 50), ("two", 200)) * 3]
        assert [answer.status_code for answer in answers] == [204, 409] * 3
        assert "another phone is the camera" in answers[1].json()["detail"]
        assert eventually(lambda: server.app.cameras.frame).image.mean() < 60
        monkeypatch.setattr(cameras, "_PHONE_IS_KEPT_FOR", 0)
        assert send("two", 200).status_code == 204


@pytest.mark.parametrize("has_another_role", [False, True])
def test_a_revoked_device_is_told_so_in_words(server, host, has_another_role):
    links, as_a_page = host.get("api/links").json(), {"Accept": "text/html"}
    with device(server) as tv:
        for role in ("viewer", "camera")[: 1 + has_another_role]:
            tv.get(links[role])
        host.delete("api/links/viewer")
        assert "no longer valid" in tv.get("api/table").json()["detail"]
        for address in ("scoreboard", links["viewer"]):
            page = tv.get(address, headers=as_a_page)
            assert page.headers["content-type"].startswith("text/html")
            assert "no longer valid" in page.text
    with device(server) as stranger:
        assert "Scan the code" in stranger.get("", headers=as_a_page).text


def test_streams_that_open_all_at_once_keep_to_the_limit(server, host):
    host.get("api/table")
    with ExitStack() as stack:
        address = "127.0.0.1", server.port
        screens = [stack.enter_context(socket.create_connection(address, 30)) for _ in range(60)]
        for screen in screens:
            screen.sendall(b"GET /api/table/stream HTTP/1.1\r\nHost: 127.0.0.1\r\n\r")
        for screen in screens:
            screen.sendall(b"\n")
        with ThreadPoolExecutor(4) as pool:
            statuses = [*pool.map(lambda screen: screen.recv(12)[-3:], screens)]
        assert (statuses.count(b"200"), statuses.count(b"429")) == (32, 28)
    eventually(lambda: server.context.streams == 0)


@pytest.mark.parametrize(
    "words",
    [
        b"",
        b"GET /api/ta",
        b"POST /api/game HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9\r\n\r\n{",
    ],
    ids=["nothing", "half a request", "half a body"],
)
def test_connections_that_fall_silent_shut_nobody_out(server, host, words):
    with host.stream("GET", "api/table/stream") as stream, ExitStack() as stack:
        for _ in range(230):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(words)
        eventually(lambda: host.post("api/game", json={}).status_code == 204, seconds=5)
        assert any('"game":{' in line for line in stream.iter_lines())
