"""Cutting a question into the terms of a language's word list.

GLUE words are dropped wherever they stand. The rest must all belong to listed phrases, so a
question with one unknown word has no terms. A NOTHING phrase adds no term, a VERB needs an object,
a meaning that starts with @ is a place, and the other capitals are read by `meaning`.
"""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from tapage_protocol.v1.room import Language
from tapage_server.engine.folding import fold, split_words, strip_accents
from tapage_server.games.devine_tete.bot.tables import entries
from tapage_server.games.dictionary import per_million

_LONGEST_PHRASE = 6
_ENDINGS = {
    "en": re.compile(r"(?<=...)(ings?|ed|es|e|s)$"),
    "fr": re.compile(r"(?<=..)(e?ai[st]?)?[es]*$"),
}
_LOCATIVES = frozenset(["in", "to", "for", "with", "en", "au", "aux", "a", "pour", "dans", "avec"])
_NUMBER = re.compile(r"([0-9]{1,4})(s?)(?:st|nd|rd|th|e|eme|ieme|er)?")
_SPELLED = {
    "en": "fifteenth=15 sixteenth=16 seventeenth=17 eighteenth=18 nineteenth=19 twentieth=20 "
    "twenty=20 thirty=30 forty=40 fifty=50 sixty=60 seventy=70 eighty=80 twenties=20s "
    "thirties=30s forties=40s fifties=50s sixties=60s seventies=70s eighties=80s nineties=90s",
    "fr": "xve=15 xvie=16 xviie=17 xviiie=18 xixe=19 xxe=20 xxie=21 xixeme=19 xxeme=20 xix=19 "
    "xx=20 vingtieme=20 vingt=20 trente=30 quarante=40 cinquante=50 soixante=60",
}
_NUMERALS = {
    language: dict(pair.split("=") for pair in listing.split())
    for language, listing in _SPELLED.items()
}
# What would be mistaken for something else without stop words and endings, such as "ne" for "né".
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r" (right|aren t i|n est ce pas|non|hein|c est ca|correct|or not|ou pas)$", ""),
        (r"\b(je|il|elle|on) ne (?=.*\b(pas|plus|jamais)\b)", r"\1 "),
        (r"\bplus de (?!ce monde)", "plusde "),
        (r"\bin my (?=\d|\w+ties)", "age "),
        (r"\b(still )?(with|among) us\b", "alive"),
        (r"\bamericas\b", "american continent"),
        (r"\bwell known\b", "known"),
        (r"\ban animal$", "beast"),
        (r"\b(ha(ve|s)( i)?( ever)? been|(have )?\w+thing to do with|for a living)\b", ""),
        (r"\b(fai|ecri|di|construi)[sv]ai[st]\b", r"\1s"),
        (r"\bai( je)?( deja)? (ete|travaille)\b", ""),
    ]
]


class Term(NamedTuple):
    meaning: str
    combines: bool = False
    """Whether it says what a person is, as both words of "French singer" do."""
    located: bool = False
    """Whether it follows a word such as "in"."""


def plain_words(text: str) -> list[str]:
    return split_words(strip_accents(fold(text)))


def terms(text: str, language: Language) -> list[Term] | None:
    """The longest phrases that make up `text`, or None if any word is left over."""
    sentence = " ".join(plain_words(text))
    for pattern, replacement in _REWRITES:
        sentence = pattern.sub(replacement, sentence)
    words = [_mended(word, language) for word in sentence.split()]
    stems, located = _stems(words, language)
    phrases, found, start = _phrases(language), [], 0
    while start < len(stems):
        if number := _NUMBER.fullmatch(stems[start]):
            found.append(Term(number[1] + number[2]))
            start += 1
            continue
        ends = range(min(len(stems), start + _LONGEST_PHRASE), start, -1)
        end = next((end for end in ends if stems[start:end] in phrases), None)
        if end is None:
            return None
        term = phrases[stems[start:end]]
        if term.meaning != "NOTHING":
            found.append(term._replace(located=located[start]))
        start = end
    return found


@cache
def stop_words(language: Language) -> frozenset[str]:
    return frozenset(plain_words(dict(entries(f"words.{language}.txt"))["GLUE"]))


def _stem(word: str, language: Language) -> str:
    return word if word[0].isdigit() else _ENDINGS[language].sub("", word, count=1)


def _is_known(word: str, language: Language) -> bool:
    return word in stop_words(language) or _stem(word, language) in _vocabulary(language)


def resembles_a_known_word(word: str, language: Language) -> bool:
    return _is_known(_mended(word, language), language)


@lru_cache(maxsize=4096)
def _mended(word: str, language: Language) -> str:
    """`word` with a swapped, doubled or missing letter put right, unless it is a real word.

    A wrong letter is left alone, since it too often makes a name: Franco isn't France.
    """
    if not 5 <= len(word) <= 15 or _is_known(word, language) or per_million(word, language):
        return word
    stem = _stem(word, language)
    near = extract(stem, _vocabulary(language), scorer=OSA.distance, score_cutoff=1)
    slips = (known for known, _, _ in near if len(known) != len(stem))
    swaps = (word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(1, len(word) - 1))
    mended = chain(swaps, (known + word[len(stem) :] for known in slips if len(known) > 4))
    return next((other for other in mended if _is_known(other, language)), word)


@cache
def _vocabulary(language: Language) -> dict[str, str]:
    """Each stem, in the order of the list, so that every node mends a word alike."""
    return {stem: stem for phrase in _phrases(language) for stem in phrase}


def _stems(words: list[str], language: Language) -> tuple[tuple[str, ...], list[bool]]:
    stems, located, after_locative = [], [], False
    for word in words:
        if word in stop_words(language):
            after_locative |= word in _LOCATIVES and (language, word) != ("en", "a")
            continue
        word = _NUMERALS[language].get(word, word)
        stems.append(_stem(word, language))
        located.append(after_locative)
        after_locative = False
    return tuple(stems), located


@cache
def _phrases(language: Language) -> Mapping[tuple[str, ...], Term]:
    """The first listing of a phrase wins."""
    phrases: dict[tuple[str, ...], Term] = {}
    for meaning, listing in entries(f"words.{language}.txt"):
        for kind, wordings in enumerate(listing.split("|")):
            for phrase in wordings.split(","):
                stems, _ = _stems(plain_words(phrase), language)
                phrases.setdefault(stems, Term(meaning, combines=kind == 0))
    return phrases
