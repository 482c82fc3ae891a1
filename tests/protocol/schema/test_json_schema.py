"""The JSON Schema describes everything, and knows who sends what."""

from jsonschema import Draft202012Validator
from msgspec import Struct, defstruct

from tapage_protocol.schema.definitions import define
from tapage_protocol.schema.nodes import options, reachable, tagged, target
from tapage_protocol.v1.catalog import COMMANDS, EVENTS, FRAMES, GAMES


class Hat(Struct):
    """A hat."""

    size: int
    """Round the head,
    in centimetres."""


class TopHat(Hat):
    size: int
    height: int = 20


def undescribed(definitions):
    for name, definition in definitions.items():
        fields = {f"{name}.{key}": node for key, node in definition.get("properties", {}).items()}
        nodes = {name: definition} | fields
        yield from (path for path, node in nodes.items() if not node["description"])


def test_every_message_and_field_has_a_description(schema):
    assert list(undescribed(schema["$defs"])) == [], "Give these a docstring."


def test_a_field_inherits_its_description_and_a_class_does_not():
    definitions = define([TopHat], from_server=True)
    size = definitions["TopHat"]["properties"]["size"]
    assert size["description"] == "Round the head, in centimetres."
    assert list(undescribed(definitions)) == ["TopHat", "TopHat.height"]


def test_a_field_with_a_default_is_required_of_the_server_alone():
    assert define([TopHat], from_server=True)["TopHat"]["required"] == ["size", "height"]
    assert define([TopHat], from_server=False)["TopHat"]["required"] == ["size"]


def test_the_second_struct_of_a_name_gets_the_prefix():
    definitions = define([Hat, defstruct("Hat", [("inner", Hat)])], from_server=True, prefix="Snap")
    assert list(definitions) == ["Hat", "SnapHat"]
    assert target(definitions["SnapHat"]["properties"]["inner"]) == "Hat"


def test_the_schema_is_valid_with_nothing_missing_or_unused(schema):
    Draft202012Validator.check_schema(schema)
    definitions = schema["$defs"]
    used = {*reachable(definitions, "Command"), *reachable(definitions, "Frame"), "ErrorReason"}
    assert used == {*definitions}


def test_the_reasons_are_listed_and_the_field_stays_open(schema):
    definitions = schema["$defs"]
    assert {"not_host", "lockout", "just_dealt"} <= set(definitions["ErrorReason"]["enum"])
    assert "enum" not in definitions["Error"]["properties"]["reason"]


def test_the_unions_hold_the_whole_catalog(schema):
    for union, kinds in {"Command": COMMANDS, "Event": EVENTS, "Frame": FRAMES}.items():
        assert tagged(schema["$defs"], union) == {name: kinds[name].__name__ for name in kinds}
    assert tagged(schema["$defs"], "View", "game").keys() == GAMES.keys()


def nodes_in(node):
    if isinstance(node, dict):
        yield node
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from nodes_in(child)


def test_a_patch_has_no_default_and_the_settings_keep_theirs(schema):
    for name in (game.settings.__name__ for game in GAMES.values()):
        assert "default" in schema["$defs"][name]["properties"]["mode"]
        assert not any("default" in node for node in nodes_in(schema["$defs"][f"{name}Patch"]))


def test_every_instant_is_marked_64_bit(schema):
    instants = [
        options(node)[0]
        for definition in schema["$defs"].values()
        for field, node in definition.get("properties", {}).items()
        if field in ("at", "now", "deadline") or field.endswith(("_at", "_until"))
    ]
    assert len(instants) > 20
    assert {(instant["type"], instant["format"]) for instant in instants} == {("integer", "int64")}


def test_every_enum_object_and_union_has_a_name_that_means_one_shape(schema):
    shapes = {}
    for node in nodes_in(schema["$defs"]):
        if "enum" in node or "anyOf" in node or node.get("type") == "object":
            assert shapes.setdefault(node["title"], options(node)) == options(node)
    assert {"CardColor", "Language", "PoingView"} <= shapes.keys()
