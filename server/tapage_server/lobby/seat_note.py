"""Which table a `quick_play` secret was sent to, so that it gets one seat however often it asks.

A note and a room can't be written together, so callers keep to an order:

- The note is written before the seat is taken, so a retry finds what a dead node did.
- It is written again afterwards. If it names another table by then, the seat is given up.
- Whoever erases a note then looks at its table once more, for a seat that was taken meanwhile.
"""

from tapage_server.rooms import tokens
from tapage_server.runtime.services import Services


class SeatNote:
    """With no secret, there is nothing to note."""

    def __init__(self, services: Services, secret: str | None) -> None:
        self._store, self._ttl_ms = services.store, services.room_ttl_ms
        self._name = f"seat:{tokens.hash_token(f'seat {secret}').hex()}" if secret else ""

    async def read(self) -> str | None:
        return await self._store.holder(self._name) if self._name else None

    async def write(self, room_id: str) -> bool:
        """False if it names another table."""
        return not self._name or await self._store.claim(self._name, room_id, self._ttl_ms)

    async def erase(self, room_id: str) -> None:
        """Unless it names another table."""
        await self._store.release(self._name, room_id)
