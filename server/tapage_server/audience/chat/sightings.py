"""The first arrival of each line of chat, so that a copy of it is the same line on every node."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct, msgpack
from msgspec.structs import replace

from tapage_protocol.v1.scalars import Millis
from tapage_server.audience.ledger import Ledger
from tapage_server.engine.errors import Refused
from tapage_server.rooms.room import AnyRoom
from tapage_server.runtime.broadcast.subscriber import Voter
from tapage_server.runtime.live_room import LiveRoom
from tapage_server.runtime.services import Services

MOST_LINES = 60_000
LINES_KEPT = 40_000
"""The oldest go many at a time, since each time the list is rewritten."""
FORGET_MS = 3_600_000
RANKS_PER_MS = 1000


class Sighting(Struct, frozen=True, array_like=True, gc=False):
    """It holds no text and no name."""

    line: bytes
    """The digest of its id."""
    voter: Voter
    target: bytes
    """Names the poll or the card that was open for it. Empty if none was."""
    rank: int
    """Its place in the order of arrival. It starts from the time, so it outlasts a lost list."""
    at: Millis
    """By the chat's own clock, or 0."""


class FirstSightings:
    must_compact = False

    def __init__(self) -> None:
        self.rank = 0
        self._first: dict[bytes, Sighting] = {}
        self._by_line: dict[bytes, Sighting] = {}

    def __iter__(self) -> Iterator[Sighting]:
        return iter(self._first.values())

    def __len__(self) -> int:
        return len(self._first)

    def first(self, entry: Sighting) -> Sighting | None:
        """Two chats may use the same id, so it is taken alone only if no viewer is named."""
        if entry.voter:
            return self._first.get(entry.line + entry.voter) or self._first.get(entry.line)
        return self._by_line.get(entry.line)

    def refusal(self, entry: Sighting) -> Refused | None:
        return None

    def take(self, entry: Sighting) -> Refused | None:
        if self.first(entry) is None:
            if entry.rank <= self.rank:
                entry = replace(entry, rank=self.rank + 1)
            self.rank = entry.rank
            self._first[entry.line + entry.voter] = self._by_line[entry.line] = entry
        if len(self._first) > MOST_LINES:
            self._first = dict(islice(self._first.items(), len(self._first) - LINES_KEPT, None))
            self._by_line = {kept.line: kept for kept in self._first.values()}
        return None


_decode = msgpack.Decoder(list[Sighting]).decode


class Sightings(Ledger[Sighting]):
    name = "lines"
    book: FirstSightings

    def __init__(self, live: LiveRoom, services: Services) -> None:
        super().__init__(live, services, _decode)

    async def first_of(self, entries: Sequence[Sighting]) -> list[Sighting]:
        """Each as it was first seen, by whichever reader and node."""
        known = list(map(self.book.first, entries))
        await self.submit([new for new, old in zip(entries, known, strict=True) if old is None])
        return [old or self.book.first(new) or new for new, old in zip(entries, known, strict=True)]

    def new_book(self) -> FirstSightings:
        return FirstSightings()

    def applies_to(self, room: AnyRoom) -> bool:
        """Only a node that a reader has written to needs the list."""
        return False

    def is_outdated(self) -> bool:
        return self._services.store.now() - self.book.rank // RANKS_PER_MS > FORGET_MS

    def on_entries(self, entries: Sequence[Sighting] | None) -> None:
        pass
