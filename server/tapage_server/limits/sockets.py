"""The caps on sockets that aren't WebSockets yet, which count from the moment they are accepted."""

from collections import OrderedDict
from typing import Protocol

from tapage_server.config import Config
from tapage_server.limits.addresses import client_address, is_proxy
from tapage_server.limits.connections import ConnectionLimiter
from tapage_server.runtime.metrics import Metrics

SOCKETS_PER_CONNECTION = 4
"""An address may have this many HTTP sockets for each WebSocket that it is allowed."""
SPARE_SOCKETS = 1024
"""Sockets beyond `--max-connections`, so that a full server still answers over HTTP."""


class LimitedSocket(Protocol):
    @property
    def waiting(self) -> bool:
        """Whether the server is waiting for the client, rather than answering it."""

    def abort(self) -> None: ...


Queue = OrderedDict[LimitedSocket, None]
"""Sockets, from the one that has waited longest."""


class SocketLimiter:
    """Over a cap, the socket that has kept the server waiting longest is closed.

    So idle and half-sent requests never lock out a newcomer, even from the same address. They
    don't count against an address's WebSockets either, only against the total.
    """

    def __init__(
        self, config: Config, connections: ConnectionLimiter, metrics: Metrics, capacity: int
    ) -> None:
        self._connections = connections
        self._metrics = metrics
        self._capacity = capacity
        self._per_address = config.limit("max_connections_per_address") * SOCKETS_PER_CONNECTION
        self._unlimited = config.no_rate_limits
        self._proxies = config.proxy_networks()
        self._addresses: dict[LimitedSocket, str] = {}
        self._all = Queue()
        self._by_address: dict[str, Queue] = {}

    def __len__(self) -> int:
        return len(self._all)

    def add(self, socket: LimitedSocket, peer: str) -> None:
        """The new socket must be `waiting`. It is the one closed if all the others are busy."""
        address = self._addresses[socket] = client_address(peer, (), ())
        same_address = self._by_address.setdefault(address, Queue())
        self._all[socket] = same_address[socket] = None
        # A proxy's sockets carry many clients, so only the total applies to them.
        if len(same_address) > self._per_address and not (
            self._unlimited or is_proxy(peer, self._proxies)
        ):
            self._evict(same_address, "max_connections_per_address")
        elif len(self._all) + self._connections.total > self._capacity:
            self._evict(self._all, "max_connections")

    def touch(self, socket: LimitedSocket) -> None:
        """Note that a socket has just begun to wait."""
        self._all.move_to_end(socket)
        self._by_address[self._addresses[socket]].move_to_end(socket)

    def discard(self, socket: LimitedSocket) -> None:
        if (address := self._addresses.pop(socket, None)) is not None:
            del self._all[socket], self._by_address[address][socket]
            if not self._by_address[address]:
                del self._by_address[address]

    def abort_all(self) -> None:
        for socket in list(self._all):
            socket.abort()

    def _evict(self, queue: Queue, setting: str) -> None:
        oldest = next(socket for socket in queue if socket.waiting)
        self.discard(oldest)
        oldest.abort()
        self._metrics.dropped.labels(setting).inc()
