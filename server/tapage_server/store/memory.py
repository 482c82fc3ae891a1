"""The default store: rooms in this process's memory, gone when it stops."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from heapq import nsmallest
from typing import TypeVar

from tapage_server.store.contract import HISTORY, Commit, Cursor, Listener, Snapshot, Tail, Version
from tapage_server.store.memory_records import MemoryJobs, MemoryRecords
from tapage_server.store.system_clock import SystemClock

SWEEP_SECONDS = 5.0
"""How often expired rooms and names are freed. They stop being visible the moment they expire."""


@dataclass(slots=True)
class _Room:
    version: Version
    state: bytes
    history: deque[bytes]
    expires_at: int
    parts: dict[str, bytes] = field(default_factory=dict)
    attachments: dict[str, bytes] = field(default_factory=dict)


@dataclass(slots=True)
class _List:
    items: list[bytes]
    expires_at: int

    def holds(self, cursor: Cursor) -> bool:
        length, stamp = cursor
        return 0 < length <= len(self.items) and self.items[length - 1].startswith(stamp)


@dataclass(slots=True)
class _Claim:
    holder: str
    expires_at: int


@dataclass(slots=True)
class _Shared:
    """The data that a store shares with its peers."""

    rooms: dict[str, _Room] = field(default_factory=dict)
    names: dict[str, _Claim] = field(default_factory=dict)
    room_count: dict[str, _Claim] = field(default_factory=dict)
    lists: dict[str, _List] = field(default_factory=dict)
    nodes: list["MemoryStore"] = field(default_factory=list)


_Expiring = TypeVar("_Expiring", _Room, _Claim, _List)


def _live(table: dict[str, _Expiring], name: str, now: int) -> _Expiring | None:
    found = table.get(name)
    return found if found is not None and now < found.expires_at else None


def _free_expired(table: dict[str, _Expiring], now: int) -> None:
    for name in [name for name, value in table.items() if value.expires_at <= now]:
        del table[name]


class MemoryStore:
    """A `Store` whose methods never suspend, which is what makes each of them atomic.

    `clock` gives milliseconds since the epoch. It drives both `now` and expiry.
    """

    def __init__(self, clock: Callable[[], int] | None = None) -> None:
        self._clock = clock or SystemClock()
        self._shared = _Shared()
        self.records, self.jobs = MemoryRecords(lambda: self.now()), MemoryJobs(lambda: self.now())
        self._listeners: dict[str, Listener] = {}
        self._next_sweep: asyncio.TimerHandle | None = None

    def peer(self) -> "MemoryStore":
        """Another node's handle on the same rooms and clock, not yet open."""
        peer = MemoryStore(self._clock)
        peer._shared, peer.records, peer.jobs = self._shared, self.records, self.jobs
        return peer

    async def open(self) -> None:
        if self._next_sweep is None:
            self._shared.nodes.append(self)
            self._sweep()

    async def close(self) -> None:
        self._listeners.clear()
        if self._next_sweep is not None:
            self._shared.nodes.remove(self)
            self._next_sweep.cancel()
            self._next_sweep = None

    async def probe(self) -> None:
        """Memory refuses nothing."""

    async def fullness(self) -> float:
        return 0.0

    async def purge(self) -> None:
        """Memory has no files."""

    def now(self) -> int:
        return self._clock()

    async def commit(self, room: str, commit: Commit, ttl_ms: int) -> bool:
        now = self._clock()
        stored = _live(self._shared.rooms, room, now)
        current = stored.version if stored else None
        if current != commit.previous:
            return current == commit.version
        if stored is None:
            stored = self._shared.rooms[room] = _Room(
                commit.version, b"", deque(maxlen=HISTORY), now
            )
        if commit.attachment is not None:
            stored.attachments[commit.slot] = commit.attachment
        for name, item, list_ttl_ms, alone in commit.appends:
            if alone or not (kept := _live(self._shared.lists, f"{room}:{name}", now)):
                kept = self._shared.lists[f"{room}:{name}"] = _List([], now)
            kept.items.append(item)
            kept.expires_at = now + list_ttl_ms
        if commit.state:
            stored.state, stored.parts = commit.state, {}
        stored.parts.update(commit.parts)
        if not all(commit.parts.values()):
            stored.parts = {name: part for name, part in stored.parts.items() if part}
        stored.version = commit.version
        stored.history.append(commit.entry)
        for seq, entry in commit.rewritten_in_reach():
            if (age := commit.version.seq - seq) < len(stored.history):
                stored.history[-1 - age] = entry
        stored.expires_at = now + ttl_ms
        if len(self._shared.nodes) > 1:
            for listener in self._listeners_elsewhere(room):
                listener.on_commit(commit.published())
        return True

    async def read(self, room: str, since_seq: int | None = None) -> Snapshot | None:
        stored = _live(self._shared.rooms, room, self._clock())
        if stored is None:
            return None
        version = stored.version
        wanted = 0 if since_seq is None else version.seq - since_seq + 1
        history = list(stored.history)[-wanted:] if wanted > 0 else []
        return Snapshot(version, stored.state, history, dict(stored.parts))

    async def attachment(self, room: str, slot: str = "") -> bytes | None:
        stored = _live(self._shared.rooms, room, self._clock())
        return stored.attachments.get(slot) if stored else None

    async def read_list(self, room: str, name: str) -> list[bytes]:
        kept = _live(self._shared.lists, f"{room}:{name}", self._clock())
        return list(kept.items) if kept else []

    async def delete_list(self, room: str, name: str) -> None:
        self._shared.lists.pop(f"{room}:{name}", None)

    async def follow_list(self, room: str, name: str, after: Cursor, item: bytes = b"") -> Tail:
        now, lists, key = self._clock(), self._shared.lists, f"{room}:{name}"
        stored, kept = _live(self._shared.rooms, room, now), _live(lists, key, now)
        if stored is None or not (kept or item):
            lists.pop(key, None)
            return Tail(0, [])
        kept = lists[key] = _List(kept.items if kept else [], stored.expires_at)
        start = after.length if kept.holds(after) else 0
        if item:
            kept.items.append(item)
        return Tail(start, kept.items[start:])

    async def compact_list(
        self, room: str, name: str, upto: Cursor, items: Sequence[bytes]
    ) -> None:
        kept = _live(self._shared.lists, f"{room}:{name}", self._clock())
        if kept and kept.holds(upto):
            kept.items[: upto.length] = items

    async def versions(self, rooms: Sequence[str]) -> list[Version | None]:
        now = self._clock()
        found = (_live(self._shared.rooms, room, now) for room in rooms)
        return [stored.version if stored else None for stored in found]

    async def subscribe(self, room: str, listener: Listener) -> None:
        self._listeners[room] = listener

    def unsubscribe(self, room: str) -> None:
        self._listeners.pop(room, None)

    async def signal(self, room: str, signal: bytes) -> None:
        for listener in self._listeners_elsewhere(room):
            listener.on_signal(signal)

    async def claim(self, name: str, holder: str, ttl_ms: int) -> bool:
        if await self.holder(name) not in (None, holder):
            return False
        self._shared.names[name] = _Claim(holder, self._clock() + ttl_ms)
        return True

    async def holder(self, name: str) -> str | None:
        claim = _live(self._shared.names, name, self._clock())
        return claim.holder if claim else None

    async def release(self, name: str, holder: str) -> None:
        if await self.holder(name) == holder:
            del self._shared.names[name]

    async def room_total(self) -> int:
        now = self._clock()
        return sum(now < counted.expires_at for counted in self._shared.room_count.values())

    async def list_rooms(self, after: str, limit: int) -> list[str]:
        return nsmallest(limit, (room for room in self._shared.room_count if room > after))

    async def count_room(self, room: str, ttl_ms: int, most: int | None = None) -> bool:
        room_count, now = self._shared.room_count, self._clock()
        if most is not None and room not in room_count and len(room_count) >= most:
            _free_expired(room_count, now)
            if len(room_count) >= most:
                return False
        room_count[room] = _Claim(room, now + ttl_ms)
        return True

    def _listeners_elsewhere(self, room: str) -> list[Listener]:
        others = (node._listeners for node in self._shared.nodes if node is not self)
        return [listeners[room] for listeners in others if room in listeners]

    def _sweep(self) -> None:
        now = self._clock()
        _free_expired(self._shared.rooms, now)
        _free_expired(self._shared.names, now)
        _free_expired(self._shared.lists, now)
        self.records.free_expired()
        _free_expired(self._shared.room_count, now)
        self._next_sweep = asyncio.get_running_loop().call_later(SWEEP_SECONDS, self._sweep)
