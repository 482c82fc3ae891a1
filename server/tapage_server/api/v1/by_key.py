"""The routes that a room's key opens: its view, its events, and commands."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct, field
from starlette.requests import Request
from starlette.responses import Response

from tapage_protocol.v1.commands import WatchRoom
from tapage_protocol.v1.errors import CloseCode, Reason
from tapage_protocol.v1.frames import Ack
from tapage_protocol.v1.message import Command
from tapage_server.admin.policy import BANNED
from tapage_server.api.context import context_of
from tapage_server.api.http_socket import HttpSocket
from tapage_server.api.v1 import access, commands
from tapage_server.api.v1.endpoint import Endpoint, query_of
from tapage_server.api.v1.event_stream import STREAM_PATH, EventStream
from tapage_server.api.v1.rooms import CurrentView
from tapage_server.audience.viewer_line import Arrival
from tapage_server.engine.errors import Objection, Refused
from tapage_server.engine.scene import CHAT, MODERATOR
from tapage_server.gateway.endpoint import STOPPING
from tapage_server.rooms import keys, view
from tapage_server.runtime.broadcast.subscriber import NoConnection, Subscriber
from tapage_server.runtime.entry import joining
from tapage_server.runtime.entry.joining import Membership
from tapage_server.runtime.live_room import LiveRoom
from tapage_server.runtime.room_ids import public_id

READ_ONLY = Objection(Reason.WRONG_KEY, "Commands take a `moderator` or a `chat` key.")


class KeyQuery(Struct, frozen=True):
    key: str = ""


class StreamQuery(KeyQuery, frozen=True):
    """All but `key` are what the polyfills of `EventSource` add."""

    last_event_id: str = field(default="", name="lastEventId")
    evs_last_event_id: str = ""
    evs_buffer_size_limit: str = ""
    evs_preamble: str = ""
    r: str = ""


@contextmanager
def _opened(request: Request, key: str) -> Iterator[LiveRoom]:
    node = context_of(request).node
    if node.services.policy.is_banned(access.address_of(request)):
        raise BANNED.refused()
    with access.throttled(request), joining.opened_by(node, key, keys.unknown_key) as live:
        yield live


async def read_view(request: Request) -> CurrentView:
    """Read the view that a key gives."""
    key = access.room_key(request, in_query=True)
    with _opened(request, key) as live:
        reads = context_of(request).node.viewer_reads
        await reads.rooms.wait(live.id, Arrival(NoConnection(), key))
        room = live.replica.room
        seen = view.view_for(room, joining.viewer_by(room, key))
        return CurrentView(public_id(room.id), live.replica.seq, seen)


async def follow(request: Request) -> Response:
    """Follow a room as server-sent events: a `welcome`, then each `update`, its `seq` as id."""
    context, key = context_of(request), access.room_key(request, in_query=True)
    address, query = access.address_of(request), query_of(request, StreamQuery)
    last = request.headers.get("Last-Event-ID") or query.last_event_id or query.evs_last_event_id
    if context.node.services.stopping:
        raise Refused("unavailable", STOPPING, Reason.CLOSING, retry_after_ms=1000)
    if rejection := context.websockets.limiter.check_caps(address):
        raise Refused("rate_limited", rejection.message, Reason.TOO_MANY_CONNECTIONS)
    after_seq = int(last) if last.isascii() and last.isdigit() and len(last) < 16 else None
    watch = WatchRoom(key=key, after_seq=after_seq)
    stream = EventStream(context, address, HttpSocket.of(request.scope["state"]))
    try:
        with access.throttled(request):
            stream.membership = await joining.enter(context.node, stream, watch)
    except BaseException:
        stream.release()
        raise
    if request.method == "HEAD":
        stream.close(CloseCode.NORMAL, "")  # A proxy sends its next request on this connection.
    return stream.response()


async def command(request: Request) -> Ack:
    """Send a command with a `moderator` or a `chat` key. Give it an `id` to make a retry safe."""
    key = access.room_key(request)
    with _opened(request, key) as live:
        async with live.queue:  # A moderator doesn't wait in line behind the viewers.
            await live.refresh()
            viewer = joining.viewer_by(live.replica.room, key)
        if viewer not in (MODERATOR, CHAT):
            raise READ_ONLY.refused()
        peer = NoConnection()
        peer.address = access.address_of(request)
        membership = Membership(live, Subscriber(peer, viewer, key, token=key))
        return await commands.run(request, membership, commands.command_of(request))


ENDPOINTS = [
    Endpoint("GET", "/api/view", read_view, "room_key", CurrentView, query=KeyQuery),
    Endpoint("GET", STREAM_PATH, follow, "room_key", query=StreamQuery, headers=("Last-Event-ID",)),
    Endpoint("POST", "/api/commands", command, "room_key", Ack, body=Command),
]
