"""The chat's lines, and which of them are on air."""

from msgspec.structs import replace

from tapage_protocol.v1.room import ChatLine
from tapage_protocol.v1.scalars import Millis
from tapage_server.rooms.room import AnyRoom

SHOWN = 20
KEPT = 50
"""A view has moved on from the older ones, but a delayed stream may not have."""


def kept(room: AnyRoom) -> list[ChatLine]:
    """Oldest first, and unmasked."""
    return [room.chat[number] for number in sorted(room.chat, key=int)]


def on_air(room: AnyRoom) -> list[ChatLine]:
    if room.chat_aired_from is None:
        return []
    return [line for line in kept(room) if is_on_air(room, line.at)]


def is_on_air(room: AnyRoom, said_at: Millis) -> bool:
    """Only what was said since the chat last went on air is, and only while it stays so."""
    return room.chat_aired_from is not None and room.chat_aired_from <= said_at


def cleared(room: AnyRoom, now: Millis) -> AnyRoom:
    return replace(room, chat={}, chat_cleared_at=next_instant(room, now))


def next_instant(room: AnyRoom, now: Millis) -> Millis:
    """The first at which no line has been said yet."""
    return max([now, room.chat_cleared_at, *(line.at + 1 for line in room.chat.values())])
