"""This node's copy of a room, kept in step with the store. It returns what changed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import getrandbits
from time import perf_counter
from typing import Any, NamedTuple

from tapage_protocol.v1.message import Event
from tapage_protocol.v1.scalars import Millis
from tapage_server.engine.scene import Moment
from tapage_server.limits.room_quota import RoomQuota
from tapage_server.moderation import recent_texts, text_ids
from tapage_server.rooms import parts
from tapage_server.rooms.chat import is_chat
from tapage_server.rooms.deadlines import next_deadline
from tapage_server.rooms.projection import Projection
from tapage_server.rooms.room import AnyRoom
from tapage_server.runtime import codec, side_effects
from tapage_server.runtime.codec import History, HistoryEntry, StoredDeck, Unreadable, encode
from tapage_server.runtime.rewrite import Rewrite
from tapage_server.runtime.services import Services
from tapage_server.runtime.upgrade import upgraded
from tapage_server.runtime.upkeep.registration import Registration
from tapage_server.store.contract import Commit, ListPush, StoreUnavailable, Version

_OF_A_LINE = frozenset({"chat", "receipts", "bot_moves", "unaired", "retracted"})
"""A line of chat that changes no other part adds nothing to the game's log."""


class RoomGone(Exception):
    """The store has no such room."""


class Transition(NamedTuple):
    before: AnyRoom
    room: AnyRoom
    entries: Sequence[HistoryEntry[Event]]
    """What led from one to the other. Empty if the history doesn't join them."""
    projection: Projection

    @property
    def freed_code(self) -> str | None:
        code = self.before.code
        return code if self.room.closed or self.room.code != code else None


class RoomReplica:
    """Not safe for concurrent calls."""

    room: AnyRoom
    projection: Projection

    def __init__(
        self,
        room_id: str,
        services: Services,
        pushes: Callable[[AnyRoom, AnyRoom, HistoryEntry[Event]], list[ListPush]],
    ) -> None:
        self.id = room_id
        self._pushes = pushes
        self.version: Version | None = None
        """None until the room is read or created, and once it is lost."""
        self.deadline: Millis | None = None
        self.stale = True
        """Whether the store may hold something newer, which pub/sub won't bring."""
        self.wrote_last = False
        """Whether this node made the room's latest commit."""
        self.registration = Registration(room_id, services)
        self._quota = RoomQuota(services.quotas)
        self._services = services
        self._store = services.store
        self._at: Millis = 0
        self._renewed_at: Millis = 0
        """When the last commit other than chat was made. Whoever chats here came in by one."""
        self._deck: StoredDeck[Any] | None = None

    @property
    def seq(self) -> int:
        return self.version.seq if self.version else 0

    def moment(self) -> Moment:
        # Nodes' clocks differ a little, and a room's time never runs backwards.
        now = max(self._store.now(), self._at)
        cards = self._deck.cards if self._deck and self.room.deck else None
        services = self._services
        return Moment(now, services.random, cards, services.has_room_for_recaps, services.site)

    def lacks_deck(self) -> bool:
        if self.version is None or (label := self.room.deck) is None:
            return False
        return self._deck is None or self._deck.digest != label.digest

    def mark_stale(self) -> None:
        self.stale = True

    def forget(self) -> None:
        self.version, self.stale = None, True

    async def commit(
        self, room: AnyRoom, moment: Moment, rewrite: Rewrite | None = None
    ) -> Transition | None:
        """Store the next state. None if another node was first, or if its new code is taken."""
        before, seq = self.room if self.version else None, self.seq + 1
        # Chat leaves the room's expiry as it is, with all that is timed to last as long.
        since = (is_chat(moment.events) and self._renewed_at) or moment.now
        ttl_ms, deck, attachment = self._services.ttl_ms(room), self._deck, None
        if room.deck and moment.deck and not (deck and deck.cards is moment.deck):
            attachment = encode(deck := StoredDeck(room.deck.digest, moment.deck))
        store = partial(self._store_next, seq, moment, since, ttl_ms, attachment, rewrite)
        charge = not rewrite and self._quota.charge_for(
            before, room, seq, since, ttl_ms, attachment
        )
        transition = await (self._quota.charged(store, room, charge) if charge else store(room))
        if transition:
            if attachment:
                self._deck = deck
            if room.closed:
                await self._quota.release(room)
        return transition

    async def _store_next(
        self,
        seq: int,
        moment: Moment,
        since: Millis,
        ttl_ms: int,
        attachment: bytes | None,
        rewrite: Rewrite | None,
        room: AnyRoom,
    ) -> Transition | None:
        services, previous = self._services, self.version
        before = self.room if previous else room
        if not self.registration.covers(room.code, since, ttl_ms):
            old_code = before.code if previous else None
            if not await self.registration.renew(room.code, old_code, since, ttl_ms):
                return None
        room = text_ids.pin_hash_key(before, recent_texts.note(before, upgraded(room), moment))
        afresh = previous is None or parts.starts_afresh(before, room)
        replaced = parts.replaced(None if afresh else before, room)
        written = codec.write_parts(room, replaced)
        projection = (
            Projection.of(room) if afresh else self.projection.after(before, room, replaced)
        )
        version = Version(seq, getrandbits(48).to_bytes(6).hex())
        entry = HistoryEntry(
            *version, moment.now, tuple(moment.events), tuple(moment.secrets), room.game
        )
        history, new_log = rewrite or ((), ())
        appends, milestones = [], None
        is_only_chat = projection.reach.changed <= _OF_A_LINE and is_chat(moment.events)
        if not is_only_chat:
            appends = side_effects.log_appends(
                before, room, moment, projection, new_log, ttl_ms, services
            )
        if not (projection.reach.changed <= side_effects.OF_A_MOVE or is_only_chat):
            milestones = await side_effects.prepare(
                before, previous, room, moment, projection, services
            )
            appends += milestones.appends
        commit = Commit(
            previous,
            version,
            codec.write_header(room) if afresh else b"",
            encode(entry),
            written,
            attachment,
            room.deck.slot if room.deck else "",
            appends + self._pushes(before, room, entry),
            history,
            bool(room.closed or rewrite or moment.deleted_recap),
        )
        # If the reply is lost, only the store knows. The commit is never sent again.
        self.stale, began = True, perf_counter()
        if not await self._store.commit(self.id, commit, max(since + ttl_ms - moment.now, 1)):
            services.metrics.conflicts.inc()
            return None
        services.metrics.commit_seconds.observe(perf_counter() - began)
        self.stale, self.wrote_last = False, True
        if milestones:
            milestones.finish(room, services)
        return self._adopt(version, Transition(before, room, (entry,), projection))

    async def withdraw(self, room: AnyRoom) -> None:
        """Free the code and the place of a room whose first commit failed, unless it was stored."""
        with suppress(StoreUnavailable):
            if await self._store.versions([self.id]) == [None]:
                await self.registration.withdraw(room.code)

    def follow(self, commit: Commit) -> Transition | None:
        """Take another node's commit, if it comes next. After a gap the replica is stale."""
        if self.version is not None and commit.previous == self.version:
            with suppress(Unreadable):
                entries = (codec.read_entry(commit.entry),)
                if commit.state:
                    return self._receive_whole(commit.version, codec.read_room(commit), entries)
                replaced = codec.read_parts(self.room.game, commit.parts)
                return self._receive(commit.version, replaced, entries)
        self.stale |= commit.version.seq > self.seq
        return None

    async def refresh(self, since_seq: int | None = None) -> tuple[Transition | None, History]:
        """Take the store's state, or raise RoomGone or Unreadable.

        Returns what changed, and the history that is kept from `since_seq` or before.
        """
        try:
            lacked_deck, version = self.lacks_deck(), self.version
            if lacked_deck:
                await self._fetch_deck()
            result = await self._read(since_seq)
            # The deck may be that of a later state than ours. If there is none, it is damaged.
            if lacked_deck and self.version == version and self.lacks_deck():
                raise Unreadable("its deck is damaged")
        except (RoomGone, Unreadable):
            self.forget()
            raise
        return result

    async def _fetch_deck(self) -> None:
        assert self.room.deck is not None
        stored, self._deck = await self._store.attachment(self.id, self.room.deck.slot), None
        with suppress(Unreadable):
            self._deck = codec.decode_stored_deck(self.room.game, stored or b"")

    async def _read(self, since_seq: int | None) -> tuple[Transition | None, History]:
        wanted = [seq for seq in (since_seq, self.seq) if seq]
        snapshot = await self._store.read(self.id, min(wanted, default=None))
        self.stale = False
        if snapshot is None:
            raise RoomGone
        if snapshot.version == self.version and since_seq is None:
            return None, ()
        room = codec.read_room(snapshot)
        history = codec.read_history(snapshot, self._store.now())
        ours = self.version
        if ours and any(e.seq == ours.seq and (e.lost or e.commit == ours.commit) for e in history):
            unseen = [entry for entry in history if entry.seq > ours.seq]
            return self._receive_whole(snapshot.version, room, unseen) if unseen else None, history
        # It is new here, was rolled back, or has moved on further than its history reaches.
        self.registration.forget()
        return self._receive_whole(snapshot.version, room, ()), history

    def _receive(self, version: Version, replaced: parts.Parts, entries: History) -> Transition:
        before, room = self.room, codec.with_parts(self.room, replaced)
        projection = self.projection.after(before, room, replaced)
        self.wrote_last = False
        return self._adopt(version, Transition(before, room, entries, projection))

    def _receive_whole(self, version: Version, room: AnyRoom, entries: History) -> Transition:
        before = self.room if self.version else room
        if self.version and not parts.starts_afresh(before, room):
            return self._receive(version, parts.replaced(before, room), entries)
        self.wrote_last = False
        return self._adopt(version, Transition(before, room, entries, Projection.of(room)))

    def _adopt(self, version: Version, transition: Transition) -> Transition:
        before, room, entries, self.projection = transition
        if room.game != before.game:
            self._deck = None
        self.version, self.room, self.deadline = version, room, next_deadline(room)
        for entry in entries:
            self._at = entry.at
            if not is_chat(entry.events):
                self._renewed_at = entry.at
        return transition
