"""What the server reads in a line of chat."""

import pytest

from tapage_server.audience.chat.words import Said, Words
from tapage_server.games.devine_tete.cards import builtin_deck
from tapage_server.games.devine_tete.rules.guesses import names
from tapage_server.registry import GAMES

POING, DEVINE_TETE = Words(GAMES["poing"]), Words(GAMES["devine_tete"])


@pytest.mark.parametrize(
    "text",
    [
        *("!poing", "!FIST", "! Poing", "!poing!!! non", "@ana !fist", "\x01ACTION !fist\x01"),
        *("!fist \U000e0000", "!fist\U000e0000", "!poing\u034f", "\u200b!fist", "！ｆｉｓｔ"),
        *("@ana-b.c @bo !fist", "👊 !fist", ":face-red: !fist", "[emote:1:KEKW] !fist"),
    ],
)
def test_a_fist_counts_as_people_type_it(text):
    assert POING.read(text) == Said(fist=True)


@pytest.mark.parametrize("extra", [" 2", "2", " encore", "!", "_", ".", "👊", " !fist", "²"])
def test_a_vote_counts_with_whatever_was_added_to_send_it_again(extra):
    assert (POING.read(f"!poing{extra}"), POING.read(f"!ok{extra}")) == (Said(True), Said(False))


@pytest.mark.parametrize("text", ["ok", "!oklm", "!poignée", "type !fist to vote", "!", ""])
def test_other_messages_are_no_vote(text):
    assert POING.read(text) is None


def test_a_games_own_words_count_only_in_its_rooms():
    assert DEVINE_TETE.read("!poing") is POING.read("!devine Zorro") is None


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("!guess Marie  Curie", "Marie Curie"),
        ("! Devine : Édith Piaf ", "Édith Piaf"),
        ("@ana !GUESS zorro \U000e0000", "zorro"),
        ("!guess @ana zorro @bo-b \u034f", "zorro"),
        ("!guess @jack", "@jack"),
        ("\x01ACTION !devine Zorro\x01", "Zorro"),
        ("!guess " + "a" * 400, "a" * 140),
        *((typed, None) for typed in ("!guess", "!guess \U000e0000", "!guessing a", "I !guess a")),
    ],
)
def test_a_guess_is_what_follows_the_command(typed, text):
    assert DEVINE_TETE.read(typed) == (text and Said(guess=text))


@pytest.mark.parametrize(
    "form",
    [
        *("{} Kappa", "{} @streamer", "{} @the.streamer-2", "{} PogChamp monkaS", "Kappa {}"),
        *("{}:face-blue-smiling::yt:", "[emote:37226:KEKW] {}", "{} <3", "{} :D", "{} 🎉 xD"),
        *("{} LUL \U000e0000", "{} xqcL", "{} catJAM", "{} o7", "{} :)", "{} D:"),
        *("{} ana42Hype", "{} POGGERS", "{} :P", "{} ;p", "{} O_o", "{} B)", "{} monkaW"),
    ],
)
def test_emotes_and_mentions_spoil_no_guess_even_unmarked(form):
    deck = builtin_deck("en")
    card, other = (next(c for c in deck.values() if n in c.name) for n in ("Einstein", "Curie"))
    for name in ("Albert Einstein", "einstein"):
        guess = DEVINE_TETE.read(f"!guess {form.format(name)}").guess
        assert names(guess, card, deck) and not names(guess, other, deck)
