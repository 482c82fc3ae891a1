"""Opening a room that an earlier release stored. Formats 1 and 2 held it as one value."""

from typing import Any, cast

from msgspec import msgpack
from msgspec.structs import replace

from tapage_server.registry import GAMES
from tapage_server.rooms.room import FORMAT, AnyRoom, Room


def read_whole(game: str, state: bytes) -> AnyRoom:
    """It keeps its format until its next commit, which therefore replaces every part."""
    kind = cast(Any, Room)[GAMES[game].protocol.settings, GAMES[game].state]
    room: AnyRoom = msgpack.decode(state, type=kind)
    return replace(room, has_results=room.result is not None)


def upgraded(room: AnyRoom) -> AnyRoom:
    return room if room.format == FORMAT else replace(room, format=FORMAT)
