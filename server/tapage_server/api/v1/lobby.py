"""The open public tables, for anyone."""

from msgspec import Struct
from starlette.requests import Request

from tapage_protocol.v1.room import Language, Listing
from tapage_server.api.context import context_of
from tapage_server.api.v1.endpoint import Endpoint, query_of
from tapage_server.engine.errors import Refused
from tapage_server.lobby.open_tables import rankings_for
from tapage_server.rooms.public_table import NOT_PUBLIC

MOST_LISTED = 50


class Lobby(Struct, frozen=True):
    """The public tables that have a free seat, fullest first."""

    rooms: list[Listing]


class LobbyQuery(Struct, frozen=True):
    language: Language | None = None
    game: str | None = None


async def list_tables(request: Request) -> Lobby:
    """List the 50 fullest public tables that have a free seat. It needs `--public`."""
    node = context_of(request).node
    if not node.services.site.public:
        raise Refused("room_not_found", NOT_PUBLIC.message, NOT_PUBLIC.reason)
    query = query_of(request, LobbyQuery)
    tables = await node.open_tables.fullest(rankings_for(query.language, query.game), MOST_LISTED)
    return Lobby([table.listing for table in tables])


ENDPOINTS = [Endpoint("GET", "/api/lobby", list_tables, "none", Lobby, query=LobbyQuery)]
