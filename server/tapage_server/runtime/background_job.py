"""Work that runs soon after it is asked for, and is tried again through an outage of the store."""

import asyncio
from collections.abc import Awaitable, Callable

from tapage_server.store.contract import StoreUnavailable

RETRY_SECONDS = 0.2


class BackgroundJob:
    """Any number of requests are served by one run that starts after the last of them."""

    __slots__ = ("_on_done", "_on_failure", "_requested", "_work", "task")

    def __init__(
        self,
        work: Callable[[], Awaitable[None]],
        on_done: Callable[[], None],
        on_failure: Callable[[], None],
    ) -> None:
        """`on_failure` is called while the exception is being handled."""
        self.task: asyncio.Task[None] | None = None
        self._work = work
        self._on_done = on_done
        self._on_failure = on_failure
        self._requested = False

    def request(self) -> None:
        self._requested = True
        if self.task is None:
            self.task = asyncio.create_task(self._run())

    def cancel(self) -> None:
        if self.task is not None:
            self.task.cancel()

    async def _run(self) -> None:
        while self._requested:
            self._requested = False
            try:
                await self._work()
            except StoreUnavailable:
                self._requested = True
                await asyncio.sleep(RETRY_SECONDS)
            except Exception:
                self._on_failure()
        self.task = None
        self._on_done()
