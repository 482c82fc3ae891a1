"""This node's viewers who could queue, and telling each their place or their offer."""

import asyncio
from collections.abc import Iterable, Sequence

from tapage_protocol.v1.frames import QueuePlace, SeatOffer
from tapage_server.audience.queue.book import Joined
from tapage_server.rooms.room import Member
from tapage_server.rooms.tokens import hash_token
from tapage_server.runtime.broadcast.subscriber import Subscriber
from tapage_server.runtime.broadcast.viewer_group import SLICE, SLICE_SECONDS


def viewer_of(subscriber: Subscriber) -> bytes:
    return hash_token(subscriber.queue_token)


class Places:
    def __init__(self) -> None:
        self.connections: dict[bytes, list[Subscriber]] = {}
        """By viewer."""
        self._told: dict[bytes, int | None] = {}
        """Only those who are in the queue, as far as they know."""

    def __bool__(self) -> bool:
        """Whether anyone here thinks that they have a place."""
        return bool(self._told)

    def add(self, subscriber: Subscriber) -> None:
        self.connections.setdefault(viewer_of(subscriber), []).append(subscriber)

    def remove(self, subscriber: Subscriber) -> None:
        viewer = viewer_of(subscriber)
        self.connections[viewer].remove(subscriber)
        if not self.connections[viewer]:
            del self.connections[viewer]
            self._told.pop(viewer, None)

    def forget_closed(self) -> None:
        """A room tells its followers nothing of the connections that it closes itself."""
        for closed in [s for some in self.connections.values() for s in some if not s.present]:
            self.remove(closed)

    def offer(self, seat: Member, subscribers: Iterable[Subscriber]) -> None:
        assert seat.offer_ends_at is not None
        for one in subscribers:
            if one.present:
                one.peer.write(one.peer.pack(SeatOffer(one.queue_token, seat.offer_ends_at)))

    async def tell(self, line: Sequence[Joined], asking: set[bytes]) -> None:
        """Those whose place has changed, and those who are `asking`, the front of the line first.

        One departure moves thousands, so they are told a slice at a time.
        """
        here, told = self.connections, self._told
        places = {one.viewer: place for place, one in enumerate(line, 1) if one.viewer in here}
        owed = [*(told.keys() | asking).difference(places)]
        owed += [one for one, place in places.items() if told.get(one) != place or one in asking]
        for start in range(0, len(owed), SLICE):
            if start:
                await asyncio.sleep(SLICE_SECONDS)
            for viewer in owed[start : start + SLICE]:
                self._send(viewer, places.get(viewer))

    def _send(self, viewer: bytes, place: int | None) -> None:
        self._told.pop(viewer, None)
        for subscriber in self.connections.get(viewer, ()):
            if subscriber.present:
                subscriber.peer.write(subscriber.peer.pack(QueuePlace(place)))
                if place:
                    self._told[viewer] = place
