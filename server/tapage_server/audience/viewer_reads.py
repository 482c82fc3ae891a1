"""The two reads that arriving viewers share: a code's room, and that room's latest state."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractContextManager, asynccontextmanager

from tapage_server.audience.viewer_line import Arrival, ViewerLines
from tapage_server.engine.scene import Moment
from tapage_server.rooms import keys
from tapage_server.rooms.room import AnyRoom
from tapage_server.runtime.codec import History, read_history
from tapage_server.runtime.entry.welcomes import Welcomes
from tapage_server.runtime.live_room import LiveRoom
from tapage_server.runtime.upkeep.registration import room_with_code
from tapage_server.store.contract import Store


class ViewerReads:
    """Seats never wait in these lines, so at most one slice of viewers is ever ahead of one."""

    def __init__(
        self, store: Store, hold: Callable[[str], AbstractContextManager[LiveRoom]]
    ) -> None:
        self.codes = ViewerLines(self._read_code)
        self.rooms = ViewerLines(self._read_room)
        """By room id. A viewer resumes in a turn of the room's queue."""
        self._store = store
        self._hold = hold

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        return [*self.codes.tasks.values(), *self.rooms.tasks.values()]

    @asynccontextmanager
    async def _read_code(self, code: str, _: Sequence[Arrival]) -> AsyncIterator[str | None]:
        yield await room_with_code(self._store, code)

    @asynccontextmanager
    async def _read_room(
        self, room_id: str, arrivals: Sequence[Arrival]
    ) -> AsyncIterator[Welcomes]:
        """The players wait for no read, unless this node's copy differs from what was read."""

        def note_keys(room: AnyRoom, _: Moment) -> AnyRoom:
            for arrival in arrivals:
                if arrival.key and (
                    room.never_played_or_watched or arrival.delay_ms > room.delay_ms
                ):
                    room = keys.note_use(room, arrival.key, arrival.delay_ms)
            return room

        since = min((a.after_seq + 1 for a in arrivals if a.after_seq is not None), default=None)
        with self._hold(room_id) as live:
            replica, stored = live.replica, None
            if replica.version:
                stored = await self._store.read(room_id, since and min(since, replica.seq))
            async with live.queue:
                history: History
                if stored and stored.version == replica.version:
                    history = read_history(stored, self._store.now())
                else:
                    history = await live.refresh(since)
                version = replica.version
                await live.apply(note_keys)
                if since and replica.version != version:
                    history = await live.refresh(since)
                yield Welcomes(live, history)
