"""The files that are generated, and where they go in a checkout."""

from pathlib import Path

from tapage_protocol.schema.asyncapi import asyncapi
from tapage_protocol.schema.errors_page import errors_page
from tapage_protocol.schema.javascript_sdk import javascript_names
from tapage_protocol.schema.nodes import Schema, as_json
from tapage_protocol.schema.python_sdk import python_methods, python_names
from tapage_protocol.schema.reference import reference
from tapage_protocol.schema.settings_page import settings_page
from tapage_protocol.schema.typescript import typescript

PACKAGE = Path("protocol/tapage_protocol/v1")
FROZEN = Path("protocol/frozen/v1.json")
"""The schema that clients have been promised."""


def generate(schema: Schema) -> dict[Path, str]:
    """The text of each file, by its path from the root."""
    return {
        PACKAGE / "schema.json": as_json(schema),
        PACKAGE / "asyncapi.json": as_json(asyncapi(schema)),
        Path("client_sdk/js/sdk/protocol.d.ts"): typescript(schema),
        Path("client_sdk/js/sdk/names.js"): javascript_names(),
        Path("client_sdk/python/tapage_sdk/_methods.py"): python_methods(),
        Path("client_sdk/python/tapage_sdk/_names.py"): python_names(),
        Path("docs/reference/messages.md"): reference(schema),
        Path("docs/reference/errors.md"): errors_page(),
        Path("docs/reference/settings.md"): settings_page(schema),
    }
