"""The generated files are fresh, and the tools that they are meant for accept them."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from tapage_protocol.schema.__main__ import main
from tapage_protocol.schema.asyncapi import asyncapi
from tapage_protocol.schema.files import FROZEN, generate
from tapage_protocol.schema.nodes import as_json
from tapage_protocol.schema.reference import reference
from tapage_protocol.schema.settings_page import settings_page
from tapage_server.registry import GAMES

ROOT = Path(__file__).parents[3]
PARSE = """
import { readFileSync } from "node:fs";
import { Parser } from "@asyncapi/parser";

const parser = new Parser();
const errors = [];
for (const source of JSON.parse(readFileSync(0, "utf8"))) {
  const { diagnostics } = await parser.parse(JSON.stringify(source));
  errors.push(diagnostics.filter(({ severity }) => severity === 0).map(({ message }) => message));
}
console.log(JSON.stringify(errors));
"""


def freeze(root, schema):
    (root / FROZEN).parent.mkdir(parents=True)
    (root / FROZEN).write_text(as_json(schema), encoding="utf-8")


def test_the_generated_files_are_fresh(schema):
    files = generate(schema)
    stale = [str(path) for path in files if (ROOT / path).read_text("utf-8") != files[path]]
    assert stale == [], "Run `python -m tapage_protocol.schema`."


def test_the_asyncapi_parser_accepts_the_document_and_not_a_doctored_one(schema):
    doctored = asyncapi(schema)
    del doctored["components"]["schemas"]["Card"]
    result = subprocess.run(
        ["node", "--input-type=module", "--eval", PARSE],
        input=json.dumps([asyncapi(schema), doctored]),
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, f"Has `npm ci` been run?\n{result.stderr}"
    ours, theirs = json.loads(result.stdout)
    assert ours == []
    assert "Card" in theirs[0]


def test_the_reference_has_every_description_and_no_dead_link(schema):
    page = reference(schema) + settings_page(schema)
    for name, definition in schema["$defs"].items():
        for field, node in definition.get("properties", {}).items():
            assert field == "type" or node["description"] in page, f"{name}.{field}"
    headings = {heading.lower() for heading in re.findall(r"^#+ (.+)", page, re.MULTILINE)}
    assert set(re.findall(r"\]\(#(.+?)\)", page)) <= headings


@pytest.mark.parametrize("game", ["poing", "devine_tete"])
def test_the_settings_page_has_the_defaults_of_spoken_mode(schema, game):
    section = settings_page(schema).split(f"## `{game}`")[1].split("\n## ")[0]
    spoken = re.findall(r"^\| `(\w+)` .* (\d+) in spoken mode", section, re.MULTILINE)
    assert {name: int(value) for name, value in spoken} == GAMES[game].spoken_defaults


def test_an_addition_is_frozen_on_request_only(schema, tmp_path):
    older = json.loads(as_json(schema))
    del older["$defs"]["JoinRoom"]["properties"]["secret"]
    freeze(tmp_path, older)

    assert main(["--root", str(tmp_path)]) == 0
    for path, text in generate(schema).items():
        assert (tmp_path / path).read_text("utf-8") == text
    assert json.loads((tmp_path / FROZEN).read_bytes()) == older

    assert main(["--root", str(tmp_path), "--freeze"]) == 0
    assert json.loads((tmp_path / FROZEN).read_bytes()) == schema


def test_a_breaking_change_is_never_frozen(schema, tmp_path, capsys):
    schema["$defs"]["Card"]["properties"]["artist"] = {"type": "string"}
    freeze(tmp_path, schema)

    assert main(["--root", str(tmp_path), "--freeze"]) == 1
    assert "Card.artist is gone." in capsys.readouterr().err
    assert json.loads((tmp_path / FROZEN).read_bytes()) == schema


def test_nothing_is_written_outside_a_checkout(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["--root", str(tmp_path)])
    assert "isn't a checkout" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
