"""Making a deck from the text of a file."""

from collections.abc import Collection, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import asdict

from tapage_server.engine.decks.errors import DeckError, Phrase, located
from tapage_server.engine.decks.forms import Form
from tapage_server.engine.decks.layouts import find_table
from tapage_server.engine.decks.notes import note_on
from tapage_server.engine.decks.rows import Row, Table
from tapage_server.engine.decks.sheets import sheet_table, sheets_of
from tapage_server.registry import GAMES

MAX_CARDS = 2_000
MAX_DUPLICATES = 2_000
MAX_NOTES = 10
# Room for the fullest deck, as indented JSON.
MAX_CHARACTERS = 5_000_000

_WHOLE_LINES = Phrase(
    "Each line is one card, since nothing says whether its commas separate columns or cards."
    " If they do, pick a column in the preview, or add a header.",
    "Chaque ligne est une carte, car rien ne dit si ses virgules séparent des colonnes ou des"
    " cartes. Si c’est le cas, choisis une colonne dans l’aperçu, ou ajoute un en-tête.",
)
_DOUBTFUL = Phrase(
    "this may not be a name. If it isn't, drop it in the preview or from the file.",
    "ce n’est peut-être pas un nom. Si besoin, retire-le dans l’aperçu ou du fichier.",
)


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
        raise DeckError(f"Only {' and '.join(deck_forms())} take a custom deck.")
    return form


def read_table(form: Form[Any], text: str, column: str | None) -> Table:
    if len(text) > MAX_CHARACTERS:
        raise DeckError(
            f"The deck has more than {MAX_CHARACTERS:,} characters.",
            f"Le paquet a plus de {MAX_CHARACTERS} caractères.",
        )
    if sheets := sheets_of(text):
        return sheet_table(sheets, column, partial(_table, form), partial(make_deck, form))
    return _table(form, text, column)


def _table(form: Form[Any], text: str, column: str | None) -> Table:
    table = find_table(form, text, column)
    if column not in (None, table.chosen):
        raise DeckError(
            f"The deck has no column {column!r}.", f"Le paquet n’a pas de colonne {column!r}."
        )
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
                return _deck_of(form, table.rows, dropped, [_WHOLE_LINES, *table.notes])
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
                for remark in (*[_DOUBTFUL] * row.doubtful, *form.losses(row.cells, card)):
                    remarks.setdefault(remark, []).append(row.place)
            else:
                duplicates.append(_repeats(row.place, first))
            if len(cards) > MAX_CARDS:
                raise DeckError(
                    f"a deck holds at most {MAX_CARDS:,} cards.",
                    f"un paquet contient au plus {MAX_CARDS} cartes.",
                )
            if len(duplicates) > MAX_DUPLICATES:
                raise DeckError(
                    f"more than {MAX_DUPLICATES:,} cards are duplicates.",
                    f"plus de {MAX_DUPLICATES} cartes sont des doublons.",
                )
    notes += [note_on(where, remark) for remark, where in remarks.items()] + form.check(cards)
    room = MAX_NOTES - len(notes)
    if len(duplicates) > room:
        more = len(duplicates) - room + 1
        duplicates[room - 1 :] = [
            Phrase(
                f"{more:,} more duplicates were dropped.", f"{more} autres doublons sont écartés."
            )
        ]
    notes += duplicates
    return Deck(tuple(cards), tuple(note.en for note in notes), tuple(note.fr for note in notes))


def _repeats(place: Phrase, first: Phrase) -> Phrase:
    return Phrase(
        f"{place.en} repeats {first.en.lower()}, and was dropped.",
        f"La {place.fr.lower()} répète la {first.fr.lower()}, et elle est écartée.",
    )


def card_texts(card: Any) -> dict[str, str]:
    """What a card shows, by field."""
    fields = ((name, value) for name, value in asdict(card).items() if name != "id" and value)
    return {name: " | ".join(v) if isinstance(v, tuple) else str(v) for name, v in fields}
