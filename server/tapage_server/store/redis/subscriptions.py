"""This node's listeners, kept subscribed to their rooms' channels through any outage."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tapage_server.store.contract import Listener
from tapage_server.store.redis import layout
from tapage_server.store.redis.connection import PipelinedConnection, Redirected
from tapage_server.store.redis.connector import Connector

RESTORE_BATCH = 500


@dataclass(slots=True, eq=False)
class _Subscription:
    """One call to `add`, so that a call that fails late can't undo a newer one."""

    listener: Listener


class Subscriptions:
    """The subscriptions on one master. Requests are ordered, so a channel's latest one wins.

    A node subscribes to its own channel after the room's. In between, commit.lua counts one
    listener too many elsewhere, which costs a publication but never loses one.

    A channel whose cluster slot has left this server is forgotten, and `on_eviction` is called.
    """

    def __init__(self, connector: Connector, node: bytes, on_eviction: Callable[[], None]) -> None:
        self._node = node
        self._on_eviction = on_eviction
        self._channels: dict[bytes, _Subscription] = {}
        self.connection = PipelinedConnection(connector, pubsub=self)

    def __contains__(self, channel: bytes) -> bool:
        return channel in self._channels

    async def close(self) -> None:
        self._channels.clear()
        await self.connection.close()

    async def add(self, channel: bytes, listener: Listener) -> None:
        subscription = self._channels[channel] = _Subscription(listener)
        try:
            await self._subscribe(channel)
        except BaseException:
            if self._channels.get(channel) is subscription:
                self.remove(channel)
            raise

    def remove(self, channel: bytes) -> None:
        if self._channels.pop(channel, None) is not None:
            self.connection.unsubscribe(layout.node_channel(channel, self._node), channel)

    def evict(self, channel: bytes) -> None:
        if self._channels.pop(channel, None) is not None:
            self._on_eviction()

    def _subscribe(self, channel: bytes) -> asyncio.Future[Any]:
        """Done once Redis has confirmed. Each command names one channel, so it has one reply."""
        return asyncio.gather(
            self.connection.call((b"SSUBSCRIBE", channel)),
            self.connection.call((b"SSUBSCRIBE", layout.node_channel(channel, self._node))),
        )

    async def restore(self) -> None:
        channels = list(self._channels)
        for start in range(0, len(channels), RESTORE_BATCH):
            batch = channels[start : start + RESTORE_BATCH]
            await asyncio.gather(*map(self._resubscribe, batch))
            for channel in batch:
                if subscription := self._channels.get(channel):
                    subscription.listener.mark_stale()

    async def _resubscribe(self, channel: bytes) -> None:
        try:
            if channel in self._channels:
                await self._subscribe(channel)
        except Redirected:
            self.evict(channel)

    def deliver(self, channel: bytes, message: bytes) -> None:
        subscription = self._channels.get(channel)
        node, kind, body = layout.split_message(message)
        if subscription is None or node == self._node:
            return
        if kind == layout.SIGNAL:
            subscription.listener.on_signal(body)
        elif commit := layout.unpack_commit(kind, body):
            subscription.listener.on_commit(commit)
        else:
            subscription.listener.mark_stale()
