"""What every kind of deck file is reduced to: rows of named cells, and other ways to read it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tapage_server.decks import messages
from tapage_server.decks.places import card_place
from tapage_server.engine.decks.errors import DeckError, Phrase
from tapage_server.engine.decks.forms import Cells

MAX_ROWS = 20_000
MAX_COLUMNS = 100
WHOLE_LINE = "line"
EVERY_CELL = "cells"


class Row(NamedTuple):
    """One card, as written."""

    number: int
    place: Phrase
    """How a message names it: "Row 12"."""
    cells: Cells
    fault: DeckError | None = None
    """Why it can't be a card, whatever its cells hold."""
    doubtful: bool = False
    """Whether it may not have been meant as a card."""


class Column(NamedTuple):
    """One place that the cards' text can be taken from."""

    id: str
    """A position from 1, `WHOLE_LINE` or `EVERY_CELL`. `sheet_table` adds those of sheets."""
    header: str = ""
    sample: str = ""


class Table(NamedTuple):
    rows: Sequence[Row]
    columns: Sequence[Column] = ()
    """Empty if there is only one way to read the file."""
    chosen: str | None = None
    """The id of the column that `rows` were taken from."""
    problem: DeckError | None = None
    """Why its columns can't be read. If it has rows all the same, they are its whole lines."""
    notes: Sequence[Phrase] = ()
    """What was guessed or left out in reading it."""
    sheet: Phrase | None = None
    """How a refusal names its sheet, if the workbook has others."""


def check_length(count: int) -> None:
    if count > MAX_ROWS:
        raise messages.TOO_MANY_LINES.error(limit=MAX_ROWS)


def check_width(width: int) -> None:
    if width > MAX_COLUMNS:
        raise messages.TOO_MANY_COLUMNS.error(limit=MAX_COLUMNS)


def numbered_cards(column: str, texts: Sequence[str]) -> list[Row]:
    """Rows for cards that have no line of their own."""
    check_length(len(texts))
    return [Row(n, card_place(n), {column: text}) for n, text in enumerate(texts, 1)]


def most(facts: Iterable[object]) -> bool:
    """Whether more than half of `facts` are true."""
    return sum(1 if fact else -1 for fact in facts) > 0
