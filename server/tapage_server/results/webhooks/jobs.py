"""A webhook as it waits in the store. It holds nothing of any player."""

from collections.abc import Mapping
from datetime import UTC, datetime
from hashlib import blake2s

from msgspec import Struct, json, msgpack

from tapage_protocol.v1.scalars import Millis
from tapage_server.results.outbox import Message
from tapage_server.runtime.room_ids import public_id
from tapage_server.runtime.services import Services
from tapage_server.runtime.upgrade import OLD_WEBHOOKS, read_old_webhook
from tapage_server.runtime.upkeep.registration import room_with_code
from tapage_server.store.contract import Job

QUEUE = "deliveries"


class Delivery(Struct, frozen=True):
    type: str
    at: Millis
    code: str
    room_id: str | None
    """The public one. None if an earlier release queued this, and the room is gone."""
    result_id: str | None
    queued_at: Millis
    failures: int = 0
    report_id: str | None = None

    def body(self, subject: Mapping[str, object]) -> bytes:
        data = {"room": self.code, "room_id": self.room_id, **subject}
        timestamp = datetime.fromtimestamp(self.at / 1000, UTC)
        return json.encode({"type": self.type, "timestamp": timestamp, "data": data})


def job_for(message: Message, now: Millis) -> Job:
    result_id = message.result.id if message.result else None
    room_id = public_id(message.room_id)
    delivery = Delivery(
        message.type, message.at, message.code, room_id, result_id, now, report_id=message.report_id
    )
    # A result's id opens its recap, so it stays out of headers and logs.
    job_id = f"msg_{blake2s(message.id.encode(), digest_size=12).hexdigest()}"
    return Job(job_id, msgpack.encode(delivery))


async def upgrade(job: Job, services: Services) -> None:
    """Move a job out of the old queue, less its copy of a result."""
    store, (kind, code, result_id, since, failures) = services.store, read_old_webhook(job)
    if result_id:
        stored = await services.archive.result(result_id)
        room_id = stored.room_id if stored else None
    else:
        room_id = None if kind == "room_closed" else await room_with_code(store, code)
    public = public_id(room_id) if room_id else None
    delivery = Delivery(kind, since, code, public, result_id, since, failures)
    await store.jobs.put(QUEUE, Job(job.id, msgpack.encode(delivery)), since, overwrite=False)
    await store.jobs.finish(OLD_WEBHOOKS, job)
