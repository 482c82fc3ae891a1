"""The JSON Schema of v1, for a given set of games."""

from collections.abc import Iterable, Sequence
from typing import get_args

from msgspec import Struct

from tapage_protocol.schema.definitions import class_names, define, struct_names
from tapage_protocol.schema.docstrings import one_line
from tapage_protocol.schema.nodes import (
    GAME,
    Definitions,
    Schema,
    constant,
    ref,
    rename,
    union,
    words,
)
from tapage_protocol.schema.titles import with_titles
from tapage_protocol.v1.catalog import FRAMES, GAMES, ROOM_COMMANDS, ROOM_EVENTS
from tapage_protocol.v1.errors import ErrorCode, Reason
from tapage_protocol.v1.message import Command, Event, Frame
from tapage_protocol.v1.room import GameProtocol, RoomView, Settings

_DERIVED = (
    "Command",
    "Frame",
    "Event",
    "View",
    "Changes",
    "SettingsPatch",
    "ErrorCode",
    "ErrorReason",
)
"""The names of the definitions that no one struct gives."""


def json_schema(games: Iterable[GameProtocol] = GAMES.values()) -> Schema:
    """The schema of any frame, in either direction. `$defs` is keyed by class name.

    A game's class whose name is taken gets the game's name in front, as in `HiloCard`.
    Tapage's own games choose first, so their names are the same on every server.
    """
    games = list(games)
    definitions = define(ROOM_COMMANDS, from_server=False)
    definitions |= define([*FRAMES.values(), *ROOM_EVENTS], from_server=True)
    definitions["CreateRoom"]["properties"]["game"] |= words(game.name for game in games)
    # Where a struct holds a base class, the wire holds one of its subclasses.
    definitions["Welcome"]["properties"]["view"] |= ref("View")
    for base in (Event, RoomView, Settings):
        del definitions[base.__name__]

    commands, events = class_names(ROOM_COMMANDS), class_names(ROOM_EVENTS)
    views: list[str] = []
    patches: list[str] = []
    for game in sorted(games, key=lambda game: game not in GAMES.values()):
        sent = _add_structs(definitions, game.commands, game, from_server=False)
        roots = [*game.events, game.view, game.settings]
        received = _add_structs(definitions, roots, game, from_server=True)
        commands += [sent[kind] for kind in game.commands]
        events += [received[kind] for kind in game.events]
        views.append(received[game.view])
        settings = received[game.settings]
        patch = {f"{settings}Patch": _patch(definitions[settings])}
        patches += _merge(definitions, patch, _prefix(game)).values()

    reasons = [*Reason, *(reason for game in games for reason in game.reasons)]
    definitions |= {
        "Command": _one_of(commands, Command.__doc__),
        "Frame": _one_of(class_names(FRAMES.values()), Frame.__doc__),
        "Event": _one_of(events, Event.__doc__),
        "View": _one_of(views, "What one viewer may see of a room. `game` tells which it is."),
        "Changes": _changes([definitions[view] for view in views]),
        "SettingsPatch": {"description": "Some settings of the room's game."}
        | union(map(ref, patches)),
        "ErrorCode": {"description": "The kind of a refusal."} | words(get_args(ErrorCode)),
        "ErrorReason": {"description": "The known values of an error's `reason`. More may come."}
        | words(dict.fromkeys(reason.value for reason in reasons)),
    }
    # A generator that merges equal enums keeps the first one's default, so the patches go first.
    definitions = {name: definitions[name] for name in patches} | definitions
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Tapage protocol, version 1",
        "description": "A command from a client, or a frame from the server. A later server may "
        "add fields, frames, events and values, which a client must tolerate.",
        "anyOf": [ref("Command"), ref("Frame")],
        "$defs": with_titles(definitions),
    }


def _add_structs(
    definitions: Definitions,
    roots: Sequence[type[Struct]],
    game: GameProtocol,
    *,
    from_server: bool,
) -> dict[type[Struct], str]:
    """Add a game's structs, and all that they hold. Returns the final name of each."""
    prefix = _prefix(game)
    more, names = define(roots, from_server=from_server, prefix=prefix), struct_names(roots, prefix)
    if game.view in roots:
        # The view's class needn't narrow its base's fields.
        fields = more[names[game.view]]["properties"]
        for name, exact in (("game", constant(game.name)), ("settings", ref(names[game.settings]))):
            fields[name] = {"description": fields[name]["description"]} | exact
    if game not in GAMES.values():
        for kind in {*game.commands, *game.events}.intersection(roots):
            more[names[kind]][GAME] = game.name
    final = _merge(definitions, more, prefix)
    return {kind: final[name] for kind, name in names.items()}


def _prefix(game: GameProtocol) -> str:
    return "".join(filter(str.isalnum, game.name.title())) or "Game"


def _merge(definitions: Definitions, more: Definitions, prefix: str) -> dict[str, str]:
    """Add a game's definitions, renaming those that clash. Returns the final name of each."""
    names = {name: name for name in more}

    def clashes(name: str) -> bool:
        final = names[name]
        return final in _DERIVED or definitions.get(final, more[name]) != more[name]

    # Renaming one definition changes those that refer to it, which may then clash too.
    while clash := next(filter(clashes, more), None):
        old, new = names[clash], prefix + names[clash]
        while new in names.values():
            new = prefix + new
        names[clash] = new
        rename(more, {old: new})
    definitions.update({names[name]: definition for name, definition in more.items()})
    return names


def _one_of(names: Iterable[str], description: str | None) -> Schema:
    return {"description": one_line(description), "anyOf": list(map(ref, names))}


def _patch(settings: Schema) -> Schema:
    return {
        "description": one_line(
            f"{settings['description']} Give those to change, and no unknown key."
        ),
        "type": "object",
        # A generated client would send a default, and so reset a setting that it didn't name.
        "properties": {
            name: {key: value for key, value in node.items() if key != "default"}
            for name, node in settings["properties"].items()
        },
        "additionalProperties": False,
    }


def _changes(views: list[Schema]) -> Schema:
    # One object for all games: in a union of open objects, any field would pass as unknown.
    fields: dict[str, list[Schema]] = {}
    for view in views:
        for name, node in view["properties"].items():
            fields.setdefault(name, []).append(node)
    return {
        "description": "The top-level fields of a view that changed, each one whole.",
        "type": "object",
        "properties": {
            name: {"description": nodes[0]["description"]} | union(nodes)
            for name, nodes in fields.items()
        },
    }
