"""What every kind of deck file is reduced to: rows of named cells, and other ways to read it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tapage_server.engine.decks.errors import DeckError, Phrase
from tapage_server.engine.decks.forms import Cells

MAX_ROWS = 20_000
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


def card_place(number: int) -> Phrase:
    return Phrase(f"Card {number}", f"Carte {number}")


def check_length(count: int) -> None:
    if count > MAX_ROWS:
        raise DeckError(
            f"The deck has more than {MAX_ROWS:,} lines.", f"Le paquet a plus de {MAX_ROWS} lignes."
        )


def numbered_cards(column: str, texts: Sequence[str]) -> list[Row]:
    """Rows for cards that have no line of their own."""
    check_length(len(texts))
    return [Row(n, card_place(n), {column: text}) for n, text in enumerate(texts, 1)]


def most(facts: Iterable[object]) -> bool:
    """Whether more than half of `facts` are true."""
    return sum(1 if fact else -1 for fact in facts) > 0
