"""A viewer that pings, gives up and redials as the SDKs do, on a bare socket."""

import asyncio
import json
import re
import socket
from collections.abc import Callable

from websockets.frames import Frame, Opcode

from benchmarks.light_spectator import HANDSHAKE
from tapage_sdk._backoff import backoff

HEARTBEAT_SECONDS = 4.0
"""The SDKs ping after this much silence, and give a handshake this long, a welcome twice it."""

_SEQ = re.compile(rb'"seq":(\d+)')
_WATCHERS = re.compile(rb'"watchers":(\d+)')
_RETRY_AFTER = re.compile(rb'"retry_after_ms":(\d+)')


def _frame(**command: object) -> bytes:
    return Frame(Opcode.TEXT, json.dumps(command).encode()).serialize(mask=True)


_PING = _frame(type="ping", id="ping")
_CLOSE = b"\x88"


class ReturningViewer:
    """It parses no frame: it only looks for a few bytes in what arrives."""

    _socket: socket.socket
    _timer: asyncio.TimerHandle
    _on_data: Callable[[bytes], None]

    def __init__(self, port: int, address: str, credential: dict[str, str]) -> None:
        self.watching = False
        self.welcomes = 0
        self._port = port
        self._handshake = HANDSHAKE[:-2] + f"X-Forwarded-For: {address}\r\n\r\n".encode()
        self._credential = credential
        self._last_with_seq = self._last_pulse = b""
        self._failures = 0
        self._loop = asyncio.get_running_loop()

    def dial(self) -> None:
        self._socket = socket.socket(type=socket.SOCK_STREAM | socket.SOCK_NONBLOCK)
        self._socket.connect_ex(("127.0.0.1", self._port))
        self._timer = self._loop.call_later(HEARTBEAT_SECONDS, self._redial)
        self._shake_hands()

    def _shake_hands(self) -> None:
        try:
            self._socket.send(self._handshake)
        except BlockingIOError:  # The listener's queue is full.
            self._loop.add_writer(self._socket.fileno(), self._shake_hands)
        except OSError:
            self._redial()
        else:
            self._on_data = self._ask_to_watch
            self._loop.remove_writer(self._socket.fileno())
            self._loop.add_reader(self._socket.fileno(), self._read)

    def _read(self) -> None:
        try:
            data = self._socket.recv(65536)
            if data and not data.startswith(_CLOSE):
                return self._on_data(data)
        except OSError:
            pass
        return self._redial()

    def _ask_to_watch(self, response: bytes) -> None:
        if not response.startswith(b"HTTP/1.1 101"):
            return self._redial()
        seqs = _SEQ.findall(self._last_with_seq)
        after_seq = max(map(int, seqs), default=None)
        self._socket.send(
            _frame(type="watch_room", id="1", after_seq=after_seq, **self._credential)
        )
        self._on_data = self._expect_welcome
        return self._after(2 * HEARTBEAT_SECONDS, self._redial)

    def _expect_welcome(self, data: bytes) -> None:
        if b'"type":"welcome"' not in data:
            asked = _RETRY_AFTER.search(data)
            return self._redial(int(asked[1]) if asked else None)
        self.watching, self._failures, self._on_data = True, 0, self._follow
        self.welcomes += 1
        return self._follow(data)

    def _follow(self, data: bytes) -> None:
        self._after(HEARTBEAT_SECONDS, self._ping)
        if b'"seq":' in data:
            self._last_with_seq = data
        if b'"watchers":' in data:
            self._last_pulse = data

    def _ping(self) -> None:
        self._after(HEARTBEAT_SECONDS, self._ping)
        try:
            self._socket.send(_PING)
        except OSError:
            self._redial()

    def _redial(self, retry_after_ms: int | None = None) -> None:
        self._loop.remove_reader(self._socket.fileno())
        self._loop.remove_writer(self._socket.fileno())
        self._socket.close()
        self.watching = False
        watchers = max(map(int, _WATCHERS.findall(self._last_pulse)), default=0)
        self._after(backoff(self._failures, retry_after_ms, watchers=watchers), self.dial)
        self._failures += 1

    def _after(self, seconds: float, then: Callable[[], None]) -> None:
        self._timer.cancel()
        self._timer = self._loop.call_later(seconds, then)
