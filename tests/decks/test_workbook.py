"""A workbook's sheet is read like its CSV, and one that would cost too much is refused."""

import pytest

from tapage_server.cli import main
from tapage_server.decks import workbook
from tapage_server.decks.cards import preview_deck, read_deck
from tapage_server.decks.files import decode, installed
from tapage_server.engine.decks.errors import DeckError
from testkit.workbooks import ods, xlsx, zipped

NAMES = ["Zoé", 1789, '"Weird Al"', "Sammy Davis, Jr.", "A;B|C", "Tom & Jerry", "Jay-Z"]
TEXTS = [str(name) for name in NAMES]
LIST = [[name] for name in NAMES]
both = pytest.mark.parametrize("write", [xlsx, ods])


def cards(data, game="devine_tete"):
    return read_deck(game, decode(data)).cards


@both
@pytest.mark.parametrize(
    "rows",
    [
        LIST,
        [NAMES],
        [[], ["", "Célébrités"], *(["", name] for name in NAMES)],
        [["Notre soirée"], [], ["N°", "Nom"], *enumerate(NAMES, 1)],
        [[name, 1850] for name in NAMES],
    ],
)
def test_the_first_sheet_is_read(write, rows):
    assert [card.name for card in cards(write(rows, [["Other"]]))] == TEXTS


@both
def test_a_refusal_gives_the_sheets_own_row(write):
    rows = [[], ["Couleur", "Texte"], ["vert", "Rond,\nou presque"], [], ["rouge", "Chaud"]]
    with pytest.raises(DeckError, match='Row 5: the colour "rouge"'):
        cards(write(rows), "poing")


def test_hidden_and_empty_sheets_are_passed_over():
    assert decode(xlsx([["Hidden"]], [], LIST, [], hidden=1)) == decode(xlsx(LIST))
    with pytest.raises(DeckError, match="The workbook is empty"):
        decode(xlsx([], []))


INTRO = [["Read me"], ["The cards are on the next sheet"]]
OTHERS = [[f"Louis {n}", f"King {n}"] for n in range(9)]


@both
def test_the_cards_are_found_on_a_later_sheet_which_a_note_names(write):
    deck = read_deck("devine_tete", decode(write(INTRO, [], LIST)))
    assert [card.name for card in deck.cards] == TEXTS
    assert "Only sheet 3" in deck.notes[0] and "feuille 3" in deck.french_notes[0]


def test_each_game_finds_its_sheet():
    criteria = [[color, f"Is {color}"] for color in ("green", "pink", "blue", "yellow")]
    book = xlsx(LIST, criteria)
    assert (len(cards(book)), len(cards(book, "poing"))) == (7, 4)


def test_a_refusal_names_its_sheet():
    with pytest.raises(DeckError, match="Sheet 2: Row 8: the name has 61") as refusal:
        cards(xlsx(INTRO, [*LIST, ["x" * 61]]))
    assert refusal.value.french.startswith("Feuille 2 : Ligne 8 : ")


def test_the_host_picks_a_sheet_and_one_of_its_columns():
    text = decode(xlsx([["name", "born"], *([name, 1850] for name in NAMES)], OTHERS))
    for pick, chosen, first in [
        (None, "1", ["Zoé"]),
        ("1/", "1", ["Zoé"]),
        ("2", "2", ["1850"]),
        ("2/", "2/", []),
        ("2/2", "2/2", ["King 0"]),
    ]:
        preview = preview_deck("devine_tete", text, pick)
        assert (preview.column, [row.text for row in preview.rows[:1]]) == (chosen, first)
        assert [(one.id, one.header) for one in preview.columns[:2]] == [("1/", "S1"), ("2/", "S2")]
        assert chosen in [one.id for one in preview.columns]
    for pick in ("3/", "2/9", "/", "9"):
        with pytest.raises(DeckError, match="has no column"):
            read_deck("devine_tete", text, pick)


def test_a_later_sheet_that_is_too_big_takes_nothing_from_the_first():
    deck = read_deck("devine_tete", decode(xlsx(LIST, [["x" * 1000]] * 600)))
    assert len(deck.cards) == 7 and "Only sheet 1" in deck.notes[0]


@both
@pytest.mark.parametrize(
    ("headers", "told"),
    [
        (["Singers", "Actors", "Athletes"], "which one holds the cards"),
        (["Chanteurs", "Peintres", "Rois"], "Only column 1 was read"),
    ],
)
def test_lists_side_by_side_can_all_be_taken(write, headers, told):
    rows = [[f"{header} {n}" for header in ("Ann", "Bob", "Cy")] for n in range(7)]
    text = decode(write([headers, *rows, ["", "", "Cy 7"]]))
    preview = preview_deck("devine_tete", text)
    assert "cells" in [one.id for one in preview.columns]
    assert told in (
        preview.problem.message if preview.problem else read_deck("devine_tete", text).notes[0]
    )
    deck = read_deck("devine_tete", text, "cells")
    assert [card.name for card in deck.cards] == [*(name for row in rows for name in row), "Cy 7"]
    assert deck.notes == ()


@both
@pytest.mark.parametrize("stray", [(1_048_576, 16_384), (900_000, 100), (30_000, 2), (9, 200)])
def test_a_far_away_cell_is_refused(write, stray):
    with pytest.raises(DeckError, match="look for a stray cell") as refusal:
        decode(write(LIST, stray=stray))
    assert "cellule égarée" in refusal.value.french


def test_a_small_file_that_expands_hugely_is_refused():
    with pytest.raises(DeckError, match="unpacks to more than 20 MB"):
        decode(xlsx([["x" * 21_000_000]]))
    with pytest.raises(DeckError, match="500 kB of text"):
        decode(ods([["x" * 1000]] * 600))


def test_a_slow_reading_is_stopped(monkeypatch):
    monkeypatch.setattr(workbook, "TIMEOUT_SECONDS", 0)
    with pytest.raises(DeckError, match="seconds to read"):
        decode(xlsx(LIST))


@pytest.mark.parametrize(
    "data",
    [xlsx(LIST)[:300], zipped({"word/document.xml": "<a/>"}), zipped({"content.xml": "<a"})],
    ids=["cut short", "docx", "damaged"],
)
def test_a_zip_that_is_no_workbook_is_told_how_to_be_saved(data):
    with pytest.raises(DeckError, match="choose CSV UTF-8"):
        decode(data)


def test_workbooks_are_installed_and_checked_unless_beside_their_export(tmp_path, capsys):
    (tmp_path / "a.XLSX").write_bytes(xlsx(LIST))
    (tmp_path / "b.ods").write_bytes(ods(LIST))
    (tmp_path / "c.xlsx").write_bytes(xlsx([["A draft"]]))
    (tmp_path / "c.csv").write_text("\n".join("ABCDEFG"))
    assert sorted(installed(tmp_path)["devine_tete"]) == ["a", "b", "c"]
    assert main(["deck", "check", str(tmp_path / "b.ods"), "--game", "devine_tete"]) == 0
    assert capsys.readouterr().out.splitlines()[:-1] == TEXTS


def test_a_workbook_that_is_no_deck_does_not_stop_a_server(tmp_path, caplog):
    (tmp_path / "budget.xlsx").write_bytes(xlsx([["rent", 800]]))
    assert installed(tmp_path) == {}
    assert "budget.xlsx" in caplog.text
