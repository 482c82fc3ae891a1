"""Paging through the store's indexes, in either direction."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Literal, TypeVar

from tapage_server.store.contract import Store

T = TypeVar("T")
Order = Literal["oldest", "newest"]
Entries = list[tuple[int, str]]

FIRST_SPAN = 60 * 10**6
"""A minute: a position is the time in microseconds."""
ENTRIES_AT_ONCE = 1000
END = 2**53


async def page(
    store: Store,
    indexes: Sequence[str],
    read: Callable[[str], Awaitable[T | None]],
    cursor: int,
    limit: int,
    order: Order,
) -> tuple[list[T], int]:
    """What `read` finds for the next names, and the cursor to go on from. The first is 0."""
    found: dict[str, T] = {}
    while wanted := limit - len(found):
        entries: Entries = []
        for index in indexes:
            if order == "oldest":
                entries += await store.records.read_index(index, cursor, wanted)
            else:
                entries += await _before(store, index, cursor or END, wanted)
        if not (entries := sorted(entries, reverse=order == "newest")[:wanted]):
            break
        items = await asyncio.gather(*(read(name) for _, name in entries))
        found |= {name: item for (_, name), item in zip(entries, items, strict=True) if item}
        cursor = entries[-1][0]
    return list(found.values()), cursor


async def _before(store: Store, index: str, end: int, wanted: int) -> Entries:
    """An index is only read forwards, so this looks further and further back."""
    entries: Entries = []
    start, span = min(end, store.now() * 1000), FIRST_SPAN
    while len(entries) < wanted and start > 0:
        start = after = max(start - span, 0)
        while after < end and (
            more := await store.records.read_index(index, after, ENTRIES_AT_ONCE)
        ):
            entries += (entry for entry in more if entry[0] < end)
            after = more[-1][0] if len(more) == ENTRIES_AT_ONCE else end
        end, span = start + 1, span * 4
    return entries
