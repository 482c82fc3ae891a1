"""Refusing work when there is more than the node can do, so that the rest stays prompt."""

import asyncio
from time import monotonic

from tapage_protocol.v1.errors import Reason
from tapage_server.config import flag
from tapage_server.engine.errors import Refused

WINDOW_SECONDS = 0.01
FLOOR = 200
"""A long run of fewer commands than this means that the machine stalled, so none is refused."""
RETRY_AFTER_MS = 500


class LoadShedder:
    """The event loop reads no socket and fires no timer while commands run back to back.

    A timer marks the end of each such run. Once a run has lasted too long, the rest of it is
    refused, which costs a fraction of what handling it would.
    """

    def __init__(self, max_busy_ms: int) -> None:
        self._seconds = max_busy_ms / 1000
        self._commands = 0
        self._ends_at = 0.0

    def check(self) -> None:
        self._commands += 1
        if self._commands == 1:
            self._ends_at = monotonic() + self._seconds
            asyncio.get_running_loop().call_later(WINDOW_SECONDS, self._end_run)
        elif self._commands > FLOOR and monotonic() > self._ends_at:
            message = f"The server is overloaded ({flag('max_busy_ms')}). Send this again shortly."
            raise Refused("unavailable", message, Reason.OVERLOADED, RETRY_AFTER_MS)

    def _end_run(self) -> None:
        self._commands = 0
