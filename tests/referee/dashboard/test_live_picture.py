"""The live picture is sent again only when it has changed."""

from tests.support.command import eventually
from tests.support.frames import dealt
from vision.sources.photos import encode_jpeg


def shown(host, jpeg):
    host.post("api/frames", content=jpeg).raise_for_status()
    eventually(lambda: host.get("api/picture").content == jpeg)
    return host.get("api/picture").headers["ETag"]


def test_a_picture_with_nothing_drawn_is_the_cameras_own_and_is_sent_once(host):
    held = {"If-None-Match": shown(host, encode_jpeg(dealt(0)))}
    again = host.get("api/picture", headers=held)
    assert (again.status_code, again.content) == (304, b"")
    shown(host, encode_jpeg(dealt(1)))
    assert host.get("api/picture", headers=held).status_code == 200
