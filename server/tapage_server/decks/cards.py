"""From a deck's text to its cards: `read_deck`, its limits, and the dropping of duplicates."""

from collections.abc import Collection, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import asdict

from tapage_server.decks import messages
from tapage_server.decks.layout import find_table
from tapage_server.decks.places import located, note_on, repeats
from tapage_server.decks.rows import Row, Table
from tapage_server.decks.workbook import sheet_table, sheets_of
from tapage_server.engine.decks.errors import DeckError, Phrase
from tapage_server.engine.decks.forms import Form
from tapage_server.registry import GAMES

MAX_CARDS = 2_000
MAX_DUPLICATES = 2_000
MAX_NOTES = 10
# Room for the fullest deck, as indented JSON.
MAX_CHARACTERS = 5_000_000


class Deck(NamedTuple):
    """A deck that its game can be played with."""

    cards: tuple[Any, ...]
    """In the file's order. An id is three characters, and tells nothing but the position."""
    notes: tuple[str, ...]
    """What the author should know. Players see these too, so none quotes a card."""
    french_notes: tuple[str, ...]


def deck_forms() -> dict[str, Form[Any]]:
    """By the name of each game that takes custom decks."""
    return {name: game.deck_form for name, game in GAMES.items() if game.deck_form}


def read_deck(
    game: str, text: str, column: str | None = None, dropped: Collection[int] = ()
) -> Deck:
    """The deck that `text` holds, as CSV, JSON or a list. Raises `DeckError`.

    `column` is the id of the one to take the cards from, and `dropped` the rows to leave out.
    """
    form = form_of(game)
    return make_deck(form, read_table(form, text, column), frozenset(dropped))


def form_of(game: str) -> Form[Any]:
    if (form := deck_forms().get(game)) is None:
        raise messages.NO_CUSTOM_DECKS.error(games=" and ".join(deck_forms()))
    return form


def read_table(form: Form[Any], text: str, column: str | None) -> Table:
    if len(text) > MAX_CHARACTERS:
        raise messages.TOO_MANY_CHARACTERS.error(limit=MAX_CHARACTERS)
    if sheets := sheets_of(text):
        return sheet_table(sheets, column, partial(_table, form), partial(make_deck, form))
    return _table(form, text, column)


def _table(form: Form[Any], text: str, column: str | None) -> Table:
    table = find_table(form, text, column)
    if column not in (None, table.chosen):
        raise messages.NO_SUCH_COLUMN.error(column=column)
    return table._replace(rows=_with_bars(form, table.rows))


def _with_bars(form: Form[Any], rows: Sequence[Row]) -> Sequence[Row]:
    """Whoever splits one cell's items with `|` means a comma in the others to be a comma."""
    for name in form.lists:
        if any("|" in row.cells.get(name, "") for row in rows):
            rows = [r._replace(cells={**r.cells, name: f"{r.cells.get(name, '')}|"}) for r in rows]
    return rows


def make_card(form: Form[Any], id: str, row: Row) -> Any:
    if row.fault:
        raise row.fault
    return form.card(id, row.cells)


def make_deck(form: Form[Any], table: Table, dropped: Collection[int] = ()) -> Deck:
    with located(table.sheet) if table.sheet else nullcontext():
        if table.problem is None:
            return _deck_of(form, table.rows, dropped, [*table.notes])
        if table.rows:
            with suppress(DeckError):
                return _deck_of(
                    form, table.rows, dropped, [messages.WHOLE_LINES_READ.phrase(), *table.notes]
                )
        raise table.problem


def _deck_of(
    form: Form[Any], rows: Sequence[Row], dropped: Collection[int], notes: list[Phrase]
) -> Deck:
    cards: list[Any] = []
    places: dict[str, Phrase] = {}
    duplicates: list[Phrase] = []
    remarks: dict[Phrase, list[Phrase]] = {}
    for row in rows:
        if row.number in dropped:
            continue
        with located(row.place):
            card = make_card(form, f"{len(cards):03x}", row)
            first = places.setdefault(form.key(card), row.place)
            if first == row.place:
                cards.append(card)
                doubts = [messages.DOUBTFUL_NAME.phrase()] if row.doubtful else []
                for remark in (*doubts, *form.losses(row.cells, card)):
                    remarks.setdefault(remark, []).append(row.place)
            else:
                duplicates.append(repeats(row.place, first))
            if len(cards) > MAX_CARDS:
                raise messages.TOO_MANY_CARDS.error(limit=MAX_CARDS)
            if len(duplicates) > MAX_DUPLICATES:
                raise messages.TOO_MANY_DUPLICATES.error(limit=MAX_DUPLICATES)
    notes += [note_on(where, remark) for remark, where in remarks.items()] + form.check(cards)
    room = MAX_NOTES - len(notes)
    if len(duplicates) > room:
        more = len(duplicates) - room + 1
        duplicates[room - 1 :] = [messages.MORE_DUPLICATES.phrase(count=more)]
    notes += duplicates
    return Deck(tuple(cards), tuple(note.en for note in notes), tuple(note.fr for note in notes))


def card_texts(card: Any) -> dict[str, str]:
    """What a card shows, by field."""
    fields = ((name, value) for name, value in asdict(card).items() if name != "id" and value)
    return {name: " | ".join(v) if isinstance(v, tuple) else str(v) for name, v in fields}
