"""Lines in which viewers wait to share a read of the store, a slice of them at a time."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from tapage_server.limits.work_budget import WorkBudget, current_payer
from tapage_server.runtime.broadcast.subscriber import Peer, gone

SLICE = 100
"""The most viewers who are served before the event loop is given back."""

T = TypeVar("T")


class Arrival(NamedTuple):
    peer: Peer
    key: str | None = None
    after_seq: int | None = None
    delay_ms: int = 0


@dataclass(slots=True)
class _Waiter(Generic[T]):
    arrival: Arrival
    payer: WorkBudget | None
    result: asyncio.Future[T]


class ViewerLines(Generic[T]):
    """One line for each name. `read` is entered once for a slice, and all of it get the result.

    A slice is fixed before its read begins, so nobody is given what was read before they arrived.
    """

    def __init__(
        self, read: Callable[[str, Sequence[Arrival]], AbstractAsyncContextManager[T]]
    ) -> None:
        self.tasks: dict[str, asyncio.Task[None]] = {}
        self._read = read
        self._lines: dict[str, deque[_Waiter[T]]] = {}

    async def wait(self, name: str, arrival: Arrival) -> T:
        """The caller resumes while `read` is still open, and it stays so until they next wait."""
        if name not in self._lines:
            self._lines[name] = deque()
            self.tasks[name] = asyncio.create_task(self._serve_line(name))
        promised: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._lines[name].append(_Waiter(arrival, current_payer(), promised))
        result = await promised
        if arrival.peer.gone:
            raise gone()
        return result

    async def _serve_line(self, name: str) -> None:
        while waiters := _next_slice(self._lines[name]):
            serving, payer = self._serve_slice(name, waiters), waiters[0].payer
            await (payer.metered(serving) if payer else serving)
        del self._lines[name], self.tasks[name]

    async def _serve_slice(self, name: str, waiters: Sequence[_Waiter[T]]) -> None:
        try:
            async with self._read(name, [waiter.arrival for waiter in waiters]) as result:
                for waiter in waiters:
                    if not waiter.result.done():
                        waiter.result.set_result(result)
                await asyncio.sleep(0)  # They all run before this returns.
        except Exception as error:
            for waiter in waiters:
                if not waiter.result.done():
                    waiter.result.set_exception(error)


def _next_slice(line: deque[_Waiter[T]]) -> list[_Waiter[T]]:
    """Those who have gone are dropped, and take no place in it."""
    waiters: list[_Waiter[T]] = []
    while line and len(waiters) < SLICE:
        waiter = line.popleft()
        if waiter.result.cancelled():
            continue
        if waiter.arrival.peer.gone:
            waiter.result.set_exception(gone())
        else:
            waiters.append(waiter)
    return waiters
