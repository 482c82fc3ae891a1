"""The token bucket that every limit uses: of commands, of games a day, of processor time."""

from collections.abc import Callable
from math import ceil
from time import monotonic
from typing import Generic, NamedTuple, TypeVar

from tapage_protocol.v1.errors import Reason
from tapage_server.config import flag
from tapage_server.engine.errors import Refused

SWEEP_FROM = 1024
ROUNDING = 0.001
"""A bucket may be short of this much of a token, so that rounding never costs a burst its last."""


class Rate(NamedTuple):
    per_second: float
    burst: float
    setting: str
    message: str
    clock: Callable[[], float] = monotonic

    def refusal(self, wait_seconds: float) -> Refused:
        message, wait_ms = f"{self.message} ({flag(self.setting)}).", round(wait_seconds * 1000, 2)
        return Refused("rate_limited", message, Reason(self.setting), ceil(wait_ms))


class Bucket:
    """Its whole state is the time when it is full again."""

    __slots__ = ("full_at", "rate")

    def __init__(self, rate: Rate, full_at: float = 0.0) -> None:
        self.rate, self.full_at = rate, full_at

    def take(self) -> None:
        """Spend a token, or raise Refused."""
        per_second, burst, _, _, clock = self.rate
        now = clock()
        full_at = max(self.full_at, now) + 1 / per_second
        if (wait := full_at - now - burst / per_second) > ROUNDING / per_second:
            raise self.rate.refusal(wait)
        self.full_at = full_at

    def seconds_until(self, tokens: float) -> float:
        """How long until it holds so many. Zero or less if it does."""
        rate = self.rate
        return max(self.full_at - rate.clock(), 0) - (rate.burst - tokens) / rate.per_second

    def spend(self, tokens: float) -> None:
        """It may go into debt."""
        self.full_at = max(self.full_at, self.rate.clock()) + tokens / self.rate.per_second

    def give_back(self) -> None:
        self.full_at -= 1 / self.rate.per_second

    def is_full(self) -> bool:
        return self.full_at <= self.rate.clock()


B = TypeVar("B", bound=Bucket)


class Buckets(Generic[B]):
    """A bucket for each address. A full one is the same as a new one, so it is forgotten."""

    def __init__(self, new_bucket: Callable[[], B]) -> None:
        self._new_bucket = new_bucket
        self._buckets: dict[str, B] = {}
        self._sweep_at = SWEEP_FROM

    def __len__(self) -> int:
        return len(self._buckets)

    def of(self, address: str) -> B:
        if (bucket := self._buckets.get(address)) is None:
            if len(self._buckets) >= self._sweep_at:
                self._buckets = {key: b for key, b in self._buckets.items() if not b.is_full()}
                self._sweep_at = max(SWEEP_FROM, 2 * len(self._buckets))
            bucket = self._buckets[address] = self._new_bucket()
        return bucket
