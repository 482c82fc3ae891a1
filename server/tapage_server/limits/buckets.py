"""Token buckets: how often something may happen."""

from collections.abc import Callable
from math import ceil
from time import monotonic
from typing import NamedTuple

from tapage_protocol.v1.errors import Reason
from tapage_server.config import flag
from tapage_server.engine.errors import Refused

SWEEP_FROM = 1024


class Rate(NamedTuple):
    per_second: float
    burst: int
    setting: str
    message: str
    clock: Callable[[], float] = monotonic


class Bucket:
    __slots__ = ("_full_at", "_rate")

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._full_at = 0.0

    def take(self) -> None:
        rate, now = self._rate, self._rate.clock()
        full_at = max(self._full_at, now) + 1 / rate.per_second
        # Less a microsecond, so that rounding never costs a burst its last token.
        if (wait := full_at - now - rate.burst / rate.per_second - 1e-6) > 0:
            message = f"{rate.message} ({flag(rate.setting)})."
            raise Refused("rate_limited", message, Reason(rate.setting), ceil(wait * 1000))
        self._full_at = full_at

    def give_back(self) -> None:
        self._full_at -= 1 / self._rate.per_second

    def is_full(self) -> bool:
        return self._full_at <= self._rate.clock()


class Buckets:
    """A bucket for each address. A full one is the same as a new one, so it is forgotten."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: dict[str, Bucket] = {}
        self._sweep_at = SWEEP_FROM

    def __len__(self) -> int:
        return len(self._buckets)

    def of(self, address: str) -> Bucket:
        if len(self._buckets) >= self._sweep_at:
            self._buckets = {key: b for key, b in self._buckets.items() if not b.is_full()}
            self._sweep_at = max(SWEEP_FROM, 2 * len(self._buckets))
        return self._buckets.setdefault(address, Bucket(self._rate))
