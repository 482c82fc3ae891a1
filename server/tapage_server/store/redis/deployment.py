"""What the store needs from Redis, whether that is one server, Sentinel or a cluster."""

from collections.abc import Awaitable
from typing import Any, Protocol

from tapage_server.store.contract import Listener
from tapage_server.store.redis.connection import Command


class Deployment(Protocol):
    """Routes each command and subscription to the master that holds its key."""

    async def open(self) -> None: ...

    async def close(self) -> None: ...

    def call(self, key: bytes, command: Command) -> Awaitable[Any]:
        """The reply of the master that holds this key or channel, or StoreUnavailable."""

    async def call_each_master(self, command: Command) -> list[Any]: ...

    async def subscribe(self, channel: bytes, listener: Listener) -> None: ...

    def unsubscribe(self, channel: bytes) -> None: ...
