"""Finished games: one by its id, or all of them in order."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict
from starlette.requests import Request

from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.recap import Recap
from tapage_protocol.v1.room import Result
from tapage_server.api.context import context_of
from tapage_server.api.v1 import access
from tapage_server.api.v1.endpoint import Endpoint, bad_field, query_of
from tapage_server.api.v1.rooms import Limit
from tapage_server.engine.errors import Refused
from tapage_server.results.archive import ALL_RESULTS, StoredResult, room_index, user_indexes
from tapage_server.results.paging import Order, page
from tapage_server.rooms import codes
from tapage_server.runtime.digest import user_digest
from tapage_server.runtime.room_ids import public_id


class ListedResult(Result, frozen=True, kw_only=True):
    """A result, with the code that its room had, and that room's lasting id."""

    room: str
    room_id: str


class ResultPage(Struct, frozen=True):
    """Some results. `next` is the cursor to go on from."""

    results: list[ListedResult]
    next: str


class PageQuery(Struct, frozen=True):
    limit: Limit = 50
    cursor: Annotated[str, Meta(pattern="^[0-9]{1,16}$")] = "0"
    order: Order = "oldest"


class ResultQuery(PageQuery, frozen=True):
    room: str | None = None
    user: str | None = None


async def read(request: Request) -> Recap:
    """Read a finished game, with its whole log. Its id is the only credential."""
    services, result_id = context_of(request).node.services, request.path_params["id"]
    if found := await services.recaps.read(result_id):
        return found
    # The operator gets the result of a game that has no recap.
    if access.has_api_key(request) and (stored := await services.archive.result(result_id)):
        return Recap(**asdict(stored.result), log=())
    raise unknown_result()


async def list_results(request: Request) -> ResultPage:
    """Page through the results, oldest first unless `order` is `newest`. A cursor skips none."""
    query, services = query_of(request, ResultQuery), context_of(request).node.services
    if request.query_params.get("user") == "":
        raise bad_field("`user` is empty. Leave it out to list everyone's results.")
    code = None if query.room is None else codes.parse(query.room) or ""
    if query.user:
        indexes = user_indexes("results", user_digest(query.user))
    else:
        indexes = [ALL_RESULTS if code is None else room_index(code)]

    async def matching(result_id: str) -> StoredResult | None:
        if (one := await services.archive.result(result_id)) is None:
            return None
        users = (None, *(standing.user for standing in one.result.standings))
        return one if query.user in users and code in (None, one.code) else None

    found, position = await page(
        services.store, indexes, matching, int(query.cursor), query.limit, query.order
    )
    results = [
        ListedResult(**asdict(one.result), room=one.code, room_id=public_id(one.room_id))
        for one in found
    ]
    return ResultPage(results, str(position))


def unknown_result() -> Refused:
    message = "No recap has this id. It may have expired, or been deleted."
    return Refused("room_not_found", message, Reason.UNKNOWN_RESULT)


ENDPOINTS = [
    Endpoint("GET", "/api/results", list_results, "api_key", ResultPage, query=ResultQuery),
    Endpoint("GET", "/api/results/{id}", read, "none", Recap),
]
