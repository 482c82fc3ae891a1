"""The routes of the operator's console: totals, recent texts, the notice, bans and erasure."""

import secrets
from http import HTTPStatus
from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import Request

from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.scalars import Counter, Millis
from tapage_server.admin.policy import LONGEST_MS, MOST_BANS, Announcement, Ban
from tapage_server.api.context import context_of
from tapage_server.api.v1.endpoint import Endpoint, json_of
from tapage_server.api.v1.results import unknown_result
from tapage_server.api.v1.rooms import operating
from tapage_server.engine.errors import Refused
from tapage_server.moderation.erasure import Eraser
from tapage_server.moderation.recent_texts import told

DAY_SECONDS = 24 * 3600
TEXTS_SHOWN = 50

Sentence = Annotated[str, Meta(max_length=500)]


class Totals(Struct, frozen=True):
    """`rooms` is for the whole store, and `connections` for the process that answered."""

    rooms: int
    connections: int


class TypedText(Struct, frozen=True):
    """Something that a player typed, as it was, even if the host has hidden it."""

    at: Millis
    player: str
    text: str


class RecentTexts(Struct, frozen=True):
    """A room's latest texts, oldest first."""

    texts: list[TypedText]


class NewNotice(Struct, frozen=True, forbid_unknown_fields=True):
    """A notice, to show `until` that instant in milliseconds. An empty `text` withdraws it."""

    text: Sentence
    until: Counter | None = None
    refuse_new_rooms: bool = False


class NewBan(Struct, frozen=True, forbid_unknown_fields=True):
    """Of a `user`, or of the address of a `room`'s `player`: `until` then, or for `seconds`."""

    user: Annotated[str, Meta(min_length=1, max_length=200)] | None = None
    room: str | None = None
    player: str | None = None
    until: Counter | None = None
    seconds: Annotated[int, Meta(ge=1, le=LONGEST_MS // 1000)] = DAY_SECONDS
    reason: Sentence | None = None


class Bans(Struct, frozen=True):
    """The bans in force."""

    bans: list[Ban]


class Erasure(Struct, frozen=True):
    """How many of each were changed or deleted."""

    rooms: int
    results: int


async def totals(request: Request) -> Totals:
    """Count the rooms and the connections."""
    context = context_of(request)
    return Totals(await context.node.services.store.room_total(), context.websockets.limiter.total)


async def recent_texts(request: Request) -> RecentTexts:
    """Read what a room's players have typed lately. It holds no card in play."""
    async with operating(request, request.path_params["code"]) as (live, _), live.queue:
        history = await live.refresh(since_seq=1)
        eraser = Eraser(format_2=live.replica.room.screening.erased)
    texts = [
        TypedText(entry.at, one.player, one.text)
        for entry in history
        for one in told(eraser.of(entry.events))
        if one.player and not one.is_name
    ]
    # A guess is told twice, as a guess and as a question.
    return RecentTexts(list(dict.fromkeys(texts))[-TEXTS_SHOWN:])


async def read_notice(request: Request) -> Announcement:
    """Read the notice, whose `text` is empty if there is none."""
    return context_of(request).node.services.policy.announcement


async def post_notice(request: Request) -> Announcement:
    """Show a notice on all pages, in place of the last. It may also stop new rooms."""
    services, notice = context_of(request).node.services, await json_of(request, NewNotice)
    if notice.until is not None:
        _check_instant(notice.until, services.store.now())
    announcement = Announcement(notice.text.strip(), notice.until, notice.refuse_new_rooms)
    await services.policy.announce(announcement)
    return announcement


async def list_bans(request: Request) -> Bans:
    """List the bans."""
    policy = context_of(request).node.services.policy
    await policy.refresh()
    return Bans(policy.bans)


async def add_ban(request: Request) -> Ban:
    """Ban a user or an address from every room, and close their connections."""
    services, new = context_of(request).node.services, await json_of(request, NewBan)
    until = services.store.now() + new.seconds * 1000 if new.until is None else new.until
    _check_instant(until, services.store.now())
    if len(services.policy.bans) >= MOST_BANS:
        raise _bad(f"There are {MOST_BANS} bans already: lift one first.")
    if new.user is not None and new.room is None and new.player is None:
        address_hash = None
    elif new.user is None and new.room is not None and new.player is not None:
        async with operating(request, new.room) as (live, _):
            address_hash = await services.policy.address_hash_of(live.id, new.player)
        if address_hash is None:
            raise _bad("Nobody has connected to this `player`'s seat in the last 24 hours.")
    else:
        raise _bad("Give either `user`, or `room` and `player`.")
    ban = Ban(secrets.token_hex(8), new.user, address_hash, until, new.reason)
    await services.policy.add_ban(ban)
    return ban


async def lift_ban(request: Request) -> Ban:
    """Lift a ban."""
    for ban in (await list_bans(request)).bans:
        if ban.id == request.path_params["id"]:
            await context_of(request).node.services.policy.lift_ban(ban)
            return ban
    raise Refused("room_not_found", "No ban has this id. It may have expired.", Reason.UNKNOWN_BAN)


async def delete_user(request: Request) -> Erasure:
    """Remove a user, their name and their texts from every room and result."""
    return Erasure(*await context_of(request).node.removals.erase_user(request.path_params["user"]))


async def delete_result(request: Request) -> Erasure:
    """Delete a result and its recap, and take it out of its room."""
    node = context_of(request).node
    if (stored := await node.services.archive.as_stored(request.path_params["id"])) is None:
        raise unknown_result()
    return Erasure(*await node.removals.delete_result(stored.result.id, stored.room_id))


def _check_instant(until: Millis, now: Millis) -> None:
    if not now < until <= now + LONGEST_MS:
        raise _bad("`until` is in milliseconds since the epoch, and within the coming year.")


def _bad(message: str) -> Refused:
    return Refused("bad_message", message, Reason.BAD_FIELD)


ENDPOINTS = [
    Endpoint("GET", "/api/totals", totals, "api_key", Totals),
    Endpoint("GET", "/api/rooms/{code}/texts", recent_texts, "api_key", RecentTexts),
    Endpoint("GET", "/api/notice", read_notice, "none", Announcement),
    Endpoint("POST", "/api/notice", post_notice, "api_key", Announcement, body=NewNotice),
    Endpoint("GET", "/api/bans", list_bans, "api_key", Bans),
    Endpoint("POST", "/api/bans", add_ban, "api_key", Ban, NewBan, status=HTTPStatus.CREATED),
    Endpoint("DELETE", "/api/bans/{id}", lift_ban, "api_key", Ban),
    Endpoint("DELETE", "/api/users/{user}", delete_user, "api_key", Erasure),
    Endpoint("DELETE", "/api/results/{id}", delete_result, "api_key", Erasure),
]
