"""A Redis Cluster: each command and each subscription goes to the master of its slot.

A command is sent again only after MOVED or ASK, by which Redis says that it didn't run it.
A subscription must be on the master itself, because that is where commit.lua counts listeners.
redis-py's cluster client gives each command its own connection and its own write. This one sends
all the commands of a turn of the event loop in one write to each master, for much less CPU.
"""

import asyncio
import contextlib
from dataclasses import dataclass
from typing import Any

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from tapage_server.store.contract import Listener, StoreUnavailable
from tapage_server.store.redis.connection import Command, Redirected
from tapage_server.store.redis.connector import Address
from tapage_server.store.redis.master import Master
from tapage_server.store.redis.slot_discovery import SlotDiscovery
from tapage_server.store.redis.subscriptions import RESTORE_BATCH
from tapage_server.store.redis.url import RedisUrl

REFRESH_SECONDS = 1.0
MIN_REFRESH_SECONDS = 0.1

# While a slot moves, two masters may briefly redirect to each other.
REDIRECT_PAUSES = (0, 0, 0.02, 0.1, 0.3, 0)

_TOO_MANY_REDIRECTS = "The Redis cluster keeps redirecting: its masters disagree about a slot."


@dataclass(slots=True, eq=False)
class _RoutedSubscription:
    """A subscription, and the master that it is on for now."""

    channel: bytes
    slot: int
    listener: Listener
    master: Master | None = None
    moving: bool = False


class Cluster:
    def __init__(self, url: RedisUrl, node: bytes) -> None:
        self._node = node
        self._discovery = SlotDiscovery(url)
        self._masters: dict[Address, Master] = {}
        self._slot_owners: list[Master | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        self._subscriptions: dict[bytes, _RoutedSubscription] = {}
        self._refresh_soon = asyncio.Event()
        self._refreshing: asyncio.Task[None] | None = None
        self._closed = False

    async def open(self) -> None:
        await self._refresh_slots()
        # Fail at start if the cluster announces an address that we can't reach.
        await self.call_each_master((b"PING",))
        self._refreshing = asyncio.create_task(self._keep_refreshing())

    async def close(self) -> None:
        self._closed = True
        self._subscriptions.clear()
        if self._refreshing is not None:
            self._refreshing.cancel()
            await asyncio.wait([self._refreshing])
        while self._masters:
            await self._masters.popitem()[1].close()

    async def call(self, key: bytes, command: Command) -> Any:
        slot, importer = key_slot(key), None
        for pause in REDIRECT_PAUSES:
            if importer is None:
                connection = self._owner_of(slot).commands
            else:
                connection = self._master_at(importer).commands
                connection.send((b"ASKING",))
            try:
                return await connection.call(command)
            except Redirected as redirection:
                importer = self._apply_redirection(slot, redirection)
            except StoreUnavailable:
                if connection.is_down:
                    self._refresh_soon.set()
                raise
            await asyncio.sleep(pause)
        raise StoreUnavailable(_TOO_MANY_REDIRECTS)

    async def call_each_master(self, command: Command) -> list[Any]:
        return [await master.commands.call(command) for master in list(self._masters.values())]

    async def subscribe(self, channel: bytes, listener: Listener) -> None:
        self.unsubscribe(channel)
        subscription = self._subscriptions[channel] = _RoutedSubscription(
            channel, key_slot(channel), listener
        )
        try:
            await self._subscribe_on_owner(subscription)
        except BaseException:
            if self._is_current(subscription):
                self.unsubscribe(channel)
            raise

    def unsubscribe(self, channel: bytes) -> None:
        if (subscription := self._subscriptions.pop(channel, None)) and subscription.master:
            subscription.master.unsubscribe(channel)

    def _is_current(self, subscription: _RoutedSubscription) -> bool:
        return self._subscriptions.get(subscription.channel) is subscription

    async def _subscribe_on_owner(self, subscription: _RoutedSubscription) -> None:
        subscription.moving = True
        try:
            for pause in REDIRECT_PAUSES:
                if not self._is_current(subscription):
                    return
                if subscription.master:
                    subscription.master.unsubscribe(subscription.channel)
                subscription.master = self._owner_of(subscription.slot)
                try:
                    await subscription.master.subscribe(subscription.channel, subscription.listener)
                    return
                except Redirected as redirection:
                    self._apply_redirection(subscription.slot, redirection)
                await asyncio.sleep(pause)
            raise StoreUnavailable(_TOO_MANY_REDIRECTS)
        finally:
            subscription.moving = False

    def _owner_of(self, slot: int) -> Master:
        if (master := self._slot_owners[slot]) is None:
            raise StoreUnavailable(f"The Redis cluster has no master for slot {slot}.")
        return master

    def _master_at(self, address: Address) -> Master:
        if self._closed:
            raise StoreUnavailable("The Redis store is closed.")
        if (master := self._masters.get(address)) is None:
            connector = self._discovery.connector_for(address)
            master = self._masters[address] = Master(connector, self._node, self._refresh_soon.set)
            master.start()
        return master

    def _apply_redirection(self, slot: int, redirection: Redirected) -> Address | None:
        """Note a slot's new master, or return the one that is only importing it."""
        if not redirection.permanent:
            return redirection.to
        self._slot_owners[slot] = self._master_at(redirection.to)
        self._refresh_soon.set()
        return None

    async def _keep_refreshing(self) -> None:
        while True:
            await asyncio.sleep(MIN_REFRESH_SECONDS)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(REFRESH_SECONDS):
                    await self._refresh_soon.wait()
            self._refresh_soon.clear()
            with contextlib.suppress(StoreUnavailable):
                await self._refresh_slots()
            await self._move_subscriptions()
            await self._close_unused_masters()

    async def _refresh_slots(self) -> None:
        ranges = await self._discovery.slot_ranges(
            master.commands for master in self._masters.values()
        )
        owners: list[Master | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        for start, stop, address in ranges:
            owners[start:stop] = [self._master_at(address)] * (stop - start)
        self._slot_owners = owners

    async def _move_subscriptions(self) -> None:
        misplaced = [
            subscription
            for subscription in self._subscriptions.values()
            if self._is_misplaced(subscription)
        ]
        for start in range(0, len(misplaced), RESTORE_BATCH):
            await asyncio.gather(
                *map(self._move_subscription, misplaced[start : start + RESTORE_BATCH])
            )

    def _is_misplaced(self, subscription: _RoutedSubscription) -> bool:
        master = self._slot_owners[subscription.slot]
        return not (
            subscription.moving or master is None or subscription.channel in master.subscriptions
        )

    async def _move_subscription(self, subscription: _RoutedSubscription) -> None:
        """Subscribe on the slot's current master. A failure is retried at the next refresh."""
        with contextlib.suppress(StoreUnavailable):
            await self._subscribe_on_owner(subscription)
            if self._is_current(subscription):
                subscription.listener.mark_stale()

    async def _close_unused_masters(self) -> None:
        for address, master in list(self._masters.items()):
            if master.commands.is_idle and master not in self._slot_owners:
                del self._masters[address]
                try:
                    await master.close()
                except asyncio.CancelledError:
                    self._masters[address] = master  # `close` will finish closing it.
                    raise
