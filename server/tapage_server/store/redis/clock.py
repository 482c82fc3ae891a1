"""The clock that all nodes share: Redis's, read as an offset from our monotonic one.

When Redis's clock steps back, the nodes' time goes on, and leads it. The lead shrinks steadily, so
one stored number describes it for every node, new ones included: the instant at which it ends.
"""

import asyncio
import contextlib
import time

from tapage_server.store.contract import StoreUnavailable
from tapage_server.store.redis.deployment import Deployment
from tapage_server.store.redis.layout import CLOCK_KEY
from tapage_server.store.redis.scripts import SET_EVEN_IF_FULL
from tapage_server.store.system_clock import SLEW, STEP_NS, log_step_back

REFRESH_SECONDS = 10.0


class Clock:
    """Redis's time, or this machine's until the first `sync`."""

    def __init__(self) -> None:
        self._offset_ns = time.time_ns() - time.monotonic_ns()
        self._redis_offset_ns: int | None = None
        """Of Redis's own clock at the last `sync`, without any lead."""

    def now(self) -> int:
        return (time.monotonic_ns() + self._offset_ns) // 1_000_000

    async def sync(self, redis: Deployment) -> None:
        """Change the offset only if Redis's reply rules it out, so a slow reply adds no error."""
        asked = time.monotonic_ns()
        # In a cluster, routing by a fixed key makes every node ask the same master.
        (seconds, microseconds), stored = await asyncio.gather(
            redis.call(CLOCK_KEY, (b"TIME",)), redis.call(CLOCK_KEY, (b"GET", CLOCK_KEY))
        )
        answered = time.monotonic_ns()
        theirs = int(seconds) * 1_000_000_000 + int(microseconds) * 1_000
        lead = max(int(stored or 0) - theirs, 0) // SLEW
        offset = min(max(self._offset_ns, theirs + lead - answered), theirs + lead - asked)

        before, self._redis_offset_ns = self._redis_offset_ns, theirs - answered
        if before is None:
            self._offset_ns = offset
            return
        if (back := before - (theirs - asked)) > STEP_NS:
            log_step_back("Redis's", back)
        step, went_forward = offset - self._offset_ns, self._redis_offset_ns - before > STEP_NS
        # A step forward uses up the lead, unless it comes from a lead that another node has set.
        if step < -STEP_NS or (step > STEP_NS and lead and went_forward):
            new_lead = max(lead - step, 0)
            self._offset_ns = offset - lead + new_lead
            await self._share(redis, theirs, new_lead * SLEW)
        else:
            self._offset_ns = offset

    async def keep_in_sync(self, redis: Deployment) -> None:
        while True:
            await asyncio.sleep(REFRESH_SECONDS)
            with contextlib.suppress(StoreUnavailable):
                await self.sync(redis)

    async def _share(self, redis: Deployment, theirs: int, lasting_ns: int) -> None:
        ends, ttl_ms = theirs + lasting_ns, lasting_ns // 1_000_000 + 1
        await SET_EVEN_IF_FULL.run(redis, [CLOCK_KEY], b"%d" % ends, b"PX", ttl_ms)
