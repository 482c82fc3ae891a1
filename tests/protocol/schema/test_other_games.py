"""The schemas describe a game from another package, however its structs are written."""

import enum
import json
from dataclasses import dataclass

import msgspec
import pytest
from jsonschema import Draft202012Validator
from msgspec import Struct

from tapage_protocol.schema.asyncapi import asyncapi
from tapage_protocol.schema.json_schema import json_schema
from tapage_protocol.schema.nodes import ref, references, tagged, target
from tapage_protocol.v1.catalog import GAMES
from tapage_protocol.v1.errors import ErrorReason
from tapage_protocol.v1.message import Command, Event
from tapage_protocol.v1.room import GameProtocol, RoomView, Settings
from tapage_server import registry
from tapage_server.api.schemas import document


class Suit(enum.Enum):
    HEARTS = "hearts"


@dataclass
class Stake:
    chips: int


class Card(Struct, frozen=True):
    suit: Suit
    rank: int = 1


class View(RoomView, frozen=True):
    hand: tuple[Card, ...]
    stake: Stake


class Lay(Command, frozen=True):
    card: Card


class SnapReason(ErrorReason):
    TOO_SLOW = enum.auto()


CardLaid = msgspec.defstruct("CardLaid", [("card", Card)], bases=(Event,), frozen=True)
SNAP = GameProtocol("snap", Settings, View, (Lay,), (CardLaid,), SnapReason)


@pytest.fixture(scope="module")
def schema():
    return json_schema([*GAMES.values(), SNAP])


def test_the_game_is_in_every_list(schema):
    definitions = schema["$defs"]
    assert tagged(definitions, "View", "game")["snap"] == "SnapView"
    assert tagged(definitions, "Event")["card_laid"] == "CardLaid"
    assert "too_slow" in definitions["ErrorReason"]["enum"]
    assert {"lay", "vote"} <= asyncapi(schema)["components"]["messages"].keys()
    assert set(map(target, references(definitions))) <= definitions.keys()


def test_its_messages_are_validated(schema):
    validator = Draft202012Validator(schema)
    assert validator.is_valid({"type": "create_room", "game": "snap"})
    assert validator.is_valid({"type": "lay", "card": {"suit": "hearts"}})
    assert not validator.is_valid({"type": "lay", "card": {"suit": "cups"}})


def test_a_name_that_is_taken_stays_with_its_first_owner(schema):
    definitions = schema["$defs"]
    assert definitions["Card"] == json_schema()["$defs"]["Card"]
    assert definitions["Lay"]["properties"]["card"] == {"description": ""} | ref("SnapCard")


def test_the_server_describes_the_games_that_are_installed():
    definitions = json.loads(document("schema.json"))["$defs"]
    assert list(tagged(definitions, "View", "game")) == list(registry.GAMES)
    assert json.loads(document("asyncapi.json"))["components"]["schemas"].keys() == {*definitions}
    with pytest.raises(KeyError):
        document("other.json")
