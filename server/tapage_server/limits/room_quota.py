"""Counting one room against the quota of the address that opened it. Most commits count nothing."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from tapage_protocol.v1.scalars import Millis
from tapage_server.limits.quotas import Quotas
from tapage_server.rooms.room import AnyRoom
from tapage_server.store.contract import StoreUnavailable

T = TypeVar("T")

COMMITS_PER_GAME = 256
"""A game's log grows with its length, so the game counts again after this many commits."""


class Charge(NamedTuple):
    """What one commit counts for."""

    until: Millis
    ttl_ms: int
    is_new: bool
    decks: dict[str, int]
    starts_a_game: bool
    counts_a_game: bool


class RoomQuota:
    def __init__(self, quotas: Quotas | None) -> None:
        self._quotas = quotas
        self._ttl_ms = 0
        self._until: Millis = 0

    def charge_for(
        self,
        before: AnyRoom | None,
        room: AnyRoom,
        seq: int,
        now: Millis,
        ttl_ms: int,
        deck: bytes | None,
    ) -> Charge | None:
        if self._quotas is None or room.owner is None or room.closed:
            return None
        starts = before is not None and room.record not in (None, before.record)
        counts = starts or (room.record is not None and seq % COMMITS_PER_GAME == 0)
        renews = before is None or deck or ttl_ms != self._ttl_ms or now + ttl_ms > self._until
        if not (renews or counts):
            return None
        decks = {room.deck.slot: len(deck)} if deck and room.deck else {}
        return Charge(now + ttl_ms + ttl_ms // 10, ttl_ms, before is None, decks, starts, counts)

    async def charged(
        self, commit: Callable[[AnyRoom], Awaitable[T | None]], room: AnyRoom, charge: Charge
    ) -> T | None:
        """Raise Refused, or make the commit. The address is charged only if that is stored."""
        assert self._quotas and room.owner
        async with self._quotas.holdings(room.owner) as holdings:
            holdings.hold_room(room.id, charge.until, new=charge.is_new, decks=charge.decks)
            # A public table's game starts by itself, so there is nobody to refuse.
            if charge.starts_a_game and not room.listed:
                holdings.count_game()
            elif charge.counts_a_game and not holdings.count_long_game():
                room = replace(room, record=None)  # The game goes on, with no log and so no recap.
            if (stored := await commit(room)) is not None:
                await holdings.save()
                self._ttl_ms, self._until = charge.ttl_ms, charge.until
        return stored

    async def release(self, room: AnyRoom) -> None:
        if not (self._quotas and room.owner):
            return
        # If this fails, the room is counted until it would have expired.
        with suppress(StoreUnavailable):
            async with self._quotas.holdings(room.owner) as holdings:
                holdings.release_room(room.id)
                await holdings.save()
