"""One timer for the keep-alives of all of a node's sockets, which weighs far less than one each."""

import asyncio
from collections import deque
from typing import Protocol

SILENCE_SECONDS = 15.0
SLICES = 30


class Watched(Protocol):
    def end_period(self) -> None: ...


class KeepAlive:
    """Tells each socket once a period that it has ended, a slice of them at a time."""

    def __init__(self) -> None:
        self._slices = deque(set[Watched]() for _ in range(SLICES))
        self._running = False

    def add(self, socket: Watched) -> set[Watched]:
        """Returns the set that the socket must leave once it is closed."""
        self._slices[-1].add(socket)
        if not self._running:
            self._schedule()
        return self._slices[-1]

    def _schedule(self) -> None:
        self._running = any(self._slices)
        if self._running:
            asyncio.get_running_loop().call_later(SILENCE_SECONDS / SLICES, self._visit_a_slice)

    def _visit_a_slice(self) -> None:
        self._slices.rotate(-1)
        self._schedule()
        for socket in list(self._slices[-1]):
            socket.end_period()
