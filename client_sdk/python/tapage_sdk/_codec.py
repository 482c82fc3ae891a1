"""Turns commands into bytes, and the server's bytes into frames, events and views."""

from typing import Any, cast

import msgspec
from msgspec.structs import replace

from tapage_protocol.codec import DECODE_ERRORS, Encoding
from tapage_protocol.v1.catalog import FRAMES, View
from tapage_protocol.v1.events import GameChanged
from tapage_protocol.v1.frames import Missed, Update, Welcome
from tapage_protocol.v1.message import Command, Event, Frame
from tapage_sdk._catalog import Catalog
from tapage_sdk._errors import TapageError
from tapage_sdk._lenient import S, build
from tapage_sdk._untyped import UnknownEvent, UnknownView

Fields = dict[str, Any]


class FrameCodec:
    """One encoding, in both directions."""

    def __init__(self, encoding: Encoding) -> None:
        self._encode = encoding.encode
        self._decode = encoding.decoder(Fields)

    def write(self, command: Command) -> bytes:
        try:
            return self._encode(command)
        except (TypeError, ValueError, OverflowError, msgspec.EncodeError) as error:
            message = f"This {command.type} can't be encoded: {error}."
            raise TapageError("bad_message", message) from error

    def read(self, data: bytes) -> Fields:
        """The object in a frame. It is empty, so of no known type, if there is none."""
        try:
            return cast(Fields, self._decode(data))
        except DECODE_ERRORS:
            return {}


class FrameBuilder:
    """Types one room's frames, in order. An event is built as one of the game being played."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._game = ""

    def build(self, fields: Fields) -> Frame | None:
        """The typed frame, or None for one that this release doesn't know."""
        kind = FRAMES.get(str(fields.get("type")))
        if kind is Update:
            return self._with_events(Update, fields)
        if kind is Welcome:
            return self._welcome(fields)
        return None if kind is None else build(kind, fields)

    def _welcome(self, fields: Fields) -> Welcome:
        self._game = self._game or _first_game(fields)
        missed = tuple(self._with_events(Missed, one) for one in fields["missed"])
        self._game = fields["view"]["game"]
        return replace(build(Welcome, fields | {"missed": ()}), missed=missed)

    def _with_events(self, kind: type[S], fields: Fields) -> S:
        """Frames declare their events by the base class, so those are looked up one by one."""
        events = tuple(map(self._event, fields["events"]))
        return replace(build(kind, fields | {"events": ()}), events=events)

    def _event(self, fields: Fields) -> Event:
        kind = self._catalog.event(self._game, str(fields.get("type")))
        event = UnknownEvent(fields) if kind is None else build(kind, fields)
        if isinstance(event, GameChanged):
            self._game = event.game
        return event


def _first_game(welcome: Fields) -> str:
    """The game that a replay starts in, or nothing if it doesn't tell.

    A room changes game only between games, so the events of an earlier one run to its result.
    """
    game = ""
    for event in (event for one in welcome["missed"] for event in one["events"]):
        if event.get("type") == "game_changed":
            return game
        if event.get("type") == "game_ended" and event.get("result"):
            game = event["result"]["game"]
    return str(welcome["view"]["game"])


def view_of(fields: Fields, catalog: Catalog) -> View:
    """The typed view, or an `UnknownView` for a game that isn't in the catalog."""
    if game := catalog.games.get(fields["game"]):
        return cast(View, build(game.view, fields))
    settings = fields.get("settings", {})
    kept = {"fields": fields, "settings": settings | {"fields": settings}}
    return cast(View, build(UnknownView, fields | kept))
