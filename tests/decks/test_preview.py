"""The preview shows what was read, and the host's choices change what is dealt."""

import json

import msgspec
import pytest

from tapage_server.config import Config
from tapage_server.decks.cards import preview_deck, read_deck
from tapage_server.engine.decks.errors import DeckError

NAMES = ["Alice", "Bruno", "Zoé", "Denis", "Emma", "Farid", "Gus"]


def each(line):
    return "".join(f"{line.format(name)}\n" for name in NAMES)


@pytest.mark.parametrize(
    ("text", "default", "column", "card"),
    [
        ("Prénom;Nom;Rôle\n" + each("{0};B;Le {0}"), "2", "3", "Le {}"),
        (each("Paris;{}"), None, "2", "{}"),
        (each("{};Martin"), None, "line", "{} Martin"),
        ("Alice, Bruno, Zoé, Denis\nEmma, Farid, Gus", None, "cells", "{}"),
        (each("{} (II)"), "1", "line", "{} (II)"),
        (each("Le {0} - {0}"), "1", "2", "{}"),
        (json.dumps({"tags": ["x"], "who": NAMES}), None, "2", "{}"),
    ],
)
def test_the_host_picks_among_the_previews_columns(text, default, column, card):
    preview = preview_deck("devine_tete", text)
    assert (preview.column, preview.problem is None) == (default, default is not None)
    assert column in [one.id for one in preview.columns]
    expected = [card.format(name) for name in NAMES]
    assert [row.text for row in preview_deck("devine_tete", text, column).rows] == expected
    assert [card.name for card in read_deck("devine_tete", text, column).cards] == expected


def test_the_text_of_criteria_can_be_picked():
    text = "couleur;fr;en\n" + "".join(f"{c};Est {c};Is {c}\n" for c in ("vert", "rose", "bleu"))
    assert [one.header for one in preview_deck("poing", text).columns] == ["fr", "en"]
    preview = preview_deck("poing", text, "3")
    assert (preview.rows[0].text, preview.rows[0].details) == ("Is vert", {"color": "green"})
    assert "no yellow card" in preview.problem.message


@pytest.mark.parametrize("column", ["9", "0", "-1", "", "cells"])
def test_a_column_that_the_deck_lacks_is_refused(column):
    with pytest.raises(DeckError, match="has no column"):
        read_deck("devine_tete", "name,born\n" + each("{},1"), column)


def test_bad_and_repeated_rows_are_shown_and_can_be_dropped():
    text = "Our party\n" + each("{}") + "\n" + "x" * 200 + "\nZOE\nA\x1b\u202eB"
    preview = preview_deck("devine_tete", text)
    long, repeated, garbled = preview.rows[-3:]
    assert (long.number, len(long.text), repeated.repeats, garbled.text) == (10, 140, 4, "A  B")
    assert "200 caractères" in long.problem.translations["fr"]
    assert preview.problem.message.startswith("Row 10:")
    deck = read_deck("devine_tete", text, None, [1, 10, 11, 12])
    assert ([card.name for card in deck.cards], deck.notes) == (NAMES, ())


@pytest.mark.parametrize("text", ["a\n" * 20_000, "\x01\n" * 20_000, "a," * 19_000], ids=len)
def test_a_preview_fits_in_what_a_connection_may_have_waiting(text):
    preview = preview_deck("devine_tete", text)
    assert preview.problem and len(msgspec.json.encode(preview)) < Config().max_unsent_bytes / 2
