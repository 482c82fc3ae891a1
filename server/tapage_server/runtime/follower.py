"""What a live room tells the features that follow it, whose data is kept beside it."""

from typing import Any, ClassVar

from tapage_protocol.v1.message import Command, Event
from tapage_server.engine.scene import Moment
from tapage_server.rooms.room import AnyRoom
from tapage_server.runtime.broadcast.subscriber import Subscriber
from tapage_server.runtime.codec import HistoryEntry
from tapage_server.runtime.replica import Transition
from tapage_server.store.contract import ListPush


class Follower:
    """It overrides what concerns it. Only `handle` and `prepare` may wait."""

    commands: ClassVar[tuple[type[Command], ...]] = ()
    informs: ClassVar[tuple[type[Command], ...]] = ()
    """The room's own commands whose rules need something that it keeps."""

    async def handle(self, sender: Subscriber, command: Any) -> None:
        """Take one of `commands`, outside the room's queue, or raise Refused."""

    async def prepare(self) -> None:
        """One of `informs` has come. It hasn't yet taken its turn in the room's queue."""

    def inform(self, room: AnyRoom, command: Any, moment: Moment) -> None:
        """Give the moment what the rules need to decide that command."""

    def pushes(self, before: AnyRoom, room: AnyRoom, entry: HistoryEntry[Event]) -> list[ListPush]:
        """What to add to its lists in the store, atomically with a commit that is being made."""
        return []

    def follow(self, transition: Transition) -> None:
        """The room has been read or has changed, and its subscribers have been told."""

    def on_signal(self, signal: bytes) -> None:
        """It may be meant for another follower, or come from another release."""

    def welcome(self, subscriber: Subscriber) -> None: ...

    def on_leave(self, subscriber: Subscriber) -> None: ...

    def on_beat(self) -> None:
        """A player's command was counted instead of being stored."""

    def catch_up(self) -> None:
        """Signals may have been missed."""

    def check(self) -> None:
        """It is called every few seconds."""

    def stop(self) -> None: ...
