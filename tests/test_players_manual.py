"""The players' and streamers' manual names real buttons, and its examples do what it says."""

import re
from pathlib import Path

import pytest

from tapage_protocol.v1.devine_tete.view import Celebrity
from tapage_server.decks.cards import read_deck
from tapage_server.games.devine_tete.rules.guesses import names
from tapage_server.moderation.word_filter import offends

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("docs/play/*.md")), *sorted(ROOT.glob("docs/stream/*.md"))]
MANUAL = {page.stem: page.read_text("utf-8") for page in PAGES}
SCRIPTS = "".join(path.read_text("utf-8") for path in ROOT.glob("server/**/*.js"))


@pytest.mark.parametrize("page", MANUAL)
def test_what_is_in_bold_starts_a_label_of_the_pages(page):
    bold = re.findall(r"\*\*(.+?)\*\*", " ".join(MANUAL[page].split()).replace("'", "’"))
    assert [label for label in bold if f'"{label}' not in SCRIPTS] == []


def test_the_sample_decks_are_read_as_written():
    poing, celebrities = re.findall(r"```csv\n(.*?)```", MANUAL["decks"], re.DOTALL)
    assert read_deck("poing", poing).cards[0].text == "Round, or nearly"
    enough = celebrities + "Ravel\nSatie\nVerdi\nBach\nLiszt\n"
    assert read_deck("devine_tete", enough).cards[0].aliases == ("Chopin", "Fryderyk Chopin")


@pytest.mark.parametrize(("heading", "found"), [("These are found", True), ("These miss", False)])
def test_the_sample_guesses_are_judged_as_written(heading, found):
    table = MANUAL["devine-tete"].split(heading)[1].split("\n\n")[0]
    rows = re.findall(r"\| ([^|]+) \| `([^`]+)` \|$", table, re.MULTILINE)
    verdicts = {text: names(text, Celebrity("x01", name, ())) for name, text in rows}
    assert verdicts and verdicts == dict.fromkeys(verdicts, found)


def test_the_filter_catches_the_sample_names_but_the_last():
    glued = re.findall(r"`(\w+ananas\w*)`", MANUAL["moderation"], re.IGNORECASE)
    assert [offends(name, ("ananas",)) for name in glued] == [True, True, True, False]
