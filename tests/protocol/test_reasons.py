"""The protocol's tables of words hold those that the server sends, and no others."""

import ast
import re
from pathlib import Path
from typing import get_args

from tapage_protocol.v1.devine_tete.errors import DevineTeteReason
from tapage_protocol.v1.errors import ErrorCode, Reason
from tapage_protocol.v1.poing.errors import PoingReason
from tapage_server.games.poing.rules.outcomes import PAYMENTS

ROOT = Path(__file__).parents[2]


def documented(heading):
    """The words in the first column of the table under this heading."""
    page = (ROOT / "docs/reference/protocol.md").read_text("utf-8")
    section = page.split(f"# {heading}\n")[1].split("\n#")[0]
    _header, *cells = re.findall(r"^\| (.+?) \|", section, re.MULTILINE)
    return set(re.findall(r"`(\w+)`", " ".join(cells)))


def reasons(**positions):
    """The literal words that the server gives these callables, at this position or as `reason`."""
    words = set()
    for file in (ROOT / "server").rglob("*.py"):
        for call in ast.walk(ast.parse(file.read_bytes())):
            if not isinstance(call, ast.Call):
                continue
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            if name in positions:
                named = [keyword.value for keyword in call.keywords if keyword.arg == "reason"]
                given = named or call.args[positions[name] :][:1]
                words |= {node.value for node in given if isinstance(node, ast.Constant)}
    return words - {None}


def test_every_error_code_is_documented():
    assert documented("Errors") == set(get_args(ErrorCode))


def test_every_reason_for_an_error_is_documented():
    assert documented("Reasons for an error") == {*Reason, *PoingReason, *DevineTeteReason}


def test_every_reason_for_moving_tokens_is_documented():
    outcomes = {outcome for outcome, payment in PAYMENTS.items() if payment}
    assert documented("Reasons for moving tokens") == outcomes | reasons(TokensMoved=3)
