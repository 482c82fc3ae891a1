"""The `welcome` frames of one state of a room."""

from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from tapage_protocol.codec import Encoding
from tapage_protocol.v1.frames import Welcome
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine.scene import Viewer
from tapage_server.runtime.broadcast.broadcaster import replay
from tapage_server.runtime.broadcast.subscriber import Subscriber
from tapage_server.runtime.codec import History
from tapage_server.runtime.live_room import LiveRoom


class Welcomes:
    """It is good for one turn of the room's queue.

    A view and a replay are projected and encoded once, for all who get the same ones.
    """

    def __init__(self, live: LiveRoom, history: History) -> None:
        self.live = live
        self._history = history
        self._built: dict[tuple[Viewer, int | None, Encoding], Welcome] = {}

    def admit(self, subscriber: Subscriber, command_id: str | None, after_seq: int | None) -> None:
        """Send the subscriber its welcome, and from then on every update."""
        live, peer = self.live, subscriber.peer
        try:
            live.broadcaster.admit(subscriber, live.replica.room, live.replica.projection)
            kind = (subscriber.viewer, after_seq, peer.encoding)
            if kind not in self._built:
                self._built[kind] = self._build(*kind)
            token = subscriber.token or None
            you = PlayerId(subscriber.viewer) if token else None
            peer.write(peer.pack(replace(self._built[kind], id=command_id, you=you, token=token)))
        except Exception:
            live.broadcaster.remove(subscriber)
            raise
        for follower in live.followers:
            follower.welcome(subscriber)

    def _build(self, viewer: Viewer, after_seq: int | None, encoding: Encoding) -> Welcome:
        def encoded(field: object) -> Any:
            return Raw(encoding.encode(field))

        replica = self.live.replica
        missed = [
            e for e in self._history if after_seq is not None and e.seq > after_seq and not e.lost
        ]
        recovered = after_seq is not None and after_seq + len(missed) == replica.seq
        return Welcome(
            id=None,
            you=None,
            token=None,
            seq=replica.seq,
            now=replica.moment().now,
            view=encoded(self.live.broadcaster.view_of(viewer, replica.room)),
            missed=encoded(replay(replica.room, viewer, missed) if recovered else ()),
            recovered=recovered,
        )
