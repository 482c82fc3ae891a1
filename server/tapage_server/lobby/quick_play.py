"""`quick_play`: a seat at the fullest public table that suits, or at a new one.

A node seats one person at a time in each language, since they all want the same table. Only one
node at a time opens a table in a language, so people who come together sit together.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic
from typing import Generic, TypeVar

from tapage_protocol.v1.commands import QuickPlay
from tapage_protocol.v1.errors import Reason
from tapage_server.engine.errors import Refused, RuleFailed, no_such_room
from tapage_server.engine.scene import Moment
from tapage_server.lobby.open_tables import rankings_for
from tapage_server.lobby.seat_note import SeatNote
from tapage_server.lobby.standing import standing_of
from tapage_server.moderation import screening as moderation
from tapage_server.registry import GAMES, games_with_bots
from tapage_server.rooms import codes, public_table, seats, tokens
from tapage_server.rooms.room import AnyRoom, Screening
from tapage_server.runtime.broadcast.subscriber import Peer, gone
from tapage_server.runtime.entry.creation import check_new_rooms, store_new
from tapage_server.runtime.live_room import LiveRoom
from tapage_server.runtime.node import Node
from tapage_server.store.contract import StoreUnavailable

T = TypeVar("T")

MOST_REFUSALS = 20
"""Someone whom this many tables turn away gets a new one."""
OPENING_MS = 1000
"""How long a node that dies while it opens a table holds up the others."""
OPENING_RETRY_SECONDS = 0.005
PATIENCE_SECONDS = 5.0
RETRY_AFTER_MS = 500


class SeatSearch(Generic[T]):
    """One `quick_play`. Each step gives what `welcome` returned, or None to look again.

    `check_opening` refuses if this peer may not open a room. `welcome` gets the room, in a turn
    of its queue, and the seat's token.
    """

    def __init__(
        self,
        node: Node,
        peer: Peer,
        command: QuickPlay,
        check_opening: Callable[[], None],
        welcome: Callable[[LiveRoom, str], Awaitable[T]],
    ) -> None:
        self._node, self._services, self._peer, self._command = node, node.services, peer, command
        self._check_opening, self._welcome = check_opening, welcome
        if not self._services.site.public:
            raise public_table.NOT_PUBLIC.refused()
        self._rankings = rankings_for(command.language, command.game)
        if moderation.is_filtered(Screening(word_filter=True), command.name):
            raise moderation.FILTERED.refused()
        self._secret = command.secret or self._services.random.randbytes(16).hex()
        self._note = SeatNote(self._services, command.secret)
        self._refused_by: set[str] = set()
        self._opening_lock = f"opening:{command.language}"
        self._has_opening_lock = False

    async def run(self) -> T:
        store, give_up_at = self._services.store, monotonic() + PATIENCE_SECONDS
        async with self._node.seating[self._command.language]:
            try:
                while monotonic() < give_up_at:
                    if self._peer.gone:
                        raise gone()
                    if welcomed := await self._find_own_seat() or await self._find_new_seat():
                        return welcomed
            finally:
                if self._has_opening_lock:
                    with suppress(StoreUnavailable):
                        await store.release(self._opening_lock, self._services.node)
        message = "Too many people are waiting for a table. Send this again shortly."
        raise Refused("unavailable", message, Reason.OVERLOADED, RETRY_AFTER_MS)

    async def _find_own_seat(self) -> T | None:
        if (room_id := await self._note.read()) is None:
            return None
        if welcomed := await self._rejoin(room_id):
            return welcomed
        await self._note.erase(room_id)
        return await self._rejoin(room_id)

    async def _find_new_seat(self) -> T | None:
        if len(self._refused_by) < MOST_REFUSALS:
            for table in await self._node.open_tables.fullest(self._rankings, 1, self._refused_by):
                return await self._join(table.room_id)
        if self._has_opening_lock:
            return await self._open()
        # Whoever had the lock last may have opened a table since that search, so there is another.
        store, node = self._services.store, self._services.node
        self._has_opening_lock = await store.claim(self._opening_lock, node, OPENING_MS)
        if not self._has_opening_lock:
            await asyncio.sleep(OPENING_RETRY_SECONDS)
        return None

    async def _rejoin(self, room_id: str) -> T | None:
        token_hash = self._newcomer(room_id).token_hash

        def rejoin(room: AnyRoom, moment: Moment) -> AnyRoom:
            if self._peer.gone:  # Its client may be back, on a connection that this would replace.
                raise gone()
            return seats.rejoin(room, token_hash, self._peer.link, moment)

        with self._node.hold(room_id) as live:
            async with live.queue:
                try:
                    await live.apply(rejoin)
                except Refused as refusal:
                    if refusal.code in ("bad_token", "room_not_found"):
                        return None
                    raise
                return await self._keep_seat(live)

    async def _join(self, room_id: str) -> T | None:
        newcomer, name_length = self._newcomer(room_id), self._services.tickets.name_length

        def join(room: AnyRoom, moment: Moment) -> AnyRoom:
            standing = standing_of(room)
            if self._peer.gone or standing is None or standing.ranking not in self._rankings:
                raise no_such_room()
            moderation.screen(room, newcomer.name)
            return seats.join(room, seats.with_free_name(room, newcomer, name_length), moment)

        if not await self._note.write(room_id):
            return None
        with self._node.hold(room_id) as live:
            async with live.queue:
                try:
                    await live.apply(join)
                except (Refused, RuleFailed):
                    self._refused_by.add(room_id)
                    return None
                return await self._keep_seat(live)

    async def _open(self) -> T | None:
        services, command = self._services, self._command
        check_new_rooms(services)
        self._check_opening()
        game = command.game or next(iter(games_with_bots() or GAMES))
        room_id = tokens.new_room_id(services.random)
        if not await self._note.write(room_id):
            return None
        with self._node.hold(room_id) as live:
            async with live.queue:
                while True:
                    room = public_table.open_hostless(
                        game,
                        command.language,
                        self._newcomer(room_id),
                        moment := live.replica.moment(),
                        room_id=room_id,
                        code=codes.draw(services.random),
                    )
                    if await store_new(live, room, moment):
                        break
                welcomed = await self._keep_seat(live)
                # The next in line must find it, and the room's own write may come too late.
                if standing := standing_of(live.replica.room):
                    with suppress(StoreUnavailable):
                        await standing.write(services.store.records)
                return welcomed

    async def _keep_seat(self, live: LiveRoom) -> T | None:
        """Unless the same secret has been sent to another table meanwhile."""
        token = tokens.derived_token(live.id, self._secret)

        def give_up(room: AnyRoom, moment: Moment) -> AnyRoom:
            member = seats.holder(room, tokens.hash_token(token))
            is_ours = member and member.link == self._peer.link
            return seats.remove(room, member, moment) if member and is_ours else room

        try:
            if await self._note.write(live.id):
                return await self._welcome(live, token)
            await live.apply(give_up)
        except StoreUnavailable:
            live.reconciliation.request()  # The seat is stored as connected, and it isn't.
            raise
        return None

    def _newcomer(self, room_id: str) -> seats.Newcomer:
        token_hash = tokens.hash_token(tokens.derived_token(room_id, self._secret))
        address = self._services.seat_address(self._services.addresses.hash(self._peer.address))
        return seats.Newcomer(self._command.name, token_hash, self._peer.link, address=address)
