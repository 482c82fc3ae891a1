"""What the operator has decided for every node: the notice, and the bans."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable

from msgspec import UNSET, Struct, UnsetType, msgpack
from msgspec.structs import force_setattr

from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.frames import Notice
from tapage_protocol.v1.scalars import Millis
from tapage_server.engine.errors import Objection
from tapage_server.limits.address_hashes import AddressHasher
from tapage_server.runtime.digest import user_digest
from tapage_server.store.contract import Store

LONGEST_MS = 366 * 24 * 3600 * 1000
"""No ban or notice lasts longer."""
MOST_BANS = 10_000
BANS_AT_ONCE = 500
"""How many are read together, so that the store's backlog keeps space for commits."""
SEAT_ADDRESS_MS = 24 * 3600 * 1000

BANNED = Objection(Reason.BANNED, "This server's operator has banned you.")
NO_NEW_ROOMS = Objection(Reason.NO_NEW_ROOMS, "This server isn't opening new rooms for now.")

_VERSION, _NOTICE = "policy:version", "policy:notice"
_BANS, _LIFTED = "policy:bans", "policy:lifted"
"""Indexes of the ids of bans, as they were made and as they were lifted."""


class Announcement(Struct, frozen=True):
    """A notice, which all pages show `until` that instant. An empty `text` withdraws it."""

    text: str = ""
    until: Millis | None = None
    refuse_new_rooms: bool = False

    def __post_init__(self) -> None:
        if not self.text:
            force_setattr(self, "until", None)
            force_setattr(self, "refuse_new_rooms", False)


class Ban(Struct, frozen=True):
    """A ban of a `user`, or of an address, of which only a keyed hash is known.

    That of a player also says who they were, and in which room.
    """

    id: str
    user: str | None
    address_hash: str | None
    until: Millis
    reason: str | None = None
    name: str | UnsetType = UNSET
    player: str | UnsetType = UNSET
    player_user: str | UnsetType = UNSET
    room: str | UnsetType = UNSET
    room_id: str | UnsetType = UNSET


class Policy:
    """This node's copy. One read of the store tells whether it is up to date.

    If it isn't, only the bans that were made or lifted since are read. The operator's decisions
    are stored even when the store is full, which is when a notice is most needed.
    """

    def __init__(self, store: Store, addresses: AddressHasher) -> None:
        self.on_change: Callable[[Announcement], None] = lambda before: None
        self._store = store
        self._addresses = addresses
        self._version: bytes | None = None
        self._announcement = Announcement()
        self._bans: dict[str, Ban] = {}
        self._bans_of: dict[tuple[str | None, str | None], set[Ban]] = {}
        """By user, or by address."""
        self._positions = {_BANS: 0, _LIFTED: 0}
        self._reading = asyncio.Lock()

    @property
    def announcement(self) -> Announcement:
        until = self._announcement.until
        return self._announcement if until is None or self._store.now() < until else Announcement()

    @property
    def notice(self) -> Notice:
        return Notice(self.announcement.text, self.announcement.until)

    @property
    def bans(self) -> list[Ban]:
        now = self._store.now()
        return [ban for ban in self._bans.values() if now < ban.until]

    def is_banned(self, address: str, user: str | None = None) -> bool:
        return bool(self._bans) and self.covers(self._addresses.hash(address), user)

    def covers(self, address_hash: str | None, user: str | None) -> bool:
        erased = user and _erased(user_digest(user))
        subjects = ((user, None), (erased, None), (None, address_hash))
        bans = (ban for subject in subjects for ban in self._bans_of.get(subject, ()))
        return any(self._store.now() < ban.until for ban in bans)

    async def refresh(self) -> None:
        records = self._store.records
        if await records.get(_VERSION) == self._version:
            return
        async with self._reading:
            if (version := await records.get(_VERSION)) == self._version:
                return
            async for ids in self._unread(_BANS):
                await self._read_bans(ids)
            async for ids in self._unread(_LIFTED):
                self._forget([self._bans[ban_id] for ban_id in ids if ban_id in self._bans])
            now = self._store.now()
            self._forget([ban for ban in self._bans.values() if ban.until <= now])
            notice = await records.get(_NOTICE)
            before, self._version = self.announcement, version
            self._announcement = (
                msgpack.decode(notice, type=Announcement) if notice else Announcement()
            )
            self.on_change(before)

    async def announce(self, announcement: Announcement) -> None:
        await self._put(_NOTICE, msgpack.encode(announcement), LONGEST_MS)
        await self._publish()

    async def add_ban(self, ban: Ban) -> None:
        ttl_ms = max(ban.until - self._store.now(), 1)
        await self._put(_ban_name(ban.id), msgpack.encode(ban), ttl_ms)
        await self._store.records.add_to_index(_BANS, ban.id, LONGEST_MS)
        await self._publish()

    async def lift_ban(self, ban: Ban) -> None:
        await self._store.records.delete(_ban_name(ban.id))
        await self._store.records.add_to_index(_LIFTED, ban.id, LONGEST_MS)
        await self._publish()

    async def erase_user(self, digest: str) -> None:
        """Their bans still hold, under a name that doesn't say whose they are."""
        await self.refresh()
        for ban in list(self._bans.values()):
            if (user := ban.user or ban.player_user) and user_digest(user) == digest:
                subject = ban.user and _erased(digest)
                await self.add_ban(Ban(f"{ban.id}e", subject, ban.address_hash, ban.until))
                await self.lift_ban(ban)

    async def note_address(self, room_id: str, player: str, address: str) -> None:
        """So that the operator can ban whoever holds this seat."""
        digest = self._addresses.hash(address).encode()
        await self._store.records.put(_address_name(room_id, player), digest, SEAT_ADDRESS_MS)

    async def address_hash_of(self, room_id: str, player: str) -> str | None:
        digest = await self._store.records.get(_address_name(room_id, player))
        return digest.decode() if digest else None

    async def forget_address(self, room_id: str, player: str) -> None:
        await self._store.records.delete(_address_name(room_id, player))

    async def _unread(self, index: str) -> AsyncIterator[list[str]]:
        """The ids that are new in an index, by pages. One counts as read when the next is asked."""
        records = self._store.records
        while page := await records.read_index(index, self._positions[index], BANS_AT_ONCE):
            yield [ban_id for _, ban_id in page]
            self._positions[index] = page[-1][0]

    async def _read_bans(self, ids: list[str]) -> None:
        records = self._store.records
        found = await asyncio.gather(*(records.get(_ban_name(ban_id)) for ban_id in ids))
        for stored in filter(None, found):
            ban = msgpack.decode(stored, type=Ban)
            self._bans[ban.id] = ban
            self._bans_of.setdefault((ban.user, ban.address_hash), set()).add(ban)
        gone = (ban_id for ban_id, stored in zip(ids, found, strict=True) if not stored)
        await asyncio.gather(*(records.remove_from_index(_BANS, ban_id) for ban_id in gone))

    def _forget(self, bans: list[Ban]) -> None:
        for ban in bans:
            subject = ban.user, ban.address_hash
            del self._bans[ban.id]
            self._bans_of[subject].remove(ban)
            if not self._bans_of[subject]:
                del self._bans_of[subject]

    async def _put(self, name: str, value: bytes, ttl_ms: int) -> None:
        await self._store.records.put(name, value, ttl_ms, even_if_full=True)

    async def _publish(self) -> None:
        await self._put(_VERSION, secrets.token_bytes(8), LONGEST_MS)
        await self.refresh()


def _ban_name(ban_id: str) -> str:
    return f"ban:{ban_id}"


def _address_name(room_id: str, player: str) -> str:
    return f"address:{room_id}:{player}"


def _erased(digest: str) -> str:
    return f"erased:{digest}"
