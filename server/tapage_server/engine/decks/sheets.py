"""Choosing among a workbook's sheets, which come as one text."""

from collections.abc import Callable
from typing import NamedTuple

from tapage_server.engine.decks.errors import DeckError, OtherLayout, Phrase
from tapage_server.engine.decks.rows import Column, Table
from tapage_server.engine.decks.workbook_process import MAX_SHEETS, SHEET_END


class Sheet(NamedTuple):
    number: int
    """Its position among the visible ones, from 1."""
    name: str
    text: str

    @property
    def place(self) -> Phrase:
        return Phrase(f"Sheet {self.number}", f"Feuille {self.number}")


def sheets_of(text: str) -> list[Sheet]:
    """The sheets that hold something. One with no end was cut short, and doesn't count."""
    if not text.startswith(SHEET_END):
        return []
    parts = (part.partition("\n") for part in text.split(SHEET_END, MAX_SHEETS + 1)[1:-1])
    return [Sheet(n, name, rows) for n, (name, _, rows) in enumerate(parts, 1) if rows.strip()]


def sheet_table(
    sheets: list[Sheet],
    pick: str | None,
    read: Callable[[str, str | None], Table],
    check: Callable[[Table], object],
) -> Table:
    """`pick` is `2/` for the second sheet, `2/3` for its third column, or a column of the first.

    With no pick, it is the first sheet if that passes `check`, or else the longest for this game.
    """

    def table_of(sheet: Sheet, column: str | None = None) -> Table:
        try:
            return read(sheet.text, column)
        except DeckError as error:
            return Table([], problem=error)

    def fitness(sheet: Sheet) -> tuple[bool, bool, int]:
        lines = sum(map(bool, sheet.text.split("\n")))
        try:
            check(table_of(sheet))
        except DeckError as error:
            return False, not isinstance(error, OtherLayout), lines
        return sheet is sheets[0], True, lines

    number, _, column = (pick or "").rpartition("/")
    picked = next((sheet for sheet in sheets if f"{sheet.number}" == number), None)
    if pick is not None and picked is None:
        picked, column = sheets[0], pick
    sheet = picked or max(sheets, key=fitness)
    table = table_of(sheet, column or None)
    prefix = "" if sheet is sheets[0] else f"{sheet.number}/"
    columns = [one._replace(id=prefix + one.id) for one in table.columns]
    only = Phrase(
        f"Only sheet {sheet.number} of the workbook was read. The preview can show another.",
        f"Seule la feuille {sheet.number} du classeur est lue. L’aperçu peut en montrer une autre.",
    )
    return table._replace(
        columns=[*(Column(f"{one.number}/", one.name) for one in sheets), *columns],
        chosen=prefix + table.chosen if table.chosen else f"{sheet.number}/",
        notes=[only, *table.notes],
        sheet=sheet.place,
    )
