"""Reading the numerals in a name, so that "III", "3" and "the third" are one."""

import re
from functools import lru_cache

from tapage_server.games.devine_tete.rules.guesses.distance import edits
from tapage_server.games.devine_tete.rules.guesses.sounds import sounds
from tapage_server.games.devine_tete.rules.guesses.words import Words

_SPELLED = [
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
    "un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize "
    "dixsept dixhuit dixneuf vingt",
    "premier deuxieme troisieme",
    "premiere seconde",
    "ier",
    "iere",
]
_ORDINALS = _SPELLED[1].split()
_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_ROMAN = {"x" * (value // 10) + _UNITS[value % 10]: value for value in range(1, 40)}
_WORDS = {word: value for row in _SPELLED for value, word in enumerate(row.split(), 1)}
_WORDS |= {"thirty": 30, "trente": 30, "forty": 40, "quarante": 40, "fifty": 50, "cinquante": 50}
# A short word that sounds like a number is more often a name.
_BY_EAR = {sounds(word)[0]: value for word, value in _WORDS.items() if len(word) > 5}
_FIGURES = re.compile(r"(\d{1,9})(?:st|nd|rd|th|er|ere|re|e|eme|ieme)?")


@lru_cache(maxsize=4096)
def with_figures(words: Words) -> Words:
    """`words` with each numeral in figures, and without the article before it."""
    found: list[str] = []
    for word in words:
        value = _value(word, after=found[-1] if found else None)
        if value is None:
            found.append(word)
            continue
        if len(found) > 1 and found[-1] in ("the", "le", "la"):
            found.pop()
        if found and found[-1] in ("10", "20") and word in _WORDS and value < 10:
            value += int(found.pop())
        found.append(str(value))
    return tuple(found)


@lru_cache(maxsize=4096)
def numerals(words: Words) -> Words:
    return tuple(word for word in with_figures(words) if word.isdecimal())


def _value(word: str, *, after: str | None) -> int | None:
    if figures := _FIGURES.fullmatch(word):
        return int(figures[1])
    # No name starts with a Roman numeral, but one starts with "Xi".
    if word in _ROMAN and after is not None:
        return _ROMAN[word]
    if after == "the" and word not in _WORDS and len(word) > 4:
        return next((_WORDS[ordinal] for ordinal in _ORDINALS if edits(word, ordinal) == 1), None)
    return _WORDS.get(word) or (_BY_EAR.get(sounds(word)[0]) if len(word) > 5 else None)
