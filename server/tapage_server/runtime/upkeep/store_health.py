"""Whether the store does all that play needs, for `/readyz`, the log and the metrics."""

import asyncio
import logging
from contextlib import suppress
from math import inf
from time import monotonic

from tapage_server.runtime.services import Services
from tapage_server.store.contract import StoreUnavailable

ANSWER_SECONDS = 1.0
"""How long one probe answers for, so that asking more often puts no more load on the store."""
RECAPS_STOP_AT = 0.8
"""The rest of the store is kept for live games and results."""
RECAPS_RESUME_AT = 0.75

log = logging.getLogger(__name__)


class StoreHealth:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._probing = asyncio.Lock()
        self._probed_at = -inf
        self._passed = True

    async def is_ready(self) -> bool:
        async with self._probing:
            if monotonic() - self._probed_at >= ANSWER_SECONDS:
                try:
                    await self._services.leases.renew()
                    await self._services.store.probe()
                    self._passed = True
                except StoreUnavailable as error:
                    self._services.outage.report(error)
                    self._passed = False
                self._probed_at = monotonic()
                self._services.metrics.store_down.set(not self._passed)
            return self._passed

    async def renew_lease(self) -> bool:
        """Whether the store took that write. A probe that failed is then tried again."""
        # This needs all of a cluster's masters, and the lease only one.
        with suppress(StoreUnavailable):
            await self.check_fullness()
        try:
            await self._services.leases.renew()
        except StoreUnavailable as error:
            self._services.outage.report(error)
            self._services.metrics.store_down.set(1)
            return False
        self._services.metrics.store_down.set(not (self._passed or await self.is_ready()))
        return True

    async def check_fullness(self) -> None:
        services = self._services
        fullness, had_room = await services.store.fullness(), services.has_room_for_recaps
        has_room = fullness < (RECAPS_STOP_AT if had_room else RECAPS_RESUME_AT)
        services.has_room_for_recaps = has_room
        services.metrics.store_fullness.set(fullness)
        services.metrics.recaps_paused.set(not has_room)
        if had_room and not has_room:
            log.warning(
                "The store is %.0f%% full, so games that end now get no recap. "
                "Give it more room, or delete results.",
                100 * fullness,
            )
        elif has_room and not had_room:
            log.info("The store is %.0f%% full, and recaps are kept again.", 100 * fullness)
