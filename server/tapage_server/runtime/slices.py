"""Long work on the event loop, cut up so that everyone else is served in between."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from time import perf_counter
from typing import TypeVar

T = TypeVar("T")

SLICE_SECONDS = 0.001


async def sliced(items: Iterable[T]) -> AsyncIterator[T]:
    """The items, with the loop given back whenever the work on them has taken a slice of time."""
    ends_at = perf_counter() + SLICE_SECONDS
    for item in items:
        yield item
        if perf_counter() > ends_at:
            await asyncio.sleep(0)
            ends_at = perf_counter() + SLICE_SECONDS
