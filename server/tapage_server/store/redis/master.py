"""The two connections to one Redis master: one for commands, and one for subscriptions."""

from collections.abc import Awaitable, Callable
from typing import Any

from tapage_server.store.contract import Listener
from tapage_server.store.redis.connection import Command, PipelinedConnection
from tapage_server.store.redis.connector import Connector
from tapage_server.store.redis.subscriptions import Subscriptions


class Master:
    """A whole `Deployment` for a standalone Redis, and one part of a cluster's."""

    def __init__(
        self, connector: Connector, node: bytes, on_eviction: Callable[[], None] = lambda: None
    ) -> None:
        self.connector = connector
        self.commands = PipelinedConnection(connector, on_demotion=self.reconnect)
        self.subscriptions = Subscriptions(connector, node, on_eviction)

    async def open(self) -> None:
        await self.commands.open()
        await self.subscriptions.connection.open()

    def start(self) -> None:
        """Open in the background."""
        self.commands.start()
        self.subscriptions.connection.start()

    async def close(self) -> None:
        await self.subscriptions.close()
        await self.commands.close()

    def reconnect(self) -> None:
        """Connect afresh. On a demoted master, subscriptions would stay open and hear nothing."""
        for connection in (self.commands, self.subscriptions.connection):
            connection.drop("it is no longer the master")

    def call(self, key: bytes, command: Command) -> Awaitable[Any]:
        return self.commands.call(command)

    async def call_each_master(self, command: Command) -> list[Any]:
        return [await self.commands.call(command)]

    async def subscribe(self, channel: bytes, listener: Listener) -> None:
        await self.subscriptions.add(channel, listener)

    def unsubscribe(self, channel: bytes) -> None:
        self.subscriptions.remove(channel)
