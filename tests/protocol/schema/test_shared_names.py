"""Games may name their messages and structs alike, and each is described as its own."""

import json
import subprocess
from typing import Annotated, NewType

import pytest
from jsonschema import Draft202012Validator
from msgspec import Meta, Struct, defstruct

from tapage_protocol.schema.asyncapi import asyncapi
from tapage_protocol.schema.json_schema import json_schema
from tapage_protocol.schema.nodes import GAME, ref, references, tagged, target
from tapage_protocol.schema.reference import reference
from tapage_protocol.schema.typescript import typescript
from tapage_protocol.v1 import room
from tapage_protocol.v1.catalog import GAMES
from tapage_protocol.v1.message import Command, Event
from testkit import referendum
from tests.js.node import ROOT, run
from tests.js.test_package import STRICT, TSC
from tests.protocol.schema.test_files import PARSE


class Player(Struct, frozen=True):
    party: str


class Settings(room.Settings, frozen=True):
    seats: int = 3


class RoomView(room.RoomView, frozen=True, kw_only=True):
    leader: Player


class Vote(Command, frozen=True):
    party: str


class Pulse(Command, frozen=True):
    """Named like a frame."""


class Pick(Command, frozen=True):
    """Named like a type of TypeScript's."""


class FistVote(Event, frozen=True):
    voter: Player


SENATE = room.GameProtocol("senate", Settings, RoomView, (Vote, Pulse, Pick), (FistVote,))


@pytest.fixture(scope="module")
def shared():
    return json_schema([referendum.PROTOCOL, SENATE, *GAMES.values()])


def test_tapages_own_definitions_keep_their_names_even_behind_other_games(shared, schema):
    def shape(definition):
        return definition["description"], list(definition["properties"])

    structs = [name for name, one in schema["$defs"].items() if "required" in one]
    assert {"Vote", "FistVote", "Card", "Player", "Pulse"} <= {*structs}
    for name in structs:
        assert shape(shared["$defs"][name]) == shape(schema["$defs"][name]), name


def test_each_other_game_has_its_own(shared):
    definitions = shared["$defs"]
    for game, field in (("referendum", "choice"), ("senate", "party")):
        vote = definitions[f"{game.title()}Vote"]
        assert (vote[GAME], vote["required"]) == (game, ["type", field])
    fields = definitions[tagged(definitions, "View", "game")["senate"]]["properties"]
    assert target(fields["leader"]) == "SenatePlayer"
    assert fields["players"]["items"] == ref("Player")
    assert "seats" in definitions[target(fields["settings"])]["properties"]
    assert set(map(target, references(definitions))) <= definitions.keys()


def test_every_games_vote_is_valid(shared):
    validator = Draft202012Validator(shared)
    for fields in ({"fist": True}, {"choice": 1}, {"party": "green"}):
        assert validator.is_valid({"type": "vote"} | fields)
    assert not validator.is_valid({"type": "vote", "choice": "green"})


def test_asyncapi_has_a_message_for_each(shared):
    document = asyncapi(shared)
    payloads = {
        key: (message["name"], message["payload"]["$ref"].rpartition("/")[2])
        for key, message in document["components"]["messages"].items()
        if message["name"] in ("vote", "pulse")
    }
    assert payloads == {
        "vote": ("vote", "Vote"),
        "ReferendumVote": ("vote", "ReferendumVote"),
        "SenateVote": ("vote", "SenateVote"),
        "pulse": ("pulse", "Pulse"),
        "SenatePulse": ("pulse", "SenatePulse"),
    }
    command = ["node", "--input-type=module", "--eval", PARSE]
    errors = subprocess.check_output(command, input=json.dumps([document]), cwd=ROOT, text=True)
    assert json.loads(errors) == [[]]


def test_the_reference_lists_each_under_its_game(shared):
    sections = {part.partition("\n")[0]: part for part in reference(shared).split("\n### ")}
    for game, field in (("poing", "fist"), ("referendum", "choice"), ("senate", "party")):
        assert "#### `vote`" in sections[f"Commands of `{game}`"]
        assert f"| `{field}`" in sections[f"Commands of `{game}`"]
        assert "#### `fist_vote`" in sections[f"Events of `{game}`"]


async def test_typescript_declares_each(shared, tmp_path):
    uses = """
        export const votes: CommandMap[keyof CommandMap][] = [
          { type: "vote", fist: true }, { type: "vote", choice: 1 }, { type: "vote", party: "a" },
        ];
        export const poings: CommandMap["vote"] = { type: "vote", fist: true };
    """
    (tmp_path / "protocol.mts").write_text(typescript(shared) + uses)
    await run(TSC, *STRICT, "protocol.mts", cwd=tmp_path)


@pytest.mark.parametrize("extra", [{"text": "own"}, {"limit": "opaque", "any": False}])
def test_a_marked_string_is_described_as_a_plain_one(extra):
    def generated(text):
        fields = [("one", text), ("maybe", text | None), ("all", dict[text, tuple[text, ...]])]
        command, event = (
            defstruct(f"Some{b.__name__}", fields, bases=(b,)) for b in (Command, Event)
        )
        game = room.GameProtocol("marks", room.Settings, room.RoomView, (command,), (event,))
        schema = json_schema([game])
        return schema, asyncapi(schema), typescript(schema), reference(schema)

    marked = Annotated[str, Meta(extra=extra)]
    assert generated(marked) == generated(NewType("Id", marked)) == generated(str)
