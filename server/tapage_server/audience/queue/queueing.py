"""Joining and leaving a room's queue, and choosing from it. Only an offer commits to the room."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random

from msgspec import msgpack

from tapage_protocol.v1.commands import JoinQueue, LeaveQueue, SeatFromQueue
from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.message import Event
from tapage_server.audience.ledger import BATCH, Ledger
from tapage_server.audience.pulse import Pulses
from tapage_server.audience.queue.book import (
    Dropped,
    Entry,
    Joined,
    Left,
    Played,
    QueueBook,
    Returned,
    Revoked,
)
from tapage_server.audience.queue.places import Places, viewer_of
from tapage_server.engine.errors import Objection, Refused
from tapage_server.engine.scene import AUDIENCE, Applicant, Moment
from tapage_server.moderation import screening as moderation
from tapage_server.rooms import seats, viewer_seats
from tapage_server.rooms.host_commands import ALREADY_SEATED
from tapage_server.rooms.room import AnyRoom, find, seated
from tapage_server.rooms.settings import MOST_SEATS
from tapage_server.runtime.broadcast.subscriber import Subscriber
from tapage_server.runtime.codec import HistoryEntry
from tapage_server.runtime.digest import digest
from tapage_server.runtime.live_room import LiveRoom
from tapage_server.runtime.replica import Transition
from tapage_server.runtime.services import Services
from tapage_server.store.contract import ListPush

GATHER_SECONDS = 0.1
KEPT_MS = 10 * 60_000
"""How long a viewer who has no connection keeps their place."""

WRONG_KEY = Objection(Reason.WRONG_KEY, "The queue is for those who watch by an audience key.")
SECRET_REQUIRED = Objection(
    Reason.SECRET_REQUIRED, "To queue, give `watch_room` a `secret`, over a WebSocket."
)

_decode = msgpack.Decoder(list[Entry]).decode


class Queueing(Ledger[Entry]):
    name = "queue"
    commands = (JoinQueue, LeaveQueue)
    informs = (SeatFromQueue,)
    book: QueueBook

    def __init__(self, live: LiveRoom, services: Services, pulses: Pulses) -> None:
        super().__init__(live, services, _decode)
        self._live, self._pulses, self._places = live, pulses, Places()
        self._asking: set[bytes] = set()
        """The viewers who have just come or joined, and are told their place in any case."""
        self._dead_nodes: set[str] = set()
        self._tending = live.background(self._tend)
        self._passing_on = live.background(self._pass_on)

    async def handle(self, sender: Subscriber, command: JoinQueue | LeaveQueue) -> None:
        if sender.viewer != AUDIENCE:
            raise WRONG_KEY.refused()
        if not sender.queue_token:
            raise SECRET_REQUIRED.refused()
        if isinstance(command, JoinQueue):
            await self._join(sender, command.name)
        else:
            await self._leave(viewer_of(sender))

    async def prepare(self) -> None:
        await self.append(())
        await self._find_dead_nodes()

    def inform(self, room: AnyRoom, command: SeatFromQueue, moment: Moment) -> None:
        """Those who have gone get an offer only if nobody else is there, or has one."""
        moment.applicants = self._applicants(room, moment, draw=command.draw, present=True)
        if not (moment.applicants or viewer_seats.offers(room)):
            moment.applicants = self._applicants(room, moment, draw=command.draw, present=False)

    def pushes(self, before: AnyRoom, room: AnyRoom, entry: HistoryEntry[Event]) -> list[ListPush]:
        if not room.queue.is_open or (room.members is before.members and room.keys is before.keys):
            return []
        opening = room.queue.opening
        entries: list[Entry] = [
            *(Revoked(opening, digest(key.key)) for key in before.keys if key not in room.keys),
            *(
                Left(opening, one.token_hash)
                for one in viewer_seats.offers(room)
                if not find(before, one.id)
            ),
            *(
                Played(opening, one.token_hash)
                for one in seated(before)
                if one.from_queue and not (one.owed_game or one.offer_ends_at or one.bot)
                if not seats.holder(room, one.token_hash)
            ),
        ]
        return self.with_commit(room, entries)

    def follow(self, transition: Transition) -> None:
        before, room, entries, _ = transition
        if not room.queue.opening:
            return
        if room.members is not before.members:
            for seat in viewer_seats.offers(room):
                if not find(before, seat.id):
                    self._places.offer(seat, self._places.connections.get(seat.token_hash, ()))
        if room.queue.to_pass_on:
            self._passing_on.request()
        is_same = (room.members, room.keys, room.queue) == (
            before.members,
            before.keys,
            before.queue,
        )
        if room.closed or not (entries and is_same):
            self._syncing.request()
            self.on_entries(())

    def welcome(self, subscriber: Subscriber) -> None:
        super().welcome(subscriber)
        if not subscriber.queue_token:
            return
        self._places.add(subscriber)
        room, viewer = self._replica.room, viewer_of(subscriber)
        for seat in viewer_seats.offers(room):
            if seat.token_hash == viewer:
                self._places.offer(seat, [subscriber])
        if room.queue.is_open:
            self._asking.add(viewer)
            self._tending.request()

    def on_leave(self, subscriber: Subscriber) -> None:
        if subscriber.queue_token:
            self._places.remove(subscriber)
            if self.book.find(viewer_of(subscriber)):
                self._tending.request()

    def check(self) -> None:
        super().check()
        self._places.forget_closed()
        if self._replica.version and self.book.length:
            self._tending.request()

    def new_book(self) -> QueueBook:
        return QueueBook()

    def applies_to(self, room: AnyRoom) -> bool:
        return room.queue.is_open

    def is_outdated(self) -> bool:
        room = self._replica.room
        return not self._is_current(room) and self.book.opening <= room.queue.opening

    def on_entries(self, entries: Sequence[Entry] | None) -> None:
        length = self.book.length if self._is_current(self._replica.room) else 0
        self._pulses.show_queue(length)
        if length or self._places:
            self._tending.request()

    def _is_current(self, room: AnyRoom) -> bool:
        return room.queue.is_open and room.queue.opening == self.book.opening

    async def _join(self, sender: Subscriber, name: str) -> None:
        room, services, viewer = self._replica.room, self._services, viewer_of(sender)
        address = bytes.fromhex(services.addresses.hash(sender.peer.address))
        if not room.queue.is_open:
            raise viewer_seats.CLOSED.refused()
        if viewer in room.bans or address in room.bans:
            raise seats.BANNED.refused()
        if seats.holder(room, viewer):
            raise ALREADY_SEATED.refused()
        moderation.screen(room, name)
        key, most = digest(sender.credential or ""), services.most_queued_per_address
        joined = Joined(room.queue.opening, viewer, name, address, key, services.node, 0, most)
        for refusal in filter(None, await self.submit([joined])):
            raise refusal
        self._asking.add(viewer)
        self._tending.request()

    async def _leave(self, viewer: bytes) -> None:
        def decline(room: AnyRoom, moment: Moment) -> AnyRoom:
            seat = seats.holder(room, viewer)
            is_offer = seat is not None and seat.offer_ends_at is not None
            return viewer_seats.withdraw_offer(room, seat, moment) if seat and is_offer else room

        if (queue := self._replica.room.queue).is_open:
            await self.append([Left(queue.opening, viewer)])
        if any(seat.token_hash == viewer for seat in viewer_seats.offers(self._replica.room)):
            async with self._live.queue:
                await self._live.apply(decline)

    async def _pass_on(self) -> None:
        def pass_on(room: AnyRoom, moment: Moment) -> AnyRoom:
            moment.applicants = self._applicants(room, moment, draw=room.queue.draws, present=True)
            return viewer_seats.pass_on(room, moment)

        await self.prepare()
        async with self._live.queue:
            with suppress(Refused):  # The room is gone, and its subscribers have been told.
                await self._live.apply(pass_on)

    def _applicants(
        self, room: AnyRoom, moment: Moment, *, draw: bool, present: bool
    ) -> list[Applicant]:
        """The first who may be seated. A draw too takes those who haven't played first."""
        services, keys = self._services, {digest(key.key) for key in room.keys}
        refused = {*room.bans, *(one.token_hash for one in room.members if not one.left)}
        no_node = {"", services.node, *self._dead_nodes}

        def is_present(one: Joined) -> bool:
            return one.viewer in self._places.connections or one.node not in no_node

        def candidates() -> Iterator[Joined]:
            for line in self.book.lines if self._is_current(room) else ():
                viewers = [one for one in line.values() if is_present(one) == present]
                if draw:  # Each draw from the system's generator would be a system call.
                    Random(moment.random.getrandbits(128)).shuffle(viewers)
                yield from viewers

        fit = (
            Applicant(one.name, one.viewer, one.address, services.tickets.name_length)
            for one in candidates()
            if one.key in keys and refused.isdisjoint((one.viewer, one.address))
            if not services.policy.covers(one.address.hex(), None)
        )
        return list(islice(fit, MOST_SEATS))

    async def _tend(self) -> None:
        """Note who has come or gone, then tell this node's viewers their places."""
        await asyncio.sleep(GATHER_SECONDS)
        asking, self._asking = self._asking, set()
        try:
            await self.prepare()
            # The end of a store is kept for the players.
            news = list(self._news(asking)) if self._services.has_room_for_recaps else []
            for start in range(0, len(news), BATCH):
                await self.append(news[start : start + BATCH])
        except BaseException:
            self._asking |= asking
            raise
        await self._places.tell(self._line(), asking)

    def _line(self) -> list[Joined]:
        return self.book.in_order() if self._is_current(self._replica.room) else []

    def _news(self, arrived: set[bytes]) -> Iterator[Entry]:
        node, now, opening = self._services.node, self._services.store.now(), self.book.opening
        bans, here = set(self._replica.room.bans), self._places.connections
        for one in self._line():
            if one.viewer in bans or one.address in bans:
                yield Left(opening, one.viewer)
            elif one.viewer in here:
                is_lost = not one.node or one.node in self._dead_nodes
                if one.node != node and (is_lost or one.viewer in arrived):
                    yield Returned(opening, one.viewer, node)
            elif one.node == node or one.node in self._dead_nodes:
                yield Dropped(opening, one.viewer, one.node, now)
            elif not one.node and now - one.gone_at >= KEPT_MS:
                yield Left(opening, one.viewer)

    async def _find_dead_nodes(self) -> None:
        others = {one.node for one in self._line()} - {"", self._services.node}
        self._dead_nodes = {one for one in others if not await self._services.leases.is_alive(one)}
