"""Who is or was in a room, as the operator may know them: unmasked, and with what a ban needs."""

import asyncio
from collections.abc import Iterable

from msgspec import Struct, msgpack

from tapage_protocol.v1.events import PlayerLeft
from tapage_protocol.v1.message import Event
from tapage_protocol.v1.room import Authority
from tapage_server.admin.policy import Policy
from tapage_server.moderation.erasure import Eraser
from tapage_server.results.journal import RoomRef
from tapage_server.rooms.room import AnyRoom, Departure, Member, seated_people
from tapage_server.store.contract import ListPush, Store


class Person(Struct, frozen=True):
    """Someone who holds a seat or held one. Their `name` is as they typed it, even if hidden."""

    id: str
    name: str
    user: str | None
    address_hash: str | None
    former_ids: tuple[str, ...]
    left: bool
    removed_by: Authority | None
    banned: bool


class _Note(Struct, frozen=True):
    """What a room forgets of someone as they go."""

    name: str
    user: str | None
    address: bytes


class People:
    def __init__(self, store: Store, policy: Policy, ttl_ms: int) -> None:
        self._store = store
        self._policy = policy
        self._ttl_ms = ttl_ms

    def notes(self, before: AnyRoom, room: AnyRoom, events: Iterable[Event]) -> list[ListPush]:
        """For a commit to store, about those who lose their seat in it."""
        if room.members is before.members:
            return []
        staying = {member.id for member in seated_people(room)}
        # Someone who is being erased leaves under another name than they had.
        last_names = {one.player: one.name for one in events if isinstance(one, PlayerLeft)}
        return [
            ListPush(
                _list_name(RoomRef.of(room), m.id),
                msgpack.encode(_Note(m.name, m.user, m.address)),
                self._ttl_ms,
                alone=True,
            )
            for m in seated_people(before)
            if m.name and m.id not in staying and last_names.get(m.id, m.name) == m.name
        ]

    async def forget(self, room: RoomRef, seat: str) -> None:
        await self._store.delete_list(room.id, _list_name(room, seat))

    async def of(self, room: AnyRoom) -> list[Person]:
        found = await asyncio.gather(*(self._person(room, one) for one in _traces(room)))
        return list(filter(None, found))

    async def find(self, room: AnyRoom, player: str) -> Person | None:
        """Someone who left and came back is found by any id that they had."""
        traces = (one for one in _traces(room) if player in _ids(one))
        latest = max(traces, key=lambda one: len(_ids(one)), default=None)
        return await self._person(room, latest) if latest else None

    async def _person(self, room: AnyRoom, trace: Member | Departure) -> Person | None:
        *former_ids, seat = _ids(trace)
        if isinstance(trace, Member) and not trace.bot:
            note = _Note(trace.name or "", trace.user, trace.address)
        elif stored := await self._store.read_list(room.id, _list_name(RoomRef.of(room), seat)):
            note = msgpack.decode(stored[0], type=_Note)
        elif isinstance(trace, Member):
            note = _Note(trace.name or "", None, b"")
        else:
            return None
        address = await self._policy.address_hash_of(room.id, seat) or note.address.hex() or None
        if isinstance(trace, Member):
            left, by = trace.left, trace.removed_by
        else:
            left, by = True, trace.by if trace.why == "removed" else None
        banned = self._policy.covers(address, note.user)
        return Person(seat, note.name, note.user, address, tuple(former_ids), left, by, banned)


def unmasked_members(room: AnyRoom) -> tuple[Member, ...]:
    """Format 2 erased a name by masking it for good, so that mask stays."""
    return Eraser(format_2=room.screening.erased).of(room.members)


def _traces(room: AnyRoom) -> list[Member | Departure]:
    """A seat that is lent to a bot still stands for its person."""
    members = {m.id: m for m in unmasked_members(room) if m.name and (m.lent or not m.bot)}
    gone = {one.ids[-1]: one for one in room.departures if one.ids[-1] not in members}
    return [*members.values(), *gone.values()]


def _ids(trace: Member | Departure) -> tuple[str, ...]:
    return (*trace.former_ids, trace.id) if isinstance(trace, Member) else trace.ids


def _list_name(room: RoomRef, seat: str) -> str:
    return f"left{room.incarnation}:{seat}"
