"""The tutorial shows the example game as it is."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
HILO = ROOT / "examples/hilo"
TUTORIAL = (ROOT / "docs/build/game-tutorial.md").read_text("utf-8")
LINK = r"\]\(\.\./\.\./examples/hilo/([^)]+)\)"


def test_each_excerpt_is_in_the_file_that_introduces_it():
    excerpts = re.findall(LINK + r"[^]]*?```(?:python|toml|js)\n(.*?)```", TUTORIAL, re.DOTALL)
    assert len(excerpts) == len(re.findall(r"```(?:python|toml|js)", TUTORIAL)) > 0
    for name, excerpt in excerpts:
        assert excerpt in (HILO / name).read_text("utf-8")


def test_it_leads_to_every_file_of_the_game():
    sources = (file for file in HILO.rglob("*") if file.suffix in (".py", ".toml", ".js", ".css"))
    assert {HILO / name for name in re.findall(LINK, TUTORIAL)} == set(sources)
