"""Telling a name from the everyday word that it is spelt like: "Marie" from "marié"."""

import re

from tapage_protocol.v1.devine_tete.view import Celebrity
from tapage_server.engine.folding import fold, normalize
from tapage_server.games.devine_tete.rules.guesses.forms import Form
from tapage_server.games.devine_tete.rules.guesses.offers import Offer
from tapage_server.games.devine_tete.rules.guesses.vocabulary import (
    is_an_adjective,
    is_ordinary,
    lacks_an_accent,
    listed,
)
from tapage_server.games.devine_tete.rules.guesses.words import plain

_INDEFINITE = frozenset(["a", "an", "un", "une"])
_WORD = re.compile(r"[^\W\d_]+")


def is_everyday(word: str) -> bool:
    return is_ordinary(word) or is_an_adjective(word)


def is_a_question(offer: Offer, form: Form, card: Celebrity, text: str, *, asked: bool) -> bool:
    """Whether `offer` is an everyday word, and too little shows that it was meant as a name."""
    key = "".join(offer.words)
    if offer.after_verb and offer.words[0] in _INDEFINITE - {form.words[0]}:
        return True
    if not is_everyday(key):
        return False
    written = next((w for w in _WORD.findall(normalize("NFC", text)) if plain(w) == key), None)
    if written is None:
        # It was typed as several words.
        return offer.after_article
    spellings = fold(" ".join((card.name, *card.aliases)))
    if offer.after_article or not (written.isascii() or fold(written) in spellings):
        return True
    capital = written[0].isupper() and not (text.isupper() and offer.after_verb)
    if offer.after_verb or offer.titles:
        derived = form.kind not in ("name", "alias")
        doubts = asked + derived + (key in listed("ordinary_words", "capitalised"))
        return not capital or doubts > 1
    # A phone gives the first word a capital, so alone that shows little.
    if asked:
        return not (capital and lacks_an_accent(written))
    return "?" in text and not capital
