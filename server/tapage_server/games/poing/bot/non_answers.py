"""Telling a text that names no thing from the name of one that the bot doesn't know.

The bot knows nearly all the things that people often speak of. So a common word that it doesn't
know is a verb, a quality or an idea, while a rare one may well be a thing.
"""

import re
from functools import lru_cache
from typing import get_args

from tapage_protocol.v1.room import Language
from tapage_server.games.dictionary import per_million
from tapage_server.games.poing.bot.names import Phrase, is_link, parse
from tapage_server.games.poing.bot.things import chatter

_COMMON = 0.5
_COMMON_IF_COUNTED = 8
"""In uses per million words. After "a", a word is at least a noun that can be counted."""
_SHORTEST = 3
_STUTTER = re.compile(r"([^\W\d])\1\1\1|^(.)\2\2$", re.IGNORECASE)
_PROPER_NOUN = re.compile(r"[ '’](?:[A-Z][^\Waeiouy]?[aeiouy]\w+|[AEIOUÉ][a-z]{3})")
"""Capitalised, but not as the first word, which a phone does by itself."""

_ABSTRACT_ENDINGS: dict[Language, re.Pattern[str]] = {
    "en": re.compile(r"...(ness|[ie]ty|ism|[ts]ion|[ae]nc[ey]|hood|ship|dom|tude|ogy|[pt]hy|ly)$"),
    "fr": re.compile(r"...([ie]te|isme|[ts]ion|[ae]nce|esse|tude|[lg][og]?ie|[pt]hie|ement)$"),
}


@lru_cache(maxsize=1024)
def is_no_answer(text: str, language: Language) -> bool:
    """Whether `text` is noise, a remark such as "no idea", or a word for something abstract."""
    phrase = parse(text, language)
    if phrase is None or _STUTTER.search(text) or _is_remark(phrase, language):
        return True
    if phrase.head.senses or _PROPER_NOUN.search(text):
        return False
    others = [term for term in phrase.terms if term is not phrase.head and not term.adjective]
    # Most likely a compound: a shower head, un pèse-lettre.
    if any("idea" not in sense.thing.traits for term in others for sense in term.senses):
        return False
    (word,) = phrase.head.words
    # People borrow words from the other language.
    real = any(per_million(word, either) for either in get_args(Language))
    if not real or len(word) < _SHORTEST or _ABSTRACT_ENDINGS[language].search(word):
        return True
    if not phrase.counted:
        return bool(others) or per_million(word, language) > _COMMON
    return not others and per_million(word, language) > _COMMON_IF_COUNTED


def _is_remark(phrase: Phrase, language: Language) -> bool:
    if phrase.counted:
        return False
    for place, term in enumerate(phrase.terms):
        if place and is_link(term, language):
            break
        if " ".join(term.words) in chatter()[language]:
            return True
    return False
