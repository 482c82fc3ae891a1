"""Calls each handler with its messages, in order, without letting one hold up another."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from difflib import get_close_matches
from inspect import isawaitable
from typing import Any

from tapage_protocol.v1.catalog import PUSHED_FRAMES, by_name
from tapage_protocol.v1.message import Event, Message, wire_name
from tapage_sdk._catalog import Catalog
from tapage_sdk._errors import TapageError
from tapage_sdk._names import EventName
from tapage_sdk._notices import EventsLost, StateChanged, ViewChanged
from tapage_sdk._untyped import UnknownEvent

logger = logging.getLogger("tapage_sdk")

Topic = EventName | type[Message]
Handler = Callable[[Any], object]

NOTICES: dict[str, type[Message]] = {
    **PUSHED_FRAMES,
    **by_name((EventsLost, ViewChanged, StateChanged)),
}
GRACE = 1.0
"""Seconds that async handlers get to finish when their room is closed."""

_running: ContextVar[asyncio.Task[Any] | None] = ContextVar("tapage_handler", default=None)


@dataclass(eq=False, slots=True)
class HandlerQueue:
    """One handler, with all its topics, so that order holds across them."""

    handler: Handler
    topics: set[Topic] = field(default_factory=set)
    backlog: deque[Message] = field(default_factory=deque)
    busy: bool = False

    def wants(self, message: Message) -> bool:
        return any(
            message.type == topic if isinstance(topic, str) else isinstance(message, topic)
            for topic in self.topics
        )

    def run_backlog(self) -> Awaitable[object] | None:
        """Handle the backlog, up to the first call that must be awaited."""
        while self.backlog:
            message = self.backlog.popleft()
            try:
                if self.wants(message) and isawaitable(result := self.handler(message)):
                    return result
            except Exception as error:
                self.report(error)
        return None

    def report(self, error: BaseException) -> None:
        # A handler that was still running when its room closed isn't at fault.
        closed = isinstance(error, TapageError) and error.code == "closed"
        name = getattr(self.handler, "__qualname__", self.handler)
        level = logging.DEBUG if closed else logging.ERROR
        logger.log(level, "The handler %s raised", name, exc_info=error)


class Handlers:
    """A plain handler runs at once. An async one runs in its own task, one message at a time."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._queues: list[HandlerQueue] = []
        self._tasks: set[asyncio.Task[None]] = set()

    def add(self, topic: Topic, handler: Handler) -> None:
        if not callable(handler):
            raise TypeError(f"A handler must be callable, and {handler!r} isn't.")
        queue = next((one for one in self._queues if one.handler == handler), None)
        if queue is None:
            self._queues.append(queue := HandlerQueue(handler))
        queue.topics.add(NOTICES.get(topic, topic) if isinstance(topic, str) else topic)

    def remove(self, topic: Topic, handler: Handler) -> None:
        for queue in self._queues:
            if queue.handler == handler:
                queue.topics = {one for one in queue.topics if not _is_same(one, topic)}
        self._queues = [one for one in self._queues if one.topics or one.busy]

    def dispatch(self, message: Message) -> None:
        for queue in [one for one in self._queues if one.wants(message)]:
            queue.backlog.append(message)
            if not queue.busy and (call := queue.run_backlog()) is not None:
                queue.busy = True
                task = asyncio.create_task(_drain(queue, call), name="tapage handler")
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)

    async def finish(self) -> None:
        """Wait a little for the handlers at work, other than the caller, then cancel them."""
        if others := self._tasks - {_running.get()}:
            try:
                await asyncio.wait(others, timeout=GRACE)
            finally:
                for task in others:
                    task.cancel()

    def check(self, topic: Topic, game: str) -> None:
        """Warn of what is probably a mistake. It is no error, since the server may be newer."""
        if not isinstance(topic, str):
            if not (isinstance(topic, type) and issubclass(topic, Message)):
                raise TypeError(f"Give the name or the class of an event, not {topic!r}.")
            built: list[type[Event]] = [UnknownEvent, EventsLost, *self._catalog.events]
            if issubclass(topic, Event) and not any(issubclass(kind, topic) for kind in built):
                logger.warning("To get %s events, give Client its game in `games`.", topic.__name__)
            return
        names = {*map(wire_name, self._catalog.events), *NOTICES}
        if game in self._catalog.games and topic not in names:
            hint = "".join(f" Did you mean {n!r}?" for n in get_close_matches(topic, names, 1))
            logger.warning("This SDK knows no event named %r.%s", topic, hint)


def _is_same(one: Topic, other: Topic) -> bool:
    """A class may be given by its name, but two games' classes of one name are two topics."""
    if isinstance(one, str):
        return one == (other if isinstance(other, str) else wire_name(other))
    return other in (one, wire_name(one))


async def _drain(queue: HandlerQueue, call: Awaitable[object] | None) -> None:
    task = asyncio.current_task()
    _running.set(task)
    try:
        while call is not None:
            try:
                await call
            except (Exception, asyncio.CancelledError) as error:
                # Unless this task was cancelled, a CancelledError is an error of the handler.
                if task and task.cancelling():
                    raise
                queue.report(error)
            call = queue.run_backlog()
    finally:
        queue.busy = False
