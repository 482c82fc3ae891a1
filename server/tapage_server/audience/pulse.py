"""What `pulse` carries: how many watch or queue, drum beats, reactions, and the audience's vote.

Each node counts its own, and tells the others in signals that aren't stored.
"""

import asyncio
from collections import Counter
from contextlib import suppress

from msgspec import Struct, field, msgpack
from msgspec.structs import replace

from tapage_protocol.codec import DECODE_ERRORS
from tapage_protocol.v1.commands import React
from tapage_protocol.v1.frames import Audience, Pulse
from tapage_server.audience.reactions import ReactionLimiter
from tapage_server.runtime.broadcast.subscriber import Subscriber
from tapage_server.runtime.follower import Follower
from tapage_server.runtime.live_room import LiveRoom
from tapage_server.runtime.services import Services
from tapage_server.store.contract import StoreUnavailable

PULSE_SECONDS = 0.25
REPEAT_MS = 2000
"""A share is a signal, which may be lost, so a node repeats its own."""
FORGET_MS = 6000


class NodeCounts(Struct, frozen=True, omit_defaults=True):
    node: str
    watchers: int
    drums: int = 0
    reactions: dict[str, int] = field(default_factory=dict)


_read_share = msgpack.Decoder(NodeCounts).decode


class Pulses(Follower):
    """It pulses only while something changes, so a quiet room costs nothing."""

    commands = (React,)

    def __init__(self, live: LiveRoom, services: Services) -> None:
        self._room_id, self._broadcaster = live.id, live.broadcaster
        self._replica, self._services = live.replica, services
        self._limiter = ReactionLimiter(services.store)
        self._vote: Audience | None = None
        self._queued = 0
        self._own_drums = self._other_drums = 0
        self._own_reactions, self._other_reactions = Counter[str](), Counter[str]()
        self._others: dict[str, tuple[NodeCounts, int]] = {}
        self._shared = NodeCounts(services.node, watchers=0)
        self._shared_at = 0
        self._empty_pulse = self._pulse = Pulse(watchers=0, drums=0, audience=None)
        self._pulse_due = False
        self._task: asyncio.Task[None] | None = None

    async def handle(self, sender: Subscriber, command: React) -> None:
        self._limiter.admit(self._replica.room, sender)
        self._own_reactions[command.emoji] += 1
        self._schedule()

    def show_vote(self, vote: Audience | None) -> None:
        if vote != self._vote:
            self._vote = vote
            self._schedule()

    def show_queue(self, length: int) -> None:
        if length != self._queued:
            self._queued = length
            self._schedule()

    def on_beat(self) -> None:
        self._own_drums += 1
        self.check()

    def on_signal(self, signal: bytes) -> None:
        with suppress(*DECODE_ERRORS):
            share = _read_share(signal)
            self._others[share.node] = (share, self._services.store.now())
            self._other_drums += share.drums
            self._other_reactions.update(share.reactions)
            self.check()

    def welcome(self, subscriber: Subscriber) -> None:
        """They haven't had the last pulse."""
        self._pulse = self._empty_pulse
        self.check()

    def on_leave(self, subscriber: Subscriber) -> None:
        self.check()

    def check(self) -> None:
        active = self._broadcaster.watchers or self._own_drums or self._others or self._vote
        if active or self._queued or self._shared.watchers or self._shared.drums:
            self._schedule()

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()

    def _schedule(self) -> None:
        self._pulse_due = True
        if self._task is None:
            self._task = asyncio.create_task(self._keep_pulsing())

    async def _keep_pulsing(self) -> None:
        while self._pulse_due:
            self._pulse_due = False
            await asyncio.sleep(PULSE_SECONDS)
            with suppress(StoreUnavailable):
                await self._send_pulse(self._services.store.now())
        self._task = None

    async def _send_pulse(self, now: int) -> None:
        node, own_reactions = self._services.node, dict(self._own_reactions)
        own = NodeCounts(node, self._broadcaster.watchers, self._own_drums, own_reactions)
        self._others = {
            node: (share, at)
            for node, (share, at) in self._others.items()
            if share.watchers and now - at < FORGET_MS
        }
        watchers = own.watchers + sum(share.watchers for share, _ in self._others.values())
        reactions = dict(self._own_reactions + self._other_reactions)
        pulse = Pulse(watchers, own.drums + self._other_drums, self._vote, reactions, self._queued)
        self._own_drums = self._other_drums = 0
        self._own_reactions, self._other_reactions = Counter(), Counter()
        if pulse.drums or reactions or pulse != replace(self._pulse, drums=0, reactions={}):
            self._pulse = pulse
            self._broadcaster.announce(pulse)
        if own.drums or own.reactions or own != self._shared or now - self._shared_at >= REPEAT_MS:
            self._shared, self._shared_at = own, now
            await self._services.store.signal(self._room_id, msgpack.encode(own))
