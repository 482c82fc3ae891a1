"""uvicorn's HTTP on a listening socket, with upgrades handed to the gateway.

`uvicorn.Server` isn't used: it takes over the process's signals, and exits if it can't listen.
"""

import asyncio
from collections.abc import Callable
from socket import socket as Socket
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.server import ServerState

from tapage_server.api.http_socket import HttpSocket, ReplyTracker
from tapage_server.limits.sockets import SocketLimiter

BACKLOG = 2048
"""When a node dies, all its clients connect to the others at once."""
KEEP_ALIVE_SECONDS = 5
MAX_HEAD_BYTES = 64 * 1024


class HttpServer:
    def __init__(
        self, app: ASGIApp, websocket: Callable[[], asyncio.Protocol], sockets: SocketLimiter
    ) -> None:
        def upgrade(app_state: dict[str, Any], **_: object) -> asyncio.Protocol:
            HttpSocket.of(app_state).release()
            return websocket()

        self.sockets = sockets
        self._state = ServerState()
        self._config = uvicorn.Config(
            ReplyTracker(app),
            # Unlike httptools, h11 bounds a request's head and the queue of pipelined requests.
            http="h11",
            h11_max_incomplete_event_size=MAX_HEAD_BYTES,
            ws=upgrade,  # type: ignore[arg-type]
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            interface="asgi3",
            lifespan="off",
            workers=1,
            proxy_headers=False,
            # A URL may hold a key, and a client's mistakes would flood the log with warnings.
            access_log=False,
            log_level="error",
            log_config=None,
        )
        self._config.load()

    @property
    def requests(self) -> set[asyncio.Task[None]]:
        """The tasks that are answering a request."""
        return self._state.tasks

    async def listen(self, host: str, port: int, socket: Socket | None) -> int:
        """Listen on the socket if there is one, else at the address. Returns the port."""
        address: dict[str, Any] = {"sock": socket} if socket else {"host": host, "port": port}
        self._listener = await asyncio.get_running_loop().create_server(
            lambda: HttpSocket(self._config, self._state, self.sockets), backlog=BACKLOG, **address
        )
        return int(self._listener.sockets[0].getsockname()[1])

    def close(self) -> None:
        """Accept nobody else, and close each socket once its reply in progress is sent."""
        self._listener.close()
        for socket in list(self._state.connections):
            socket.shutdown()

    def abort_all(self) -> None:
        self.sockets.abort_all()
        for request in self.requests:
            request.cancel()
