"""A room's code, its place in the count of rooms, and the job that notices its expiry.

They live in other cluster slots than the room, so they are renewed apart from it, and ahead of
need: most commits find nothing to do here.
"""

from contextlib import suppress

from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.scalars import Millis
from tapage_server.engine.errors import Refused
from tapage_server.results import expiries
from tapage_server.runtime.services import Services
from tapage_server.store.contract import Store, StoreUnavailable


class Registration:
    def __init__(self, room_id: str, services: Services) -> None:
        self._room_id = room_id
        self._services = services
        self._terms = ("", 0)
        self._until: Millis = 0

    def covers(self, code: str, now: Millis, ttl_ms: int) -> bool:
        return now + ttl_ms <= self._until and self._terms == (code, ttl_ms)

    async def renew(self, code: str, old_code: str | None, now: Millis, ttl_ms: int) -> bool:
        """False if the code is new and another room has it. A new room has no `old_code`."""
        store, most = self._services.store, self._services.max_rooms
        lasting_ms = ttl_ms + ttl_ms // 10
        if not await store.count_room(self._room_id, lasting_ms, None if old_code else most):
            message = f"This server has its {most} rooms (--max-rooms). Try again later."
            raise Refused("rate_limited", message, Reason.TOO_MANY_ROOMS, retry_after_ms=60_000)
        if not await store.claim(_name(code), self._room_id, lasting_ms) and code != old_code:
            return False
        if self._services.announces_rooms:
            is_open = ttl_ms in (self._services.room_ttl_ms, self._services.keyed_room_ttl_ms)
            expiry = expiries.Expiry(code, ttl_ms, now + ttl_ms) if is_open else None
            await expiries.expect(store, self._room_id, expiry)
        self._terms, self._until = (code, ttl_ms), now + lasting_ms
        return True

    async def release(self, code: str) -> None:
        # If this fails the code expires later, and meanwhile opens nothing.
        with suppress(StoreUnavailable):
            await self._services.store.release(_name(code), self._room_id)

    async def withdraw(self, code: str) -> None:
        """Free the code and the place of a room that was never stored."""
        self.forget()
        await self._services.store.release(_name(code), self._room_id)
        await self._services.store.count_room(self._room_id, 0)
        if self._services.announces_rooms:
            await expiries.expect(self._services.store, self._room_id, None)

    def forget(self) -> None:
        """The store may have lost it."""
        self._until = 0


async def room_with_code(store: Store, code: str) -> str | None:
    """That room may be gone, or have another code by now."""
    return await store.holder(_name(code))


def _name(code: str) -> str:
    return f"code:{code}"
