"""Finding the words of a text that are offered as a name, as in "Am I the astronomer Galileo?".

The words on each side of the name become a string of letters, one for each listed phrase, and
that string must fit a pattern. An unlisted word next to the name makes it another name or a
question, so "Irène Curie" and "older than Curie" don't offer "Curie".
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import chain, islice
from typing import NamedTuple

from tapage_server.games.devine_tete.rules.guesses.distance import nearest
from tapage_server.games.devine_tete.rules.guesses.keyboard import is_slip
from tapage_server.games.devine_tete.rules.guesses.vocabulary import (
    TITLES,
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
    **dict.fromkeys(TITLES, "t"),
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
    rf"(?:(?:du?)?{_TITLE},?|(?P<article>dk?))?"
)
_AFTER = re.compile(rf"(?:(?:,|,?du?){_TITLE}(?:r[^xIS]*)?)?[ISHcag,]*")
_MENTION = re.compile(r"(?<!\w)@\w+")
# Most emotes have a capital inside, as in "PogChamp" or "monkaS". So has a surname with a
# particle, as in "DiCaprio" or "MacArthur".
_EMOTES = re.compile(r" (?!Mac|Van|Von|Del|Fitz)[A-Za-z][a-z0-9]{2,}[A-Z]\w*")
_ANY_TAG = " ftw"
"""Stands for an emote. A tag only follows a name, so "I'm JeanPaul Sartre" stays whole."""


class Offer(NamedTuple):
    words: Words
    titles: Words
    """Those beside the name, unless they only open a remark: "Edison, the guy with the bulb"."""
    after_article: bool
    after_verb: bool
    """It follows "am I" or "is it", where an adjective could stand."""


@lru_cache(maxsize=256)
def offers(text: str) -> tuple[Offer, ...]:
    """Each way to read `text` as a name and its wrapping, since a name may look like wrapping."""
    unadorned = _EMOTES.sub(_ANY_TAG, _MENTION.sub(" ", text))
    readings = dict.fromkeys(map(words_and_pauses, (text, unadorned)))
    return tuple(islice(chain.from_iterable(map(_offers, readings)), _MAX_OFFERS))


def _offers(tokens: Words) -> Iterable[Offer]:
    places = [place for place, token in enumerate(tokens) if token != PAUSE]
    if len(places) > _MAX_WORDS:
        return ()
    starts = {place: _letters(tokens[:place]) for place in places[:_MAX_SIDE_WORDS]}
    ends = {place + 1: _letters(tokens[place + 1 :]) for place in places[-_MAX_SIDE_WORDS:]}
    ends = {end: after for end, after in ends.items() if _AFTER.fullmatch(after)}
    return (
        Offer(
            tuple(token for token in tokens[start:end] if token != PAUSE),
            titles=_titles(tokens[:start]) + (() if "r" in after else _titles(tokens[end:])),
            after_article=bool(opening["article"]),
            after_verb=not set("ISN").isdisjoint(before),
        )
        for start, before in reversed(starts.items())
        if (opening := _BEFORE.fullmatch(before))
        for end, after in ends.items()
        # "C'est pas Zola" denies, but "c'est pas Zola, par hasard ?" guesses.
        if start < end and ("N" not in before or "H" in before + after)
    )


def is_only_wrapping(text: str) -> bool:
    tokens = words_and_pauses(text)
    return len(tokens) <= _MAX_SIDE_WORDS and set(_letters(tokens)) <= set("ISHcag,")


def _letters(tokens: Words) -> str:
    return "".join(letter for letter, _ in _cut(tokens))


def _titles(tokens: Words) -> Words:
    return tuple(phrase for letter, phrase in _cut(tokens) if letter == "t")


def _cut(tokens: Words) -> Iterable[tuple[str, str]]:
    """Each phrase of `tokens` after its letter, taking the longest phrase at each place."""
    start = 0
    while start < len(tokens):
        letter, length = _phrase_at(tokens[start : start + _MAX_PHRASE_WORDS])
        yield letter, "".join(tokens[start : start + length])
        start += length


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
