import asyncio
import socket
import struct
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import MagicMock

import httpx
import ifaddr
import pytest
import uvicorn.loops.asyncio

from referee.dashboard import lan
from referee.dashboard.server import Server
from vision import InputError

WINDOWS = {"172.20.0.1": "vEthernet (WSL)", "192.168.56.1": "Ethernet 2", "192.168.1.20": "Wi-Fi"}
LINUX = {"172.17.0.1": "docker0", "10.8.0.2": "tun0", "192.168.1.20": "wlan0"}
UNREACHABLE = {"127.0.0.1": "lo", "169.254.3.4": "Bluetooth"}


def have_network(monkeypatch, addresses, default_route):
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(a, 24, n)]) for a, n in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(lan, "socket", sockets := MagicMock())
    probe = sockets.socket().__enter__()
    probe.getsockname.return_value = (default_route, 50000)
    probe.connect.side_effect = None if default_route else OSError("Network is unreachable")


@pytest.mark.parametrize(
    ("addresses", "default_route"), [(WINDOWS, "192.168.1.20"), (LINUX, "10.8.0.2"), (LINUX, None)]
)
def test_the_home_network_comes_first(monkeypatch, addresses, default_route):
    have_network(monkeypatch, UNREACHABLE | addresses, default_route)
    found = lan.own_addresses()
    assert (next(iter(found)), found) == ("192.168.1.20", addresses)


def test_a_machine_on_no_network_says_so(monkeypatch):
    have_network(monkeypatch, UNREACHABLE, None)
    with pytest.raises(InputError, match="on no network"):
        lan.own_addresses()


def test_a_link_is_made_only_with_an_address_of_this_machine(host):
    assert host.get("api/addresses").json() == {"127.0.0.1": ""}
    assert "//127.0.0.1:" in host.get("api/links?address=127.0.0.1").json()["camera"]
    for path in ("links", "links/camera/code"):
        assert host.get(f"api/{path}?address=other.example").status_code == 422


class Proactor(asyncio.SelectorEventLoop):
    """Stands in for Windows' loop at a connection that is aborted: it gives the listener up."""

    def _accept_connection(self, factory, listener, *_):
        self._stop_serving(listener)


def test_on_windows_an_aborted_connection_does_not_close_the_listener(monkeypatch, server):
    monkeypatch.setattr(uvicorn.loops.asyncio, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(asyncio, "ProactorEventLoop", Proactor, raising=False)
    with closing(Server(server.app, 0)) as windows:
        with socket.create_connection(("127.0.0.1", windows.port)) as aborted:
            aborted.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        windows.start()
        assert httpx.get(f"{windows.url}api/table", trust_env=False, timeout=60).is_success
