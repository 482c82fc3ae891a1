"""A master that sentinels name, followed through each failover.

Every sentinel is asked, several times a second, and the highest epoch wins. So a sentinel that is
cut off with an old master can't lead us back to it, and no lost message can hide a failover.
"""

import asyncio
import contextlib
import logging
from typing import NamedTuple

from tapage_server.store.contract import StoreUnavailable
from tapage_server.store.redis.connection import PipelinedConnection
from tapage_server.store.redis.connector import Address, Connector
from tapage_server.store.redis.master import Master
from tapage_server.store.redis.url import RedisUrl

ASK_SECONDS = 0.25

log = logging.getLogger(__name__)


class _Answer(NamedTuple):
    epoch: int
    master: Address


class SentinelMaster(Master):
    def __init__(self, url: RedisUrl, node: bytes) -> None:
        super().__init__(Connector(url.master), node)
        self._service = url.service
        self._connections = [
            PipelinedConnection(Connector(options, "sentinel")) for options in url.servers
        ]
        self._answers: dict[PipelinedConnection, _Answer] = {}
        self._polling: list[asyncio.Task[None]] = []

    async def open(self) -> None:
        for connection in self._connections:
            connection.start()
        failures = await asyncio.gather(*map(self._ask, self._connections), return_exceptions=True)
        if not self._answers:
            raise StoreUnavailable(" ".join(map(str, failures)))
        self._current = max(self._answers.values())
        self.connector.move_to(self._current.master)
        await super().open()
        self._polling = [
            asyncio.create_task(self._poll(connection)) for connection in self._connections
        ]

    async def close(self) -> None:
        for task in self._polling:
            task.cancel()
        await asyncio.gather(*self._polling, return_exceptions=True)
        for connection in self._connections:
            await connection.close()
        await super().close()

    async def _poll(self, connection: PipelinedConnection) -> None:
        while True:
            await asyncio.sleep(ASK_SECONDS)
            with contextlib.suppress(StoreUnavailable):
                await self._ask(connection)
                self._switch_if_newer(max(self._answers.values()))

    def _switch_if_newer(self, best: _Answer) -> None:
        # SentinelMaster that were set up anew count from zero, so in an outage any epoch will do.
        if best.epoch <= self._current.epoch and not self.commands.is_down:
            return
        previous, self._current = self._current, best
        if best.master != previous.master:
            self.connector.move_to(best.master)
            log.warning("The sentinels now name Redis at %s as the master.", self.connector.label)
            self.reconnect()

    async def _ask(self, connection: PipelinedConnection) -> None:
        service = self._service.encode()
        try:
            # In mid-failover, the first reply has the new epoch but still the old address.
            details, master = await asyncio.gather(
                connection.call((b"SENTINEL", b"MASTER", service)),
                connection.call((b"SENTINEL", b"GET-MASTER-ADDR-BY-NAME", service)),
                return_exceptions=True,
            )
            if master is None:
                raise connection.connector.failure(f"watches no master named {self._service!r}")
            if isinstance(details, BaseException):
                raise details
            if isinstance(master, BaseException):
                raise master
        except StoreUnavailable:
            self._answers.pop(connection, None)
            raise
        epoch = dict(zip(details[::2], details[1::2], strict=True))[b"config-epoch"]
        self._answers[connection] = _Answer(int(epoch), (master[0].decode(), int(master[1])))
