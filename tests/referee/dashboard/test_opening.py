"""Opening and closing the network while the referee runs."""

import socket
from contextlib import closing

import httpx
import pytest

from referee.dashboard.keys import Role
from referee.dashboard.server import Server
from referee.record.settings_file import SettingsFile
from tests.support.routes import ROUTES, device, status


def test_a_network_that_is_opened_later_has_every_guard(server):
    with closing(Server(server.app, 0, address="127.0.0.1")) as late:
        late.start()
        with httpx.Client(base_url=late.url, trust_env=False) as host:
            assert host.get("api/links").json() == {}
            host.put("api/network").raise_for_status()
        late.app, late.lan = server.app, late.context.lan
        with device(late) as stranger, device(late, Role.VIEWER) as tv:
            assert {status(stranger, *route) for route in ROUTES} == {401}
            assert tv.get("api/table").status_code == 200
            assert tv.get("api/table", headers={"Host": "rebound.example"}).status_code == 403
            assert tv.delete("api/network").status_code == 403


def test_closing_ends_streams_and_stops_listening_and_old_links_work_when_it_reopens(
    server, host, home
):
    with device(server, Role.VIEWER) as tv, tv.stream("GET", "api/table/stream") as stream:
        host.delete("api/network").raise_for_status()
        assert stream.read().count(b"data:") <= 1
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", server.lan.port))
    assert not SettingsFile(server.app.store).now.network

    token = server.lan.keys.token(Role.VIEWER)
    host.put("api/network").raise_for_status()
    assert token in host.get("api/links").json()["viewer"]
    assert SettingsFile(server.app.store).now.network


def test_a_host_on_the_network_cannot_shut_itself_out(server):
    with device(server, Role.HOST) as remote:
        assert "would shut this device out" in remote.delete("api/network").json()["detail"]
        assert remote.get("api/table").status_code == 200
