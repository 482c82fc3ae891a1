"""Lists as people write them: a plain form is read, and an ambiguous one gets its cause."""

import json
import re

import pytest

from tapage_server.decks.cards import read_deck
from tapage_server.engine.decks.errors import DeckError

NAMES = ["Alice Martin", "Bruno", "Chloé", "Denis", "Élise", "50 Cent", "Jay-Z", "Sammy Davis, Jr."]


def cards(text, *choices):
    return read_deck("devine_tete", text, *choices).cards


def names(text, *choices):
    return [card.name for card in cards(text, *choices)]


def each(line):
    """A line for each name, from a template with {name}, {n} and {letter}."""
    return "\n".join(
        line.format(name=name, n=n, letter=chr(96 + n)) for n, name in enumerate(NAMES, 1)
    )


MARKS = ["{n}. ", "{n}.\t", "{n}) ", "({n}) ", "{n} - ", "{n}: ", "{n}/ ", "{n}°) ", "{n} ", "{n}-"]
MARKS += ["#{n} ", "0{n}. ", "{letter}) ", "{letter}. ", "- ", "-", "* ", "*", "+ ", "– ", "> "]
MARKS += ["• ", "•", "•\t", "  ◦ ", "- [ ] ", "* [x] ", "{n}. [ ] ", "[ ] ", "☐ ", "-\xa0"]


@pytest.mark.parametrize("mark", MARKS)
def test_a_mark_on_every_line_is_taken_off(mark):
    assert names(each(mark + "{name}")) == NAMES


def test_marks_of_all_kinds_are_taken_off_even_a_few_lines():
    marked = ["1. Alice Martin", "2) Bruno", "- Chloé", "• Denis", "- [ ] Élise"]
    for count in range(1, 6):
        assert names("\n".join(marked[:count] + NAMES[count:])) == NAMES


def test_marks_are_taken_off_in_a_table_and_around_bold():
    assert names("name;description\n" + each("{n}. {name};x")) == NAMES
    assert names(each("- **{name}** - singer")) == NAMES


@pytest.mark.parametrize(
    "heading",
    [
        *("# Singers", "### Singers", "Singers:", "Chanteurs :", "**Singers**", "**Singers:**"),
        *(
            "== Singers ==",
            "--- Singers ---",
            "-----",
            "// Singers",
            "\nSingers\n=======",
            "# Names",
        ),
    ],
)
def test_a_heading_is_no_card(heading):
    assert names("\n".join([heading, *NAMES[:3], heading, *NAMES[3:]])) == NAMES


def test_a_heading_in_a_table_or_above_bullets_is_no_card():
    assert names("name,born\n# Singers\nActors:,\n" + each('"{name}",1')) == NAMES
    assert (
        names("Saturday’s party\n" + each("- {name}").replace("- Denis", "\nB\n- Denis")) == NAMES
    )


@pytest.mark.parametrize(
    "header",
    [
        *("Prénom", "First name", "Celebrities", "Célébrités", "Personnages", "Person", "PEOPLE"),
        *(
            "Nom du personnage",
            "List of famous people",
            "Character name",
            "Prénoms;;",
            "Nom/Prénom",
        ),
        *('"Personnalités"', "Saturday\n\nGuests", 'Saturday\n""\nGuests'),
    ],
)
def test_the_header_of_one_column_is_no_card(header):
    assert names("\n".join([header, *NAMES])) == NAMES


@pytest.mark.parametrize(
    "line",
    [
        *("{name},1850", "{name}, 1850", "{name};1850;1900", "{name}\t1850-01-0{n}", "{n},{name}"),
        *('"{name}",1.5', "{n};{name};1850", "{name} | 1850", ";{name};1850;;", "{n}. {name},1850"),
    ],
)
def test_the_one_column_of_text_holds_the_names(line):
    assert [(card.name, card.description) for card in cards(each(line))] == [(n, "") for n in NAMES]


@pytest.mark.parametrize(
    "text",
    [
        "Band,Born\n" + each("{name},1850"),
        "Saturday\n\n" + each("{name};1850"),
        each("{name};1.85E+03") + "\nTotal;14 800",
        "Celebrities\n" + each("{name},1850"),
        "Kind;Person\n" + each("Singer;{name}"),
        "name;person\n" + each("{name};Bob"),
        "| Name | Born |\n|---|:-:|\n" + each("| {name} | 1850 |"),
    ],
)
def test_a_tables_title_header_and_total_are_no_cards(text):
    assert names(text) == NAMES


@pytest.mark.parametrize(
    "line",
    [
        *("{name} (singer)", "{name} - singer", "{name} – singer", "{name}—singer"),
        *("{name} : singer", "{name}: singer", "{name} [singer]", "{name}, singer"),
        *("{name} / singer", "{name}- singer", "{name}(singer)", "•\t{name} - singer"),
        *("{name};singer", "{name},singer,1850", "{n}. {name} (singer)", '"{name} (singer)"'),
    ],
)
def test_a_description_on_most_lines_is_told_from_the_name(line):
    *read, last = cards(each(line) + "\nZorro")
    assert [(card.name, card.description) for card in read] == [(n, "singer") for n in NAMES]
    assert (last.name, last.description) == ("Zorro", "")


@pytest.mark.parametrize("line", ["{name} (%s)", "{name} - %s", "{name}:%s"])
@pytest.mark.parametrize("description", ["singer, 1850", "bald,tall,kind"])
def test_the_commas_of_a_description_make_no_columns(line, description):
    read = cards(each(line % description))
    assert [(card.name, card.description) for card in read] == [(n, description) for n in NAMES]


def test_a_description_that_reads_like_a_header_is_none():
    assert names(each("{name};personnage")) == NAMES


def test_a_capital_after_the_comma_is_a_description_only_if_it_is_no_first_name():
    assert names(each("{name}, Singer")) == names(each("{name}, French singer {n}")) == NAMES
    inverted = [f"Martin{n}, {name}" for n, name in enumerate(NAMES[:7])]
    assert names("\n".join(inverted)) == inverted


def test_namesakes_keep_what_tells_them_apart():
    pair = ["Mercury (god)", "Mercury (singer)"]
    assert names("\n".join([each("{name} (singer)"), *pair])) == NAMES + pair


@pytest.mark.parametrize(
    "text",
    [
        *(separator.join(NAMES) for separator in (",", ", ", " ; ", "\t", " | ")),
        f"Singers:\n{', '.join(NAMES[:4])}\nActors:\n{', '.join(NAMES[4:])}",
        f"Singers: {', '.join(NAMES[:4])}\nActors: {', '.join(NAMES[4:])}",
        "Our party\n" + ", ".join(NAMES),
        "Guests: " + ", ".join(NAMES) + ",\n",
        "Noms\n" + ", ".join(NAMES[:-1]) + " et " + NAMES[-1],
        ", ".join(NAMES[:-1]) + ", and " + NAMES[-1],
        f"# Us\n{', '.join(NAMES[:5])}.\n\n# Them\n{', '.join(NAMES[5:])}",
    ],
)
def test_names_on_one_line_are_as_many_cards(text):
    assert names(text) == NAMES


@pytest.mark.parametrize(
    "document",
    [
        {"description": "Some stars", "celebrities": NAMES},
        {"version": 2, "tags": [], "data": {"people": [{"character": name} for name in NAMES]}},
        {"tags": ["party"], "cards": NAMES},
    ],
)
def test_a_json_object_gives_its_one_list(document):
    assert names(json.dumps(document)) == NAMES
    assert names("// Our list\n" + json.dumps(document, indent=2)) == NAMES


@pytest.mark.parametrize(
    "header",
    [
        "Prénom;Description",
        "First name;Description",
        "Personnages;Descriptif",
        "Vedette;descriptif",
    ],
)
def test_a_header_needs_no_column_called_name(header):
    read = cards(f"{header}\n" + each("{name};Chante"))
    assert [(card.name, card.description) for card in read] == [(n, "Chante") for n in NAMES]


@pytest.mark.parametrize(
    ("cell", "aliases"),
    [
        ("Ali, Lili,Mme Martin", ("Ali", "Lili", "Mme Martin")),
        ("Ali; Lili, la grande", ("Ali", "Lili, la grande")),
        ("Ali, A. Martin, Jr., 10,000 Alices", ("Ali", "A. Martin, Jr.", "10,000 Alices")),
        ("Martin, Alice", ("Martin, Alice",)),
        ("Earth, Wind & Alice", ("Earth, Wind & Alice",)),
    ],
)
def test_aliases_are_split_by_commas_too(cell, aliases):
    assert cards("name,aliases\n" + each(f'"{{name}}","{cell}"'))[0].aliases == aliases


AMBIGUOUS = [
    ("Ann Lee,Singer\n" + each("{name},Actor {n}"), "Row 1: this looks like", "laquelle"),
    (each("{name};Paris"), "Row 1: this looks like several columns", "l’en-tête « nom »"),
    ("A, B, C, D\nE, F, G, H", "nothing says which one", "Choisis-la dans l’aperçu"),
    (each("{name}") + "\nZorro;Diego", "Row 9: this looks like several", "avec « nom »"),
    (each("{name},1850") + "\nTyler,the Creator,1991", "Row 9: there are more cells", "cellules"),
    (json.dumps({"men": NAMES, "women": NAMES}), "holds 2 lists", "« cartes »"),
    ('[{"age": 3}]', 'an object with "name"', "un objet avec « nom »"),
    ("nom,alias,surnom\na,b,c", 'stand for "aliases"', "« surnoms »"),
]


@pytest.mark.parametrize(("text", "english", "french"), AMBIGUOUS, ids=[a[1] for a in AMBIGUOUS])
def test_an_ambiguous_list_gets_its_cause_with_the_headers_of_each_language(text, english, french):
    with pytest.raises(DeckError, match=re.escape(english)) as refusal:
        cards(text)
    assert french in refusal.value.french


@pytest.mark.parametrize(
    ("text", "last"),
    [
        (each("Singer {n}, Paris, France"), "Singer 8, Paris, France"),
        (each("{name},1850") + "\nTyler, the Creator,1991", "Tyler, the Creator"),
    ],
)
def test_a_list_whose_commas_could_all_be_names_own_is_read_by_line_with_a_note(text, last):
    deck = read_deck("devine_tete", text)
    assert deck.cards[-1].name == last
    assert "whether its commas separate columns" in deck.notes[0]
    assert "choisis une colonne" in deck.french_notes[0]
    assert read_deck("devine_tete", f"name\n{text}") == (deck.cards, (), ())


def test_a_name_added_to_a_numbered_table_without_its_number_is_a_card():
    deck = cards("My friends\n" + each("{n};{name}") + "\nZoé")
    assert [card.name for card in deck] == [*NAMES, "Zoé"]


def test_criteria_may_be_numbered_under_headings():
    colors = ["green", "pink", "blue", "yellow"]
    text = "".join(f"# Part {n}\n{n}. {color};Is {color}\n" for n, color in enumerate(colors, 1))
    assert [card.color for card in read_deck("poing", text).cards] == colors
    with pytest.raises(DeckError) as refusal:
        read_deck("poing", "Rond\nCarré")
    assert "« couleur;texte »" in refusal.value.french


def test_keycaps_and_footnotes_are_taken_off():
    assert names(each("{n}\ufe0f\u20e3 {name}")) == NAMES
    assert names(each("{name}[{n}][12] - singer")) == NAMES
    assert names("\n".join(["🔟 Alice Martin[3]", *NAMES[1:]])) == NAMES


def test_a_number_cell_on_a_few_lines_is_left_out():
    kept = ["Room 1,408", "Blade Runner, 2049"]
    lines = ["Alice Martin,1850", *NAMES[1:-1], '"Sammy Davis, Jr.",1925', *kept]
    assert names("\n".join(lines)) == [*NAMES, *kept]
