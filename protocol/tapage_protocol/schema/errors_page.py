"""The reference page of errors, close codes and the reasons for moving tokens."""

import inspect
from collections.abc import Iterator
from typing import NamedTuple

from tapage_protocol.schema.docstrings import attribute_docstrings, glossary, one_line
from tapage_protocol.schema.markdown import page, table
from tapage_protocol.v1 import errors
from tapage_protocol.v1.catalog import GAMES
from tapage_protocol.v1.errors import CloseCode, ErrorReason, Reason, is_final

_INTRODUCTION = """\
An [`error`](messages.md#error) has a `code`, a `message` in English, and often a `reason`, which is
a stable word to translate. Another game or a newer server may give other reasons. The SDKs add
[codes of their own](../build/sdks.md#commands-and-errors)."""

_OTHER_CLOSE_CODES = """\
Reconnect after any code outside 4000 to 4099. That includes the WebSocket standard's own, such as
1007 for a text frame that isn't UTF-8."""


class Cause(NamedTuple):
    reason: str
    code: str
    meaning: str


def causes(reasons: type[ErrorReason]) -> Iterator[Cause]:
    docstrings = attribute_docstrings(reasons)
    for reason in reasons:
        ((code, meaning),) = glossary(docstrings[reason.name]).items()
        yield Cause(reason, code, meaning)


def errors_page() -> str:
    codes = glossary(attribute_docstrings(errors)["ErrorCode"])
    blocks = [
        _INTRODUCTION,
        "## Error codes",
        table(("Code", "Meaning"), ((f"`{code}`", codes[code]) for code in codes)),
        "## Reasons for an error",
        _reasons(Reason, list(codes)),
    ]
    for name, game in GAMES.items():
        blocks += [f"### Only in `{name}`", _reasons(game.reasons, list(codes))]
    blocks += ["## Close codes", _close_codes(), _OTHER_CLOSE_CODES]
    blocks += ["## Reasons for moving tokens", _token_moves()]
    return page("Errors and reasons", *blocks)


def _reasons(reasons: type[ErrorReason], codes: list[str]) -> str:
    by_code = sorted(causes(reasons), key=lambda cause: codes.index(cause.code))
    rows = ((f"`{reason}`", f"`{code}`", meaning) for reason, code, meaning in by_code)
    return table(("Reason", "Code", "Meaning"), rows)


def _close_codes() -> str:
    docstrings = attribute_docstrings(CloseCode)
    rows = (
        (str(code), "No" if is_final(code) else "Yes", one_line(docstrings[code.name]))
        for code in CloseCode
    )
    return table(("Code", "Reconnect?", "Meaning"), rows)


def _token_moves() -> str:
    """Each game lists its own in the docstring of its module of events."""
    rows = (
        (f"`{reason}`", f"`{name}`", meaning)
        for name, game in GAMES.items()
        for reason, meaning in glossary(inspect.getdoc(inspect.getmodule(game.events[0]))).items()
    )
    return table(("Reason of `tokens_moved`", "Game", "Meaning"), rows)
