"""The word filter sees through disguises, and leaves ordinary words alone."""

import csv
from importlib.resources import files

import pytest

from tapage_server.moderation.word_filter import offends
from testkit.steps import steps

LISTED = [
    line.strip("*+")
    for language in ("en", "fr")
    for line in (files("tapage_server.moderation") / "word_lists" / f"{language}.txt")
    .read_text("utf-8")
    .splitlines()
    if not line.startswith("#")
]
DISGUISES = {
    "none": str,
    "capitals": str.upper,
    "accents": lambda word: word.replace("a", "ä").replace("u", "u\u0302").replace("i", "í"),
    "spaces": " ".join,
    "dots": ".".join,
    "emoji": "🔥".join,
    "stretched": lambda word: "".join(letter * 3 for letter in word),
    "zero width": "\u200b".join,
    "tags": "\U000e0000".join,
    "fillers": "\u3164".join,
    "digits": lambda word: word.translate(str.maketrans("aeio", "4310")),
}


@pytest.mark.parametrize("disguise", DISGUISES)
def test_every_listed_word_is_found_in_a_sentence(disguise):
    assert len(LISTED) > 50
    assert [w for w in LISTED if not offends(f"Oh, {DISGUISES[disguise](w)}! Bon.")] == []


@pytest.mark.parametrize(
    "name",
    [
        "Big{Word}",
        "xX{word}Xx",
        "xx{word}xx",
        "XX{WORD}XX",
        "{Word}Martin",
        "Kevin{WORD}",
        "{WORD}kevin",
        "super{word}",
        "lagrosse{word}",
        "{word}lord42",
        "BIG{WORD}MAN",
    ],
)
def test_every_listed_word_is_found_glued_into_a_name(name):
    words = [word.replace(" ", "") for word in LISTED]
    names = [name.format(word=w, Word=w.capitalize(), WORD=w.upper()) for w in words]
    # Two capitals before small letters are a shift key held too long, and start no new word.
    assert {name for name in names if not offends(name)} <= {"PDkevin"}


@pytest.mark.parametrize("text", ["t'es con", "Suicide-toi", "va te faire foutre", "kill yourself"])
def test_abuse_that_strangers_send_is_found(text):
    assert offends(text)


def test_a_hosts_word_is_found_glued_into_a_name():
    assert all(offends(name, ("ananas",)) for name in ("BigAnanas", "xXananasXx", "superananas"))


@pytest.mark.parametrize(
    "text",
    [
        "kevinbitch",
        "jeansalopedu93",
        "bigsh1t",
        "MerDe",
        "gook",
        "ꜰᴜᴄᴋ",
        "🅵🆄🅲🅺",
        "ЅНІТ",
        "salσpe",
        "whøre",
        "ScunthorpeSlut",
        "l’enculé",
        "ENCULES",
        "con nard",
        "sh!t",
        "f*ck",
        "$alope",
        "ｆｕｃｋ",
        "xXfuckXx",
        "GrosConnard",
        "salope69",
        "fuuck",
        "sаlоpe",
        "sa1ope",
        "mer de merde",
        "pique-nique ta mère salope",
    ],
)
def test_other_disguises_are_seen_through(text):
    assert offends(text)


@pytest.mark.parametrize(
    "text",
    [
        "Kiké",
        "Kike\u0301 Garcia",
        "go OK",
        "Did it go... ok?",
        "Yamashita",
        "Slutsky",
        "Pakita",
        "impede",
        "puttered",
        "baragouiner",
        "DoMiNiQuE",
        "MOnique",
        "PiqueNique",
        "a bit cheap",
        "who really",
        "isn't water",
        "ils luttent",
        "concombre",
        "Scunthorpe",
        "assassin",
        "cocktail",
        "dispute",
        "ordinateur",
        "un bâtard",
        "t'es content",
        "un gros concombre",
        "un PDF",
        "un cône",
        "en retard",
        "pen is",
        "Nigeria",
        "Niger",
        "snigger",
        "salopette",
        "député",
        "computer",
        "shiitake",
        "un fagot",
        "Montenegro",
        "Pakistan",
        "la mer de Chine",
        "la mer des Caraïbes",
        "j’ai pu te voir",
        "pique-nique",
        "unique",
        "en culotte",
        "pédestre",
        "who're you",
        "Elvis's hit",
        "an 80s hit",
        "this hit",
        "Moby Dick",
        "a bite",
        "5417",
        "****",
        "•••",
        "",
    ],
)
def test_ordinary_words_are_left_alone(text):
    assert not offends(text)


def test_nothing_in_the_built_in_decks_offends():
    texts = []
    for game in ("poing", "devine_tete"):
        for deck in (files(f"tapage_server.games.{game}") / "cards").glob("[!_]*"):
            rows = csv.reader(deck.read_text("utf-8").splitlines())
            cells = (cell for row in rows for cell in row[deck.name.endswith(".csv") :])  # no ids
            texts += [text for cell in cells for text in cell.split("|")]
    assert "Einstein" in texts
    assert [text for text in texts if offends(text)] == []


@pytest.mark.parametrize(
    ("word", "found", "spared"),
    [
        ("Ananas", "des A-N-4-N-A-S !", "bananas"),
        ("poison", "poiiiisons", "poisson"),
        ("penis", "p e n i s", "my pen is red"),
        ("mer de Chine", "la Mer-de-Chine", "la mer de Corail"),
        ("rue Émile Zola", "12 rueemilezola", "Émile Zola"),
        ("дурак", "ты ДУРАК!", "дураковатый"),
        ("笨蛋", "你是笨蛋吗", "鸡蛋"),
        ("कम", "यह कम है", "कमी"),
        ("🍆", "une🍆\ufe0f", "🍅"),
        ("ass", "a55", "455"),
        ("1488", "14 88", "214880"),
        ("a.*(", "a", "abc"),
    ],
)
def test_the_hosts_words_count_in_any_script(word, found, spared):
    assert offends(found, (word,))
    assert not offends(found)
    assert not offends(spared, (word,))


def test_an_entry_with_nothing_to_read_matches_nothing():
    assert not offends("Quoi... un chat ?", ("", " ", "...", "\u200b"))


def test_the_most_ambiguous_text_against_the_most_words_gets_an_answer():
    extra = tuple(f"{n:024b}".replace("0", "i").replace("1", "l") + "x" for n in range(100))
    assert not offends("1" * 200, extra)
    assert offends("1" * 200 + "x", extra)


@pytest.mark.parametrize(
    "unit", ["x", "xX", "big", "a", "*", ".", "1", "a ", "mer ", "\u0301\u0323", "\ufdfa", "猫"]
)
def test_the_work_grows_no_faster_than_the_text(unit):
    def work(repeats):
        return steps(lambda: offends(f"mer {unit * repeats} q", ("ananas",)))

    work(1)
    assert work(400) <= 4 * work(100)


def test_the_work_is_the_same_however_many_words_a_text_may_be_spelling():
    def work(count):
        extra = tuple(f"{n:07b}".translate({48: "a", 49: "e"}) * 3 + "z" for n in range(count))
        offends("*", extra)
        return steps(lambda: offends("*" * 100, extra))

    assert work(100) == work(1)


def test_the_work_grows_no_faster_than_the_hosts_word():
    def work(length):
        return steps(lambda: offends("1" * length, ("i" * length + "z",)))

    assert work(400) <= 4 * work(100)
