"""Listening: plain HTTP on loopback, and with `--lan`, HTTPS on the network."""

import errno
import ipaddress
import os
import socket
import threading
from contextlib import suppress
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from referee.dashboard.app import create_app
from referee.dashboard.connections import MOST_CONNECTIONS, Connection
from referee.dashboard.context import Context
from referee.dashboard.keys import Keys
from referee.dashboard.lan import Lan, certificate, own_addresses
from referee.play.evening import Evening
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


class Server:
    """The ports are taken at once, so that a taken one is reported before anything else starts."""

    def __init__(
        self, evening: Evening, port: int | None, lan: bool = False, address: str | None = None
    ) -> None:
        """With `lan`, `address` is the one to listen on, if not all of this machine's."""
        is_usual = port is None
        local = (
            _listen_from("127.0.0.1", USUAL_PORT) if is_usual else _listen("127.0.0.1", port or 0)
        )
        self.port: int = local.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        self.context = Context(evening)
        self._sockets: list[tuple[socket.socket, Path | None]] = [(local, None)]
        self._running: list[tuple[uvicorn.Server, threading.Thread]] = []
        if lan:
            self._face_the_network(evening.store.folder, address)

    def _face_the_network(self, home: Path, address: str | None) -> None:
        try:
            addresses = {str(ipaddress.IPv4Address(address)): ""} if address else own_addresses()
        except ValueError:
            raise InputError(f"“{address}” is not an address like 192.168.1.20") from None
        listener = _listen_from(address or "0.0.0.0", self.port + 1)
        self._sockets.append((listener, certificate(home, addresses)))
        self.context.lan = Lan(addresses, listener.getsockname()[1], Keys(home))

    def start(self) -> None:
        app = create_app(self.context)
        for listener, pem in self._sockets:
            server = uvicorn.Server(_config(app, pem))
            thread = threading.Thread(
                target=server.run, args=([listener],), name="web", daemon=True
            )
            thread.start()
            self._running.append((server, thread))

    def close(self) -> None:
        self.context.closing = True
        self.context.evening.publish()
        for server, _ in self._running:
            server.should_exit = True
        for _, thread in self._running:
            thread.join(timeout=5)
        for listener, _ in self._sockets:
            listener.close()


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
