"""The table: the trials that are run, and which of their figures stand beside Colyseus's."""

from typing import NamedTuple

from benchmarks.cost.servers import Setup
from benchmarks.cost.trial import BUSY, HUMAN_PACE

# The machine's speed drifts, so Colyseus runs amid the trials that it is compared with.
TRIALS = {
    "sqlite": (Setup(store="sqlite"), HUMAN_PACE),
    "memory": (Setup(), HUMAN_PACE),
    "colyseus": (Setup("colyseus"), HUMAN_PACE),
    "redis": (Setup(store="redis"), HUMAN_PACE),
    "spread": (Setup(store="redis", nodes=3), HUMAN_PACE),
    "busy": (Setup(), BUSY),
    "colyseus-busy": (Setup("colyseus"), BUSY),
}


class Row(NamedTuple):
    title: str
    trial: str
    figure: str = "cpu_us"
    unit: str = "µs"

    @property
    def against(self) -> str:
        """Colyseus's trial under the same load."""
        return "colyseus-busy" if TRIALS[self.trial][1] is BUSY else "colyseus"


ROWS = [
    Row("CPU per command at a human pace, in memory", "memory"),
    Row("On SQLite, synced", "sqlite"),
    Row("On Redis, its CPU included", "redis"),
    Row("With each room over three nodes", "spread"),
    Row("CPU per command when busy, in memory", "busy"),
    Row("Memory per connection, at 6,000", "memory", "connection_kib", "KiB"),
    Row("p99 to the update, at a human pace", "memory", "update_p99_ms", "ms"),
    Row("p99 to the update, when busy", "busy", "update_p99_ms", "ms"),
    Row("p99 to the reply, at a human pace", "memory", "reply_p99_ms", "ms"),
    Row("p99 to the reply, when busy", "busy", "reply_p99_ms", "ms"),
]
