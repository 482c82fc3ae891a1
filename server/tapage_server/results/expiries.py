"""Noticing that a room has expired, which no commit tells and no store announces.

Each room has one job, which holds what must be known once the room is gone. The job is written
before commits that may then fail, so it is checked against the room each time that half of what
was left of the room's life has passed.
"""

import asyncio
from collections.abc import Awaitable, Callable

from msgspec import Struct, msgpack

from tapage_protocol.v1.scalars import Millis
from tapage_server.results.outbox import Message
from tapage_server.rooms.chat import is_chat
from tapage_server.runtime.codec import read_history, read_room
from tapage_server.runtime.services import CLOSED_TTL_MS, Services
from tapage_server.store.contract import Job, Store

QUEUE = "expiries"
SHORTEST_WAIT_MS = 500
CLOCK_MARGIN_MS = 2000
"""The store expires a room by its own clock, which ours only follows."""
BATCH = 200


class Expiry(Struct, frozen=True):
    code: str
    ttl_ms: int
    earliest: Millis
    """A room that is gone before this was closed by hand, or was never stored."""


async def expect(store: Store, room_id: str, expiry: Expiry | None) -> None:
    """None for a room that is closed by hand, or about to be."""
    left_ms = abs(expiry.earliest - store.now()) if expiry else CLOSED_TTL_MS
    due = store.now() + max(left_ms // 2, SHORTEST_WAIT_MS)
    await store.jobs.put(QUEUE, Job(room_id, msgpack.encode(expiry)), due)


class Expiries:
    """It gives `tell` a `room_closed` for each, with the same id if it does so twice."""

    def __init__(self, services: Services, tell: Callable[[Message], Awaitable[None]]) -> None:
        self._services = services
        self._store = services.store
        self._tell = tell
        services.outbox.handlers.append(self._forget_if_closed)

    async def find_rooms(self) -> None:
        """Those that a server with no webhooks, or an earlier release, opened have no job."""
        store, after = self._store, ""
        while room_ids := await store.list_rooms(after, BATCH):
            for after in room_ids:
                job = Job(after, msgpack.encode(None))
                await store.jobs.put(QUEUE, job, store.now(), overwrite=False)
            await asyncio.sleep(0)  # The memory store never waits.

    async def check(self, job: Job) -> None:
        store, room_id = self._store, job.id
        expiry: Expiry | None = msgpack.decode(job.payload, type=Expiry | None)
        (version,) = await store.versions([room_id])
        snapshot = await store.read(room_id, version.seq) if version else None
        if snapshot and not (room := read_room(snapshot)).closed:
            ttl_ms = self._services.ttl_ms(room)
            if expiry:  # The last commit may have been made under other flags than ours.
                ttl_ms = min(ttl_ms, expiry.ttl_ms)
            last = read_history(snapshot, store.now())[-1]
            # Chat doesn't renew a room.
            earliest = expiry.earliest if expiry and is_chat(last.events) else last.at + ttl_ms
            await expect(store, room_id, Expiry(room.code, ttl_ms, earliest))
            return
        if snapshot is None and expiry and expiry.earliest <= store.now() + CLOCK_MARGIN_MS:
            id_ = f"expiry {room_id} {expiry.earliest}"
            await self._tell(Message(id_, "room_closed", expiry.earliest, room_id, expiry.code))
        await store.jobs.finish(QUEUE, job)

    async def _forget_if_closed(self, message: Message) -> None:
        if message.type == "room_closed":
            await expect(self._store, message.room_id, None)
