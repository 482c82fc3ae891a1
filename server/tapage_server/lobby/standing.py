"""What the lobby knows of an open table, and where that puts it in the index."""

from typing import NamedTuple

from tapage_protocol.v1.room import Language, Listing
from tapage_server.rooms import public_table
from tapage_server.rooms.room import AnyRoom, seated_people
from tapage_server.store.contract import Records

INDEXED_MS = 90_000
"""How long a table stays in the index if no node renews it."""


class Standing(NamedTuple):
    room_id: str
    listing: Listing
    nodes: frozenset[str]
    """Those that its people are connected to."""

    @property
    def ranking(self) -> str:
        return ranking_of(self.listing.language, self.listing.game)

    @property
    def score(self) -> int:
        """Of two tables as full, the one between games is first: its next is played whole."""
        return 2 * self.listing.players + (self.listing.status in ("lobby", "finished"))

    async def write(self, records: Records) -> None:
        await records.set_score(self.ranking, self.room_id, self.score, INDEXED_MS)


def ranking_of(language: Language, game: str) -> str:
    return f"lobby:{language}:{game}"


def standing_of(room: AnyRoom) -> Standing | None:
    """None unless the room is listed, and a stranger would find both company and a seat."""
    listing = public_table.listing(room) if room.listed else None
    if listing is None or listing.players >= listing.capacity:
        return None
    nodes = frozenset(person.link.node for person in seated_people(room) if person.connected)
    return Standing(room.id, listing, nodes)
