"""Keeping room for new connections, however many old ones say nothing."""

import asyncio
import time

from uvicorn.protocols.http.h11_impl import H11Protocol

MOST_CONNECTIONS = 200


class Connection(H11Protocol):
    """A connection that, at the limit, takes the place of the one that has been silent longest."""

    heard_at = 0.0

    @property
    def is_waiting_for_caller(self) -> bool:
        return self.cycle is None or self.cycle.response_complete or self.cycle.more_body

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self.heard_at = time.monotonic()
        if len(self.connections) + 1 >= MOST_CONNECTIONS:
            own = (other for other in self.connections if isinstance(other, Connection))
            silent = (other for other in own if other.is_waiting_for_caller)
            if longest := min(silent, key=lambda other: other.heard_at, default=None):
                self.connections.discard(longest)
                longest.transport.abort()
        super().connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self.heard_at = time.monotonic()
        super().data_received(data)
