"""The entries of a queue's list, and the line that they add up to. Later releases must open them.

A viewer is known by the hash of the token that their seat would have.
"""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.scalars import Millis
from tapage_server.engine.errors import Objection, Refused
from tapage_server.rooms.viewer_seats import CLOSED

MOST_QUEUED = 10_000
MOST_REMEMBERED = 2000
"""Of those who have played."""

FULL = Objection(Reason.QUEUE_FULL, f"The queue is full: it holds {MOST_QUEUED} viewers.")


class _Entry(Struct, frozen=True, array_like=True, gc=False, tag=str.lower):
    opening: int
    """Which of the room's queues it is for."""


class Joined(_Entry, frozen=True):
    """Someone who is in the queue already keeps their place."""

    viewer: bytes
    name: str
    address: bytes
    key: bytes
    """The digest of the key that they watch by."""
    node: str
    """The one that has their connection. Empty since `gone_at`, if none has."""
    gone_at: Millis = 0
    most_from_address: int | None = None


class Returned(_Entry, frozen=True):
    viewer: bytes
    node: str


class Dropped(_Entry, frozen=True):
    """It means nothing if they have returned to another node."""

    viewer: bytes
    node: str
    at: Millis


class Left(_Entry, frozen=True):
    viewer: bytes


class Played(_Entry, frozen=True):
    viewer: bytes


class Revoked(_Entry, frozen=True):
    key: bytes


Entry = Joined | Returned | Dropped | Left | Played | Revoked


class QueueBook:
    """The latest queue that has any entry."""

    must_compact = False

    def __init__(self) -> None:
        self._start(0)

    def _start(self, opening: int) -> None:
        self.opening = opening
        self.lines: tuple[dict[bytes, Joined], dict[bytes, Joined]] = {}, {}
        """Those who haven't played, and behind them those who have."""
        self._played: dict[bytes, None] = {}
        self._addresses = Counter[bytes]()

    @property
    def length(self) -> int:
        return sum(map(len, self.lines))

    def in_order(self) -> list[Joined]:
        return [*self.lines[0].values(), *self.lines[1].values()]

    def find(self, viewer: bytes) -> Joined | None:
        return self._line_of(viewer).get(viewer)

    def __iter__(self) -> Iterator[Entry]:
        yield from (Played(self.opening, viewer) for viewer in self._played)
        # They were let in under the limit of their day.
        yield from (replace(one, most_from_address=None) for one in self.in_order())

    def __len__(self) -> int:
        return self.length + len(self._played)

    def refusal(self, entry: Entry) -> Refused | None:
        if entry.opening < self.opening:
            return CLOSED.refused()
        if not isinstance(entry, Joined) or entry.opening > self.opening:
            return None
        known, most = self.find(entry.viewer), entry.most_from_address
        if not known and self.length >= MOST_QUEUED:
            return FULL.refused()
        is_counted = known and known.address == entry.address
        if most is not None and not is_counted and self._addresses[entry.address] >= most:
            message = f"Your address already has {most} places in the queue (--people-per-address)."
            return Objection(Reason.QUEUED_FROM_ADDRESS, message).refused()
        return None

    def take(self, entry: Entry) -> Refused | None:
        if refusal := self.refusal(entry):
            return refusal
        if entry.opening > self.opening:
            self._start(entry.opening)
        match entry:
            case Joined():
                self._put(entry)
            case Returned() if known := self.find(entry.viewer):
                self._put(replace(known, node=entry.node))
            case Dropped() if (known := self.find(entry.viewer)) and known.node == entry.node:
                self._put(replace(known, node="", gone_at=entry.at))
            case Left():
                self._remove(entry.viewer)
            case Played():
                self._remember(entry.viewer)
            case Revoked():
                for one in self.in_order():
                    if one.key == entry.key:
                        self._remove(one.viewer)
        return None

    def _line_of(self, viewer: bytes) -> dict[bytes, Joined]:
        return self.lines[viewer in self._played]

    def _put(self, entry: Joined) -> None:
        self._addresses[entry.address] += 1
        self._uncount(self.find(entry.viewer))
        self._line_of(entry.viewer)[entry.viewer] = entry

    def _remove(self, viewer: bytes) -> None:
        self._uncount(self._line_of(viewer).pop(viewer, None))

    def _uncount(self, entry: Joined | None) -> None:
        if entry:
            self._addresses[entry.address] -= 1
            if not self._addresses[entry.address]:
                del self._addresses[entry.address]

    def _remember(self, viewer: bytes) -> None:
        self._remove(viewer)
        self._played[viewer] = None
        if len(self._played) > MOST_REMEMBERED:
            del self._played[next(one for one in self._played if one not in self.lines[1])]
