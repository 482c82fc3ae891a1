"""Outside `games/`, no file of the server names a game."""

import re
from pathlib import Path

import pytest

import tapage_server
from tapage_server.engine.folding import strip_accents
from tapage_server.registry import GAMES

SERVER = Path(tapage_server.__file__).parent
SUFFIXES = {".py", ".js", ".mjs", ".ts", ".css", ".html", ".lua", ".json", ".svg", ".webmanifest"}
# Words of the titles that are also ordinary French or English: "en-tête" is a header.
ORDINARY = {"le", "la", "sur", "table", "tete"}


def words(text):
    """Lower case and without accents, with `snake_case` and `camelCase` cut into words."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", strip_accents(text))
    return re.findall(r"[a-z]+", text.lower())


def names_of(game):
    """Its name and its title, with or without spaces, and each of their distinctive words."""
    phrases = [words(name) for name in (game.protocol.name, game.title) if name]
    distinctive = {word for phrase in phrases for word in phrase} - ORDINARY
    return distinctive | {space.join(phrase) for phrase in phrases for space in (" ", "")}


NAMES = {
    name
    for game in GAMES.values()
    if game.state.__module__.startswith("tapage_server.")
    for name in names_of(game)
}


def games_named(text):
    spaced = f" {' '.join(words(text))} "
    return sorted(name for name in NAMES if f" {name} " in spaced)


def test_no_file_outside_games_names_a_game():
    found = {}
    for path in SERVER.rglob("*"):
        relative = path.relative_to(SERVER)
        # A wheel adds the JavaScript SDK as `web/sdk`, and it has each game's typed commands.
        # The bundles hold both the SDK and the boards.
        exempt = any(map(relative.is_relative_to, ("games", "web/sdk", "built")))
        if path.suffix in SUFFIXES and not exempt:
            found[str(relative)] = games_named(f"{relative} {path.read_text('utf-8')}")
    assert "cli.py" in found
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "text", ["!poing", "POING_RULES", "drawPoing()", "DevineTête", "devinetete", "Célébrités"]
)
def test_a_name_is_found_however_it_is_written(text):
    assert games_named(text)


def test_ordinary_words_name_no_game():
    assert not games_named("un en-tête sur la table, devinette")
