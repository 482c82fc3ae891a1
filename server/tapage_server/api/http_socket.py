"""One HTTP socket: uvicorn's protocol, counted against the limits and given deadlines.

uvicorn by itself waits for ever for a request's head, for its body, and for a reply to be read.
"""

import asyncio
import weakref
from email.utils import formatdate
from typing import Any

import h11
import uvicorn
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

from tapage_server.limits.addresses import peer_of
from tapage_server.limits.sockets import SocketLimiter

CLIENT_SECONDS = 10.0
"""How long a client may take to send a head, to send a body, or to make room for more output."""

_STATE_KEY = "http_socket"


class HttpSocket(H11Protocol):
    """It overrides the methods of `asyncio.Protocol`, and two of uvicorn's own for the `Date`."""

    def __init__(self, config: uvicorn.Config, state: ServerState, limiter: SocketLimiter) -> None:
        # uvicorn passes this to the app as `scope["state"]`, and to the WebSocket's factory.
        # A cycle would keep 6 KB for each upgraded socket, until the collector's rare visit.
        super().__init__(config, state, {_STATE_KEY: weakref.ref(self)})
        self._limiter = limiter
        self._deadline: asyncio.TimerHandle | None = None
        self._counted = False
        self._replies_in_progress = 0
        self._write_paused = False

    @staticmethod
    def of(app_state: dict[str, Any]) -> "HttpSocket":
        socket: HttpSocket = app_state[_STATE_KEY]()
        return socket

    @property
    def waiting(self) -> bool:
        return self._write_paused or not self._replies_in_progress

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._counted = True
        self._deadline = asyncio.get_running_loop().call_later(CLIENT_SECONDS, self.abort)
        self._limiter.add(self, peer_of(transport))

    def handle_events(self) -> None:
        """Each request is read here, and its reply dated, as only `uvicorn.Server` would."""
        self.server_state.default_headers = [(b"date", formatdate(usegmt=True).encode())]
        super().handle_events()

    def send_400_response(self, msg: str) -> None:
        """uvicorn's own reply to a malformed request leaves out the default headers."""
        headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"connection", b"close")]
        headers += self.server_state.default_headers
        head = h11.Response(status_code=400, reason=b"Bad Request", headers=headers)
        for event in (head, h11.Data(msg.encode()), h11.EndOfMessage()):
            self.transport.write(self.conn.send(event) or b"")
        self.transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self.release()
        super().connection_lost(exc)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._write_paused = True
        self.reset_deadline()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._write_paused = False
        self.reset_deadline()

    def begin_reply(self) -> None:
        self._replies_in_progress += 1
        self.reset_deadline()

    def end_reply(self) -> None:
        self._replies_in_progress -= 1
        self.reset_deadline()

    def reset_deadline(self) -> None:
        """Only a socket that waits for its client has a deadline, so a reply may take any time."""
        if self._deadline is not None:
            self._deadline.cancel()
            self._deadline = None
        if self._counted and self.waiting:
            self._deadline = asyncio.get_running_loop().call_later(CLIENT_SECONDS, self.abort)
            self._limiter.touch(self)

    def release(self) -> None:
        """Stop counting and timing the socket, which is closed or has become a WebSocket."""
        self._counted = False
        self._limiter.discard(self)
        self.reset_deadline()

    def abort(self) -> None:
        self.release()
        self.transport.abort()


class ReplyTracker:
    """ASGI middleware that tells a socket when its request is whole, and when the reply is over."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        socket = HttpSocket.of(scope["state"])
        whole = not _has_body(scope)

        async def receive_and_track() -> Message:
            nonlocal whole
            message = await receive()
            if not whole and not message.get("more_body"):
                whole = True
                socket.begin_reply()
            return message

        if whole:
            socket.begin_reply()
        else:
            socket.reset_deadline()
        try:
            await self._app(scope, receive_and_track, send)
        except asyncio.CancelledError:
            # The server is stopping, and uvicorn would log the cancellation as a failure.
            socket.abort()
        finally:
            if whole:
                socket.end_reply()


def _has_body(scope: Scope) -> bool:
    headers = dict(scope["headers"])
    return b"transfer-encoding" in headers or int(headers.get(b"content-length", 0)) > 0
