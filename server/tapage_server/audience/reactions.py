"""Who may send a reaction, and how often."""

from functools import partial

from tapage_protocol.v1.errors import Reason
from tapage_server.engine.errors import Objection, Refused
from tapage_server.engine.scene import AUDIENCE, SPECTATOR
from tapage_server.limits.buckets import Bucket, Buckets, Rate
from tapage_server.rooms.room import AnyRoom, find
from tapage_server.runtime.broadcast.subscriber import Subscriber
from tapage_server.store.contract import Store

BURST = 10
PER_SECOND = 3

WRONG_KEY = Objection(Reason.WRONG_KEY, "`react` takes a seat, the code or an audience key.")
TOO_FAST = f"You may react {PER_SECOND} times a second."


class ReactionLimiter:
    """One room's senders on this node. A seat, or a viewer's secret, outlasts its connection."""

    def __init__(self, store: Store) -> None:
        rate = Rate(PER_SECOND, BURST, Reason.CHAT_RATE, TOO_FAST, lambda: store.now() / 1000)
        self._buckets = Buckets(partial(Bucket, rate))

    def admit(self, room: AnyRoom, sender: Subscriber) -> None:
        """Count a reaction against its sender, or raise Refused."""
        is_watcher = sender.viewer in (SPECTATOR, AUDIENCE)
        if not (is_watcher or find(room, sender.viewer)):
            raise WRONG_KEY.refused()
        bucket = self._buckets.of(sender.voter.hex() if is_watcher else sender.viewer)
        if (wait_ms := round(1000 * bucket.seconds_until(1))) > 0:
            raise Refused("rate_limited", TOO_FAST, Reason.CHAT_RATE, wait_ms)
        bucket.spend(1)
