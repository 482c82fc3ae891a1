"""`/schema.json` and `/asyncapi.json`, generated for the games that are installed."""

from functools import cache

from tapage_server.registry import GAMES

NAMES = ("schema.json", "asyncapi.json")


@cache
def document(name: str) -> bytes:
    """One of `NAMES`, as JSON. Any other name raises `KeyError`."""
    if name not in NAMES:
        raise KeyError(name)
    # Most servers are never asked, so the generators load at first use.
    from tapage_protocol.schema.asyncapi import asyncapi
    from tapage_protocol.schema.json_schema import json_schema
    from tapage_protocol.schema.nodes import as_json

    schema = json_schema(game.protocol for game in GAMES.values())
    return as_json(schema if name == "schema.json" else asyncapi(schema)).encode()
