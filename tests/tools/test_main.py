"""What every subcommand shares: dispatch, failures and quiet exits."""

import subprocess
import sys
from importlib.metadata import version

import pytest

from tapage_server.cli import SUBCOMMANDS, main
from tapage_server.terminal.failure import Failure
from tapage_server.tools import demo


def test_version_names_the_release(capsys):
    with pytest.raises(SystemExit) as exit:
        main(["--version"])
    assert (exit.value.code, capsys.readouterr().out) == (0, f"tapage {version('tapage')}\n")


def test_no_command_lists_the_commands(capsys):
    with pytest.raises(SystemExit) as exit:
        main([])
    usage = capsys.readouterr().err
    assert exit.value.code == 2
    assert all(name in usage for name in SUBCOMMANDS)


@pytest.mark.parametrize(
    ("error", "status", "stderr"),
    [(Failure("No\nluck."), 1, "tapage: No luck.\n"), (KeyboardInterrupt(), 130, "")],
)
def test_a_failure_is_one_line_and_an_interrupt_is_none(monkeypatch, capsys, error, status, stderr):
    def run(args):
        raise error

    monkeypatch.setattr(demo, "run", run)
    assert main(["demo"]) == status
    assert capsys.readouterr() == ("", stderr)


@pytest.mark.parametrize(
    ("words", "needless"),
    [
        (["serve"], {"rich", "tapage_sdk"}),
        (["backup"], {"msgspec", "tapage_protocol"}),
        ([], {"asyncio", "msgspec", "tapage_protocol"}),
    ],
)
def test_a_command_imports_only_what_it_needs(words, needless):
    command = [sys.executable, "-X", "importtime", "-m", "tapage_server", *words, "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    packages = {row.split("|")[-1].strip().split(".")[0] for row in imports.splitlines()}
    assert "tapage_server" in packages
    assert not packages & needless
