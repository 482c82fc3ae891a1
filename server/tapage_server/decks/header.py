"""Finding a table's header, and the column that each of its cells stands for."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from tapage_server.decks import messages
from tapage_server.decks.markup import is_heading
from tapage_server.decks.rows import MAX_COLUMNS, check_width, located, place_of
from tapage_server.decks.separators import BLANK, SEPARATOR, split, unquoted
from tapage_server.engine.decks.cells import keyword
from tapage_server.engine.decks.forms import Form

# How far down a header may be, in lines that hold something.
_DEPTH = 10
_LONGEST_TITLE = 60
_MOST_TITLE_LINES = 2
_TITLE_FILLERS = frozenset(
    {"list", "of", "and", "our", "my", "famous", "first", "given", "full", "s"}
    | {"liste", "de", "des", "du", "d", "la", "et", "nos", "mes", "celebre", "celebres", "connus"}
)


class Header(NamedTuple):
    line: int
    """Its number, from 1."""
    delimiter: str
    cells: list[str]


def find_header(form: Form[Any], lines: Sequence[str], delimiters: str) -> Header | None:
    filled = (number for number, line in enumerate(lines, 1) if line.strip(BLANK))
    top = list(islice(filled, _DEPTH))
    candidates = [Header(n, mark, split(lines[n - 1], mark)) for n in top for mark in delimiters]
    for found in (_complete(form, lines, candidates), _partial(form, lines, top, candidates)):
        # The one that names the most columns, since a title may well name one.
        if header := max(found, key=lambda one: _rank(form, one), default=None):
            return header
    return None


def columns_of(form: Form[Any], headers: Sequence[str]) -> list[str | None]:
    """The column that each of `headers` stands for. None is one that the game has no use for."""
    check_width(len(headers))
    columns = [form.headers.get(keyword(header)) for header in headers]
    for column in filter(None, columns):
        if columns.count(column) > 1:
            raise messages.COLUMN_TWICE.error(column=form.name_of(column))
    if form.main not in columns:
        titled = [index for index, header in enumerate(headers) if _is_title(form, header)]
        if len(titled) == 1:
            columns[titled[0]] = form.main
    return columns


def header_columns(form: Form[Any], header: Header) -> list[str | None]:
    with located(place_of(header.line)):
        return columns_of(form, header.cells)


def _complete(form: Form[Any], lines: Sequence[str], candidates: list[Header]) -> Iterator[Header]:
    """The lines that name every required column."""
    for header in candidates:
        named = {form.headers[word] for word in _keywords(header) if word in form.headers}
        if named.issuperset(form.required) and not _is_content(form, lines, header):
            yield header


def _partial(
    form: Form[Any], lines: Sequence[str], top: list[int], candidates: list[Header]
) -> Iterator[Header]:
    """The lines that name some column, or say what is listed. A card might, so only at the top."""
    for header in candidates:
        count = _rank(form, header)[0]
        above = [n for n in top if n < header.line and not is_heading(_text(lines, n))]
        set_apart = header.line - 1 not in above and len(above) <= _MOST_TITLE_LINES
        placed = header.line != top[-1] and (set_apart or count > 1)
        described = count == 1 and _is_described_name(form, header.cells)
        if count and placed and not described and not _is_content(form, lines, header):
            yield header


def _is_described_name(form: Form[Any], cells: Sequence[str]) -> bool:
    """Whether a row is like `Mario,character` or `Alice Martin,Singer`."""
    first, *others = cells
    names_a_column = any(keyword(cell) in form.headers for cell in others)
    if names_a_column or not first[:1].isupper() or _is_known(form, first):
        return False
    return (first.istitle() and " " in first.strip()) or any(map(str.islower, others))


def _is_content(form: Form[Any], lines: Sequence[str], header: Header) -> bool:
    """Whether a header's word heads a later part of a list, or is a value that others have too."""
    filled = [cell for cell in header.cells if cell.strip()]
    if len(filled) == 1:
        earlier = (_text(lines, number) for number in range(1, header.line))
        return is_heading(filled[0]) and any(map(is_heading, earlier))
    if _rank(form, header)[0] > 1 or _is_known(form, filled[0]):
        return False
    known = {(i, cell) for i, cell in enumerate(header.cells) if _is_known(form, cell)}
    others = (split(line, header.delimiter) for line in lines[: header.line + 10 * _DEPTH])
    return any(cells != header.cells and known & set(enumerate(cells)) for cells in others)


def _text(lines: Sequence[str], number: int) -> str:
    return unquoted(lines[number - 1].strip(BLANK))


def _whole_cells(header: Header) -> list[str]:
    # A cell that still holds a delimiter was split on the wrong one.
    return [cell for cell in header.cells[:MAX_COLUMNS] if not SEPARATOR.search(cell)]


def _keywords(header: Header) -> set[str]:
    return set(map(keyword, _whole_cells(header)))


def _rank(form: Form[Any], header: Header) -> tuple[int, bool]:
    named = form.headers.keys() & _keywords(header)
    if not named.intersection(word for word in form.headers if form.headers[word] == form.main):
        named |= {keyword(cell) for cell in _whole_cells(header) if _is_title(form, cell)}
    return len(named), len(header.cells) > 1


def _is_known(form: Form[Any], cell: str) -> bool:
    return keyword(cell) in form.headers or _is_title(form, cell)


def _is_title(form: Form[Any], cell: str) -> bool:
    """Whether `cell` says what is listed, as `Celebrities` and `Nom du personnage` do."""
    if len(cell) > _LONGEST_TITLE:
        return False
    words = {keyword(word) for word in re.split(r"[\s_/'’()-]+", cell)} - _TITLE_FILLERS - {""}
    return keyword(cell) in form.titles or (bool(words) and words <= form.titles)
