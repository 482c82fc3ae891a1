"""The store contract, as Redis commands. `layout` states what they write."""

import asyncio
import logging
import re
from collections.abc import Sequence

from tapage_server.store.contract import (
    Commit,
    Cursor,
    Listener,
    Snapshot,
    StoreUnavailable,
    Tail,
    Version,
)
from tapage_server.store.redis import layout, scripts
from tapage_server.store.redis.clock import Clock
from tapage_server.store.redis.cluster import Cluster
from tapage_server.store.redis.connection import Refused
from tapage_server.store.redis.connector import Connector
from tapage_server.store.redis.deployment import Deployment
from tapage_server.store.redis.master import Master
from tapage_server.store.redis.probe import probe
from tapage_server.store.redis.records import RedisJobs, RedisRecords
from tapage_server.store.redis.sentinel import SentinelMaster
from tapage_server.store.redis.url import RedisUrl, parse

VERSIONS_BATCH = 500
"""How many versions are asked for at once, so that the backlog keeps space for commits."""

log = logging.getLogger(__name__)


class RedisStore:
    """A `Store` at the URL of a server, of sentinels or of a cluster, which `open` checks."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._node = layout.new_node()
        self._clock = Clock()
        self._clock_sync: asyncio.Task[None] | None = None
        self._deployment: Deployment | None = None
        self._info_was_refused = False
        self.records = RedisRecords(lambda: self._redis, lambda: self.now())
        self.jobs = RedisJobs(lambda: self._redis, lambda: self.now())

    async def open(self) -> None:
        if self._deployment is not None:
            return
        redis = self._deployment = _deployment_for(parse(self._url), self._node)
        try:
            await redis.open()
            # A cluster's other masters learn each script at its first use.
            for script in scripts.ALL:
                await redis.call(layout.ROOM_COUNT_KEY, (b"SCRIPT", b"LOAD", script.source))
            await self._clock.sync(redis)
        except BaseException:
            await self.close()
            raise
        self._clock_sync = asyncio.create_task(self._clock.keep_in_sync(redis))

    async def close(self) -> None:
        redis, self._deployment = self._deployment, None
        clock_sync, self._clock_sync = self._clock_sync, None
        if clock_sync is not None:
            clock_sync.cancel()
            await asyncio.wait([clock_sync])
        if redis is not None:
            await redis.close()

    async def probe(self) -> None:
        await probe(self._redis)

    async def fullness(self) -> float:
        try:
            reports = await self._redis.call_each_master((b"INFO", b"memory"))
        except Refused as refusal:
            if not self._info_was_refused:
                self._info_was_refused = True
                log.warning("Without INFO, recaps won't stop before Redis is full. %s", refusal)
            return 0.0
        return max(map(_fullness, reports), default=0.0)

    async def purge(self) -> None:
        """Redis's files are its operator's, and follow its memory at its next rewrite of them."""

    def now(self) -> int:
        return self._clock.now()

    async def commit(self, room: str, commit: Commit, ttl_ms: int) -> bool:
        keys, arguments = layout.pack_commit(room, commit, ttl_ms, self._node)
        script = scripts.COMMIT_EVEN_IF_FULL if commit.even_if_full else scripts.COMMIT
        return bool(await script.run(self._redis, keys, *arguments))

    async def read(self, room: str, since_seq: int | None = None) -> Snapshot | None:
        key = layout.room_key(room)
        since = b"" if since_seq is None else since_seq
        reply = await scripts.READ.run(self._redis, [key], layout.RING, since)
        if reply is None:
            return None
        version, state, flat, *history = reply
        parts = dict(zip(map(bytes.decode, flat[::2]), flat[1::2], strict=True))
        return Snapshot(layout.unpack_version(version), state, history, parts)

    async def attachment(self, room: str, slot: str = "") -> bytes | None:
        key, field = layout.room_key(room), layout.attachment_field(slot)
        attachment: bytes | None = await self._redis.call(key, (b"HGET", key, field))
        return attachment

    async def read_list(self, room: str, name: str) -> list[bytes]:
        key = layout.list_key(room, name)
        items: list[bytes] = await self._redis.call(key, (b"LRANGE", key, 0, -1))
        return items

    async def delete_list(self, room: str, name: str) -> None:
        key = layout.list_key(room, name)
        await self._redis.call(key, (b"DEL", key))

    async def follow_list(self, room: str, name: str, after: Cursor, item: bytes = b"") -> Tail:
        keys = (layout.room_key(room), layout.list_key(room, name))
        script = scripts.FOLLOW_LIST if item else scripts.FOLLOW_LIST_EVEN_IF_FULL
        return Tail(*await script.run(self._redis, keys, *after, item))

    async def compact_list(
        self, room: str, name: str, upto: Cursor, items: Sequence[bytes]
    ) -> None:
        await scripts.COMPACT_LIST.run(self._redis, [layout.list_key(room, name)], *upto, *items)

    async def versions(self, rooms: Sequence[str]) -> list[Version | None]:
        packed: list[bytes | None] = []
        for start in range(0, len(rooms), VERSIONS_BATCH):
            keys = map(layout.room_key, rooms[start : start + VERSIONS_BATCH])
            packed += await asyncio.gather(
                *(self._redis.call(key, (b"HGET", key, b"version")) for key in keys)
            )
        return [layout.unpack_version(version) if version else None for version in packed]

    async def subscribe(self, room: str, listener: Listener) -> None:
        await self._redis.subscribe(layout.room_key(room), listener)

    def unsubscribe(self, room: str) -> None:
        if self._deployment is not None:
            self._deployment.unsubscribe(layout.room_key(room))

    async def signal(self, room: str, signal: bytes) -> None:
        channel = layout.room_key(room)
        message = self._node + layout.SIGNAL + signal
        await self._redis.call(channel, (b"SPUBLISH", channel, message))

    async def claim(self, name: str, holder: str, ttl_ms: int) -> bool:
        key = layout.name_key(name)
        return bool(await scripts.CLAIM.run(self._redis, [key], holder.encode(), ttl_ms))

    async def holder(self, name: str) -> str | None:
        key = layout.name_key(name)
        holder: bytes | None = await self._redis.call(key, (b"GET", key))
        return None if holder is None else holder.decode()

    async def release(self, name: str, holder: str) -> None:
        key = layout.name_key(name)
        await scripts.RELEASE.run(self._redis, [key], holder.encode())

    async def room_total(self) -> int:
        key = layout.ROOM_COUNT_KEY
        total: int = await self._redis.call(key, (b"ZCOUNT", key, b"(%d" % self.now(), b"+inf"))
        return total

    async def list_rooms(self, after: str, limit: int) -> list[str]:
        key, span = layout.ROOM_IDS_KEY, (b"(%b" % after.encode(), b"+", b"BYLEX")
        rooms = await self._redis.call(key, (b"ZRANGE", key, *span, b"LIMIT", 0, limit))
        return [room.decode() for room in rooms]

    async def count_room(self, room: str, ttl_ms: int, most: int | None = None) -> bool:
        keys = (layout.ROOM_COUNT_KEY, layout.ROOM_IDS_KEY)
        arguments = (room.encode(), self.now(), ttl_ms, b"" if most is None else most)
        return bool(await scripts.COUNT_ROOM.run(self._redis, keys, *arguments))

    @property
    def _redis(self) -> Deployment:
        if self._deployment is None:
            raise StoreUnavailable("The Redis store isn't open.")
        return self._deployment


def _fullness(report: bytes) -> float:
    """From the answer to INFO, counted as Redis does when it decides to refuse a write."""
    sizes = {name: int(size) for name, size in re.findall(rb"(?m)^(\w+):(\d+)\r$", report)}
    used = sizes.get(b"used_memory", 0) - sizes.get(b"mem_not_counted_for_evict", 0)
    return min(used / limit, 1.0) if (limit := sizes.get(b"maxmemory")) else 0.0


def _deployment_for(url: RedisUrl, node: bytes) -> Deployment:
    match url.mode:
        case "standalone":
            return Master(Connector(url.master), node)
        case "sentinel":
            return SentinelMaster(url, node)
        case "cluster":
            return Cluster(url, node)
