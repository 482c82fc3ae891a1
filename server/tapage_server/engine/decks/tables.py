"""Finding the rows of a deck in columns, with or without a header."""

import csv
from collections.abc import Sequence
from typing import Any, NamedTuple

from tapage_server.engine.decks.cells import ADDRESS, LETTER, keyword
from tapage_server.engine.decks.errors import DeckError, OtherLayout, Phrase, located, placed, row
from tapage_server.engine.decks.forms import Form
from tapage_server.engine.decks.marks import is_heading, unmarked
from tapage_server.engine.decks.rows import Column, Row, Table, most, numbered_cards
from tapage_server.engine.decks.separators import BLANK

_MISQUOTED = Phrase(
    'a cell that opens with " must end with it, and any " within it be doubled.',
    'une cellule qui commence par " doit finir de même, et doubler ceux qu’elle contient.',
)
_ENDLESS = Phrase(
    'a cell is far too long, or its opening " is never closed.',
    'une cellule est bien trop longue, ou son " ouvrant n’est jamais fermé.',
)
_TOTALS = ("total", "totaux", "grandtotal", "totalgeneral")

Records = dict[int, list[str]]
"""The cells of each row that holds something, by its number."""


class Grid(NamedTuple):
    records: Records
    delimiter: str
    headers: Sequence[str]
    """Empty if there is no header."""
    columns: Sequence[str | None]
    """What each position stands for. None is one that the game has no use for."""


def read_records(lines: Sequence[str], start: int, delimiter: str) -> Records:
    """The rows below line number `start`, less the headings and a total."""
    source = (line.rstrip(" ") + "\n" for line in lines[start:])
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    records: Records = {}
    number = start
    try:
        for number, cells in enumerate(reader, start + 1):
            filled = [cell for cell in cells if cell.strip(BLANK)]
            if len(filled) > 1 or (filled and not is_heading(filled[0])):
                records[number] = cells
    except csv.Error as error:
        with located(row(number + 1)):
            raise DeckError(*(_ENDLESS if "field limit" in str(error) else _MISQUOTED)) from None
    if records and _is_total(records[last := max(records)]):
        del records[last]
    return records


def _is_total(cells: Sequence[str]) -> bool:
    """Whether a row is the sum that a spreadsheet puts under its table."""
    words = [keyword(cell) for cell in cells if cell.strip()]
    return len(words) > 1 and words[0] in _TOTALS and all(map(str.isdigit, words[1:]))


def column_cells(records: Records, index: int) -> list[str]:
    """The cells of a column that hold something."""
    cells = (cells[index].strip() for cells in records.values() if index < len(cells))
    return list(filter(None, cells))


def is_text(records: Records, index: int) -> bool:
    cells = column_cells(records, index)
    return most(LETTER.search(cell) and not ADDRESS.match(cell) for cell in cells)


def every_cell(form: Form[Any], records: Records, indexes: Sequence[int]) -> list[Row]:
    """A card for each cell of these columns."""
    cells = (cells[i] for cells in records.values() for i in indexes if i < len(cells))
    return numbered_cards(form.main, unmarked(list(filter(str.strip, cells))))


def grid_table(form: Form[Any], grid: Grid, pick: str | None, first_line: int) -> Table:
    """The rows of `grid`. `pick` is the id of the column to take the cards' text from."""
    columns = list(grid.columns)
    choices = [
        Column(f"{index + 1}", grid.headers[index] if grid.headers else "", cells[0])
        for index, column in enumerate(columns)
        if column not in form.required[:-1] and (cells := column_cells(grid.records, index))
    ]
    chosen = f"{columns.index(form.main) + 1}" if form.main in columns else None
    if pick and pick != chosen and pick in (choice.id for choice in choices):
        columns = [None if name in (form.main, *form.main_parts) else name for name in columns]
        columns[int(pick) - 1], chosen = form.main, pick
    if not set(columns).issuperset(form.required):
        helps = set(columns).issuperset(form.required[:-1])
        return Table([], choices if helps else (), problem=missing_header(form, first_line))
    return Table(_rows(form, grid._replace(columns=columns)), choices, chosen)


def missing_header(form: Form[Any], line: int) -> DeckError:
    header, french = ",".join(form.required), ";".join(map(form.in_french, form.required))
    if form.is_list:
        error = DeckError(
            "this looks like several columns, and nothing says which one holds the cards. Pick"
            f' it in the preview, or head it "{header}".',
            "on dirait plusieurs colonnes, et rien ne dit laquelle contient les cartes. Choisis-la"
            f" dans l’aperçu, ou donne-lui l’en-tête « {french} ».",
        )
    else:
        error = OtherLayout(
            f'expected a header with "{header}".', f"il faut un en-tête avec « {french} »."
        )
    return placed(row(line), error)


def _rows(form: Form[Any], grid: Grid) -> list[Row]:
    rows, named_cells = [], []
    for number, cells in grid.records.items():
        named = {name: cell for name, cell in zip(grid.columns, cells, strict=False) if name}
        overflows = "".join(cells[len(grid.columns) :]).strip()
        # Joining two files repeats the header.
        if overflows or ("".join(named.values()).strip(BLANK) and cells != grid.headers):
            fault = _too_many_cells(grid.delimiter) if overflows else None
            rows.append(Row(number, row(number), named, fault))
            named_cells.append(named)
    # A bullet or a number is in front of the first column that the game reads.
    first = next(name for name in grid.columns if name)
    if first in (form.required[0], *form.main_parts):
        bare = unmarked([named.get(first, "") for named in named_cells])
        for named, text in zip(named_cells, bare, strict=True):
            named[first] = text
    return rows


def _too_many_cells(delimiter: str) -> DeckError:
    return DeckError(
        "there are more cells than columns, so put a text that holds"
        f" {delimiter!r} within double quotes, or name the column in the header.",
        "il y a plus de cellules que de colonnes. Mets entre"
        f' guillemets droits (") un texte qui contient {delimiter!r}, ou nomme la'
        " colonne dans l’en-tête.",
    )
