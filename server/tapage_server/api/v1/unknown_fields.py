"""Refusing what a route doesn't know, since a misspelt option would otherwise be left off."""

import json
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any

from msgspec import Struct, inspect

from tapage_protocol.v1.catalog import ROOM_COMMANDS
from tapage_protocol.v1.errors import Reason
from tapage_protocol.v1.message import Command
from tapage_server.engine.errors import Refused

QUOTED = 60


def check_query(query: Mapping[str, str], kind: type[Struct] | None) -> None:
    _check(dict(query), _shape(kind), "query parameter", "")


def check_body(body: bytes, kind: Any) -> None:
    """Any other fault is left for the route's decoder to explain."""
    try:
        # Unlike msgspec's untyped reader, this takes all that a typed decoder would skip over.
        given = json.loads(body.decode(errors="replace"), parse_int=str, strict=False)
    except json.JSONDecodeError:
        return
    except RecursionError:
        raise Refused("bad_message", "This body is nested too deep.", Reason.UNDECODABLE) from None
    _check(given, _shape(kind), "field", "")


@cache
def _shape(kind: Any) -> inspect.Type:
    """A route that declares nothing takes no field."""
    if kind is Command:
        return inspect.UnionType(inspect.multi_type_info(ROOM_COMMANDS))
    return inspect.type_info(kind or Struct)


def _check(given: object, shape: inspect.Type, noun: str, path: str) -> None:
    match shape, given:
        case inspect.Metadata(type=inner), _:
            _check(given, inner, noun, path)
        case inspect.UnionType(types=options), _:
            for option in options:
                if not _has_another_tag(given, option):
                    _check(given, option, noun, path)
        case inspect.CollectionType(item_type=inner), list(items):
            for index, item in enumerate(items):
                _check(item, inner, noun, f"{path}[{index}]")
        case inspect.DictType(value_type=inner), dict(values):
            for name, value in values.items():
                _check(value, inner, noun, f"{path}.{name}")
        case inspect.StructType(fields=fields, tag_field=tag_field), dict(values):
            known = {field.encode_name: field.type for field in fields}
            for name, value in values.items():
                if name in known:
                    _check(value, known[name], noun, f"{path}.{name}")
                elif name != tag_field:
                    raise _refusal(noun, path, name[:QUOTED], list(known))


def _has_another_tag(given: object, shape: inspect.Type) -> bool:
    match shape, given:
        case inspect.StructType(tag_field=str(name), tag=tag), dict(values):
            return bool(values.get(name) != tag)
    return False


def _refusal(noun: str, path: str, name: str, known: list[str]) -> Refused:
    close = get_close_matches(name, known, n=1)
    hint = f"Did you mean `{close[0]}`?" if close else f"There are: {', '.join(known) or 'none'}."
    whole = f"{path}.{name}".removeprefix(".")
    return Refused("bad_message", f"There is no {noun} {whole!r}. {hint}", Reason.BAD_FIELD)
