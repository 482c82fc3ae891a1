"""The other routes of the operator's console: totals, recent texts, the notice and erasure."""

from msgspec import Struct
from starlette.requests import Request

from tapage_protocol.v1.scalars import Counter
from tapage_server.admin.people import Person
from tapage_server.admin.policy import Announcement
from tapage_server.admin.room_texts import TypedText, typed_in
from tapage_server.api.context import context_of
from tapage_server.api.v1 import bans, reports
from tapage_server.api.v1.bans import Sentence, check_instant
from tapage_server.api.v1.endpoint import Endpoint, json_of
from tapage_server.api.v1.results import unknown_result
from tapage_server.api.v1.rooms import operating
from tapage_server.runtime.digest import user_digest


class Totals(Struct, frozen=True):
    """`connections` is for the process that answered, and the others for the whole store."""

    rooms: int
    connections: int
    reports: int


class RecentTexts(Struct, frozen=True):
    """A room's latest texts, oldest first, and its people, with those who have left lately."""

    texts: list[TypedText]
    players: list[Person]


class NewNotice(Struct, frozen=True, forbid_unknown_fields=True):
    """A notice, to show `until` that instant in milliseconds. An empty `text` withdraws it."""

    text: Sentence
    until: Counter | None = None
    refuse_new_rooms: bool = False


class KnownUser(Struct, frozen=True):
    """Whether a ticket with this `sub` has taken a seat, as far as the server remembers."""

    known: bool


class Erasure(Struct, frozen=True):
    """How many of each were changed or deleted."""

    rooms: int
    results: int


async def totals(request: Request) -> Totals:
    """Count the rooms, the connections and the reports."""
    context = context_of(request)
    services, connections = context.node.services, context.websockets.limiter.total
    return Totals(await services.store.room_total(), connections, await services.reports.count())


async def recent_texts(request: Request) -> RecentTexts:
    """Read what a room's players have typed lately, with hidden texts and written names."""
    async with operating(request, request.path_params["code"]) as (live, _), live.queue:
        history = await live.refresh(since_seq=1)
        room = live.replica.room
    services = context_of(request).node.services
    await services.policy.refresh()
    return RecentTexts(typed_in(room, history), await services.people.of(room))


async def read_notice(request: Request) -> Announcement:
    """Read the notice, whose `text` is empty if there is none."""
    return context_of(request).node.services.policy.announcement


async def post_notice(request: Request) -> Announcement:
    """Show a notice on all pages, in place of the last. It may also stop new rooms."""
    services, notice = context_of(request).node.services, await json_of(request, NewNotice)
    if notice.until is not None:
        check_instant(notice.until, services.store.now())
    announcement = Announcement(notice.text.strip(), notice.until, notice.refuse_new_rooms)
    await services.policy.announce(announcement)
    return announcement


async def read_user(request: Request) -> KnownUser:
    """Tell a ticket's `sub` from a name or a typo."""
    archive, digest = (
        context_of(request).node.services.archive,
        user_digest(request.path_params["user"]),
    )
    indexes = await archive.of_user("rooms", digest) | await archive.of_user("results", digest)
    return KnownUser(any(indexes.values()))


async def delete_user(request: Request) -> Erasure:
    """Remove a user, their name and their texts from every room and result."""
    return Erasure(*await context_of(request).node.removals.erase_user(request.path_params["user"]))


async def delete_result(request: Request) -> Erasure:
    """Delete a result and its recap, and take it out of its room."""
    node = context_of(request).node
    if (stored := await node.services.archive.as_stored(request.path_params["id"])) is None:
        raise unknown_result()
    return Erasure(*await node.removals.delete_result(stored.result.id, stored.room_id))


ENDPOINTS = [
    Endpoint("GET", "/api/totals", totals, "api_key", Totals),
    Endpoint("GET", "/api/rooms/{code}/texts", recent_texts, "api_key", RecentTexts),
    Endpoint("GET", "/api/notice", read_notice, "none", Announcement),
    Endpoint("POST", "/api/notice", post_notice, "api_key", Announcement, body=NewNotice),
    *bans.ENDPOINTS,
    *reports.ENDPOINTS,
    Endpoint("GET", "/api/users/{user}", read_user, "api_key", KnownUser),
    Endpoint("DELETE", "/api/users/{user}", delete_user, "api_key", Erasure),
    Endpoint("DELETE", "/api/results/{id}", delete_result, "api_key", Erasure),
]
