"""Carries a session over WebSockets, opening another whenever one is lost."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from itertools import count, cycle
from time import monotonic

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import Close
from websockets.frames import CloseCode as SocketCloseCode

from tapage_protocol.v1.commands import Entry
from tapage_protocol.v1.errors import CloseCode
from tapage_protocol.v1.frames import Ack
from tapage_protocol.v1.message import Command, Message
from tapage_sdk._backoff import backoff
from tapage_sdk._catalog import Catalog
from tapage_sdk._dialer import Dialer, connection_failed, room_hint, with_hint
from tapage_sdk._errors import TapageError, too_big
from tapage_sdk._outbox import Outcome
from tapage_sdk._replica import SequenceGap
from tapage_sdk._session import Session

logger = logging.getLogger("tapage_sdk")

ENTRY_RETRIES = 4
STABLE_AFTER = 2.0
"""Seconds that a socket must last, if it carries no `ack`, for the backoff to start afresh."""
HANDOVER_TURNS = 8
"""Turns of the event loop before the first event, so that the caller can add its handlers."""

_ABRUPT = Close(SocketCloseCode.ABNORMAL_CLOSURE, "")


class Connection:
    """After `enter`, one task reads, and reconnects, until the session closes."""

    _socket: ClientConnection
    _task: asyncio.Task[None]

    def __init__(
        self,
        dialer: Dialer,
        entry: Entry,
        catalog: Catalog,
        publish: Callable[[list[Message]], None],
    ) -> None:
        self.session = Session(entry, dialer.encoding, dialer.heartbeat, catalog)
        self._dialer = dialer
        self._urls = cycle(dialer.urls)
        self._publish = publish
        self._wake_writer = asyncio.Event()
        self._welcome: list[Message] = []
        self._dialed = False
        self._dials_since_welcome = 0

    async def enter(self) -> None:
        """Get the first welcome. Retry only if some server was reached, or without the hint."""
        try:
            async with asyncio.timeout(self._dialer.timeout):
                await self._enter()
        except TimeoutError:
            raise self._timed_out(self.session.entry) from None
        self._task = asyncio.create_task(self._run(), name="tapage room")

    async def send(self, command: Command) -> Ack:
        reply: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        pending = self.session.submit(
            command, lambda outcome: None if reply.done() else reply.set_result(outcome)
        )
        self._wake_writer.set()
        try:
            async with asyncio.timeout(self._dialer.timeout):
                outcome = await reply
        except TimeoutError:
            raise self._timed_out(command) from None
        finally:
            self.session.outbox.withdraw(pending)
            self._wake_writer.set()
        if isinstance(outcome, TapageError):
            raise outcome
        return outcome

    async def close(self) -> None:
        self._publish_welcome()
        self._publish(self.session.close(CloseCode.NORMAL))
        self._task.cancel()
        await self.wait_closed()
        try:
            # A close frame can't be sent behind output that the peer isn't reading.
            with suppress(TimeoutError):
                async with asyncio.timeout(self._socket.close_timeout):
                    await self._socket.close()
        finally:
            self._socket.transport.abort()

    async def wait_closed(self) -> None:
        await asyncio.wait([self._task])

    @property
    def _hint(self) -> int | None:
        return room_hint(self.session.entry, self.session.replica.fields.get("code"))

    async def _enter(self) -> None:
        servers = len(self._dialer.urls)
        unhinted = 0 if self._hint is None else servers
        for attempt in count(1):
            try:
                return await self._open()
            except TapageError as error:
                attempts = servers + (ENTRY_RETRIES if self._dialed else unhinted)
                if error.code not in ("connection_failed", "unavailable") or attempt >= attempts:
                    raise
                if attempt >= servers:
                    await asyncio.sleep(backoff(attempt - servers, error.retry_after_ms))
        return None

    async def _open(self) -> None:
        """Connect to the next server, send the entry, and wait for the welcome."""
        failed_rounds = self._dials_since_welcome // len(self._dialer.urls)
        url = with_hint(next(self._urls), self._hint, failed_rounds)
        self._dials_since_welcome += 1
        self._socket = await self._dialer.dial(url)
        self._dialed = True
        try:
            async with asyncio.timeout(2 * self._dialer.heartbeat):
                await self._write(self.session.entry_frame(monotonic()))
                while self.session.state == "reconnecting":
                    data = await self._socket.recv(decode=False)
                    self._welcome = self.session.receive(data, monotonic())
            self._dials_since_welcome = 0
        except TimeoutError:
            raise connection_failed(url, "the server doesn't answer") from None
        except ConnectionClosed as closed:
            ending = closed.rcvd or _ABRUPT
            self._publish(self.session.socket_lost(ending.code, ending.reason))
            if self.session.state == "closed":
                raise self.session.closed_error() from None
            if ending.code == CloseCode.TOO_BIG:
                raise too_big(self.session.entry.type) from None
            raise connection_failed(url, "the connection was closed before the welcome") from None
        except (LookupError, TypeError) as error:
            raise connection_failed(url, "the server's welcome can't be read") from error
        finally:
            if self.session.state != "connected":
                self._socket.transport.abort()

    async def _run(self) -> None:
        for _ in range(HANDOVER_TURNS):
            await asyncio.sleep(0)
        failures = 0
        while self.session.state == "connected":
            opened_at, acks = monotonic(), self.session.acks
            self._publish_welcome()
            await self._read_socket()
            if self.session.acks > acks or monotonic() - opened_at > STABLE_AFTER:
                failures = 0
            failures = await self._reconnect(failures)

    async def _reconnect(self, failures: int) -> int:
        retry_after_ms = None
        while self.session.state == "reconnecting":
            # The wait grows with each round of the servers, so a dead one doesn't delay the next.
            rounds, seated = failures // len(self._dialer.urls), self.session.token is not None
            await asyncio.sleep(backoff(rounds, retry_after_ms, seated, self.session.watchers))
            failures += 1
            try:
                await self._open()
            except TapageError as error:
                logger.info("Not reconnected: %s", error)
                retry_after_ms = error.retry_after_ms
                if error.code != "connection_failed":
                    self._publish(self.session.rejoin_refused(error))
        return failures

    async def _read_socket(self) -> None:
        """Read this socket to its end."""
        writer = asyncio.create_task(self._keep_writing(), name="tapage writer")
        ending = _ABRUPT
        try:
            while self.session.state == "connected":
                data = await self._socket.recv(decode=False)
                due_at = self.session.due_at
                self._publish(self.session.receive(data, monotonic()))
                if self.session.due_at < due_at:
                    self._wake_writer.set()
            await self._socket.close()
        except ConnectionClosed as closed:
            ending = closed.rcvd or _ABRUPT
        except SequenceGap as error:
            logger.info("Dropping the socket: %s", error)
        except Exception:
            logger.exception("Dropping the socket: a frame can't be read")
        finally:
            writer.cancel()
        self._socket.transport.abort()
        self._publish(self.session.socket_lost(ending.code, ending.reason))

    async def _keep_writing(self) -> None:
        """Write until the socket closes, or drop it if it is dead. The reader acts on either."""
        heartbeat, interval = self.session.heartbeat, self._dialer.heartbeat
        with suppress(ConnectionClosed):
            with suppress(TimeoutError):
                while not heartbeat.gives_up(monotonic()):
                    self._wake_writer.clear()
                    # No ping can pass a write that is stuck.
                    async with asyncio.timeout(heartbeat.proved_at + 2 * interval - monotonic()):
                        for data in self.session.outgoing(monotonic()):
                            await self._write(data)
                    await self._wait_for_work()
            logger.info("Dropping the socket: the server is silent")
            self._socket.transport.abort()

    async def _wait_for_work(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self.session.due_at - monotonic()):
                await self._wake_writer.wait()

    async def _write(self, data: bytes) -> None:
        await self._socket.send(data, text=self._dialer.encoding.text)

    def _publish_welcome(self) -> None:
        notices, self._welcome = self._welcome, []
        self._publish(notices)

    def _timed_out(self, command: Command) -> TapageError:
        limit = f"{self._dialer.timeout:g} s"
        message = f"The server didn't confirm {command.type} within {limit}."
        return TapageError("timeout", message)
