"""What a node counts, for Prometheus.

Where PROMETHEUS_MULTIPROC_DIR is set, as it is for workers, the counts are files that they share.
"""

import os
from typing import Final, get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from tapage_protocol.v1.errors import ErrorCode
from tapage_server.registry import GAMES

_DROP_REASONS = (
    "allowed_origins",
    "idle_seconds",
    "max_connections",
    "max_connections_per_address",
    "max_unsent_bytes",
)
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5)


class Metrics:
    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        self.connections = self._gauge("connections", "Open WebSocket connections")
        self.rooms = self._gauge("rooms", "Rooms running here; one may run on several nodes")
        self.store_down = self._gauge("store_down", "Processes that can't write to the store")
        self.store_fullness = self._shared_gauge("store_fullness", "How full the store is, 0 to 1")
        self.recaps_paused = self._gauge("recaps_paused", "Processes with no room for new recaps")
        self.commit_seconds = self._histogram("commit_seconds", "Time to store a commit")
        self.timer_lateness = self._histogram("timer_lateness_seconds", "How late deadlines fire")
        self.conflicts = self._counter("conflicts", "Commits that lost to another node's")
        self.failures = self._counter("room_failures", "Rooms that failed or couldn't be read")
        self.dropped = self._counter("dropped_clients", "Connections dropped or refused", "reason")
        self.slowed = self._counter("slowed_work", "Work that waited for its address's budget")
        self.commands = self._counter("commands", "Commands, by `ok` or error code", "outcome")
        self.stored_rooms = self._shared_gauge("stored_rooms", "Rooms in the store")
        self.games_started = self._counter("games_started", "Games started", "game")
        self.games_finished = self._counter("games_finished", "Games finished", "game")
        self.reports = self._counter("reports", "Reports of players")
        self.webhook_backlog = self._shared_gauge("webhook_backlog", "Webhooks that await delivery")
        self.webhooks = self._counter("webhooks", "Attempts to send a webhook", "outcome")
        # Prometheus sees no increase in a counter that first appears above zero.
        for counter, labels in (
            (self.commands, get_args(ErrorCode)),
            (self.dropped, _DROP_REASONS),
            (self.games_started, GAMES),
            (self.games_finished, GAMES),
            (self.webhooks, ("delivered", "failed", "dropped")),
        ):
            for label in labels:
                counter.labels(label)
        self.accepted = self.commands.labels("ok")

    def render(self) -> bytes:
        if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
            return generate_latest(self._registry)
        registry = CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return generate_latest(registry)

    def _gauge(self, name: str, about: str) -> Gauge:
        return Gauge(f"tapage_{name}", about, registry=self._registry, multiprocess_mode="livesum")

    def _shared_gauge(self, name: str, about: str) -> Gauge:
        """One that every process reads from the store, so that theirs must not be added up."""
        mode: Final = "livemostrecent"
        return Gauge(f"tapage_{name}", about, registry=self._registry, multiprocess_mode=mode)

    def _counter(self, name: str, about: str, *labels: str) -> Counter:
        return Counter(f"tapage_{name}", about, labels, registry=self._registry)

    def _histogram(self, name: str, about: str) -> Histogram:
        return Histogram(f"tapage_{name}", about, registry=self._registry, buckets=_SECONDS)
