"""What `pulse` carries: how many are watching, drum beats, and the audience's vote.

Each node counts its own and shares them with the others. None of it is stored.
"""

import asyncio
from contextlib import suppress

from msgspec import Struct, msgpack
from msgspec.structs import replace

from tapage_protocol.codec import DECODE_ERRORS
from tapage_protocol.v1.commands import AudienceTally, AudienceVote
from tapage_protocol.v1.frames import Pulse
from tapage_protocol.v1.room import Poll
from tapage_server.audience.votes import AudienceVotes, Count
from tapage_server.engine.play import Play
from tapage_server.runtime.broadcaster import Broadcaster
from tapage_server.runtime.replica import RoomReplica
from tapage_server.runtime.services import Services
from tapage_server.runtime.subscriber import Subscriber
from tapage_server.store.contract import StoreUnavailable

PULSE_SECONDS = 0.25
REPEAT_MS = 2000
"""A share is a signal, which may be lost, so a node repeats its own."""
FORGET_MS = 6000


class Share(Struct, frozen=True):
    node: str
    watchers: int
    drums: int = 0
    count: Count | None = None


_read_share = msgpack.Decoder(Share).decode


class Audience:
    """It pulses only while something changes, so a quiet room costs nothing."""

    def __init__(self, replica: RoomReplica, services: Services, broadcaster: Broadcaster) -> None:
        self._replica = replica
        self._votes = AudienceVotes()
        self._services = services
        self._broadcaster = broadcaster
        self._own_drums = self._other_drums = 0
        self._others: dict[str, tuple[Share, int]] = {}
        self._empty_share = self._shared = Share(services.node, watchers=0)
        self._shared_at = 0
        self._empty_pulse = self._pulse = Pulse(watchers=0, drums=0, audience=None)
        self._pulse_due = False
        self._task: asyncio.Task[None] | None = None

    def count_beat(self) -> None:
        self._own_drums += 1
        self.schedule_pulse()

    def vote(self, subscriber: Subscriber, command: AudienceVote | AudienceTally) -> None:
        self._votes.cast(subscriber, command, self._poll(), self._services.store.now())
        self.schedule_pulse()

    def on_signal(self, signal: bytes) -> None:
        with suppress(*DECODE_ERRORS):
            share = _read_share(signal)
            self._others[share.node] = (share, self._services.store.now())
            self._other_drums += share.drums
            self._votes.merge(share.node, share.count)
            self.schedule_pulse()

    def repeat_pulse(self) -> None:
        """Someone came in, who hasn't had the last pulse."""
        self._pulse = self._empty_pulse
        self.schedule_pulse()

    def schedule_pulse(self) -> None:
        """Something may have changed."""
        active = self._broadcaster.watchers or self._own_drums or self._others or self._votes
        self._pulse_due = bool(active) or self._shared != self._empty_share
        if self._pulse_due and self._task is None:
            self._task = asyncio.create_task(self._keep_pulsing())

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()

    def _poll(self) -> Poll | None:
        play: Play | None = self._replica.room.play if self._replica.version else None
        return play.poll if play else None

    async def _keep_pulsing(self) -> None:
        while self._pulse_due:
            self._pulse_due = False
            await asyncio.sleep(PULSE_SECONDS)
            with suppress(StoreUnavailable):
                await self._send_pulse(self._services.store.now())
        self._task = None

    async def _send_pulse(self, now: int) -> None:
        self._votes.follow(self._poll())
        own = Share(
            self._services.node, self._broadcaster.watchers, self._own_drums, self._votes.share(now)
        )
        self._others = {
            node: (share, at)
            for node, (share, at) in self._others.items()
            if share.watchers and now - at < FORGET_MS
        }
        watchers = own.watchers + sum(share.watchers for share, _ in self._others.values())
        audience = self._votes.total(self._replica.room.keys) if self._votes else None
        pulse = Pulse(watchers, own.drums + self._other_drums, audience)
        self._own_drums = self._other_drums = 0
        if pulse.drums or pulse != replace(self._pulse, drums=0):
            self._pulse = pulse
            self._broadcaster.announce(pulse)
        news = own.drums or (own.count and own.count.votes) or own != self._shared
        if news or now - self._shared_at >= REPEAT_MS:
            self._shared, self._shared_at = own, now
            await self._services.store.signal(self._replica.id, msgpack.encode(own))
