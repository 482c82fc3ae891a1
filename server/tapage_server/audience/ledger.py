"""A list in the store, which every node appends to in batches and folds in the store's order.

So all nodes reach the same book, and a signal only says that there is more to read. An item is a
random stamp, then a batch of entries in MessagePack. Every later release must open it.
"""

import asyncio
import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import ClassVar, Generic, Protocol, TypeVar

from msgspec import msgpack

from tapage_protocol.codec import DECODE_ERRORS
from tapage_protocol.v1.errors import Reason
from tapage_server.engine.errors import Refused, no_such_room
from tapage_server.rooms.room import AnyRoom
from tapage_server.runtime.broadcast.subscriber import Subscriber
from tapage_server.runtime.follower import Follower
from tapage_server.runtime.live_room import LiveRoom
from tapage_server.runtime.services import Services
from tapage_server.store.contract import Cursor, ListPush, StoreUnavailable

BATCH = 200
"""About how many entries are written, folded or answered before the event loop is given back."""
GATHER_SECONDS = 0.025
MOST_ITEMS = 600
MOST_WASTE = 5000
"""With more items, or more entries that no longer count, the list is rewritten from its book."""
FULL_RETRY_MS = 5000
STAMP = 8

E = TypeVar("E")
Refusals = list[Refused | None]


class Book(Protocol[E]):
    """What a list's entries add up to. It depends on nothing but them and their order."""

    @property
    def must_compact(self) -> bool: ...

    def refusal(self, entry: E) -> Refused | None: ...

    def take(self, entry: E) -> Refused | None: ...

    def __iter__(self) -> Iterator[E]:
        """The entries from which a new book would be the same."""

    def __len__(self) -> int:
        """About how many those are, and 0 if it holds nothing of any viewer's."""


class Ledger(Follower, ABC, Generic[E]):
    name: ClassVar[str]
    book: Book[E]

    def __init__(
        self, live: LiveRoom, services: Services, decode: Callable[[bytes], list[E]]
    ) -> None:
        self.book = self.new_book()
        self._replica, self._services, self._decode = live.replica, services, decode
        self._cursor, self._folded = Cursor(), 0
        self._waiting: list[tuple[Sequence[E], asyncio.Future[Refusals]]] = []
        self._has_audience = False
        self._syncing = live.background(self._sync)

    @abstractmethod
    def new_book(self) -> Book[E]: ...

    @abstractmethod
    def applies_to(self, room: AnyRoom) -> bool:
        """Whether the room, as it is, may have entries that count."""

    @abstractmethod
    def is_outdated(self) -> bool:
        """Whether the room has moved on from all that the book holds."""

    @abstractmethod
    def on_entries(self, entries: Sequence[E] | None) -> None:
        """The book has been offered these. None if it is a new one."""

    async def submit(self, entries: Sequence[E]) -> Refusals:
        """Store the audience's entries. The end of a store is kept for the players."""
        if not entries:
            return []
        if not self._services.has_room_for_recaps:
            message = "The server's store is nearly full, so the audience can't vote or guess."
            raise Refused("unavailable", message, Reason.STORE, FULL_RETRY_MS)
        self._has_audience = True
        refusals = [self.book.refusal(entry) for entry in entries]
        fit = [entry for entry, refusal in zip(entries, refusals, strict=True) if not refusal]
        return [*(await self.append(fit) if fit else ()), *filter(None, refusals)]

    async def append(self, entries: Sequence[E]) -> Refusals:
        """Returns once they are stored, and the book has all that was stored before the call."""
        stored: asyncio.Future[Refusals] = asyncio.get_running_loop().create_future()
        self._waiting.append((entries, stored))
        self._syncing.request()
        return await stored

    def with_commit(self, room: AnyRoom, entries: Sequence[E]) -> list[ListPush]:
        """What a room's commit pushes to store these entries."""
        if not entries:
            return []
        return [ListPush(self._list_name(room), _item(entries), self._services.ttl_ms(room))]

    def on_signal(self, signal: bytes) -> None:
        self._has_audience = True
        if signal == self.name.encode():
            self.catch_up()

    def welcome(self, subscriber: Subscriber) -> None:
        self._has_audience |= subscriber.credential is not None

    def catch_up(self) -> None:
        if self._replica.version and (self.book or self.applies_to(self._replica.room)):
            self._syncing.request()

    def check(self) -> None:
        """A signal may be lost. A room that has no audience costs no read."""
        if self._replica.version and (self._has_audience or self.book or self._replica.room.keys):
            self.catch_up()

    def _list_name(self, room: AnyRoom) -> str:
        return f"{self.name}:{room.incarnation}"

    async def _sync(self) -> None:
        name, cursor = self._list_name(self._replica.room), self._cursor
        await self._write_a_batch(name)
        if self._cursor.length:
            await self._compact(name)
        if self._waiting:
            self._syncing.request()
        if self._cursor != cursor and len(self._waiting) < BATCH:
            await asyncio.sleep(GATHER_SECONDS)

    async def _write_a_batch(self, name: str) -> None:
        entries: list[E] = []
        waiters = []
        while self._waiting and len(entries) < BATCH:
            more, stored = self._waiting.pop(0)
            waiters.append((stored, slice(len(entries), len(entries) + len(more))))
            entries += more
        try:
            refusals = await self._append_and_fold(name, entries)
        except Exception as error:
            # Those still in line fail too, or each batch would wait out the outage in its turn.
            failed, self._waiting = [s for s, _ in waiters] + [s for _, s in self._waiting], []
            for stored in failed:
                if not stored.done():
                    stored.set_exception(error)
            raise
        for stored, own in waiters:
            if not stored.done():
                stored.set_result(refusals[own])

    async def _append_and_fold(self, name: str, entries: Sequence[E]) -> Refusals:
        store, room_id, own = self._services.store, self._replica.id, _item(entries)
        start, items = await store.follow_list(room_id, name, self._cursor, own)
        is_new = start != self._cursor.length
        book, folded = (self.new_book(), 0) if is_new else (self.book, self._folded)
        offered: list[E] = []
        refusals: Refusals = []
        for item in items:
            batch = self._entries_of(item)
            refusals = [book.take(entry) for entry in batch]
            offered += batch
            if len(offered) % BATCH < len(batch):
                await asyncio.sleep(0)
        if items or is_new:
            self.book, self._folded = book, folded + len(offered)
            self._cursor = Cursor(start + len(items), items[-1][:STAMP]) if items else Cursor()
            self.on_entries(None if is_new else offered)
        if own:
            with suppress(StoreUnavailable):
                await store.signal(room_id, self.name.encode())
        return refusals if items else [no_such_room() for _ in entries]

    def _entries_of(self, item: bytes) -> list[E]:
        try:
            return self._decode(item[STAMP:])
        except DECODE_ERRORS:
            return []

    async def _compact(self, name: str) -> None:
        items = []
        if not (self._replica.room.closed or self.is_outdated()):
            wasteful = self._folded > len(self.book) + MOST_WASTE
            if not (wasteful or self.book.must_compact or self._cursor.length > MOST_ITEMS):
                return
            entries = iter(self.book)
            while item := _item(list(islice(entries, BATCH))):
                items.append(item)
                await asyncio.sleep(0)
        await self._services.store.compact_list(self._replica.id, name, self._cursor, items)
        self._syncing.request()


def _item(entries: Sequence[object]) -> bytes:
    return secrets.token_bytes(STAMP) + msgpack.encode(entries) if entries else b""
