"""What one commit changed in a room's state, for the nodes that hold the state before it.

A room is an immutable value, so a field that is still the same object hasn't changed.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Generic, TypeVar, cast

from msgspec import Raw, Struct, msgpack
from msgspec.structs import asdict, astuple, replace

from tapage_protocol.codec import DECODE_ERRORS
from tapage_protocol.v1.scalars import PlayerId
from tapage_server.engine.registry import GAMES
from tapage_server.rooms.room import AnyRoom, Room
from tapage_server.runtime.appends import Appends, appends_in
from tapage_server.runtime.codec import (
    Unreadable,
    check_timers,
    check_whole,
    encode,
    field_decoders,
)

V = TypeVar("V")

Decoders = Mapping[str, Callable[[Raw], Any]]


class Delta(Struct, Generic[V], array_like=True, forbid_unknown_fields=True):
    """New values: of the room's fields, of those of its `play`, and of seats' receipts."""

    room: dict[str, V]
    play: dict[str, V]
    receipts: dict[PlayerId, Raw]
    appends: Appends
    """The lists of its `play` that have only moved on."""


_read_delta = msgpack.Decoder(Delta[Raw]).decode


def write_delta(before: AnyRoom, room: AnyRoom) -> bytes | None:
    """None if the whole state must be sent."""
    if (room.format, room.game) != (before.format, before.game):
        return None
    delta = Delta(_changed(before, room), {}, {}, {})
    if before.play and room.play and delta.room.pop("play", None):
        play = _changed(before.play, room.play)
        delta.appends = appends_in(play, asdict(before.play))
        delta.play = {name: new for name, new in play.items() if name not in delta.appends}
    if before.receipts.keys() <= room.receipts.keys() and delta.room.pop("receipts", None):
        old = before.receipts
        delta.receipts = {
            seat: new for seat, new in room.receipts.items() if new is not old.get(seat)
        }
    return encode(delta)


def apply_delta(before: AnyRoom, encoded: bytes) -> AnyRoom:
    """Raises Unreadable at anything that this release would lose."""
    room_decoders, play_decoders = _decoders(before.game)
    try:
        delta = _read_delta(encoded)
        changes = _decoded(delta.room, room_decoders) if delta.room else {}
        play = _decoded(delta.play, play_decoders)
        for name, append in delta.appends.items():
            play[name] = getattr(before.play, name)[append.drop :] + append.items
        if play and before.play:
            changes["play"] = replace(before.play, **play)
    except (*DECODE_ERRORS, KeyError, AttributeError):
        raise Unreadable("a later release changed it") from None
    if delta.receipts:
        changes["receipts"] = before.receipts | delta.receipts
    return check_timers(replace(before, **changes))


def _changed(before: Struct, after: Struct) -> dict[str, Any]:
    values = zip(after.__struct_fields__, astuple(before), astuple(after), strict=True)
    return {name: new for name, old, new in values if new is not old}


def _decoded(values: dict[str, Raw], decoders: Decoders) -> dict[str, Any]:
    decoded = {name: decoders[name](value) for name, value in values.items()}
    check_whole(encode(values), encode(decoded))
    return decoded


@cache
def _decoders(name: str) -> list[Decoders]:
    """For the fields of this game's rooms, and for those of its `play`."""
    game = GAMES[name]
    room = cast(Any, Room)[game.protocol.settings, game.state]
    return [field_decoders(room), field_decoders(cast(Any, game.state))]
