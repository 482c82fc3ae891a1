"""Telling from their content which of a table's columns holds the names, where no header does."""

import re
from statistics import mode
from typing import Any

from tapage_server.engine.decks.cells import LETTER
from tapage_server.engine.decks.errors import Phrase, located, row
from tapage_server.engine.decks.forms import Form
from tapage_server.engine.decks.headers import check_width
from tapage_server.engine.decks.marks import unmarked
from tapage_server.engine.decks.rows import (
    EVERY_CELL,
    WHOLE_LINE,
    Column,
    Row,
    Table,
    most,
)
from tapage_server.engine.decks.separators import rejoined
from tapage_server.engine.decks.tables import (
    Grid,
    Records,
    column_cells,
    every_cell,
    grid_table,
    is_text,
)

_REMARKS = re.compile(r"(?:remar(?:k|que)|comment(?:aire)?|note)s?", re.IGNORECASE)
_DIGIT = re.compile(r"\d")


def headerless_table(form: Form[Any], records: Records, delimiter: str, pick: str | None) -> Table:
    if delimiter == ",":
        records = {number: rejoined(cells) for number, cells in records.items()}
    records = _without_title(records)
    first = min(records)
    widest = max(records, key=lambda number: len(records[number]))
    with located(row(widest)):
        check_width(width := len(records[widest]))
    headers = records.pop(first) if _heads_numbers(records) else []
    columns = _guess_columns(form, records, headers or records[first], width)
    if delimiter == "," and pick is None:
        # In a row wider than the others, words may be the end of a name that holds a comma.
        usual = mode(map(len, records.values()))
        wider = [cells for cells in records.values() if len(cells) > usual]
        if form.main in columns[:usual]:
            after_name = columns.index(form.main) + 1
            if any(LETTER.search(cells[after_name]) for cells in wider):
                columns = columns[:usual]
    if form.main in columns:
        records = _with_lone_names(records, columns.index(form.main))
    headers += [""] * (width - len(headers))
    table = grid_table(form, Grid(records, delimiter, headers, columns), pick, first)
    lines = unmarked([" ".join(cells) for cells in records.values()])
    choices = [*table.columns, Column(WHOLE_LINE, sample=lines[0]), Column(EVERY_CELL)]
    if pick == WHOLE_LINE:
        rows = [Row(n, row(n), {form.main: line}) for n, line in zip(records, lines, strict=True)]
        return Table(rows, choices, pick)
    if pick == EVERY_CELL:
        rows = every_cell(form, records, range(width))
        # Nothing says that the first row isn't each column's header.
        top = 0 if any(headers) else sum(bool(cell.strip()) for cell in records[first])
        return Table([r._replace(doubtful=r.number <= top) for r in rows], choices, pick)
    if form.main not in columns and table.rows and not any(headers):
        table = table._replace(rows=[table.rows[0]._replace(doubtful=True), *table.rows[1:]])
    return table._replace(columns=choices, notes=_on_descriptions(form, columns, headers))


def _on_descriptions(
    form: Form[Any], columns: list[str | None], headers: list[str]
) -> list[Phrase]:
    """Only what directly follows a name, under no header, is surely about it."""
    if form.description is None or form.description not in columns:
        return []
    index = columns.index(form.description)
    note = Phrase(
        f"Column {index + 1} was read as descriptions. To leave it out, head the names"
        f' "{form.main}".',
        f"La colonne {index + 1} sert de description. Pour l’écarter, donne aux noms l’en-tête"
        f" « {form.in_french(form.main)} ».",
    )
    return [note] if headers[index] or columns[index - 1] != form.main else []


def _without_title(records: Records) -> Records:
    """Lone cells above a table, with a blank line below them, are its title."""
    start = next((n for n, cells in records.items() if sum(map(bool, cells)) > 1), 0)
    if start - 1 in records:
        return records
    return {number: cells for number, cells in records.items() if number >= start}


def _with_lone_names(records: Records, column: int) -> Records:
    """A line that is only a name, as `Chloé` below `2;Bruno`, has it moved to the names' column."""
    start = next((number for number, cells in records.items() if len(cells) > 1), 0)
    return {
        number: [""] * column + cells
        if number > start and len(cells) == 1 and LETTER.search(cells[0])
        else cells
        for number, cells in records.items()
    }


def _heads_numbers(records: Records) -> bool:
    """Whether the first row has a word above a column of numbers, as `Artist,Born` has."""
    first, *others = records
    below = {number: records[number] for number in others}
    return any(
        LETTER.search(cell)
        and not _DIGIT.search(cell)
        and (cells := column_cells(below, index))
        and all(map(_DIGIT.search, cells))
        and not is_text(below, index)
        for index, cell in enumerate(records[first])
    )


def _guess_columns(
    form: Form[Any], records: Records, top: list[str], width: int
) -> list[str | None]:
    """The first column of text holds the names if it is alone, or alone in having capitals."""
    columns: list[str | None] = [None] * width
    remarks = {index for index, cell in enumerate(top) if _REMARKS.fullmatch(cell.strip())}
    texts = [
        index
        for index in range(width)
        if index not in remarks
        and is_text(records, index)
        and 2 * len(column_cells(records, index)) > len(records)
    ]
    capitalized = [i for i in texts if not most(c[0].islower() for c in column_cells(records, i))]
    if texts and (len(texts) == 1 or capitalized == texts[:1]):
        columns[texts[0]] = form.main
        if len(texts) > 1:
            columns[texts[1]] = form.description
    return columns
