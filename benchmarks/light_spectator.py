"""A WebSocket client that barely reads, so that thousands of them fit in one process."""

import asyncio
import json
from collections.abc import Callable
from typing import cast

from websockets.frames import Frame, Opcode

HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: dGFwYWdlIG9ubG9va2VyIQ==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
_PING = b"\x89\x04"


class LightSpectator(asyncio.Protocol):
    """It parses nothing: it only looks for given bytes in what arrives."""

    _transport: asyncio.Transport

    def __init__(self) -> None:
        self.on_data: Callable[[bytes], None] | None = None
        self._tail = b""
        self._awaited: dict[bytes, asyncio.Future[None]] = {}

    @classmethod
    async def connect(cls, port: int, address: str | None = None) -> "LightSpectator":
        """A server that trusts 127.0.0.1 as a proxy takes them to be at `address`."""
        _, spectator = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        forwarded = f"X-Forwarded-For: {address}\r\n" if address else ""
        spectator._transport.write(HANDSHAKE[:-2] + f"{forwarded}\r\n".encode())
        await spectator.wait_for_bytes(b"101 Switching")
        return spectator

    def send(self, **command: object) -> None:
        self._write(Opcode.TEXT, json.dumps(command).encode())

    def wait_for_bytes(self, wanted: bytes) -> asyncio.Future[None]:
        self._tail = b""
        return self._awaited.setdefault(wanted, asyncio.get_running_loop().create_future())

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        if (at := data.find(_PING)) >= 0:
            self._write(Opcode.PONG, data[at + 2 : at + 6])
        data, self._tail = self._tail + data, data[-100:]
        if self.on_data:
            self.on_data(data)
        for wanted in [wanted for wanted in self._awaited if wanted in data]:
            self._awaited.pop(wanted).set_result(None)

    def _write(self, opcode: Opcode, payload: bytes) -> None:
        self._transport.write(Frame(opcode, payload).serialize(mask=True))
