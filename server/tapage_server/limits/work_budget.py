"""Each address's budget of processor time. An address that has spent it waits, and nobody else.

The time is measured, so one mechanism covers commands, requests, replays and rooms' timers.
"""

import asyncio
from collections.abc import Callable, Coroutine, Generator
from concurrent.futures import Executor
from contextvars import ContextVar
from math import ceil
from time import monotonic, perf_counter, thread_time
from types import coroutine
from typing import Any, NamedTuple, TypeVar

from tapage_protocol.v1.errors import Reason
from tapage_server.engine.errors import Refused

T = TypeVar("T")

BURST_SECONDS = 20
"""An address may save up this many seconds of its budget, for a crowd that arrives at once."""
TURN_SECONDS = 0.002
"""After this much work an address lets the others go, however much it has saved up."""
PATIENCE_SECONDS = 5.0
MAX_WAITING = 1000
SWEEP_FROM = 1024


def fine_clock(processor: Callable[[], float]) -> Callable[[], float]:
    """The processor's clock if it can time a short step, or else elapsed time.

    The first stands still while other programs run, so a busy machine costs an address nothing.
    But on Windows it ticks every 15.6 ms, and would charge one step for hundreds of others.
    """
    readings = {processor() for _ in range(100)}
    return processor if len(readings) > 2 else perf_counter


class Clocks(NamedTuple):
    wall: Callable[[], float]
    processor: Callable[[], float]


class WorkBudget:
    """A token bucket of seconds. A cost is known only afterwards, so it can go into debt."""

    __slots__ = (
        "_clocks",
        "_full_at",
        "_line",
        "_next_turn",
        "_on_wait",
        "_share",
        "_this_turn",
        "_thread",
        "_waiting",
    )

    def __init__(self, share: float, clocks: Clocks, on_wait: Callable[[], None]) -> None:
        self._share = share
        self._clocks = clocks
        self._on_wait = on_wait
        self._full_at = 0.0
        self._this_turn = 0.0
        self._waiting = 0
        self._next_turn = asyncio.Lock()
        self._line = asyncio.Lock()
        self._thread = asyncio.Lock()

    @property
    def spent(self) -> bool:
        return self._waiting > 0 or self._seconds_in_debt() > 0

    def is_full(self) -> bool:
        return self._full_at <= self._clocks.wall() and not (self._waiting or self._thread.locked())

    def charge(self, seconds: float) -> None:
        self._full_at = max(self._full_at, self._clocks.wall()) + seconds / self._share
        self._this_turn += seconds

    async def wait(self) -> None:
        """Return once the debt is paid. Waiters go one by one, each charged before the next."""
        if not self.spent:
            return
        self._on_wait()
        self._waiting += 1
        try:
            async with self._line:
                while (seconds := self._seconds_in_debt()) > 0:
                    # The event loop's timers count whole milliseconds.
                    await asyncio.sleep(max(seconds, 0.001))
        finally:
            self._waiting -= 1

    async def wait_or_refuse(self) -> None:
        """The same for a client, who must get an answer and mustn't queue work without end."""
        if self._this_turn > TURN_SECONDS:
            async with self._next_turn:
                await asyncio.sleep(0)
                self._this_turn = 0.0
        if not self.spent:
            return
        if self._waiting >= MAX_WAITING:
            raise self._refusal()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self.wait()
        except TimeoutError:
            raise self._refusal() from None

    @coroutine
    def metered(self, work: Coroutine[Any, Any, T]) -> Generator[Any, None, T]:
        """Await `work`, and charge each of its steps. What runs between them is someone else's."""
        clock = self._clocks.processor
        error: BaseException | None = None
        outer = _payer.get()
        _payer.set(self)
        try:
            while True:
                began = clock()
                try:
                    awaited = work.send(None) if error is None else work.throw(error)
                except StopIteration as end:
                    result: T = end.value
                    return result
                finally:
                    error = None
                    self.charge(clock() - began)
                try:
                    yield awaited
                except GeneratorExit:
                    work.close()
                    raise
                except BaseException as thrown:
                    error = thrown
        finally:
            _payer.set(outer)

    async def in_thread(self, executor: Executor | None, work: Callable[[], T]) -> T:
        """One at a time, or many could start before the first was charged."""
        seconds = 0.0

        def timed() -> T:
            nonlocal seconds
            began = self._clocks.processor()
            try:
                return work()
            finally:
                seconds = self._clocks.processor() - began

        try:
            async with asyncio.timeout(PATIENCE_SECONDS) as patience, self._thread:
                await self.wait()
                patience.reschedule(None)
                return await asyncio.get_running_loop().run_in_executor(executor, timed)
        except TimeoutError:
            raise self._refusal() from None
        finally:
            self.charge(seconds)

    def _seconds_in_debt(self) -> float:
        return self._full_at - self._clocks.wall() - BURST_SECONDS

    def _refusal(self) -> Refused:
        message = "This address has used its share of the server's time (--work-ms-per-second)."
        retry_after_ms = ceil(max(self._seconds_in_debt(), 1) * 1000)
        return Refused("rate_limited", message, Reason.WORK_MS_PER_SECOND, retry_after_ms)


class WorkBudgets:
    """A budget for each address's hash. A full one is the same as a new one, so it is forgotten."""

    def __init__(
        self, ms_per_second: int, on_wait: Callable[[], None], clocks: Clocks | None = None
    ) -> None:
        self.clocks = clocks or Clocks(monotonic, fine_clock(thread_time))
        self._share = ms_per_second / 1000
        self._on_wait = on_wait
        self._budgets: dict[str, WorkBudget] = {}
        self._sweep_at = SWEEP_FROM

    def of(self, address: str) -> WorkBudget:
        if (budget := self._budgets.get(address)) is None:
            if len(self._budgets) >= self._sweep_at:
                self._budgets = {key: b for key, b in self._budgets.items() if not b.is_full()}
                self._sweep_at = max(SWEEP_FROM, 2 * len(self._budgets))
            budget = self._budgets[address] = WorkBudget(self._share, self.clocks, self._on_wait)
        return budget


_payer: ContextVar[WorkBudget | None] = ContextVar("payer", default=None)


def current_payer() -> WorkBudget | None:
    """The budget of the address being served, if any."""
    return _payer.get()


async def in_thread(executor: Executor | None, work: Callable[[], T]) -> T:
    """Run slow work off the event loop, at the cost of the address being served, if any.

    It may wait for that address's budget, so never call it in a turn of a room's queue.
    """
    if (budget := _payer.get()) is not None:
        return await budget.in_thread(executor, work)
    return await asyncio.get_running_loop().run_in_executor(executor, work)
