"""Taking a busy node's messages in batches, and writing only once a batch is decided.

A system call between two commands leaves the processor's caches cold for the second. A batch's
commits also share one write to Redis.
"""

import asyncio
from collections.abc import Hashable
from typing import Protocol

BATCH_SECONDS = 0.008
BUSY = 4
"""With fewer senders than this in one period, each message is handled as it comes.

Senders are counted, and not messages, so that one who floods can't make all the others wait.
"""
STILL_BUSY = 2
"""A steady load has its quiet periods, which mustn't each end the batching."""


class Flushable(Protocol):
    def flush(self) -> None: ...


class MessageBatcher:
    def __init__(self) -> None:
        self._senders: set[Hashable] = set()
        self._running = self._busy = False
        self._waiting: list[asyncio.Future[None]] = []
        self._unflushed: list[Flushable] = []

    def wake(self, reader: asyncio.Future[None], sender: Hashable) -> None:
        """Wake a connection's task now, or at the end of this period if the node is busy."""
        self._senders.add(sender)
        if not self._running:
            self._running = True
            reader.get_loop().call_later(BATCH_SECONDS, self._end_period)
        if self._busy:
            self._waiting.append(reader)
        elif not reader.done():
            reader.set_result(None)

    def flush_soon(self, connection: Flushable) -> None:
        if not self._unflushed:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unflushed.append(connection)

    def _flush(self) -> None:
        connections, self._unflushed = self._unflushed, []
        for connection in connections:
            connection.flush()

    def _end_period(self) -> None:
        waiting, self._waiting = self._waiting, []
        self._running = self._busy = len(self._senders) >= (STILL_BUSY if self._busy else BUSY)
        self._senders.clear()
        if self._running:
            asyncio.get_running_loop().call_later(BATCH_SECONDS, self._end_period)
        for reader in waiting:
            if not reader.done():
                reader.set_result(None)
