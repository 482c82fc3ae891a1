"""The subscribers who are one viewer, and so are all sent the same bytes."""

import asyncio
from collections.abc import Iterable, Iterator
from itertools import islice

from tapage_protocol.v1.frames import Update
from tapage_protocol.v1.message import Frame
from tapage_server.rooms.projection import PrivateView
from tapage_server.runtime.broadcast.subscriber import Pack, Subscriber

LARGE_GROUP = 100
GATHER_SECONDS = 0.2
SLICE = 100
"""The most subscribers who are written to before the event loop is given back."""
SLICE_SECONDS = 0.01
"""From one slice to the next, so that no crowd's writes take all of a node's time."""


class EncodedFrames(dict[Pack, bytes]):
    """Some frames, packed once in each way that is asked for."""

    __slots__ = ("frames",)

    def __init__(self, *frames: Frame) -> None:
        self.frames = frames

    def __missing__(self, pack: Pack) -> bytes:
        packed = self[pack] = b"".join(map(pack, self.frames))
        return packed


class ViewerGroup:
    """A write costs the kernel far more than its bytes do, so a large group's frames share writes.

    One that follows a quiet spell starts a round of writes at once, a slice of the group at a time.
    Those close behind it wait, and leave together in the next round.
    """

    __slots__ = ("_backlog", "_dropped", "_in_round", "private", "subscribers")

    def __init__(self, private: PrivateView) -> None:
        self.private = private
        self.subscribers: dict[Subscriber, int] = {}
        """Each one's place in the series of all the frames that have been in the backlog."""
        self._backlog: list[Frame] = []
        self._dropped = 0
        """The place of the backlog's first frame."""
        self._in_round = False

    def updates_behind(self, subscriber: Subscriber) -> int:
        owed = self._since(self.subscribers.get(subscriber, self._end))
        return sum(type(frame) is Update for frame in owed)

    def add(self, subscriber: Subscriber) -> None:
        self.subscribers[subscriber] = self._end  # Its welcome includes all that came before.

    def send(self, encoded: EncodedFrames) -> None:
        if self._in_round:
            self._backlog += encoded.frames
        elif len(self.subscribers) < LARGE_GROUP:
            for subscriber in self.subscribers:
                subscriber.peer.write(encoded[subscriber.pack])
        else:
            self._backlog += encoded.frames
            self._start_round()

    def flush(self) -> None:
        self._write_backlog(self.subscribers)

    @property
    def _end(self) -> int:
        return self._dropped + len(self._backlog)

    def _since(self, place: int) -> list[Frame]:
        return self._backlog[place - self._dropped :]

    def _start_round(self) -> None:
        self._in_round = bool(self._backlog)
        if self._in_round:
            self._continue_round(iter(list(self.subscribers)), len(self._backlog))

    def _continue_round(self, remaining: Iterator[Subscriber], frames: int) -> None:
        """Once the round is over, everyone has had the backlog's first `frames`."""
        loop, subscribers = asyncio.get_running_loop(), list(islice(remaining, SLICE))
        if len(subscribers) == SLICE:
            loop.call_later(SLICE_SECONDS, self._continue_round, remaining, frames)
            self._write_backlog(subscribers)
            return
        loop.call_later(GATHER_SECONDS, self._start_round)
        self._write_backlog(subscribers)
        del self._backlog[:frames]
        self._dropped += frames

    def _write_backlog(self, subscribers: Iterable[Subscriber]) -> None:
        end, owed = self._end, dict[int, EncodedFrames]()
        for subscriber in subscribers:
            if (place := self.subscribers.get(subscriber, end)) < end:
                if place not in owed:
                    owed[place] = EncodedFrames(*self._since(place))
                self.subscribers[subscriber] = end
                subscriber.peer.write(owed[place][subscriber.pack])
