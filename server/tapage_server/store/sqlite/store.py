"""The store contract, on one SQLite file."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tapage_server.store.contract import Commit, Cursor, Listener, Snapshot, Tail, Version
from tapage_server.store.sqlite import list_queries, name_queries, room_queries
from tapage_server.store.sqlite.database import Database
from tapage_server.store.sqlite.expiry import sweep, sweep_for_ever
from tapage_server.store.sqlite.purge import Purge
from tapage_server.store.sqlite.records import SqliteJobs, SqliteRecords
from tapage_server.store.system_clock import SystemClock


@dataclass(slots=True)
class _Shared:
    """What a store shares with its peers. The first to open takes the folder."""

    database: Database
    nodes: list["SqliteStore"] = field(default_factory=list)
    purge: Purge = field(init=False)

    def __post_init__(self) -> None:
        self.purge = Purge(self.database)


class SqliteStore:
    """`clock` gives milliseconds since the epoch. It drives both `now` and expiry."""

    def __init__(
        self,
        folder: Path,
        clock: Callable[[], int] | None = None,
        shared: _Shared | None = None,
    ) -> None:
        self._folder = folder
        self._clock = clock or SystemClock()
        self._shared = shared or _Shared(Database(folder))
        self._run = self._shared.database.run
        self.records = SqliteRecords(self._shared.database, lambda: self.now())
        self.jobs = SqliteJobs(self._shared.database, lambda: self.now())
        self._listeners: dict[str, Listener] = {}
        self._sweeping: asyncio.Task[None] | None = None

    def peer(self) -> "SqliteStore":
        """Another node's handle on the same file, in this process, not yet open."""
        return SqliteStore(self._folder, self._clock, self._shared)

    async def open(self) -> None:
        if self._sweeping is None:
            if not self._shared.nodes:
                await self._shared.database.open()
            self._shared.nodes.append(self)
            sweep = sweep_for_ever(self._shared.database, self._shared.purge, self.now)
            self._sweeping = asyncio.create_task(sweep)

    async def close(self) -> None:
        self._listeners.clear()
        sweeping, self._sweeping = self._sweeping, None
        if sweeping is not None:
            sweeping.cancel()
            await asyncio.wait([sweeping])
            self._shared.nodes.remove(self)
            if not self._shared.nodes:
                await self._shared.database.close()

    async def probe(self) -> None:
        """A database that takes a write, such as a node's lease, does all the rest."""

    async def fullness(self) -> float:
        return await self._shared.database.fullness()

    async def purge(self) -> None:
        await sweep(self._shared.database, self.now)
        await self._shared.purge.run()

    def now(self) -> int:
        return self._clock()

    async def commit(self, room: str, commit: Commit, ttl_ms: int) -> bool:
        if not commit.even_if_full:
            self._shared.database.require_room()
        outcome = await self._run(room_queries.commit, self.now(), room, commit, ttl_ms)
        if outcome is room_queries.Outcome.STORED:
            for listener in self._listeners_elsewhere(room):
                listener.on_commit(commit.published())
        return outcome is not room_queries.Outcome.REFUSED

    async def read(self, room: str, since_seq: int | None = None) -> Snapshot | None:
        return await self._run(room_queries.read, self.now(), room, since_seq)

    async def attachment(self, room: str, slot: str = "") -> bytes | None:
        return await self._run(room_queries.attachment, self.now(), room, slot)

    async def read_list(self, room: str, name: str) -> list[bytes]:
        return await self._run(room_queries.read_list, self.now(), room, name)

    async def delete_list(self, room: str, name: str) -> None:
        await self._run(room_queries.delete_list, room, name)

    async def follow_list(self, room: str, name: str, after: Cursor, item: bytes = b"") -> Tail:
        if item:
            self._shared.database.require_room()
        return await self._run(list_queries.follow, self.now(), room, name, after, item)

    async def compact_list(
        self, room: str, name: str, upto: Cursor, items: Sequence[bytes]
    ) -> None:
        await self._run(list_queries.compact, room, name, upto, items)

    async def versions(self, rooms: Sequence[str]) -> list[Version | None]:
        return await self._run(room_queries.versions, self.now(), rooms)

    async def subscribe(self, room: str, listener: Listener) -> None:
        self._listeners[room] = listener

    def unsubscribe(self, room: str) -> None:
        self._listeners.pop(room, None)

    async def signal(self, room: str, signal: bytes) -> None:
        for listener in self._listeners_elsewhere(room):
            listener.on_signal(signal)

    async def claim(self, name: str, holder: str, ttl_ms: int) -> bool:
        return await self._run(name_queries.claim, self.now(), name, holder, ttl_ms)

    async def holder(self, name: str) -> str | None:
        return await self._run(name_queries.holder, self.now(), name)

    async def release(self, name: str, holder: str) -> None:
        await self._run(name_queries.release, name, holder)

    async def list_rooms(self, after: str, limit: int) -> list[str]:
        return await self._run(name_queries.list_rooms, self.now(), after, limit)

    async def count_room(self, room: str, ttl_ms: int, most: int | None = None) -> bool:
        return await self._run(name_queries.count_room, self.now(), room, ttl_ms, most)

    async def room_total(self) -> int:
        return await self._run(name_queries.room_total, self.now())

    def _listeners_elsewhere(self, room: str) -> list[Listener]:
        others = (node._listeners for node in self._shared.nodes if node is not self)
        return [listeners[room] for listeners in others if room in listeners]
