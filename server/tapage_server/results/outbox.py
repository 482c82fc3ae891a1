"""What must follow a commit, such as storing a result, even if its node dies.

A room and a result are in different cluster slots, so no one write can hold both. A node first
queues a job, then commits with a message in one of the room's lists. Whichever node takes the job
delivers the message if it is there, and drops the job once that commit can no longer happen.
Delivering twice does no harm.
"""

from collections.abc import Awaitable, Callable
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct, msgpack

from tapage_protocol.v1.room import Result
from tapage_protocol.v1.scalars import Millis
from tapage_server.results.job_queue import BATCH, GRACE_MS, JobQueue
from tapage_server.runtime.upgrade import renamed
from tapage_server.store.contract import Job, ListPush, Store, Version

ABANDON_MS = 600_000
"""No commit is in flight for this long."""


class Message(Struct, frozen=True, omit_defaults=True):
    id: str
    type: str
    at: Millis
    room_id: str
    code: str
    result: Result | None = None
    recap: bool = False
    incarnation: str = ""
    report_id: str | None = None


class RecapDeletion(Struct, frozen=True):
    id: str
    """The result's."""
    room_id: str


M = TypeVar("M", Message, RecapDeletion)


class Prepared(NamedTuple):
    append: ListPush
    queue: JobQueue
    job: Job


class _Intent(Struct, frozen=True):
    room_id: str
    previous: Version | None
    at: Millis


class Outbox(JobQueue, Generic[M]):
    def __init__(self, store: Store, name: str, kind: type[M], ttl_ms: int) -> None:
        super().__init__(store, renamed(name))
        self.handlers: list[Callable[[M], Awaitable[None]]] = []
        self._kind: type[M] = kind
        self._plain_name = name
        self._ttl_ms = ttl_ms

    async def prepare(self, message: M, previous: Version | None) -> Prepared:
        """Record the intent. The commit that follows `previous` must make the append."""
        intent = _Intent(message.room_id, previous, self._store.now())
        await self._put(job := Job(message.id, msgpack.encode(intent)))
        append = ListPush(self._list_name(message.id), msgpack.encode(message), self._ttl_ms)
        return Prepared(append, self, job)

    async def deliver(self, message: M) -> None:
        """Now. A message that follows no commit needs no more than this."""
        for handle in self.handlers:
            await handle(message)

    async def holds(self, room_id: str, message_id: str) -> bool:
        """Whether this message was committed, and still awaits delivery."""
        return bool(await self._store.read_list(room_id, self._list_name(message_id)))

    async def run(self, job_id: str) -> None:
        if job := await self._store.jobs.get(self._plain_name, job_id):
            await self._take_over(job)
        await super().run(job_id)

    async def run_overdue(self) -> None:
        for job in await self._store.jobs.take(self._plain_name, GRACE_MS, BATCH):
            await self._take_over(job)
            self.run_soon(job)
        await super().run_overdue()

    async def _take_over(self, job: Job) -> None:
        """From an earlier release's queue."""
        await self._put(job)
        await self._store.jobs.finish(self._plain_name, job)

    def _list_name(self, message_id: str) -> str:
        return f"{self._plain_name}:{message_id}"

    async def _run(self, job: Job) -> None:
        store, intent = self._store, msgpack.decode(job.payload, type=_Intent)
        name = self._list_name(job.id)
        # The version is read first: if it has moved on, the list is as it will stay.
        (version,) = await store.versions([intent.room_id])
        if items := await store.read_list(intent.room_id, name):
            await self.deliver(msgpack.decode(items[0], type=self._kind))
            await store.delete_list(intent.room_id, name)
        elif version == intent.previous and store.now() < intent.at + ABANDON_MS:
            return
        await store.jobs.finish(self._name, job)
