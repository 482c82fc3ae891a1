"""This node's connections to one room, and what each of them is sent."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from msgspec.structs import asdict

from tapage_protocol.v1.errors import CloseCode
from tapage_protocol.v1.events import GameChanged
from tapage_protocol.v1.frames import Missed, Update
from tapage_protocol.v1.message import Event, Frame
from tapage_protocol.v1.room import RoomView
from tapage_server.engine.scene import AUDIENCE, SPECTATOR, Viewer
from tapage_server.rooms import departures, keys, view
from tapage_server.rooms.projection import PrivateView, Projection, PublicView
from tapage_server.rooms.room import AnyRoom, ConnectionId, find
from tapage_server.rooms.seats import BANNED, NO_LINK
from tapage_server.runtime.broadcast.subscriber import Subscriber
from tapage_server.runtime.broadcast.updates import Updates, events_of
from tapage_server.runtime.broadcast.viewer_group import EncodedFrames, ViewerGroup
from tapage_server.runtime.codec import HistoryEntry
from tapage_server.runtime.replica import Transition

_WATCHERS = (SPECTATOR, AUDIENCE)
_LINK = attrgetter("peer.link")


class Broadcaster:
    """An update is projected once per viewer, and packed once for all who get the same one."""

    def __init__(self) -> None:
        self._groups: dict[Viewer, ViewerGroup] = {}
        self._public: dict[Viewer, PublicView] = {}
        """By `view.public_viewer`."""

    def __bool__(self) -> bool:
        return bool(self._groups)

    def __iter__(self) -> Iterator[Subscriber]:
        """The subscribers, who may be removed on the way."""
        return iter(
            [subscriber for group in self._groups.values() for subscriber in group.subscribers]
        )

    @property
    def watchers(self) -> int:
        return sum(
            len(self._groups[watchers].subscribers)
            for watchers in _WATCHERS
            if watchers in self._groups
        )

    def holds(self, viewer: Viewer, link: ConnectionId) -> bool:
        group = self._groups.get(viewer)
        return group is not None and link in map(_LINK, group.subscribers)

    def updates_behind(self, subscriber: Subscriber) -> int:
        group = self._groups.get(subscriber.viewer)
        return group.updates_behind(subscriber) if group else 0

    def admit(self, subscriber: Subscriber, room: AnyRoom, projection: Projection) -> None:
        """From now on the subscriber gets every update."""
        if not self._groups:
            self._public.clear()
        if (public_viewer := view.public_viewer(subscriber.viewer)) not in self._public:
            self._public[public_viewer] = PublicView(room, projection, public_viewer)
        if subscriber.viewer not in self._groups:
            self._groups[subscriber.viewer] = ViewerGroup(PrivateView(room, subscriber.viewer))
        self._groups[subscriber.viewer].add(subscriber)
        for watchers in _WATCHERS:
            # The players' updates are written first, however many are watching.
            if watchers in self._groups:
                self._groups[watchers] = self._groups.pop(watchers)

    def view_of(self, viewer: Viewer, room: AnyRoom) -> RoomView:
        """The view that a subscriber who was just admitted starts from."""
        private = self._groups[viewer].private
        return view.whole_view(room, self._public[private.public_viewer].fields, private.fields)

    def remove(self, subscriber: Subscriber) -> None:
        """Also for a subscriber whose admission failed."""
        subscriber.present = False
        if (group := self._groups.get(subscriber.viewer)) and subscriber in group.subscribers:
            del group.subscribers[subscriber]
            if not group.subscribers:
                del self._groups[subscriber.viewer]

    def close_all(self, code: CloseCode, reason: str) -> None:
        for group in self._groups.values():
            group.flush()
        for subscriber in self:
            self._close(subscriber, code, reason)

    def announce(self, frame: Frame) -> None:
        encoded = EncodedFrames(frame)
        for group in self._groups.values():
            group.send(encoded)

    def publish(self, transition: Transition) -> None:
        """Send what led from one state to another. The last update carries all the changes."""
        before, room, entries, projection = transition
        if room.code != before.code or room.keys != before.keys:
            # They go first, or the update would give them a new code or a new card.
            self._check_credentials(room)
        for entry in entries[:-1]:
            for viewer, group in self._groups.items():
                group.send(
                    EncodedFrames(Update(entry.seq, entry.at, events_of(room, viewer, entry), {}))
                )
        if "lobby_step" in projection.reach.changed and any(
            type(e) is GameChanged for entry in entries for e in entry.events
        ):
            self._send_new_view(room, entries[-1], projection)
        elif self._groups:
            self._send_update(room, entries[-1], projection)
        if room.closed:
            self.close_all(CloseCode.ROOM_CLOSED, room.close_reason or "The room was closed.")
        elif room.members is not before.members:
            self._check_seats(before, room)

    def _send_new_view(
        self, room: AnyRoom, entry: HistoryEntry[Event], projection: Projection
    ) -> None:
        """The room has changed game, and has another game's fields."""
        self._public = {viewer: PublicView(room, projection, viewer) for viewer in self._public}
        for viewer, group in self._groups.items():
            group.private = PrivateView(room, viewer)
            events, whole = events_of(room, viewer, entry), asdict(self.view_of(viewer, room))
            group.send(EncodedFrames(Update(entry.seq, entry.at, events, whole)))

    def _send_update(
        self, room: AnyRoom, entry: HistoryEntry[Event], projection: Projection
    ) -> None:
        by_public_view, has_secrets = {}, bool(entry.secrets)
        for viewer, public in self._public.items():
            by_public_view[viewer] = Updates(room, entry, projection, public)
        for viewer, group in self._groups.items():
            updates = by_public_view[group.private.public_viewer]
            own = group.private.advance(room, projection)
            group.send(updates.for_viewer(viewer, own) if own or has_secrets else updates.common)

    def _check_credentials(self, room: AnyRoom) -> None:
        for subscriber in self:
            if (
                subscriber.credential is not None
                and keys.admits(room, subscriber.credential) is None
            ):
                self._close(
                    subscriber, CloseCode.KICKED, "Your code or key no longer opens the room."
                )

    def _check_seats(self, before: AnyRoom, room: AnyRoom) -> None:
        for viewer, group in list(self._groups.items()):
            if next(iter(group.subscribers)).credential is not None:
                continue
            member = find(room, viewer)
            for subscriber in list(group.subscribers):
                if subscriber.leaving and (member is None or member.link == NO_LINK):
                    self.remove(subscriber)
                elif member is None:
                    self._close(subscriber, CloseCode.KICKED, _why_removed(before, room, viewer))
                elif member.link != subscriber.peer.link:
                    self._close(
                        subscriber, CloseCode.REPLACED, "Another connection took your seat."
                    )

    def _close(self, subscriber: Subscriber, code: CloseCode, reason: str) -> None:
        self.remove(subscriber)
        subscriber.peer.close(code, reason)


def replay(
    room: AnyRoom, viewer: Viewer, entries: Sequence[HistoryEntry[Event]]
) -> tuple[Missed, ...]:
    return tuple(Missed(entry.seq, entry.at, events_of(room, viewer, entry)) for entry in entries)


def _why_removed(before: AnyRoom, room: AnyRoom, viewer: Viewer) -> str:
    member = find(before, viewer)
    if member and member.token_hash in room.bans:
        return BANNED.message
    farewell = departures.farewell(room, member.token_hash) if member else None
    if farewell and farewell.why == "replaced":
        return "Your seat went to the next viewer in the queue."
    return "You were removed from the room."
