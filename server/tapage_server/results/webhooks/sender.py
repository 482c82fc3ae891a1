"""Webhooks: each is a job in the store until it is delivered, so that any node can send it."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Self

from msgspec import msgpack
from msgspec.structs import replace

from tapage_server.config import Config
from tapage_server.results import expiries
from tapage_server.results.outbox import Message
from tapage_server.results.webhooks.jobs import QUEUE, Delivery, job_for, upgrade
from tapage_server.results.webhooks.receiver import TIMEOUT_SECONDS, FailedAttempt, Receiver
from tapage_server.runtime.codec import Unreadable
from tapage_server.runtime.services import Services
from tapage_server.runtime.upgrade import OLD_WEBHOOKS
from tapage_server.store.contract import Job, StoreUnavailable

LEASE_MS = int(TIMEOUT_SECONDS * 1000) + 5000
POLL_SECONDS = 1.0
AT_ONCE = 32
RETRY_SECONDS = (2, 5, 10, 20, 60, 300, 900, 1800)
"""After each failure. The last one repeats."""
JITTER = 0.2
GIVE_UP_MS = 24 * 3600 * 1000

log = logging.getLogger(__name__)


class WebhookSender:
    """`async with` runs it. Nothing that it does holds up a room."""

    def __init__(self, config: Config, services: Services) -> None:
        self._config = config
        self._services = services
        self._store = services.store
        self._receiver = Receiver(config)
        self._receiver_is_gone = False
        self._expiries = expiries.Expiries(services, self.enqueue)
        self._wake = asyncio.Event()
        self._sending: set[asyncio.Task[None]] = set()
        services.outbox.handlers.append(self.enqueue)
        services.announces_rooms = True

    async def __aenter__(self) -> Self:
        shortest_ttl_ms = min(self._services.room_ttl_ms, self._services.keyed_room_ttl_ms)
        loops = (
            self._send_for_ever(),
            _repeat(partial(self._drain, expiries.QUEUE, self._expiries.check), POLL_SECONDS),
            _repeat(self._expiries.find_rooms, shortest_ttl_ms / 2000),
            _repeat(self._upgrade_old_jobs, POLL_SECONDS),
        )
        self._loops = [asyncio.create_task(loop) for loop in loops]
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in (tasks := [*self._loops, *self._sending]):
            task.cancel()
        await asyncio.wait(tasks)
        await self._receiver.close()

    async def enqueue(self, message: Message) -> None:
        """The outbox's handler. The second half of the backlog is kept for results and reports."""
        jobs, most, now = self._store.jobs, self._config.max_webhook_backlog, self._store.now()
        if await jobs.count(QUEUE) >= (most if message.result or message.report_id else most // 2):
            self._drop(message.type, "the backlog is full (--max-webhook-backlog)")
            return
        await jobs.put(QUEUE, job_for(message, now), now, overwrite=False)
        self._wake.set()

    async def _upgrade_old_jobs(self) -> None:
        """Even those that aren't due, since they hold players' names."""
        await self._drain(OLD_WEBHOOKS, partial(upgrade, services=self._services), GIVE_UP_MS)

    async def _drain(
        self, queue: str, run: Callable[[Job], Awaitable[None]], ahead_ms: int = 0
    ) -> None:
        """Run all that is due. A job that fails is taken again once its lease has run out."""
        while jobs := await self._store.jobs.take(queue, LEASE_MS, AT_ONCE, ahead_ms):
            for job in jobs:
                try:
                    await run(job)
                except StoreUnavailable:
                    raise
                except Unreadable:
                    pass  # A later release's room is left to that release.
                except Exception:
                    log.exception("Job %s of the queue %s failed.", job.id, queue)
            await asyncio.sleep(0)  # The memory store never waits.

    async def _send_for_ever(self) -> None:
        jobs, metrics = self._store.jobs, self._services.metrics
        while True:
            self._wake.clear()
            with suppress(StoreUnavailable):
                metrics.webhook_backlog.set(backlog := await jobs.count(QUEUE))
                free = 0 if self._receiver_is_gone else AT_ONCE - len(self._sending)
                if backlog and free:
                    for job in await jobs.take(QUEUE, LEASE_MS, free):
                        self._sending.add(task := asyncio.create_task(self._deliver(job)))
                        task.add_done_callback(self._sent)
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._wake.wait()

    def _sent(self, task: asyncio.Task[None]) -> None:
        self._sending.discard(task)
        self._wake.set()

    async def _deliver(self, job: Job) -> None:
        # If the store is away, the job's lease runs out, and it is taken again.
        with suppress(StoreUnavailable):
            delivery = msgpack.decode(job.payload, type=Delivery)
            if failure := await self._attempt(job.id, delivery):
                if failure.status == HTTPStatus.GONE:
                    self._receiver_is_gone = True
                    self._drop(job.id, "status 410. The others wait until this server is restarted")
                elif self._store.now() >= delivery.queued_at + GIVE_UP_MS:
                    self._drop(job.id, "it has failed for a day")
                else:
                    await self._retry_later(job.id, delivery, failure)
                    return
            await self._store.jobs.finish(QUEUE, job)

    async def _attempt(self, job_id: str, delivery: Delivery) -> FailedAttempt | None:
        """A result or a report is read anew each time, so that erasures and deletions apply."""
        subject: dict[str, object] = {}
        if delivery.result_id:
            stored = await self._services.archive.result(delivery.result_id)
            subject["result"] = stored.result if stored else None
        if delivery.report_id:
            subject["report"] = await self._services.reports.get(delivery.report_id)
        for name, found in subject.items():
            if found is None:
                self._drop(job_id, f"its {name} was deleted, or is past --{name}-ttl-seconds")
                return None
        failure = await self._receiver.post(job_id, delivery.body(subject))
        self._services.metrics.webhooks.labels("failed" if failure else "delivered").inc()
        return failure

    async def _retry_later(self, job_id: str, delivery: Delivery, failure: FailedAttempt) -> None:
        backoff = RETRY_SECONDS[min(delivery.failures, len(RETRY_SECONDS) - 1)]
        wait_ms = 1000 * max(backoff, failure.retry_after_seconds) * random.uniform(1, 1 + JITTER)
        now = self._store.now()
        due = int(min(now + wait_ms, delivery.queued_at + GIVE_UP_MS))
        level = logging.DEBUG if delivery.failures else logging.WARNING
        message = "Webhook %s failed: %s. It is tried again in %d s."
        log.log(level, message, job_id, failure.cause, (due - now) // 1000)
        again = replace(delivery, failures=delivery.failures + 1)
        await self._store.jobs.put(QUEUE, Job(job_id, msgpack.encode(again)), due)

    def _drop(self, what: str, why: str) -> None:
        self._services.metrics.webhooks.labels("dropped").inc()
        log.error("Webhook %s is dropped: %s.", what, why)


async def _repeat(work: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        try:
            await work()
        except StoreUnavailable:
            await asyncio.sleep(POLL_SECONDS)
        else:
            await asyncio.sleep(seconds)
