"""Imports run one way, as the contracts in pyproject.toml say."""

import ast
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

LINT = "from importlinter.cli import lint_imports_command; lint_imports_command()"
ROOT = Path(__file__).parents[1]


def lint(folder):
    """The packages in `folder` are found before the installed ones."""
    command = [sys.executable, "-c", LINT, "--no-cache", "--config", ROOT / "pyproject.toml"]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def test_every_import_contract_is_kept():
    result = lint(ROOT)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "0 broken" in result.stdout


def test_the_engine_is_caught_importing_any_kind_of_io(tmp_path):
    modules = ("asyncio", "importlib", "io", "logging", "os", "pathlib", "socket", "subprocess")
    copy = shutil.copytree(ROOT / "server/tapage_server", tmp_path / "tapage_server")
    (copy / "engine/decks/leak.py").write_text(f"import {', '.join(modules)}")
    report = lint(tmp_path).stdout
    assert "The engine imports nothing that does I/O BROKEN" in report
    assert [name for name in modules if f"engine.decks.leak -> {name} " not in report] == []


def test_the_engine_uses_no_io_that_needs_no_import():
    files = (ROOT / "server/tapage_server/engine").rglob("*.py")
    nodes = (node for path in files for node in ast.walk(ast.parse(path.read_bytes())))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    assert "Move" in names
    assert names.isdisjoint({"open", "print", "input", "__import__"})


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]


@pytest.mark.parametrize("folder", ["tests", "benchmarks", "testkit"])
def test_tests_and_benchmarks_share_only_the_testkit(folder):
    forbidden = {"tests", "benchmarks"} - {folder}
    files = list((ROOT / folder).rglob("*.py"))
    assert files
    assert [path for path in files if forbidden & set(imported_packages(path))] == []
