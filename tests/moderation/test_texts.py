"""Every string is a player's text, at any depth, unless it is marked as the game's own."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal, NamedTuple, TypedDict

import msgspec
import pytest
from msgspec import Struct

from tapage_protocol.v1.catalog import EVENTS, GAMES
from tapage_protocol.v1.scalars import Own, PlayerId
from tapage_server.moderation.texts import Editor, texts_in, texts_in_fields


class Colour(StrEnum):
    RED = "red"


@dataclass(frozen=True)
class Data:
    id: Own
    text: str


class Named(NamedTuple):
    id: Own
    text: str


class Typed(TypedDict):
    id: Own
    text: str


class Renamed(Struct, rename="camel"):
    the_text: str


class Positional(Struct, array_like=True, tag="own"):
    id: Own
    text: str


class Tree(Struct):
    text: str = ""
    branches: "tuple[Tree, ...]" = ()


def holding(kind, value):
    return msgspec.defstruct("Holder", [("field", kind)])(value)


def pointed(plain, pointer):
    for key in pointer.split("/")[1:]:
        if key.endswith("~k"):
            return key.removesuffix("~k") if key.removesuffix("~k") in plain else None
        plain = plain[int(key) if isinstance(plain, list) else key]
    return plain


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        (str, "rude"),
        (str | None, "rude"),
        (int | list[str], ["rude"]),
        (list[list[str]], [[], ["rude"]]),
        (frozenset[str], frozenset({"rude"})),
        (tuple[Own, int, str], ("own", 1, "rude")),
        (dict[PlayerId, str], {"p1": "rude"}),
        (dict[str, int], {"rude": 1}),
        (dict[Own, tuple[Data, ...]], {"own": (Data("own", "rude"),)}),
        (Named, Named("own", "rude")),
        (Typed, {"id": "own", "text": "rude"}),
        (Renamed, Renamed("rude")),
        (Positional, Positional("own", "rude")),
        (Tree, Tree(branches=(Tree(branches=(Tree("rude"),)),))),
        (Any, [1, None, [Colour.RED, "rude"]]),
        (dict, {"rude": None}),
    ],
)
def test_a_text_is_found_and_masked_wherever_it_is(kind, value):
    holder = holding(kind, value)
    encoded = msgspec.json.encode(holder)
    assert msgspec.json.encode(Editor(lambda _: "x").of(holder)) == encoded.replace(b"rude", b"x")
    ((text, place),) = texts_in(holder)
    assert text == pointed(msgspec.json.decode(encoded), place.pointer) == "rude"
    assert Editor(str).of(holder) is holder


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        (Own, "own"),
        (PlayerId | None, "p1"),
        (Literal["own"], "own"),
        (Colour, Colour.RED),
        (dict[PlayerId, list[Own]], {"p1": ["own"]}),
    ],
)
def test_the_games_own_strings_are_left_alone(kind, value):
    assert texts_in(holding(kind, value)) == []


def test_no_pointer_quotes_a_key_that_is_masked():
    kind = type(holding(dict[str, list[str]], {}))
    found = texts_in_fields(kind, {"field": {"rude": ["word"]}}, mask=lambda _: "x")
    assert [place.pointer for _, place in found] == ["/field/x~k", "/field/x/0"]


def test_our_own_views_and_events_have_no_unmarked_string():
    """A forgotten mark would have hold mode mask an id or a card."""

    def unmarked(info, where, seen):
        if isinstance(info, msgspec.inspect.StrType):
            yield where
        elif isinstance(info, msgspec.inspect.StructType) and info.cls not in seen:
            for field in info.fields:
                yield from unmarked(field.type, f"{where}.{field.name}", {*seen, info.cls})
        elif not (isinstance(info, msgspec.inspect.Metadata) and "text" in (info.extra or ())):
            names = ("type", "item_type", "key_type", "value_type")
            for inner in (*getattr(info, "types", ()), *(getattr(info, n, None) for n in names)):
                if inner:
                    yield from unmarked(inner, where, seen)

    kinds = [*EVENTS.values(), *(game.view for game in GAMES.values())]
    found = (unmarked(msgspec.inspect.type_info(kind), kind.__name__, set()) for kind in kinds)
    assert [where for one in found for where in one] == []
