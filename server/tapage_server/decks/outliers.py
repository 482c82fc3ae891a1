"""Finding the rows that may not be names: a title, a header, a footer, an address.

A real name can look like any of them, so they are only noted, and still dealt.
"""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any

from tapage_server.decks.markup import ADDRESS, LETTER
from tapage_server.decks.rows import Row, Table, most
from tapage_server.engine.decks.cells import keyword
from tapage_server.engine.decks.forms import MAX_NAME, Form

Trait = Callable[[str], object]

_MOST_TITLE_LINES = 3
# To show what is usual below a title.
_ENOUGH_ROWS = 100
# An address, HTML, a formula's error, and an accented capital or a sign within a word.
_NO_NAME = re.compile(
    rf"{ADDRESS.pattern}|</?\w+[ />]|&#?\w+;|^#[A-Z/0]+[!?]$|^#N/A$"
    r"|[a-z][À-ÞŽŠŸ]|\w[À-ÞŽŠŸ][a-z]|\w[‘”‚„‰™©]\w|[ƒ…][a-z]"
)
# Signs that few names hold, a list's commas, a lone quote, and the end of a sentence or a count.
_PUNCTUATED = re.compile(
    r'[:;!?()\[\]{}<>=/\\|*_#~`@…]| [-–—] |\.\.|,.*,|^[^"]*"[^"]*$|(?:\w{4}\.| \d+)$'
)
# Nothing but its meaning tells `Christmas Eve` or `Nombre` from a name.
_TITLE_WORDS = frozenset(
    {"party", "night", "birthday", "wedding", "christmas", "halloween", "holiday", "holidays"}
    | {"soiree", "fete", "anniversaire", "mariage", "noel", "reveillon", "vacances"}
    | {"game", "quiz", "deck", "list", "team", "family", "famous", "title"}
    | {"jeu", "paquet", "liste", "equipe", "famille", "celebres", "titre"}
    | {"nombre", "nombres", "nome", "nomes", "nomi", "namen", "naam"}
)
_LINE_TRAITS: list[Trait] = [
    _PUNCTUATED.search,
    lambda text: text[:1].islower() or most(word[0].islower() for word in text.split()),
    lambda text: text.isupper() and len(text) > 3,
]
# Too common in names to mark any line, but a title is most often the first.
_TITLE_TRAITS: list[Trait] = [
    re.compile(r"[^\w\s.,'’&\u0300-\u036f-]|\d").search,
    lambda text: any(word[0].islower() for word in text.split()),
    lambda text: text[:1].islower(),
]


def with_outliers(form: Form[Any], table: Table, *, headed: bool) -> Table:
    """`table`, with `doubtful` set on each row that is unlike a name, or unlike most others."""
    rows = table.rows
    names = [_cell(one, form.main) for one in rows]
    odd = {i for i, name in enumerate(names) if name and not _may_be_a_name(name)}
    # A row that fills other columns too was meant as a card.
    bare = [i for i, one in enumerate(rows) if "".join(one.cells.values()).strip() == names[i]]
    traits: list[Trait] = [*_LINE_TRAITS, lambda name: name.casefold() in form.titles]
    for trait in traits:
        if (having := [i for i in bare if trait(names[i])]) and not most(map(trait, names)):
            odd.update(having)
    numbers = {one.number for one in rows}
    alone = [numbers.isdisjoint((one.number - 1, one.number + 1)) for one in rows]
    if not most(alone):
        # Below a header, a blank line says nothing of the first row.
        odd.update(i for i in bare if alone[i] and (i or not headed))
    if not headed:
        top = range(min(_MOST_TITLE_LINES, len(rows) - 1))
        odd.update(takewhile(lambda i: _may_be_a_title(form, rows[i], rows[i + 1 :]), top))
    return table._replace(
        rows=[one._replace(doubtful=True) if i in odd else one for i, one in enumerate(rows)]
    )


def _cell(row: Row, column: str) -> str:
    return row.cells.get(column, "").strip()[:MAX_NAME]


def _may_be_a_name(text: str) -> bool:
    return bool(LETTER.search(text)) and not _NO_NAME.search(text)


def _may_be_a_title(form: Form[Any], row: Row, below: Sequence[Row]) -> bool:
    """Whether a cell of `row` speaks of the list, or has a shape of its own in its column."""
    known = _TITLE_WORDS | form.titles | form.headers.keys()

    def speaks_of_the_list(text: str) -> bool:
        return not known.isdisjoint(map(keyword, text.split()))

    distinct = {_cell(one, form.main): one for one in below[:_ENOUGH_ROWS]}.values()
    for column in row.cells:
        cell, others = _cell(row, column), list(filter(None, (_cell(r, column) for r in distinct)))
        # A description may well be `singer`.
        rare = [*_LINE_TRAITS, speaks_of_the_list] if column == form.main else _LINE_TRAITS
        if cell and others and _stands_out(cell, others, rare):
            return True
    return False


def _stands_out(cell: str, others: list[str], rare: list[Trait]) -> bool:
    counts = [len(text.split()) for text in others]
    return (
        not min(counts) <= len(cell.split()) <= max(counts)
        or any(bool(trait(cell)) != most(map(trait, others)) for trait in _TITLE_TRAITS)
        or any(trait(cell) and not most(map(trait, others)) for trait in rare)
    )
