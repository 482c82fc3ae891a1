"""A job that an earlier release queued is never lost, wherever its move is cut short."""

from unittest.mock import patch

import pytest
from msgspec import json, msgpack

from tapage_server.results.webhooks.jobs import QUEUE, upgrade
from tapage_server.runtime.upgrade import OLD_WEBHOOKS, renamed
from tapage_server.store.contract import Job, StoreUnavailable

NEVER = 2**50


@pytest.mark.parametrize("cut_at", ["put", "finish"])
@pytest.mark.parametrize(("old", "new"), [(OLD_WEBHOOKS, QUEUE), ("outbox", renamed("outbox"))])
async def test_it_stays_until_it_has_arrived(server, old, new, cut_at):
    services = server.node.services
    jobs, now = services.store.jobs, services.store.now()
    webhook = {"body": json.encode({"type": "room_closed", "data": {"room": "BCDFGH"}})}
    payloads = {
        OLD_WEBHOOKS: webhook | {"since": now, "failures": 2},
        "outbox": {"room_id": "still being opened", "previous": None, "at": now},
    }
    await jobs.put(old, job := Job("id", msgpack.encode(payloads[old])), NEVER)

    def move():
        return upgrade(job, services) if old == OLD_WEBHOOKS else services.outbox.run(job.id)

    with patch.object(jobs, cut_at, side_effect=StoreUnavailable), pytest.raises(StoreUnavailable):
        await move()
    assert await jobs.get(old, job.id) == job
    await move()
    assert (await jobs.count(old), await jobs.count(new)) == (0, 1)
