"""Finding the words of a text that are offered as a name, as in "Am I the astronomer Galileo?".

The words on each side of the name become a string of letters, one for each listed phrase, and
that string must fit a pattern. An unlisted word next to the name makes it another name or a
question, so "Irène Curie" and "older than Curie" don't offer "Curie".
"""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from tapage_server.games.devine_tete.rules.guesses.distance import nearest
from tapage_server.games.devine_tete.rules.guesses.keyboard import is_slip
from tapage_server.games.devine_tete.rules.guesses.vocabulary import (
    common_first_names,
    ordinary_words,
    sections,
)
from tapage_server.games.devine_tete.rules.guesses.words import (
    PAUSE,
    Words,
    squeeze,
    words_and_pauses,
)

# These bound the work. A card's name has at most 60 characters, so at most 60 words.
_MAX_WORDS = 80
_MAX_PHRASE_WORDS = 6
_MAX_SIDE_WORDS = 24
_MAX_OFFERS = 64

# The letter for each section of `phrases.txt`. An unlisted word is "u", and a pause is ",".
_LETTERS = {
    "i am": "I",
    "it is": "S",
    "it is not": "N",
    "by chance": "H",
    "chatter": "c",
    "lead": "l",
    "aside": "a",
    "tag": "g",
    "article": "d",
    "title": "t",
    "praise": "k",
    "adjective": "j",
    "relative": "r",
    "other person": "p",
    "negation or choice": "x",
}
_LAUGHTER = re.compile(r"(?:mou|mw|bw)?a?(?:h[aeio]){2,}h?|a(?:ha)+h?|(?:ja){2,}|l(?:ol)+|[ah]{4,}")
_TITLE = "[jk]*t[tjk]*"
_BEFORE = re.compile(
    # Any remark may come before "I am", unless it negates, offers a choice or is a guess itself.
    r"(?:[ISNHcla,]*|[^xIN]*I[Hc,]*|[^xINSp]*[SN][Hc,]*)(?<![la])"
    rf"(?:(?P<title>(?:du?)?{_TITLE}),?|(?P<article>dk?))?"
)
_AFTER = re.compile(rf"(?:(?:,|,?du?){_TITLE}(?:r[^xIS]*)?)?[ISHcag,]*")


class Offer(NamedTuple):
    words: Words
    after_title: bool
    after_article: bool
    after_i_am: bool


@lru_cache(maxsize=256)
def offers(text: str) -> tuple[Offer, ...]:
    """Each way to read `text` as a name and its wrapping, since a name may look like wrapping."""
    tokens = words_and_pauses(text)
    places = [place for place, token in enumerate(tokens) if token != PAUSE]
    if len(places) > _MAX_WORDS:
        return ()
    starts = {place: _letters(tokens[:place]) for place in places[:_MAX_SIDE_WORDS]}
    ends = {place + 1: _letters(tokens[place + 1 :]) for place in places[-_MAX_SIDE_WORDS:]}
    ends = {end: after for end, after in ends.items() if _AFTER.fullmatch(after)}
    found = (
        Offer(
            tuple(token for token in tokens[start:end] if token != PAUSE),
            after_title=bool(opening["title"]),
            after_article=bool(opening["article"]),
            after_i_am="I" in before,
        )
        for start, before in reversed(starts.items())
        if (opening := _BEFORE.fullmatch(before))
        for end, after in ends.items()
        # "C'est pas Zola" denies, but "c'est pas Zola, par hasard ?" guesses.
        if start < end and ("N" not in before or "H" in before + after)
    )
    return tuple(islice(found, _MAX_OFFERS))


def is_only_wrapping(text: str) -> bool:
    tokens = words_and_pauses(text)
    return len(tokens) <= _MAX_SIDE_WORDS and set(_letters(tokens)) <= set("ISHcag,")


def _letters(tokens: Words) -> str:
    """A letter for each phrase of `tokens`, taking the longest phrase at each place."""
    letters, start = "", 0
    while start < len(tokens):
        letter, length = _phrase_at(tokens[start : start + _MAX_PHRASE_WORDS])
        letters += letter
        start += length
    return letters


@lru_cache(maxsize=2048)
def _phrase_at(tokens: Words) -> tuple[str, int]:
    if tokens[0] == PAUSE:
        return PAUSE, 1
    for length in range(len(tokens), 0, -1):
        if letter := _phrases().get("".join(tokens[:length])):
            return letter, length
    return _unlisted(tokens[0]), 1


@lru_cache(maxsize=2048)
def _unlisted(word: str) -> str:
    """The letter for laughter, for stretched chatter such as "ohhh", or for a mistyped phrase."""
    shortened = (squeeze(word), re.sub(r"(.)\1{2,}", r"\1\1", word))
    if _LAUGHTER.fullmatch(shortened[0]) or "c" in map(_phrases().get, shortened):
        return "c"
    if len(word) < 6 or word in ordinary_words() or word in common_first_names():
        return "u"
    listed = list(_phrases())
    closest = listed[nearest(word, listed, 1)[0]]
    return _phrases()[closest] if word[0] == closest[0] and is_slip(word, closest) else "u"


@cache
def _phrases() -> Mapping[str, str]:
    """The first listing of a phrase wins."""
    listed = reversed(list(sections("phrases").items()))
    return {phrase: _LETTERS[heading] for heading, phrases in listed for phrase in phrases}
