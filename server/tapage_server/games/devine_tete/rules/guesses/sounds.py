"""How a word sounds, roughly, to a French ear and to an English one."""

import re
from functools import lru_cache

from tapage_server.games.devine_tete.rules.guesses.words import squeeze

# Each rule is `pattern>replacement`, applied in order. "S" is the sound of "sh".
_CONSONANTS = (
    "^mc>mac ph>f ch(?=[rl])>k t?s?ch|sh>S S(?=t)>s c(?=[eiy])>s ck|cq|qu|[cq]>k "
    "g(?=[eiy])>j gu(?=[eiy])>g dj>j (?<=.)x(?=.)>ks t?z>s y>i"
)
_FRENCH = (
    f"(?<=..)(e[tz]|a[iy][st]?|ey)$>E (?<=[vcsz])ic$>ich {_CONSONANTS} h> "
    "e?au>o ^ou(?=[aei])>w ou|oo|(?<=.)w>u ee>i [ae]i>e "
    "m(?=[bp])>n en(?=[^aeioun]|$)>an (?<=..[aeiournE])[dts]$> (?<=[ou])x$>"
)
# Accents are gone by now, so a final "e" may be silent or may be "é".
_FRENCH_SILENT_E = f"{_FRENCH} (?<=...)e$> E>e"
_FRENCH_SPOKEN_E = f"{_FRENCH} E>e"
_ENGLISH = (
    f"^kn>n igh>i (?<=[aeiou])gh> {_CONSONANTS} e[aei]|ie|ae>i ew|oo|ou|ue>u oa|ow|oe|a[uw]>o h> "
    r"ai>a (.)\1>\1 (?<=..)[aeiou]r$>a (?<=....)[aeiou](?=[nlms]$)>e (?<=..)le$>el (?<=...)e$> x>ks"
)
_RULES = [
    [(re.compile(rule.split(">")[0]), rule.split(">")[1]) for rule in listing.split()]
    for listing in (_FRENCH_SILENT_E, _FRENCH_SPOKEN_E, _ENGLISH)
]
_VOWELS = re.compile("[aeiou]+")


@lru_cache(maxsize=4096)
def sounds(word: str) -> tuple[str, ...]:
    """The French readings of `word`, then the English one."""
    readings = []
    for rules in _RULES:
        reading = word
        for pattern, replacement in rules:
            reading = pattern.sub(replacement, reading)
        readings.append(squeeze(reading))
    return tuple(readings)


def sound_alike(typed: str, word: str) -> bool:
    return any(a == b for a, b in zip(sounds(typed), sounds(word), strict=True))


def differ_in_vowels(typed: str, word: str, *, consonants: int) -> bool:
    """Whether the two have the same `consonants` or more, with vowels in the same places.

    A foreign name is spelt by ear this way, so one may be read in French and the other in English.
    """
    return not _heard(typed).isdisjoint(_spoken(word, consonants))


@lru_cache(maxsize=1024)
def _heard(typed: str) -> frozenset[str]:
    return frozenset(_VOWELS.sub("a", reading) for reading in sounds(typed))


@lru_cache(maxsize=1024)
def _spoken(word: str, consonants: int) -> frozenset[str]:
    readings = (reading for reading in sounds(word) if len(_VOWELS.sub("", reading)) >= consonants)
    return frozenset(shape for reading in readings for shape in _shapes(reading))


def _shapes(reading: str) -> set[str]:
    """`reading` with one mark for each run of vowels, where an inner "e" may be silent."""
    silent = (
        reading[: vowels.start()] + reading[vowels.end() :]
        for vowels in _VOWELS.finditer(reading)
        if vowels[0] == "e" and vowels.start() > 1
    )
    return {_VOWELS.sub("a", spoken) for spoken in (reading, *silent)}
