"""Listening: plain HTTP on loopback, and HTTPS on the network while that is open."""

import errno
import ipaddress
import os
import socket
import threading
from contextlib import suppress
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from referee.dashboard.api import create_api
from referee.dashboard.connections import MOST_CONNECTIONS, Connection
from referee.dashboard.context import RouteContext
from referee.dashboard.keys import Keys
from referee.dashboard.lan import Lan, certificate, own_addresses
from referee.play.app import App
from vision import InputError

USUAL_PORT = 8352
_PORTS_TRIED = 20


def _listen(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", None)):
            raise InputError(
                f"port {port} is taken by another program: try another --port"
            ) from None
        reason = os.strerror(error.errno or 0)
        raise InputError(f"cannot listen on {address}, port {port}: {reason}") from None
    # Accepted connections inherit this. Without it, each small answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _listen_from(address: str, first: int) -> socket.socket:
    for port in range(first, min(first + _PORTS_TRIED, 2**16)):
        with suppress(InputError):
            return _listen(address, port)
    return _listen(address, 0)


class _Listener:
    """One socket, and the thread that serves it. With a certificate, it speaks HTTPS."""

    def __init__(self, bound: socket.socket, pem: Path | None = None) -> None:
        self.socket, self._pem = bound, pem
        self._running: tuple[uvicorn.Server, threading.Thread] | None = None

    def start(self, app: ASGIApp) -> None:
        server = uvicorn.Server(_config(app, self._pem))
        thread = threading.Thread(target=server.run, args=([self.socket],), name="web", daemon=True)
        thread.start()
        self._running = server, thread

    def close(self) -> None:
        if self._running:
            server, thread = self._running
            server.should_exit = True
            thread.join(timeout=5)
        self.socket.close()


class Server:
    """The web server. It takes its ports at once, so that a taken one is reported first."""

    def __init__(
        self, app: App, port: int | None, lan: bool = False, address: str | None = None
    ) -> None:
        """`address` is the one to listen on for other devices, if not all of this machine's."""
        try:
            self._address = address and str(ipaddress.IPv4Address(address))
        except ValueError:
            raise InputError(f"“{address}” is not an address like 192.168.1.20") from None
        local = (
            _listen_from("127.0.0.1", USUAL_PORT) if port is None else _listen("127.0.0.1", port)
        )
        self.port: int = local.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        self.context = RouteContext(app, self)
        self.listeners = [_Listener(local)]
        """The one on loopback, and then any that faces the network."""
        self._keys = Keys(app.store.folder)
        self._app: ASGIApp | None = None
        self._lock = threading.Lock()
        if lan:
            self.open_to_network()

    def open_to_network(self) -> None:
        with self._lock:
            if self.context.lan:
                return
            home = self.context.app.store.folder
            addresses = {self._address: ""} if self._address else own_addresses()
            pem = certificate(home, addresses)
            listener = _Listener(_listen_from(self._address or "0.0.0.0", self.port + 1), pem)
            self.listeners.append(listener)
            self.context.lan = Lan(addresses, listener.socket.getsockname()[1], self._keys)
            if self._app:
                listener.start(self._app)

    def close_to_network(self) -> None:
        """Stop listening on the network, and end the streams that devices hold."""
        with self._lock:
            self.context.lan = None
            self.context.app.publish()
            while len(self.listeners) > 1:
                self.listeners.pop().close()

    def start(self) -> None:
        self._app = create_api(self.context)
        for listener in self.listeners:
            listener.start(self._app)

    def close(self) -> None:
        self.context.closing = True
        self.close_to_network()
        self.listeners[0].close()


def _config(app: ASGIApp, pem: Path | None) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        ssl_certfile=pem,
        # The proactor loop, Windows' default, closes a listener if a caller hangs up too early.
        loop="asyncio:SelectorEventLoop",
        lifespan="off",
        http=Connection,
        ws="none",
        log_level="error",
        access_log=False,  # A link's token is in its URL.
        proxy_headers=False,  # The guard goes by the scheme, which a header must not change.
        server_header=False,
        limit_concurrency=MOST_CONNECTIONS,
        timeout_graceful_shutdown=2,
    )
