"""Finding the live rooms whose code the store has lost, and claiming it again.

A key can be evicted with no other sign, so each code has to be read. Each check reads a shard of
them, in pipelined batches, and writes only for those that are lost.
"""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from itertools import cycle

from msgspec.structs import replace

from tapage_server.engine.errors import Refused
from tapage_server.engine.scene import Moment
from tapage_server.rooms import codes
from tapage_server.rooms.room import AnyRoom
from tapage_server.runtime.live_room import LiveRoom
from tapage_server.runtime.services import Services
from tapage_server.runtime.upkeep.registration import room_with_code
from tapage_server.store.contract import StoreUnavailable

SHARDS = 3
"""Each room's code is read at one check in this many."""
BATCH = 500

log = logging.getLogger(__name__)


class LostCodes:
    def __init__(
        self, services: Services, hold: Callable[[str], AbstractContextManager[LiveRoom]]
    ) -> None:
        self._services = services
        self._hold = hold
        self._shards = cycle(range(SHARDS))

    async def check(self, rooms: Mapping[str, LiveRoom]) -> None:
        shard, store = next(self._shards), self._services.store
        due = [
            live.replica.room
            for id_, live in rooms.items()
            if hash(id_) % SHARDS == shard and live.replica.version
        ]
        for start in range(0, len(due), BATCH):
            batch = due[start : start + BATCH]
            holders = await asyncio.gather(*(room_with_code(store, room.code) for room in batch))
            lost = [room for room, holder in zip(batch, holders, strict=True) if holder != room.id]
            await asyncio.gather(*map(self._recover, lost))

    async def _recover(self, seen: AnyRoom) -> None:
        try:
            with self._hold(seen.id) as live:
                async with live.queue:
                    # The room may have gone, closed or changed its code, on any node.
                    await live.refresh()
                    if live.replica.room.code == seen.code and not live.replica.room.closed:
                        await self._claim_or_replace(live, seen.code)
        except (Refused, StoreUnavailable):
            pass  # It is gone, or a later check will try again.
        except Exception:
            log.exception("Room %s couldn't get its code back.", seen.id)

    async def _claim_or_replace(self, live: LiveRoom, code: str) -> None:
        def draw_another(room: AnyRoom, moment: Moment) -> AnyRoom:
            return replace(room, code=codes.draw(moment.random)) if room.code == code else room

        store, replica = self._services.store, live.replica
        ttl_ms = self._services.ttl_ms(replica.room)
        await replica.registration.renew(code, code, store.now(), ttl_ms)
        if await room_with_code(store, code) == live.id:
            log.warning("The store had lost the code of room %s, which has it again.", live.id)
        else:
            await live.apply(draw_another)
            log.warning("Another room has taken the code of room %s, which has a new one.", live.id)
