"""Telling the operator why the store is unavailable, without flooding the log."""

import logging
from collections.abc import Callable
from math import inf
from time import monotonic

from tapage_server.store.contract import StoreUnavailable

NEW_CAUSE_SECONDS = 2.0
SAME_CAUSE_SECONDS = 60.0

log = logging.getLogger(__name__)


class Outage:
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock = clock
        self._cause = ""
        self._logged_at = -inf

    def report(self, error: StoreUnavailable) -> None:
        cause, now = str(error), self._clock()
        quiet = SAME_CAUSE_SECONDS if cause == self._cause else NEW_CAUSE_SECONDS
        if now - self._logged_at >= quiet:
            self._cause, self._logged_at = cause, now
            log.warning("Games are waiting. %s", cause)
