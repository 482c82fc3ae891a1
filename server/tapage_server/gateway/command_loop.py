"""The task of one connection: receive a command, handle it, and so on until it closes."""

import asyncio
import logging

from websockets.frames import CloseCode as SocketCloseCode

from tapage_protocol.v1.errors import CloseCode, ErrorCode
from tapage_server.config import flag
from tapage_server.engine.errors import Refused
from tapage_server.gateway.connection import Connection
from tapage_server.gateway.session import Session
from tapage_server.limits.work_budget import WorkBudget
from tapage_server.runtime.services import Services

FLOOD_PAUSE_SECONDS = 0.01
"""The pause after a `rate_limited`, during which unread frames back up to their sender."""

log = logging.getLogger(__name__)


class CommandLoop:
    """One serves all of a node's connections, so that each holds little more than its task."""

    def __init__(self, services: Services, idle_seconds: int) -> None:
        self._services = services
        self._idle_seconds = idle_seconds

    async def run(self, connection: Connection, session: Session) -> None:
        socket, metrics, budgets = connection.socket, self._services.metrics, self._services.budgets
        idle: asyncio.TimerHandle | None = None
        socket.answer_at_once = session.answer_ping
        metrics.connections.inc()
        try:
            while True:
                if (idle is None) != session.in_room:
                    idle = self._toggle_idle_timer(idle, connection)
                if (data := await socket.receive()) is None:
                    return
                if connection.closing:
                    continue
                connection.answering = True
                if budgets is None:
                    outcome = await session.handle(data)
                elif (budget := budgets.of(session.payer)).is_ready():
                    outcome = await budget.metered(session.handle(data))
                elif connection.gone and budget.spent:
                    return  # It no longer counts as a connection, so it mustn't linger.
                else:
                    outcome = await _handle_in_turn(budget, session, data)
                connection.answering = False
                if outcome == "rate_limited":
                    await asyncio.sleep(FLOOD_PAUSE_SECONDS)
        except Exception:
            log.exception("A connection failed.")
            socket.close(SocketCloseCode.INTERNAL_ERROR, "")
        finally:
            if idle is not None:
                idle.cancel()
            if socket.overflowed:
                metrics.dropped.labels("max_unsent_bytes").inc()
            metrics.connections.dec()
            session.end()

    def _toggle_idle_timer(
        self, running: asyncio.TimerHandle | None, connection: Connection
    ) -> asyncio.TimerHandle | None:
        """It runs while the connection is in no room."""
        if running is not None:
            running.cancel()
            return None
        loop = asyncio.get_running_loop()
        return loop.call_later(self._idle_seconds, self._close_idle, connection)

    def _close_idle(self, connection: Connection) -> None:
        self._services.metrics.dropped.labels("idle_seconds").inc()
        reason = f"In no room for {self._idle_seconds} s ({flag('idle_seconds')})."
        connection.close(CloseCode.NORMAL, reason)


async def _handle_in_turn(budget: WorkBudget, session: Session, data: bytes) -> ErrorCode | None:
    try:
        await budget.wait_or_refuse()
    except Refused as refusal:
        return session.refuse(data, refusal)
    return await budget.metered(session.handle(data))
