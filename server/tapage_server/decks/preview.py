"""Showing the host what was read, even of a deck that can't be played as it is."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from tapage_protocol.v1.decks import DeckColumn, DeckPreview, DeckProblem, DeckRow
from tapage_server.decks.cards import (
    MAX_CARDS,
    card_texts,
    form_of,
    make_card,
    make_deck,
    read_table,
)
from tapage_server.decks.rows import Table
from tapage_server.engine.decks.cells import shortened
from tapage_server.engine.decks.errors import DeckError
from tapage_server.engine.decks.forms import MAX_TEXT, Form

# These bound the reply. Room for a full deck, and for rows to drop from it.
MAX_SHOWN = MAX_CARDS + 100
MAX_BAD_ROWS = 50
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def preview_deck(game: str, text: str, column: str | None = None) -> DeckPreview:
    """Raises `DeckError` only if there is neither a row to show nor a column to pick."""
    form = form_of(game)
    table = read_table(form, text, column)
    problem = None
    try:
        make_deck(form, table)
    except DeckError as error:
        if not table.rows and not table.columns:
            raise
        problem = _problem(error)
    columns = [DeckColumn(one.id, _shown(one.header), _shown(one.sample)) for one in table.columns]
    rows = tuple(islice(_rows(form, table), MAX_SHOWN))
    return DeckPreview(rows, tuple(columns), table.chosen, problem)


def _rows(form: Form[Any], table: Table) -> Iterator[DeckRow]:
    firsts: dict[str, int] = {}
    bad_rows = 0
    for row in table.rows:
        try:
            card = make_card(form, "", row)
        except DeckError as error:
            yield DeckRow(row.number, _shown(row.cells.get(form.main, "")), problem=_problem(error))
            if (bad_rows := bad_rows + 1) == MAX_BAD_ROWS:
                return
        else:
            texts = card_texts(card)
            text = texts.pop(form.main, row.cells.get(form.main, ""))
            details = {name: _shown(detail) for name, detail in texts.items()}
            first = firsts.setdefault(form.key(card), row.number)
            yield DeckRow(row.number, _shown(text), details, None if first == row.number else first)


def _problem(error: DeckError) -> DeckProblem:
    return DeckProblem(str(error), {"fr": error.french} if error.french else {})


def _shown(text: str) -> str:
    return _UNPRINTABLE.sub(" ", shortened(text, MAX_TEXT)).strip()
