"""Finding the rows of a deck in a plain list: a card a line, or all of them on one."""

import re
from typing import Any

from tapage_server.engine.decks.descriptions import described
from tapage_server.engine.decks.errors import DeckError, row
from tapage_server.engine.decks.forms import Form
from tapage_server.engine.decks.marks import unmarked, without_address
from tapage_server.engine.decks.rows import WHOLE_LINE, Column, Row, Table, most, numbered_cards
from tapage_server.engine.decks.separators import QUOTED, SEPARATOR, enumerated, unquoted

_FEWEST_ON_A_LINE = 3
_MOST_ENUMERATIONS = 50
_LABEL = re.compile(r"^[^,;\t|:\"]++:\s+")
# As in `Alice,1850`. A name's own comma has a space after it, or is within a number.
_LAST_NUMBER_CELL = re.compile(r"(?<=[^\d\s]),\d++$")


def list_table(form: Form[Any], texts: dict[int, str], pick: str | None) -> Table:
    """A card for each of `texts`, which are by row number."""
    items = map(without_address, unmarked(list(texts.values())))
    rows = [
        # What follows a number and a tab is a cell, and may be quoted.
        Row(n, row(n), {form.main: unquoted(item) if "\t" in text else item})
        for (n, text), item in zip(texts.items(), items, strict=True)
    ]
    return _with_descriptions(form, rows, pick)


def lines_table(form: Form[Any], lines: dict[int, str], pick: str | None) -> Table:
    """One card a line, commas and all. A line with another separator must be quoted."""
    lines = {number: _LAST_NUMBER_CELL.sub("", line) for number, line in lines.items()}
    table = list_table(form, {number: unquoted(line) for number, line in lines.items()}, pick)
    checked = [
        one._replace(fault=_several_columns(form))
        if SEPARATOR.search(one.cells[form.main]) and not QUOTED.fullmatch(lines[one.number])
        else one
        for one in table.rows
    ]
    return table._replace(rows=checked)


def enumeration_table(
    form: Form[Any], lines: dict[int, str], headings: set[int], pick: str | None
) -> Table | None:
    """The cards of lines such as `Alice, Bruno, Chloé`, unless they could be a table's rows."""
    if len(lines) > _MOST_ENUMERATIONS:
        return None
    groups = [enumerated(_LABEL.sub("", unquoted(line))) for line in lines.values()]
    if len(groups) == 2 and len(groups[0]) == 1:
        del groups[0]  # A title.
    shortest = min(map(len, groups), default=0)
    # `Singers: A, B, C` could also be a name and its description, as it is in a long list.
    labelled = all(map(_LABEL.match, lines.values())) and len(groups) < shortest
    set_apart = len(groups) == 1 or labelled or all(number - 1 in headings for number in lines)
    if shortest < _FEWEST_ON_A_LINE or not set_apart:
        return None
    texts = unmarked([item for group in groups for item in group])
    return _with_descriptions(form, numbered_cards(form.main, texts), pick)


def _with_descriptions(form: Form[Any], rows: list[Row], pick: str | None) -> Table:
    texts = [one.cells[form.main] for one in rows]
    pairs = described(texts)
    sample = next((index for index, (_, description) in enumerate(pairs) if description), None)
    if form.description is None or sample is None:
        return Table(rows)
    name, description = pairs[sample]
    choices = [Column("1", sample=name), Column("2", sample=description)]
    choices.append(Column(WHOLE_LINE, sample=texts[sample]))
    if pick == WHOLE_LINE:
        return Table(rows, choices, pick)
    twice = [_splits_twice(text, *pair) for text, pair in zip(texts, pairs, strict=True)]
    if not most(twice):
        rows = [one._replace(doubtful=doubt) for one, doubt in zip(rows, twice, strict=True)]
    if pick == "2":
        pairs = [(after, before) if after else (before, "") for before, after in pairs]
    rows = [
        one._replace(cells={form.main: name, form.description: description})
        for one, (name, description) in zip(rows, pairs, strict=True)
    ]
    return Table(rows, choices, "2" if pick == "2" else "1")


def _splits_twice(text: str, name: str, description: str) -> bool:
    """Whether the name may run on, as in `Tyler, the Creator, rapper`."""
    separator = text[len(name) :].removesuffix(description)
    return bool(separator) and separator in description


def _several_columns(form: Form[Any]) -> DeckError:
    return DeckError(
        "this looks like several columns, so name them in a header that"
        f' has "{form.main}", or put the whole {form.main} within double quotes.',
        "on dirait plusieurs colonnes. Nomme-les dans un en-tête avec"
        f' « {form.in_french(form.main)} », ou mets toute la ligne entre guillemets droits (").',
    )
