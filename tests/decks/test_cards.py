"""Every way of saving a deck gives the same cards, and a bad deck gets its row and its cause."""

import csv
import io
import json
import re
import subprocess
import sys
import unicodedata
from importlib.resources import files

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tapage_protocol.v1.devine_tete.view import Celebrity
from tapage_protocol.v1.poing.view import Card
from tapage_server.decks.cards import read_deck
from tapage_server.decks.files import decode
from tapage_server.engine.decks.errors import DeckError

CRITERIA = [
    ("green", "Rond, ou presque"),
    ("pink", 'Fait "chic" ; coûte 2 €'),
    ("blue", "Sert à l’œuf"),
    ("yellow", "En été"),
    ("purple", "Contient la lettre É"),
]
NAMES = ["Édith Piaf", "Sammy Davis, Jr.", '"Weird Al" Yankovic', "10,000 Maniacs", "A", "B", "C"]
TABLES = {
    "poing": [("color", "text"), *CRITERIA],
    "devine_tete": [
        ("name", "aliases", "description", "emoji"),
        *((name, "Un|Deux", "Chante, parfois", "") for name in NAMES),
    ],
}
CARDS = {
    "poing": tuple(Card(f"00{n}", *row) for n, row in enumerate(CRITERIA)),
    "devine_tete": tuple(
        Celebrity(f"00{n}", name, ("Un", "Deux"), "Chante, parfois") for n, name in enumerate(NAMES)
    ),
}
FRENCH = {
    "color": "Couleur",
    "text": "CRITÈRE",
    "name": "Nom",
    "aliases": "Surnoms",
    "emoji": "Émoji",
    "green": "Vert",
    "pink": "ROSE",
    "blue": "bleue",
    "yellow": "Jaune",
    "purple": "violet",
}


def saved(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return file.getvalue()


def each_cell(rows, change):
    return saved([map(change, row) for row in rows])


FORMS = {
    "commas": saved,
    "semicolons": lambda rows: saved(rows, delimiter=";"),
    "tabs": lambda rows: saved(rows, delimiter="\t"),
    "crlf": lambda rows: saved(rows, lineterminator="\r\n"),
    "cr": lambda rows: saved(rows, lineterminator="\r"),
    "no last line end": lambda rows: saved(rows).rstrip("\n"),
    "a bom left in": lambda rows: "\ufeff" + saved(rows),
    "all quoted": lambda rows: saved(rows, quoting=csv.QUOTE_ALL),
    "sep line": lambda rows: "sep=:\n" + saved(rows, delimiter=":"),
    "blank rows": lambda rows: "\n" + saved(rows, lineterminator="\n\n,,\n"),
    "a sheet of empty rows": lambda rows: saved(rows) + ",,\n" * 65_000,
    "a title": lambda rows: "[Draft] Nos cartes, 2e essai\n\n" + saved(rows, delimiter=";"),
    "a title like a header": lambda rows: "Noms\n" + saved(rows),
    "extra columns": lambda rows: saved([("n°", *row, "auteur") for row in rows]),
    "other order": lambda rows: saved([row[::-1] for row in rows]),
    "header repeated": lambda rows: saved([*rows[:3], rows[0], *rows[3:]]),
    "french": lambda rows: each_cell(rows, lambda cell: FRENCH.get(cell, cell)),
    "capitals": lambda rows: each_cell(rows, lambda c: c.upper() if c in FRENCH else c),
    "padded": lambda rows: each_cell(rows, lambda cell: f" {cell}\xa0"),
    "lines within cells": lambda rows: each_cell(rows, lambda cell: cell.replace(" ", "\n")),
    "a code fence": lambda rows: f"```csv\n{saved(rows)}```\n",
    "decomposed": lambda rows: unicodedata.normalize("NFD", saved(rows)),
    "json": lambda rows: json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]]),
    "json object": lambda rows: f'{{"cards": {FORMS["json"](rows)}}}',
}


@pytest.mark.parametrize("game", TABLES)
@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_cards(game, form):
    assert read_deck(game, FORMS[form](TABLES[game])).cards == CARDS[game]


@pytest.mark.parametrize("game", TABLES)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_each_encoding_gives_the_same_cards(game, encoding):
    assert read_deck(game, decode(saved(TABLES[game]).encode(encoding))).cards == CARDS[game]


@pytest.mark.parametrize("odd", ["Pokémon™", "A → B", "© Zoé ½", "Beyoncé ♥", "Ægir×2"])
def test_a_symbol_does_not_garble_utf_8(odd):
    text = "\n".join([*NAMES, odd])
    assert decode(text.encode()) == text


def test_a_macintosh_csv_keeps_its_accents():
    text = "Nom\rAlice\rBruno\rZoé\rDenis\rHélène\rFrançois\rGus"
    assert decode(text.encode("mac_roman")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_down_a_big_file_is_read(encoding):
    text = "Alice Martin\n" * 20_000 + "Hélène"
    assert decode(text.encode(encoding)).endswith("\nHélène")


def test_a_file_cut_within_a_letter_is_refused_with_its_row():
    with pytest.raises(DeckError, match="Row 8: the name has lost a letter"):
        read_deck("devine_tete", decode("\n".join([*NAMES, "Zoé"]).encode("utf-16")[:-1]))


def test_the_detector_is_loaded_at_first_use():
    code = "import sys, tapage_server.rooms.deck; sys.exit('chardet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("game", TABLES)
@pytest.mark.parametrize("marks", ["\u202a\u202c", "\u202d\u202c", "\u2068\u2069", "\u200e\u200f"])
def test_the_direction_marks_of_a_phone_are_taken_off(game, marks):
    rows = [[marks[0] + cell + marks[1] for cell in row] for row in TABLES[game]]
    assert read_deck(game, saved(rows)).cards == CARDS[game]
    assert read_deck(game, FORMS["json"](rows)).cards == CARDS[game]


@pytest.mark.parametrize(
    "data",
    [b"PK\x03\x04abc", b"\xd0\xcf\x11\xe0", b"{\\rtf1", b"\x89PNG\0\0\0\r", bytes(range(256))],
)
def test_a_binary_file_is_told_how_to_be_saved(data):
    with pytest.raises(DeckError, match="choose CSV UTF-8") as refusal:
        decode(data)
    assert "choisis CSV UTF-8" in refusal.value.french


def test_criteria_need_no_header():
    assert read_deck("poing", saved(CRITERIA, delimiter=";")).cards == CARDS["poing"]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(NAMES),
        "\r\n\r\n".join(["Nos stars", "NOM", *NAMES]),
        ";;\n".join(NAMES),
        saved([name] for name in NAMES),
        json.dumps(NAMES),
    ],
)
def test_a_list_of_names_keeps_its_commas_and_quotes(text):
    assert [card.name for card in read_deck("devine_tete", text).cards] == NAMES


def test_first_names_join_their_names():
    text = saved([("Nom", "Prénom"), *((f"Bach{n}", "Anna") for n in range(7))])
    assert read_deck("devine_tete", text).cards[0].name == "Anna Bach0"


@pytest.mark.parametrize(
    ("game", "file"),
    [
        pytest.param(game, file, id=f"{game}/{file.name}")
        for game in TABLES
        for file in sorted(files(f"tapage_server.games.{game}.cards").glob("*.csv"))
    ],
)
def test_the_built_in_decks_pass_with_no_note(game, file):
    text = file.read_text("utf-8")
    deck = read_deck(game, text)
    assert (len(deck.cards), deck.notes) == (len(text.splitlines()) - 1, ())


def numbered(count):
    return "\n".join(f"Louis {n}" for n in range(count))


def test_the_biggest_deck_has_distinct_ids_of_three_characters():
    ids = {card.id for card in read_deck("devine_tete", numbered(2000)).cards}
    assert (len(ids), set(map(len, ids))) == (2000, {3})


def test_duplicates_are_dropped_and_noted_by_row_alone():
    deck = read_deck("devine_tete", "\n".join([*NAMES, *["EDITH  piaf"] * 30]))
    assert len(deck.cards) == 7
    assert deck.notes[0] == "Row 8 repeats row 1, and was dropped."
    assert deck.notes[9:] == ("21 more duplicates were dropped.",)
    assert deck.french_notes[0] == "La ligne 8 répète la ligne 1, et elle est écartée."
    assert deck.french_notes[9:] == ("21 autres doublons sont écartés.",)


def test_a_thin_colour_is_noted():
    (note,) = read_deck("poing", saved(TABLES["poing"])).notes
    assert note.endswith("under 8 cards in green (1), pink (1), blue (1), yellow (1).")


REFUSALS = [
    ("chess", "a", "Only poing and devine_tete"),
    ("poing", " \n,,\n", "The deck is empty"),
    ("poing", "\nname\nMozart", 'Row 2: expected a header with "color,text"'),
    ("poing", "Title\ncolor,text\n\nred,Hot", 'Row 4: the colour "red" is not'),
    ("poing", "color,text\ngreen,", "Row 2: the text is empty"),
    ("poing", "color,text\ngreen,Round, or so", "Row 2: there are more cells than columns"),
    ("poing", 'color,text\ngreen,"Round\npink,Sad', 'Row 2: a cell that opens with "'),
    ("poing", "color,text,texte\ngreen,a,b", 'Row 1: two columns stand for "text"'),
    ("poing", "color,text\ngreen," + "x" * 141, "Row 2: the text has 141 characters"),
    ("poing", "color,text\ngreen," + "x" * 200_000, "Row 2: a cell is far too long"),
    ("poing", "green,Round\nblue,Rolls", "no pink or yellow card"),
    ("poing", "color,text\npurple,Has a vowel", "Row 2: a purple card must name one letter"),
    ("poing", "color,text\npurple,Has S or T", "Row 2: a purple card must name one letter"),
    ("poing", "color,text\npurple,An S in a word", "Row 2: a purple card must name one letter"),
    ("poing", '[{"color": "green"}]', 'Card 1: expected an object with "text"'),
    ("poing", '[{"color": "green", "text": true}]', 'Card 1: "text" must be a string'),
    ("poing", '[\n{"color" 1}]', "Line 2, column 10: this is not valid JSON"),
    ("poing", "[" * 200_000, "nested too deeply"),
    ("devine_tete", numbered(6), "at least 7 different names, and has 6"),
    ("devine_tete", numbered(2001), "Row 2001: a deck holds at most 2,000 cards"),
    ("devine_tete", "a\n" * 3000, "Row 2002: more than 2,000 cards are duplicates"),
    ("devine_tete", "\n" * 20_000 + "a", "more than 20,000 lines"),
    ("devine_tete", "x" * 61, "Row 1: the name has 61 characters"),
    ("devine_tete", "a\nb\x1b[2J", "Row 2: the name holds a control character, U+001B"),
    ("devine_tete", "a\u202eb", "Row 1: the name holds a control character, U+202E"),
    ("devine_tete", '["\\ud800"]', "Card 1: the name holds a control character, U+D800"),
    ("devine_tete", "\u200d", "Row 1: the name is empty"),
    ("devine_tete", "Cl\ufffdo", "Row 1: the name has lost a letter"),
    ("devine_tete", "Marie Curie;Curie", "Row 1: this looks like several columns"),
    ("devine_tete", saved(TABLES["poing"]), "Row 1: this looks like several columns"),
]


@pytest.mark.parametrize(("game", "text", "cause"), REFUSALS, ids=[row[2] for row in REFUSALS])
def test_a_bad_deck_is_refused_with_its_row_and_cause(game, text, cause):
    with pytest.raises(DeckError, match=re.escape(cause)) as refusal:
        read_deck(game, text)
    if game in TABLES:
        english, french = str(refusal.value).replace(",0", "0"), refusal.value.french
        assert re.findall(r"\d+", french) == re.findall(r"\d+", english)
        assert not re.search(r"\b(Row|Card|the|is|has)\b", french)


PIECES = [*',;\t\n\r"|[]{} \0é\u0301\u200b', "sep=", "name", "alias", "color", "text", "green"]


@settings(max_examples=200)
@given(st.sampled_from(list(TABLES)), st.lists(st.sampled_from(PIECES)), st.integers(0, 150))
def test_a_damaged_deck_is_refused_or_reads_back_from_json(game, pieces, place):
    text = saved(TABLES[game])
    try:
        cards = read_deck(game, text[:place] + "".join(pieces) + text[place:]).cards
    except DeckError as error:
        assert str(error).endswith(".") and error.french.endswith(".")
    else:
        assert read_deck(game, msgspec.json.encode(cards).decode()).cards == cards
