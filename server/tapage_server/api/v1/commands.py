"""Commands over HTTP. They are decoded, checked and decided as on the socket."""

import asyncio
from contextlib import ExitStack

from starlette.requests import Request

from tapage_protocol.codec import JSON
from tapage_protocol.v1.commands import Entry, LeaveRoom, Ping
from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.frames import Ack, Error
from tapage_protocol.v1.message import Command
from tapage_server.api.context import context_of
from tapage_server.api.v1 import access
from tapage_server.engine.errors import Objection, Refused
from tapage_server.engine.scene import CHAT
from tapage_server.gateway.dispatch import dispatch
from tapage_server.runtime.entry.joining import Membership

CHAT_HOLD_SECONDS = 30
"""A chat's room stays loaded between its requests, to know whose turn a late stream shows."""

NEEDS_A_SOCKET = Objection(Reason.WRONG_KEY, "This command needs a WebSocket connection.")


def decoded(request: Request, body: bytes) -> Command:
    command = context_of(request).websockets.decoder.read(body, JSON)
    if isinstance(command, Error):
        reason = Reason(command.reason) if command.reason else None
        raise Refused(command.code, command.message, reason)
    return command


def command_of(request: Request) -> Command:
    command = decoded(request, request.state.body)
    if isinstance(command, Entry | Ping | LeaveRoom):
        raise NEEDS_A_SOCKET.refused()
    return command


async def run(request: Request, membership: Membership, command: Command) -> Ack:
    context = context_of(request)

    def charge_room_or_deck() -> None:
        if membership.subscriber.credential is not None:
            context.websockets.rates.rooms.of(access.address_of(request)).take()

    if membership.subscriber.viewer == CHAT:
        (held := ExitStack()).enter_context(context.node.hold(membership.room.id))
        asyncio.get_running_loop().call_later(CHAT_HOLD_SECONDS, held.close)
    request.state.detail = f": {command.type} in room {membership.room.id}"
    ack = await dispatch(context.node, context.decks, membership, command, charge_room_or_deck)
    context.node.services.metrics.accepted.inc()
    return ack
