"""Work that is in the store until it is done, so that another node does it if this one dies."""

import asyncio
import logging

from tapage_server.store.contract import Job, Store, StoreUnavailable

GRACE_MS = 2000
"""How long a node has to do its own job, before any other may take it."""
BATCH = 50

log = logging.getLogger(__name__)


class JobQueue:
    """Several nodes may run a job at once, so `_run` must be safe to repeat."""

    def __init__(self, store: Store, name: str) -> None:
        self.tasks: dict[Job, asyncio.Task[None]] = {}
        self._store = store
        self._name = name

    async def run(self, job_id: str) -> None:
        """Now, if it is waiting."""
        if job := await self._store.jobs.get(self._name, job_id):
            await self._run(job)

    def run_soon(self, job: Job) -> None:
        if job not in self.tasks:
            self.tasks[job] = asyncio.create_task(self._in_background(job))

    async def run_overdue(self) -> None:
        for job in await self._store.jobs.take(self._name, GRACE_MS, BATCH):
            self.run_soon(job)

    async def _put(self, job: Job) -> None:
        await self._store.jobs.put(self._name, job, self._store.now() + GRACE_MS)

    async def _run(self, job: Job) -> None:
        """Do the job, then `finish` it."""
        raise NotImplementedError

    async def _in_background(self, job: Job) -> None:
        try:
            await self._run(job)
        except StoreUnavailable:
            pass  # It is still queued.
        except Exception:
            log.exception("The job %s of %s failed.", job.id[:8], self._name)
        finally:
            del self.tasks[job]
