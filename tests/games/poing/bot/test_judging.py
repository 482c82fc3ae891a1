"""The bot's vote on what people type."""

import pytest

from tapage_protocol.v1.poing.commands import Vote
from testkit.quality.poing_judging import Case, nouns_known, proposals_refused, vote_on

FIST, APPROVAL, SHRUG = Vote(fist=True), Vote(fist=False), Vote(fist=False, shrug=True)
FETCH, RED, BURNS, FIST_SIZED, BUILDING_SITE = "p15", "sg01", "sb04", "sp01", "sy07"
MIME, BREAKS, NOISY, HEAVY, CLOWN, WEDDING = "y30", "sb01", "sb06", "sp14", "y18", "y09"


def vote(text, *cards, language="en"):
    return vote_on(Case(language, " ".join(cards), text, label=""))


@pytest.mark.parametrize(
    "text", ["asdfgh", "a qsdf", "poiuy", "zzzzz", "sdfsdf", "xkcdq fjdksl", "?!?", "123456"]
)
def test_gibberish_gets_a_fist(text):
    assert vote(text, FETCH) == FIST


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("text", ["xyz", "aaa", "hgf dsq", "mdr", "jsp", "lol", "🤷", "фыва", "x"])
def test_noise_gets_a_fist(text, language):
    assert vote(text, MIME, language=language) == FIST


@pytest.mark.parametrize(
    ("language", "text"),
    [
        *(("en", text) for text in ("I don't know", "no idea", "pass", "my mind is blank")),
        *(("en", text) for text in ("something", "a thing", "good question", "I like trains")),
        *(("fr", text) for text in ("je sais pas", "aucune idée", "un truc", "ouais", "trop dur")),
    ],
)
def test_a_remark_gets_a_fist(language, text):
    assert vote(text, MIME, language=language) == FIST


@pytest.mark.parametrize(
    ("language", "text"),
    [
        *(("en", text) for text in ("happiness", "liberty", "serendipity", "a promise", "time")),
        *(("fr", text) for text in ("le bonheur", "la sagesse", "une illusion", "le hasard")),
    ],
)
def test_an_idea_is_no_thing(language, text):
    assert vote(text, BREAKS, language=language) == FIST


def test_an_idea_passes_where_it_plainly_fits():
    assert vote("a song", NOISY) == APPROVAL


@pytest.mark.parametrize(
    ("language", "text"),
    [
        *(("en", text) for text in ("a gargoyle", "trebuchet", "a doorstop", "a Tamagotchi")),
        *(("fr", text) for text in ("un astrolabe", "un porte-plume", "le mont Blanc")),
    ],
)
def test_what_may_be_an_unknown_thing_gets_a_shrug(language, text):
    assert vote(text, FETCH, language=language) == SHRUG


@pytest.mark.parametrize(
    ("language", "text"),
    [("fr", "un éléfan"), ("fr", "un ipopotame"), ("en", "a dinasaur"), ("en", "an elpehant")],
)
def test_a_misspelt_thing_is_judged_as_itself(language, text):
    assert vote(text, FETCH, language=language) == FIST
    assert vote(text, HEAVY, language=language) == APPROVAL


def test_a_thing_that_plainly_fits_none_of_several_cards_gets_a_fist():
    assert vote("a padlock", CLOWN) == APPROVAL
    assert vote("a padlock", CLOWN, WEDDING) == FIST


def test_a_dog_fetches_a_ball_and_not_a_house():
    assert vote("une balle", FETCH, language="fr") == APPROVAL
    assert vote("une maison", FETCH, language="fr") == FIST
    assert vote("une jolie petite maison de campagne", FETCH, language="fr") == FIST


@pytest.mark.parametrize(
    ("plain", "described", "card"),
    [
        ("a cucumber", "a red cucumber", RED),
        ("a spoon", "a big wooden spoon", BURNS),
        ("a cow", "a toy cow", FIST_SIZED),
        ("a dinosaur", "a plastic dinosaur", FIST_SIZED),
    ],
)
def test_an_adjective_can_make_a_thing_fit(plain, described, card):
    assert (vote(plain, card), vote(described, card)) == (FIST, APPROVAL)


def test_a_word_passes_if_one_of_its_senses_does():
    assert vote("a nail", FIST_SIZED, BUILDING_SITE) == APPROVAL


def test_an_unlikely_thing_is_refused_only_if_most_cards_are_against_it():
    assert vote("a curtain", BUILDING_SITE) == FIST
    assert vote("a curtain", BUILDING_SITE, BURNS) == APPROVAL


def test_the_measure_reads_its_lists(tmp_path):
    (tmp_path / "nouns").mkdir()
    (tmp_path / "nouns" / "fr.txt").write_text("une maison\nun astrolabe\n")
    (tmp_path / "proposals.csv").write_text(
        "language,cards,text,label\nen,sp01 sg01,a bus,absurd\nen,p15,a stick,fair\n"
    )
    assert nouns_known("fr", tmp_path) == {"une maison": True, "un astrolabe": False}
    assert list(proposals_refused("absurd", tmp_path).values()) == [True]
    assert list(proposals_refused("fair", tmp_path).values()) == [False]
