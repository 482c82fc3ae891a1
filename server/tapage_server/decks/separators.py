"""Splitting a line into cells, and telling a separator from a comma within a name."""

import csv
import re
from collections.abc import Iterable

from tapage_server.decks.rows import most
from tapage_server.engine.decks.cells import rejoined

DELIMITERS = ",;\t"
BLANK = ",;\t \n"
# In a name, a comma has a space after it or is within a number.
SEPARATOR = re.compile(r"[;\t|]|,(?![\s\d])")
QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_COLUMN_COMMA = re.compile(r"^\d++, |,\S|, *+\d[^,a-zA-Z]*+$|,.*,")
_BRACKETED = re.compile(r"\([^()]*+\)")
_DESCRIPTION = re.compile(r"(?: [-–—] |:(?![\d/])).*")
_CONJUNCTION = re.compile(r"(?:^| )(?:and|et) ")
_FULL_STOP = re.compile(r"(?<=[^\W\d]{3})\.$|\.\.\.$|…$")


def split(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []


def unquoted(text: str) -> str:
    quoted = QUOTED.fullmatch(text)
    return quoted[1].replace('""', '"') if quoted else text


def usual_delimiter(lines: Iterable[str], delimiters: str) -> str | None:
    """The delimiter that splits most of `lines` into columns, if any does."""
    bare = list(map(_bare, lines))
    for delimiter in delimiters.replace(",", ""):
        if most(delimiter in line for line in bare):
            return delimiter
    # The commas of `Alice - singer, actor, 1850` are a description's.
    commas = most(_COLUMN_COMMA.search(_DESCRIPTION.sub("", line)) for line in bare)
    return "," if commas and "," in delimiters else None


def _bare(line: str) -> str:
    """`line` without what quotes and brackets hold."""
    return _BRACKETED.sub("_", QUOTED.sub("_", line))


def enumerated(line: str) -> list[str]:
    """The items of `Alice, Bruno and Chloé.`, or of a line with another separator."""
    bare = _bare(line)
    delimiter = next((mark for mark in "\t;|•" if mark in bare), ",")
    pieces = split(line, delimiter)
    items = [item for piece in pieces if (item := piece.strip())]
    if delimiter != "," or len(items) < 2:
        return items
    *items, last = rejoined(items)
    last = _FULL_STOP.sub("", last)
    # A list that has `Tom and Jerry` may well end with another pair.
    if any(map(_CONJUNCTION.search, items)) and not _CONJUNCTION.match(last):
        return [*items, last]
    return [*items, *filter(None, _CONJUNCTION.split(last, maxsplit=1))]
