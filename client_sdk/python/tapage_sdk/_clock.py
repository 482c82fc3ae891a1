"""Estimates the server's clock from round trips timed on a monotonic one."""

from math import inf
from typing import NamedTuple

from tapage_protocol.v1.scalars import Millis

FRESH = 30.0
"""How long a round trip is kept, and the estimate trusted without any sign that it is right."""
TOLERANCE = 0.025
ENOUGH_TRIPS = 3
"""On a link too slow to meet the tolerance, the best of this many round trips will do."""


class _Sample(NamedTuple):
    trip: float
    offset: float
    at: float


class ServerClock:
    """Local times are seconds on a monotonic clock, so the device's date doesn't matter."""

    def __init__(self) -> None:
        self.trusted_until = -inf
        """When it will want another round trip."""
        self._samples: list[_Sample] = []
        """The quickest first."""

    def observe(self, server_now: Millis, sent_at: float, now: float) -> None:
        trip, offset = now - sent_at, server_now / 1000 - (sent_at + now) / 2
        # Two samples that can't both be true mean that our clock stood still during a sleep.
        kept = [
            old
            for old in self._samples
            if now - old.at < FRESH and abs(old.offset - offset) <= (old.trip + trip) / 2 + 0.001
        ]
        # An estimate is off by half its round trip at most, so the quickest is the best.
        self._samples = sorted([*kept, _Sample(trip, offset, now)])
        exact = self._samples[0].trip <= 2 * TOLERANCE or len(self._samples) >= ENOUGH_TRIPS
        self.trusted_until = now + FRESH if exact else -inf

    def check(self, happened_at: Millis, now: float) -> None:
        """An update that comes on time confirms the estimate, and one that comes early refutes it.

        A late one says nothing: it may have been held up.
        """
        late = (self.read(now) - happened_at) / 1000 - self._samples[0].trip / 2
        if late < -TOLERANCE:
            self.trusted_until = -inf
        elif late <= TOLERANCE and now < self.trusted_until:
            self.trusted_until = now + FRESH

    def read(self, now: float) -> Millis:
        return round((now + self._samples[0].offset) * 1000)
