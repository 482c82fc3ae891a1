"""A room, as a program sees it: its view, its events and its commands."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from time import monotonic
from typing import Any, TypeVar, cast, overload

from tapage_protocol.v1.catalog import GAMES, View
from tapage_protocol.v1.commands import Entry
from tapage_protocol.v1.message import Command, Event, M, Message
from tapage_protocol.v1.room import Farewell, RoomView
from tapage_protocol.v1.scalars import Millis, PlayerId
from tapage_sdk._catalog import Catalog
from tapage_sdk._connection import Connection
from tapage_sdk._dialer import Dialer
from tapage_sdk._event_log import EventLog
from tapage_sdk._handlers import Handler, Handlers, Topic
from tapage_sdk._methods import AckCoroutine, CommandMethods
from tapage_sdk._names import EventName
from tapage_sdk._notices import State, StateChanged, ViewChanged
from tapage_sdk._untyped import command_of

H = TypeVar("H", bound=Handler)
V = TypeVar("V", bound=RoomView)


class Room(CommandMethods):
    """A seat or a spectator's place, with its own connection. `Client` makes these."""

    def __init__(self, dialer: Dialer, entry: Entry, catalog: Catalog) -> None:
        self._handlers = Handlers(catalog)
        self._log = EventLog()
        self._connection = Connection(dialer, entry, catalog, self._publish)
        self._session = self._connection.session

    def __repr__(self) -> str:
        return f"<Room {self.code} you={self.you} seq={self.seq} {self.state}>"

    @property
    def view(self) -> View:
        """All that you may see of the room, now. Its `game` says which kind of view it is."""
        return self._session.replica.view

    def view_as(self, kind: type[V]) -> V:
        """`view`, typed as this class. Raises `TypeError` if it is of another."""
        view: RoomView = self.view
        if not isinstance(view, kind):
            hint = "" if view.game in GAMES else " Give Client its game in `games`."
            raise TypeError(f"The view of this {view.game} room isn't a {kind.__name__}.{hint}")
        return view

    @property
    def you(self) -> PlayerId | None:
        """Your player id, or None for a spectator."""
        return self._session.you

    @property
    def token(self) -> str | None:
        """The secret that `rejoin_room` takes, or None for a spectator."""
        return self._session.token

    @property
    def code(self) -> str | None:
        """The code to join with, or None if you watch by key."""
        return cast(str | None, self._session.replica.fields.get("code"))

    @property
    def seq(self) -> int:
        """The number of the last update that `view` includes."""
        return self._session.replica.seq

    @property
    def state(self) -> State:
        """`connected`, `reconnecting`, or `closed` for good."""
        return self._session.state

    @property
    def close_code(self) -> int | None:
        """1000 if you closed or left, or the server's code. None if a rejoin was refused."""
        return self._session.close_code

    @property
    def close_reason(self) -> str | None:
        """Once the room is closed, a sentence that says why."""
        return self._session.close_reason

    @property
    def farewell(self) -> Farewell | None:
        """If a rejoin was refused, what became of the seat, as far as the server knows."""
        return self._session.farewell

    def now(self) -> Millis:
        """The server's clock, in milliseconds since the epoch."""
        return self._session.heartbeat.clock.read(monotonic())

    def ms_until(self, instant: Millis) -> int:
        """The time left before an instant of the server's, or 0 if it has passed."""
        return max(0, instant - self.now())

    def send(self, command: Command | Mapping[str, object]) -> AckCoroutine:
        """Send a struct, or a mapping with a `type`. It gives the `Ack`, or a `TapageError`."""
        if isinstance(command, Mapping):
            command = command_of(command)
        return self._connection.send(self._session.with_id_and_step(command))

    @overload
    def on(self, event: type[M]) -> Callable[[Callable[[M], Any]], Callable[[M], Any]]: ...
    @overload
    def on(self, event: type[M], handler: Callable[[M], Any]) -> Callable[[M], Any]: ...
    @overload
    def on(self, event: EventName) -> Callable[[H], H]: ...
    @overload
    def on(self, event: EventName, handler: H) -> H: ...
    def on(self, event: Topic, handler: Handler | None = None) -> object:
        """Call a plain or async handler with each event of this name or class."""
        self._handlers.check(event, self._session.replica.fields["game"])

        def register(handler: Handler) -> Handler:
            self._handlers.add(event, handler)
            return handler

        return register if handler is None else register(handler)

    def off(self, event: Topic, handler: Handler) -> None:
        """Undo `on`."""
        self._handlers.remove(event, handler)

    def events(self) -> AsyncIterator[Event]:
        """The events from the first that no iterator has yielded, until the room closes."""
        return self._log.read()

    async def wait_for(self, predicate: Callable[[View], object]) -> View:
        """The first view, from the current one on, of which `predicate` is true."""
        found: asyncio.Future[View] = asyncio.get_running_loop().create_future()

        def check(_: object = None) -> None:
            if found.done():
                return
            try:
                if predicate(self.view):
                    found.set_result(self.view)
                elif self.state == "closed":
                    found.set_exception(self._session.closed_error())
            except Exception as error:
                found.set_exception(error)

        check()
        for topic in (ViewChanged, StateChanged):
            self.on(topic, check)
        try:
            return await found
        finally:
            for topic in (ViewChanged, StateChanged):
                self.off(topic, check)

    async def wait_closed(self) -> None:
        """Wait until the room is closed for good. `close_code` and `close_reason` say why."""
        await self._connection.wait_closed()

    async def close(self) -> None:
        """Disconnect, and keep the seat: `rejoin_room` takes it back."""
        await self._connection.close()
        await self._handlers.finish()

    def _publish(self, messages: list[Message]) -> None:
        for message in messages:
            if isinstance(message, Event):
                self._log.append(message)
            elif isinstance(message, StateChanged) and message.state == "closed":
                self._log.close()
            self._handlers.dispatch(message)
