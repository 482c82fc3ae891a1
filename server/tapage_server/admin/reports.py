"""Reports of players, stored apart from their room, which they outlive.

A job is queued before a report is written, so that any node lists it and announces it if this one
dies. As with results, every read obeys an erasure, whatever the stored bytes still hold.
"""

import re
from collections.abc import Callable

from msgspec import Struct, msgpack
from msgspec.structs import replace

from tapage_protocol.v1.scalars import Millis
from tapage_server.admin.room_texts import TypedText
from tapage_server.moderation.erasure import NOW, Eraser
from tapage_server.moderation.screening import MASK
from tapage_server.moderation.texts import Place
from tapage_server.results.archive import Archive
from tapage_server.results.job_queue import JobQueue
from tapage_server.results.journal import RoomRef
from tapage_server.results.outbox import Message, Outbox
from tapage_server.store.contract import Job, Store

ALL_REPORTS = "reports"
MOST_REPORTS = 2000
MOST_TEXTS = 100
"""In one report, however often it is sent again."""

_ID = re.compile(r"[0-9a-f]{24}")


class Reporter(Struct, frozen=True):
    """`role` is `player`, `spectator`, `operator` or a key's scope. Only a player has the rest."""

    role: str
    player: str | None = None
    name: str | None = None
    user: str | None = None


class Report(Struct, frozen=True):
    """A report of a `player`, with their name and texts as they were then, unmasked."""

    id: str
    at: Millis
    room: str
    room_id: str
    game: str
    player: str
    name: str
    user: str | None
    address_hash: str | None
    reason: str | None
    reporter: Reporter
    texts: tuple[TypedText, ...]


class _Stored(Struct, frozen=True):
    report: Report
    room: RoomRef


class Reports(JobQueue):
    def __init__(
        self, store: Store, archive: Archive, outbox: Outbox[Message], ttl_ms: int
    ) -> None:
        super().__init__(store, "reports")
        self._archive = archive
        self._outbox = outbox
        self._ttl_ms = ttl_ms

    async def count(self) -> int:
        oldest = (self._store.now() - self._ttl_ms) * 1000
        return len(await self._store.records.read_index(ALL_REPORTS, oldest, MOST_REPORTS))

    async def get(self, report_id: str) -> Report | None:
        if (stored := await self._as_stored(report_id)) is None:
            return None
        return _erased(stored.report, await self._eraser(stored.room))

    async def add(self, report: Report, room: RoomRef) -> bool:
        """False if one with its id was first."""
        records, name = self._store.records, _record_name(report.id)
        stored = msgpack.encode(_Stored(report, room))
        await self._put(job := Job(report.id, msgpack.encode(report.at)))
        # A report that has just expired may still hold this id's places, and they go soon.
        for index in (_room_index(room), ALL_REPORTS):
            await records.remove_from_index(index, report.id)
        await records.put(name, stored, self._ttl_ms, overwrite=False)
        is_first = await records.get(name) == stored
        await self._run(job)
        return is_first

    async def extend(self, again: Report, room: RoomRef) -> None:
        """Add what is new in a report that was sent again. No earlier text makes way for it."""

        def extended(report: Report) -> Report:
            texts = tuple(dict.fromkeys((*report.texts, *again.texts)))[:MOST_TEXTS]
            return replace(report, texts=texts, reason=again.reason or report.reason)

        await self._update(again.id, extended)
        await self._scrub(again.id, await self._eraser(room))

    async def delete(self, report_id: str) -> None:
        await self._store.records.remove_from_index(ALL_REPORTS, report_id)
        await self._store.records.delete(_record_name(report_id))

    async def erase(self, room: RoomRef, eraser: Eraser) -> None:
        for report_id in await self._archive.names_in(_room_index(room)):
            await self._scrub(report_id, eraser.as_of(NOW))

    async def _run(self, job: Job) -> None:
        if stored := await self._as_stored(job.id):
            report, records = stored.report, self._store.records
            await records.add_to_index(_room_index(stored.room), report.id, self._ttl_ms)
            # An erasure may have come and gone while the report was on its way.
            await self._scrub(report.id, await self._eraser(stored.room))
            await records.add_to_index(ALL_REPORTS, report.id, self._ttl_ms)
            id_ = f"report {report.id} {report.at}"
            await self._outbox.deliver(
                Message(
                    id_, "report_filed", report.at, stored.room.id, report.room, report_id=report.id
                )
            )
        await self._store.jobs.finish(self._name, job)

    async def _as_stored(self, report_id: str) -> _Stored | None:
        stored = _ID.fullmatch(report_id) and await self._store.records.get(_record_name(report_id))
        return msgpack.decode(stored, type=_Stored) if stored else None

    async def _eraser(self, room: RoomRef) -> Eraser:
        return Eraser((await self._archive.withheld(room)).erased_seats)

    async def _scrub(self, report_id: str, eraser: Eraser) -> None:
        if eraser.seats:
            await self._update(report_id, lambda report: _erased(report, eraser))

    async def _update(self, report_id: str, change: Callable[[Report], Report]) -> None:
        async def changed(record: bytes) -> bytes:
            stored = msgpack.decode(record, type=_Stored)
            return msgpack.encode(replace(stored, report=change(stored.report)))

        await self._archive.update(_record_name(report_id), changed)


def _erased(report: Report, eraser: Eraser) -> Report:
    """The reason goes with either person, since it is by one and about the other."""
    if not eraser.seats:
        return report
    reason, reporter = report.reason and MASK, report.reporter
    if report.player in eraser.seats:
        report = replace(report, name=MASK, user=None, address_hash=None, reason=reason)
    if reporter.player in eraser.seats:
        report = replace(report, reporter=replace(reporter, name=MASK, user=None), reason=reason)
    kept = (one for one in report.texts if eraser.text(one.text, Place(seat=one.player)) != MASK)
    return replace(report, texts=tuple(one for one in kept if one.player not in eraser.seats))


def _record_name(report_id: str) -> str:
    return f"report:{report_id}"


def _room_index(room: RoomRef) -> str:
    return f"reports:room:{room.id}{room.incarnation}"
