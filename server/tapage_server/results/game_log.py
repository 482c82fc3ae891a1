"""The log of the game in progress: each of its updates, as an overlay key sees it."""

import zlib
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from msgspec import Raw, Struct, ValidationError, msgpack

from tapage_protocol.v1.message import Event
from tapage_protocol.v1.scalars import Millis
from tapage_server.engine.contract import Fields
from tapage_server.engine.scene import OVERLAY, Moment
from tapage_server.moderation.erasure import Eraser
from tapage_server.moderation.texts import TextWalk
from tapage_server.registry import GAMES
from tapage_server.rooms import chat, parts, view
from tapage_server.rooms.projection import Projection
from tapage_server.rooms.room import AnyRoom, rules
from tapage_server.runtime.codec import encode, field_decoders, read_event

_NOBODYS: Fields = {"result": None, "past_games": (), "code": None, "keys": (), "actions": ()}


class LogEntry(Struct, frozen=True, array_like=True):
    """Its texts are masked when it is read, so that hiding one later reaches it."""

    at: Millis
    events: tuple[Any, ...]
    changes: Fields
    """The whole view, in a game's first entry."""


def log_name(result_id: str) -> str:
    return f"log:{result_id}"


def log_entry(before: AnyRoom, room: AnyRoom, moment: Moment, projection: Projection) -> bytes:
    game = rules(room)
    private = game.private_view(room.play, OVERLAY)
    if before.record:
        changes = projection.changes | parts.changes(
            game.private_view(before.play, OVERLAY), private
        )
        # Sharing one recap must not give away the room's others.
        changes.pop("past_games", None)
        if not moment.result:
            changes.pop("result", None)
    else:
        changes = projection.fields | _NOBODYS | private
    for name in game.unlogged_fields:
        changes.pop(name, None)
    events = view.unmasked_events(OVERLAY, tuple(moment.events), moment.secrets)
    return encode(LogEntry(moment.now, chat.without_chat(events), changes))


def pack(entries: Iterable[bytes | Raw]) -> bytes:
    return zlib.compress(encode([Raw(entry) for entry in entries]), level=3)


def unpack(packed_log: bytes) -> list[Raw]:
    return msgpack.decode(zlib.decompress(packed_log), type=list[Raw])


def as_stored(entry: bytes | Raw) -> LogEntry:
    """As plain data."""
    return _read_plain(entry)


def typed(game: str, entry: bytes | Raw) -> LogEntry:
    """Whatever this release doesn't know is left out, since it may hold a player's words."""
    at, events, fields = _read_raw(entry)
    decoders, changes = field_decoders(GAMES[game].protocol.view), {}
    for name, value in fields.items():
        with suppress(KeyError, ValidationError):
            changes[name] = decoders[name](value)
    known = (one for event in events if isinstance(one := read_event(game, event), Event))
    return LogEntry(at, tuple(known), changes)


def walked(game: str, entry: LogEntry, walk: TextWalk) -> LogEntry:
    changes = walk.of_fields(GAMES[game].protocol.view, entry.changes)
    return LogEntry(entry.at, walk.of(entry.events), changes)


def erased(game: str, entry: bytes | Raw, eraser: Eraser) -> bytes | Raw:
    """The very same entry, if it holds nothing to erase."""
    before = typed(game, entry)
    after = walked(game, before, eraser.as_of(before.at))
    return entry if after == before else encode(after)


_read_plain = msgpack.Decoder(LogEntry).decode
_read_raw = msgpack.Decoder(tuple[Millis, list[Raw], dict[str, Raw]]).decode
