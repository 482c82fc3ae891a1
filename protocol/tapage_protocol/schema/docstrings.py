"""Reads the docstrings that follow assignments, which Python drops when it compiles."""

import ast
import inspect
import re
import textwrap
from functools import cache
from itertools import pairwise
from types import ModuleType

from msgspec import Struct


def one_line(docstring: str | None) -> str:
    return " ".join((docstring or "").split())


def glossary(docstring: str | None) -> dict[str, str]:
    """The meaning of each word that starts a line as "`word`: ", up to the next such line."""
    _, *parts = re.split(r"^`(\w+)`: ", docstring or "", flags=re.MULTILINE)
    return dict(zip(parts[::2], map(one_line, parts[1::2]), strict=True))


def attribute_docstrings(owner: type | ModuleType) -> dict[str, str]:
    """Those of a class's fields, an enum's members or a module's variables, by name."""
    try:
        source: ast.AST = ast.parse(textwrap.dedent(inspect.getsource(owner)))
    except (OSError, TypeError, SyntaxError, ValueError):
        return {}  # The class was made at run time, or installed without its source.
    if isinstance(owner, type):
        (source,) = ast.iter_child_nodes(source)
    found: dict[str, str] = {}
    for pair in pairwise(ast.iter_child_nodes(source)):
        match pair:
            case (
                ast.AnnAssign(target=ast.Name(id=name)) | ast.Assign([ast.Name(id=name)]),
                ast.Expr(ast.Constant(str(text))),
            ):
                found[name] = text
    return found


@cache
def field_descriptions(kind: type[Struct]) -> dict[str, str]:
    """By field name. A field that is redeclared with no docstring keeps its parent's."""
    found: dict[str, str] = {}
    for base in kind.__bases__:
        if issubclass(base, Struct) and base is not Struct:
            found |= field_descriptions(base)
    return found | {name: one_line(text) for name, text in attribute_docstrings(kind).items()}
