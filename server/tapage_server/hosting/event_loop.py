"""The event loop that a server runs on: the fastest that its system has."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from socket import socket as Socket

RETRY_SECONDS = 0.01
"""An accept that fails for want of memory or of sockets would fail again at once."""


def new_event_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        # Windows' other loop stops at 512 sockets. This one closes its listener for good when one
        # accept fails, as it does for a client that hangs up early: so it never sees a failure.
        class Proactor(asyncio.IocpProactor):
            def accept(self, listener: Socket) -> asyncio.Future[object]:
                return asyncio.create_task(_next_client(super().accept, listener))

        return asyncio.ProactorEventLoop(Proactor())
    try:
        import uvloop
    except ImportError:
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


async def _next_client(accept: Callable[[Socket], Awaitable[object]], listener: Socket) -> object:
    """Closing the server cancels it."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            await asyncio.sleep(RETRY_SECONDS)
