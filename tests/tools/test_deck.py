"""`tapage deck check`."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tapage_server.cli import main
from tapage_server.decks.cards import read_deck
from tapage_server.decks.files import decode, load

EXAMPLES = Path(__file__).parents[2] / "examples" / "decks"


def test_cards_are_printed_as_written_and_notes_apart(tmp_path, capsys):
    file = tmp_path / "names.txt"
    file.write_text("\n".join(["A", "[bold]B[/] :smile:", *"CDEFGA"]))
    assert main(["deck", "check", str(file), "--game", "devine_tete"]) == 0
    out, err = capsys.readouterr()
    assert out.splitlines() == ["A", "[bold]B[/] :smile:", *"CDEFG", "7 cards for devine_tete."]
    assert err.splitlines() == [
        "Row 2: this may not be a name. If it isn't, drop it in the preview or from the file.",
        "Row 8 repeats row 1, and was dropped.",
    ]


@pytest.mark.parametrize(
    ("game", "name", "encoding"),
    [("poing", "cuisine.csv", "utf-8"), ("devine_tete", "composers.csv", "cp1252")],
)
def test_the_json_reads_back_as_the_same_deck(game, name, encoding):
    file = EXAMPLES / name
    command = [sys.executable, "-m", "tapage_server", "deck", "check", file, "--game", game]
    env = {**os.environ, "PYTHONIOENCODING": encoding}
    printed = subprocess.check_output([*command, "--json"], env=env)
    assert read_deck(game, decode(printed)) == read_deck(game, load(file))


def test_a_bad_deck_fails_in_one_line(tmp_path, capsys):
    file = tmp_path / "bad.csv"
    file.write_text("color,text\ngreen,")
    assert main(["deck", "check", str(file), "--game", "poing", "--json"]) == 1
    assert capsys.readouterr() == ("", f"tapage: {file}: Row 2: the text is empty.\n")


def test_the_name_of_a_missing_file_is_inert(tmp_path, capsys):
    assert main(["deck", "check", str(tmp_path / "\x1b[2J"), "--game", "poing"]) == 1
    assert capsys.readouterr().err.endswith("\ufffd[2J: No such file or directory.\n")
