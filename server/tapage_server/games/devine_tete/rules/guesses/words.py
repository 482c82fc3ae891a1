"""Cutting a name or a typed text into words that compare equal however they were typed."""

import re
import unicodedata
from functools import lru_cache

from tapage_server.engine.folding import fold, split_words, strip_accents

Words = tuple[str, ...]

PAUSE = ","
"""Stands for any punctuation or emoji that ends a clause."""

# Unicode gives these letters no accent to strip, but people type them without their stroke.
_STROKES = str.maketrans("øłđħı$", "oldhis")
_PAUSES = re.compile(r"[:;=]-?[dpo3]\b|<3+|[,.;:!?()\[\]=<>~|]|\s[-–—]\s")
_DIGITS = re.compile(r"(\d+(?:(?:st|nd|rd|th|er|ere|re|e|eme|ieme)\b)?)")
_REPEATS = re.compile(r"(\D)\1+")
_SYNONYMS = {
    word: synonyms[0]
    for synonyms in map(
        str.split,
        [
            "and et & n",
            "saint st sainte ste",
            "doctor dr docteur",
            "mister mr monsieur",
            "madame mme",
            "captain capitaine",
            "jr junior",
        ],
    )
    for word in synonyms
}


def plain(text: str) -> str:
    """`text` without capitals or accents."""
    return strip_accents(fold(text)).translate(_STROKES)


def is_emoji(word: str) -> bool:
    return unicodedata.category(word[0]) in ("So", "Sk", "Cn")


def words_and_pauses(text: str) -> Words:
    found: list[str] = []
    for clause in _PAUSES.split(plain(text)):
        found += [PAUSE if is_emoji(w) else w for w in split_words(_DIGITS.sub(r" \1 ", clause))]
        found.append(PAUSE)
    return tuple(w for i, w in enumerate(found) if w != PAUSE or (i and found[i - 1] != PAUSE))


@lru_cache(maxsize=4096)
def words_of(text: str) -> Words:
    return tuple(word for word in words_and_pauses(text) if word != PAUSE)


@lru_cache(maxsize=4096)
def standardize(words: Words) -> Words:
    """`words` with one spelling for "St" and "Saint", or for "&" and "and"."""
    return tuple(_SYNONYMS.get(word, word) for word in words)


@lru_cache(maxsize=4096)
def squeeze(word: str) -> str:
    """`word` with no letter twice in a row."""
    return _REPEATS.sub(r"\1", word)
