"""From a client's bytes to a command within its limits, or to the error that says why not."""

import json
import operator
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import reduce
from typing import Any

import msgspec

from tapage_protocol.codec import DECODE_ERRORS, ENCODINGS, Encoding
from tapage_protocol.v1.catalog import ROOM_COMMANDS
from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.frames import Error
from tapage_protocol.v1.message import Command, wire_name
from tapage_server.config import Config
from tapage_server.engine.errors import Refused, explain
from tapage_server.limits.fields import check_fields, whole
from tapage_server.registry import GAMES

QUOTED = 200
"""An error quotes no more of a frame than this."""

_SURROGATE = re.compile(rb"\\u[dD][89a-fA-F]")


class _Vocabulary:
    """The commands by name, as one game's rooms understand them.

    Other games' are there too, so that sending one is told from a mistake.
    """

    def __init__(self, own: Iterable[type[Command]]) -> None:
        others = (
            kind for game in reversed(list(GAMES.values())) for kind in game.protocol.commands
        )
        self.commands = {wire_name(kind): kind for kind in (*ROOM_COMMANDS, *others, *own)}
        union = reduce(operator.or_, self.commands.values())
        self.decoders = {encoding: encoding.decoder(union) for encoding in ENCODINGS.values()}


class CommandDecoder:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._vocabularies: dict[str | None, _Vocabulary] = {None: _Vocabulary(())}
        for name, game in GAMES.items():
            self._vocabularies[name] = _Vocabulary(game.protocol.commands)
        self._loose = {encoding: encoding.decoder(Any) for encoding in ENCODINGS.values()}

    def read(self, data: bytes, encoding: Encoding, game: str | None = None) -> Command | Error:
        """Two games may each have a command of one name. `game` says whose is meant."""
        vocabulary = self._vocabularies[game]
        try:
            command: Command | Error = vocabulary.decoders[encoding](data)
        except DECODE_ERRORS:
            command = self._read_loosely(data, encoding, vocabulary.commands)
        if isinstance(command, Error):
            return command
        try:
            check_fields(command, self._config)
        except Refused as refusal:
            return refusal.frame(command.id)
        return command

    def _read_loosely(
        self, data: bytes, encoding: Encoding, commands: Mapping[str, type[Command]]
    ) -> Command | Error:
        """The slow path, which accepts 12.0 for 12 and explains any other fault."""
        try:
            fields = self._loose[encoding](data)
        except (*DECODE_ERRORS, TypeError) as error:
            if encoding.text and (refusal := _lone_surrogate_error(data)):
                return refusal
            message = f"This frame isn't valid {encoding.subprotocol}: {str(error)[:QUOTED]}."
            return Error(None, "bad_message", message, Reason.UNDECODABLE)
        if not isinstance(fields, dict):
            return Error(None, "bad_message", "A frame must be one object.", Reason.NOT_AN_OBJECT)
        id_ = fields.get("id") if isinstance(fields.get("id"), str) else None
        name = fields.get("type")
        if not isinstance(name, str):
            return Error(id_, "bad_message", "A frame needs a `type`, as a string.", Reason.NO_TYPE)
        if name not in commands:
            return Error(id_, "unknown_command", f"There is no command {name[:QUOTED]!r}.")
        kind = commands[name]
        known = {key: whole(fields[key]) for key in kind.__struct_fields__ if key in fields}
        try:
            return msgspec.convert(known, kind)
        except DECODE_ERRORS as error:
            return Error(
                id_, "bad_message", f"Bad `{name}`: {explain(error, kind)}", Reason.BAD_FIELD
            )


def _lone_surrogate_error(data: bytes) -> Error | None:
    """JavaScript can cut an emoji in two, and then writes JSON that msgspec won't read."""
    if _SURROGATE.search(data):
        with suppress(ValueError, RecursionError, AttributeError):
            id_ = json.loads(data).get("id")
            echo = id_.encode(errors="replace").decode() if isinstance(id_, str) else None
            message = "A string holds half of a surrogate pair, as when an emoji is cut in two."
            return Error(echo, "bad_message", message, Reason.HALF_A_CHARACTER)
    return None
