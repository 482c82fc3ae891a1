"""The checks of the pages' sources refuse the mistakes that are planted in a copy of them."""

import re
import shutil
import subprocess

import pytest

from tests.js.node import ROOT

GAMES = "server/tapage_server/games"

# A game's file, a text in it, what replaces that text, and a part of the error.
MISTAKES = {
    "a field of another game's view": (
        "poing/web/board.js",
        "view.poll_cards.length",
        "view.clues.length",
        "'clues' does not exist on type 'PoingView'",
    ),
    "a field that the event lacks": (
        "poing/web/events.js",
        "event.passed",
        "event.fist",
        "'fist' does not exist on type 'MotionDecided'",
    ),
    "another game's event": (
        "devine_tete/web/controls.js",
        '"question_asked"',
        '"fist_vote"',
        "and '\"fist_vote\"' have no overlap",
    ),
    "a board's hook with the wrong result": (
        "devine_tete/web/board.js",
        "settings.write_ms",
        "settings.mode",
        "phaseMs",
    ),
    "a hook of the controls with the wrong result": (
        "poing/web/controls.js",
        'seatsInDock = (scene) => scene.can("vote")',
        "seatsInDock = (scene) => scene.view.vote",
        "seatsInDock",
    ),
    "a misspelt hook": ("poing/web/board.js", "hasPolls", "hasPols", "hasPols"),
    "a setting that the game lacks": (
        "devine_tete/web/controls.js",
        "short: { tokens",
        "short: { games",
        "'games' does not exist",
    ),
    "a field that a recap's view lacks": (
        "devine_tete/web/recap.js",
        "view.settings.mode",
        "view.series",
        "'series' does not exist on type 'DevineTeteView'",
    ),
    "a word that a recap lacks": (
        "poing/web/recap.js",
        't("no_answer")',
        't("no_anwser")',
        "no_anwser",
    ),
}


@pytest.fixture
def sources(tmp_path):
    for folder in ("server/tapage_server", "client_sdk/js/sdk"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.py*"))
    for name in ("package.json", "tsconfig.json", "biome.json", ".gitignore"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    return tmp_path


def plant(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


def refusal(folder, tool, *arguments):
    command = [ROOT / "node_modules/.bin" / tool, *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode != 0
    return done.stdout + done.stderr


@pytest.mark.parametrize("mistake", MISTAKES)
def test_tsc_refuses(sources, mistake):
    file, old, new, error = MISTAKES[mistake]
    plant(sources / GAMES / file, old, new)
    assert error in refusal(sources, "tsc")


def test_biome_refuses_an_import_cycle(sources):
    plant(sources / GAMES / "poing/web/recap.js", "./card-face.js", "./board.js")
    assert "noImportCycles" in refusal(sources, "biome", "lint", GAMES)


def test_no_game_and_no_contract_has_the_type_any():
    files = [*ROOT.glob(f"{GAMES}/*/web/*.[jt]s"), *ROOT.glob("server/tapage_server/web/kit/*")]
    as_a_type = re.compile(r"(?:[{<=|>]|\w[:,]) ?any(?:\[\])?[}>\]),;]")
    assert files
    assert [file for file in files if as_a_type.search(file.read_text("utf-8"))] == []
