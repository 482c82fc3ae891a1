"""A room's record of who sat where, who typed what and which games it finished, for erasure.

It is a list beside the room, which outlasts it and its results. It holds digests, and no text.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from msgspec import Raw, Struct, msgpack

from tapage_protocol.v1.message import Event
from tapage_protocol.v1.scalars import Millis
from tapage_server.engine.scene import Moment
from tapage_server.moderation.erasure import NOW, Authors
from tapage_server.moderation.screening import digest_of
from tapage_server.results import game_log
from tapage_server.rooms.room import AnyRoom
from tapage_server.runtime.digest import user_digest
from tapage_server.runtime.slices import sliced
from tapage_server.store.contract import ListPush, Store


class RoomRef(NamedTuple):
    """Names one room for good: an id alone is used again by a room opened with the same secret."""

    id: str
    incarnation: str = ""

    @classmethod
    def of(cls, room: AnyRoom) -> Self:
        return cls(room.id, room.incarnation)


class _Item(Struct, frozen=True, array_like=True, tag=True):
    at: Millis


class Seated(_Item, frozen=True):
    seat: str
    user: str
    """Its `user_digest`."""


class Typed(_Item, frozen=True):
    seat: str
    digest: bytes


class Played(_Item, frozen=True):
    """The id of a game's result."""

    id: str


_read_item = msgpack.Decoder(Seated | Typed | Played).decode


class Journal:
    def __init__(self) -> None:
        self.seats: list[Seated] = []
        self.games: list[Played] = []
        self.authors = Authors()
        self.began_at = NOW
        """Earlier texts were stored by format 2, which recorded no author."""

    @classmethod
    async def read(cls, store: Store, room: RoomRef) -> Self:
        journal = cls()
        async for stored in sliced(await store.read_list(room.id, list_name(room))):
            journal._add(_read_item(stored))
        return journal

    def learn(self, at: Millis, events: Iterable[object]) -> None:
        """A text from before the journal began has the author that its event names."""
        if at < self.began_at:
            for event in events:
                if isinstance(event, Event):
                    self.authors.infer(event, at)

    async def learn_from_log(self, game: str, entries: Iterable[bytes | Raw]) -> None:
        async for stored in sliced(entries):
            entry = game_log.typed(game, stored)
            if entry.at >= self.began_at:
                return
            self.learn(entry.at, entry.events)

    def _add(self, item: Seated | Typed | Played) -> None:
        self.began_at = min(self.began_at, item.at)
        match item:
            case Seated():
                self.seats.append(item)
            case Typed():
                self.authors.add(item.digest, item.seat, item.at)
            case Played():
                self.games.append(item)


def appends(before: AnyRoom, room: AnyRoom, moment: Moment, ttl_ms: int) -> list[ListPush]:
    return [
        ListPush(list_name(RoomRef.of(room)), msgpack.encode(item), ttl_ms)
        for item in _items(before, room, moment)
    ]


def _items(before: AnyRoom, room: AnyRoom, moment: Moment) -> Iterator[_Item]:
    if room.joined != before.joined:
        known = {member.id for member in before.members}
        for member in room.members:
            if member.user and member.id not in known:
                yield Seated(moment.now, member.id, user_digest(member.user))
                yield Typed(moment.now, member.id, digest_of(member.name or ""))
    for seat, text in moment.typed:
        yield Typed(moment.now, seat, digest_of(text))
    if result := moment.result:
        yield Played(moment.now, result.id)


def list_name(room: RoomRef) -> str:
    return f"journal{room.incarnation}"
