"""Reading the sheets of an `.xlsx` or `.ods` workbook as one text, and choosing among them.

calamine allocates the whole rectangle between a sheet's farthest cells, and aborts its process if
it can't: a file of 2 kB can ask for 3 GB. So it runs in a process of its own.
"""

import subprocess
import sys
from collections.abc import Callable
from io import BytesIO
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from tapage_server.decks import messages, workbook_process
from tapage_server.decks.messages import OtherLayout
from tapage_server.decks.rows import MAX_COLUMNS, MAX_ROWS, Column, Table, place_of
from tapage_server.decks.workbook_process import MAX_SHEETS, SHEET_END
from tapage_server.engine.decks.errors import DeckError

MAX_UNZIPPED_BYTES = 20_000_000
MAX_TEXT_BYTES = 500_000
TIMEOUT_SECONDS = 10

_MAIN_PARTS = {"xl/workbook.xml", "content.xml"}


class Sheet(NamedTuple):
    number: int
    """Its position among the visible ones, from 1."""
    name: str
    text: str


def workbook_text(data: bytes) -> str | None:
    """One sheet as tab-separated text, or several for `sheets_of`. None if it is no workbook."""
    try:
        parts = ZipFile(BytesIO(data)).infolist()
    except (BadZipFile, NotImplementedError, ValueError):
        return None
    if not any(part.filename in _MAIN_PARTS for part in parts):
        return None
    if sum(part.file_size for part in parts) > MAX_UNZIPPED_BYTES:
        raise messages.WORKBOOK_TOO_BIG.error(megabytes=MAX_UNZIPPED_BYTES // 10**6)
    limits = map(str, (MAX_ROWS, MAX_COLUMNS, MAX_TEXT_BYTES))
    command = [sys.executable, "-P", workbook_process.__file__, *limits]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        raise messages.WORKBOOK_TOO_SLOW.error(seconds=TIMEOUT_SECONDS) from None
    text = SHEET_END + done.stdout.decode(errors="replace")
    # A later sheet that can't be read takes nothing from those before it.
    if sheets := sheets_of(text):
        return text if len(sheets) > 1 or done.returncode else sheets[0].text
    if done.returncode == workbook_process.UNREADABLE:
        # Beyond 100 million cells calamine gives up, and says only that the format is unknown.
        raise messages.WORKBOOK_UNREADABLE.error()
    if done.returncode == workbook_process.CRASHED:
        raise RuntimeError(f"The workbook reader failed: {done.stderr.decode(errors='replace')}")
    if done.returncode:
        raise messages.SHEET_TOO_BIG.error(
            rows=MAX_ROWS, columns=MAX_COLUMNS, kilobytes=MAX_TEXT_BYTES // 1000
        )
    raise messages.WORKBOOK_EMPTY.error()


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
    only = messages.ONE_SHEET_READ.phrase(number=sheet.number)
    return table._replace(
        columns=[*(Column(f"{one.number}/", one.name) for one in sheets), *columns],
        chosen=prefix + table.chosen if table.chosen else f"{sheet.number}/",
        notes=[only, *table.notes],
        sheet=place_of(sheet.number, noun=messages.SHEET),
    )
