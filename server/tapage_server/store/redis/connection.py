"""One connection to Redis, shared by every caller, that pipelines and reconnects.

Commands issued in one turn of the event loop leave in one write, and replies are matched to them
in order. When a connection is lost, so is every command on it: none is ever sent again, because it
may have run.
"""

import asyncio
import logging
import random
from collections import deque
from collections.abc import Callable
from copy import copy
from typing import Any, Protocol

from hiredis import pack_command
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import (
    AskError,
    ClusterDownError,
    MovedError,
    NoScriptError,
    ReadOnlyError,
    ResponseError,
)

from tapage_server.store.contract import StoreUnavailable
from tapage_server.store.redis.connector import Address, Connector

BACKLOG = 10_000
"""Past this many unanswered commands, `call` fails at once."""

# One ticking watchdog costs less than a timer for each command. Counting its ticks rather than
# seconds also means that a stall of our own event loop isn't blamed on Redis.
TICK_SECONDS = 0.25
TIMEOUT_TICKS = 8
PING_TICKS = 4
RETRY_SECONDS = (0.05, 0.1, 0.2, 0.5)

Argument = bytes | int
Command = tuple[Argument, ...]

_PUBLICATIONS = (b"smessage", b"message")
_UNSUBSCRIPTIONS = (b"sunsubscribe", b"unsubscribe")
_UNSUBSCRIBE = b"SUNSUBSCRIBE"
_PING = (b"PING",)

log = logging.getLogger(__name__)


class Refused(StoreUnavailable):
    """Redis answered, with an error."""


class UnknownScript(StoreUnavailable):
    """Redis has no script with that digest, and ran nothing."""


class Redirected(StoreUnavailable):
    """A cluster node ran nothing, and answered MOVED (permanent) or ASK (temporary)."""

    def __init__(self, to: Address, permanent: bool) -> None:
        super().__init__("A slot of the Redis cluster has moved.")
        self.to = to
        self.permanent = permanent


class PubSubHandler(Protocol):
    """Handles what Redis pushes on a connection that has subscriptions."""

    def deliver(self, channel: bytes, message: bytes) -> None: ...

    def evict(self, channel: bytes) -> None:
        """Redis ended a subscription by itself, as it does when a slot moves."""

    async def restore(self) -> None:
        """Subscribe again, because the connection was lost and has been reopened."""


class PipelinedConnection:
    """A connection that pipelines commands, and reopens itself when it is lost.

    `on_demotion` is called when a write is refused because the server has become a replica.
    """

    def __init__(
        self,
        connector: Connector,
        pubsub: PubSubHandler | None = None,
        on_demotion: Callable[[], None] = lambda: None,
    ) -> None:
        self.connector = connector
        self._pubsub = pubsub
        self._on_demotion = on_demotion
        self._drops: asyncio.Queue[str] = asyncio.Queue()
        self._outage: str | None = "The Redis store isn't open."
        self._unsent: list[bytes] = []
        self._has_unsent = asyncio.Event()
        self._unanswered: deque[tuple[asyncio.Future[Any] | None, int, Command]] = deque()
        self._tick = 0
        self._task: asyncio.Task[None] | None = None

    @property
    def is_down(self) -> bool:
        return self._outage is not None

    @property
    def is_idle(self) -> bool:
        return not self._unanswered

    async def open(self) -> None:
        connection = await self.connector.connect()
        self._outage = None
        self._task = asyncio.create_task(self._run(connection))
        # A task cancelled before its first step would never close the connection.
        await asyncio.sleep(0)

    def start(self) -> None:
        """Open in the background, and never give up. Commands wait for the first attempt only."""
        self._outage = None
        self._task = asyncio.create_task(self._connect_and_run())

    def drop(self, why: str) -> None:
        """Close the current connection, or the one being made, and open a new one."""
        self._drops.put_nowait(why)

    async def close(self) -> None:
        task, self._task = self._task, None
        if task is not None:
            task.cancel()
            await asyncio.wait([task])
        self._fail_all("The Redis store is closed.")

    def call(self, command: Command) -> asyncio.Future[Any]:
        """The command's reply, or StoreUnavailable."""
        reply = asyncio.get_running_loop().create_future()
        if self._outage is not None:
            reply.set_exception(StoreUnavailable(self._outage))
        elif len(self._unanswered) >= BACKLOG:
            reply.set_exception(self.connector.failure(f"is {BACKLOG} commands behind"))
        else:
            self._queue(command, reply)
        return reply

    def send(self, command: Command) -> None:
        """Send a command whatever the backlog, and ignore its reply. An outage drops it."""
        if self._outage is None:
            self._queue(command, None)

    def unsubscribe(self, *channels: bytes) -> None:
        """Unsubscribe from these channels. During an outage there is nothing to do.

        Redis's confirmation looks just like an eviction, so it can't be counted as a reply.
        A PING is sent after it, and the PING's reply is counted instead.
        """
        if self._outage is None:
            self._queue((_UNSUBSCRIBE, *channels), None)
            self._unsent.append(pack_command(_PING))

    def _queue(self, command: Command, reply: asyncio.Future[Any] | None) -> None:
        self._unsent.append(pack_command(command))  # type: ignore[arg-type]
        self._unanswered.append((reply, self._tick, command))
        self._has_unsent.set()

    def _fail_all(self, outage: str) -> None:
        self._outage = outage
        self._unsent.clear()
        while self._unanswered:
            reply, _, _ = self._unanswered.popleft()
            if reply is not None and not reply.done():
                reply.set_exception(StoreUnavailable(outage))

    async def _connect_and_run(self) -> None:
        try:
            connection = await self.connector.connect()
        except StoreUnavailable as error:
            self._fail_all(str(error))
            connection = await self._reconnect()
            self._outage = None
        await self._run(connection)

    async def _run(self, connection: AbstractConnection) -> None:
        reconnected = False
        while True:
            reached = copy(self.connector)  # A failover moves the connector before it drops us.
            try:
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._write(connection))
                    tasks.create_task(self._read(connection))
                    tasks.create_task(self._watchdog())
                    tasks.create_task(self._fail_when_dropped())
                    if reconnected and self._pubsub is not None:
                        await self._pubsub.restore()
            except ExceptionGroup as errors:
                self._fail_all(str(reached.failure("was lost", errors.exceptions[0])))
                log.warning("%s", self._outage)
            finally:
                await connection.disconnect(nowait=True)
            if self._task is None:
                return  # A task group that is failing swallows the cancellation from `close`.
            connection = await self._reconnect()
            self._outage, reconnected = None, True
            log.info("Redis at %s is back.", self.connector.label)

    async def _reconnect(self) -> AbstractConnection:
        delays = iter(RETRY_SECONDS)
        while True:
            await asyncio.sleep(next(delays, RETRY_SECONDS[-1]) * random.uniform(0.5, 1))
            self._drops = asyncio.Queue()
            try:
                return await self.connector.connect()
            except StoreUnavailable as error:
                self._outage = str(error)

    async def _write(self, connection: AbstractConnection) -> None:
        while True:
            await self._has_unsent.wait()
            self._has_unsent.clear()
            if not connection.is_connected:
                # redis-py would quietly reconnect, and replies would go to the wrong callers.
                raise ConnectionError("the connection closed")
            batch = b"".join(self._unsent)
            self._unsent.clear()
            if batch:
                await connection.send_packed_command(batch, check_health=False)

    async def _read(self, connection: AbstractConnection) -> None:
        while True:
            error: StoreUnavailable | None = None
            try:
                value = await connection.read_response()
            except ResponseError as refusal:
                if self._pubsub is not None and self._is_unsubscribing():
                    if isinstance(refusal, AskError | ClusterDownError):
                        continue  # The slot has gone, and the PING's reply is still to come.
                    raise
                error = self._error_for(refusal)
            else:
                if self._pubsub is not None and isinstance(value, list):
                    if value[0] in _PUBLICATIONS:
                        self._pubsub.deliver(value[1], value[2])
                        continue
                    if value[0] in _UNSUBSCRIPTIONS:
                        if not self._is_unsubscribing(value[1]):
                            self._pubsub.evict(value[1])
                        continue
            reply, _, _ = self._unanswered.popleft()
            if reply is None or reply.done():
                continue
            if error is None:
                reply.set_result(value)
            else:
                reply.set_exception(error)

    def _is_unsubscribing(self, *channels: bytes) -> bool:
        """Whether the oldest unanswered command unsubscribes, from these channels at least."""
        command = self._unanswered[0][2] if self._unanswered else _PING
        return command[0] == _UNSUBSCRIBE and all(channel in command for channel in channels)

    def _error_for(self, refusal: ResponseError) -> StoreUnavailable:
        if isinstance(refusal, NoScriptError):
            return UnknownScript("Redis has forgotten a script.")
        if isinstance(refusal, AskError):
            to = self.connector.resolve(refusal.host, refusal.port)
            return Redirected(to, permanent=isinstance(refusal, MovedError))
        if isinstance(refusal, ReadOnlyError):
            self._on_demotion()
        return Refused(str(self.connector.failure("refused a command", refusal)))

    async def _fail_when_dropped(self) -> None:
        raise ConnectionError(await self._drops.get())

    async def _watchdog(self) -> None:
        """Ping when idle and fail on a late reply, because a connection can die with no error."""
        while True:
            await asyncio.sleep(TICK_SECONDS)
            self._tick += 1
            if self._unanswered:
                _, asked_at, _ = self._unanswered[0]
                if self._tick - asked_at >= TIMEOUT_TICKS:
                    raise TimeoutError(f"no answer within {TIMEOUT_TICKS * TICK_SECONDS:g} s")
            elif self._tick % PING_TICKS == 0:
                self.send(_PING)
