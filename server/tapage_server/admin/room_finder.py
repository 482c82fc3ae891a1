"""Finding a room by the `room_id` that backends know it by, which is a one-way hash."""

import asyncio

from tapage_server.runtime.room_ids import public_id
from tapage_server.store.contract import Store

IDS_AT_ONCE = 1000
REMEMBERED = 10_000


class RoomFinder:
    """It hashes the ids of the counted rooms, so that opening a room has nothing more to write."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._found: dict[str, str] = {}

    async def stored_id(self, wanted: str) -> str | None:
        """That room may be gone."""
        after = ""
        while wanted not in self._found:
            if not (ids := await self._store.list_rooms(after, IDS_AT_ONCE)):
                return None
            await asyncio.sleep(0)  # The memory store never waits.
            if len(self._found) >= REMEMBERED:
                self._found.clear()
            self._found.update((wanted, one) for one in ids if public_id(one) == wanted)
            after = ids[-1]
        return self._found[wanted]
