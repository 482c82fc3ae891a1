"""Reading a misspelt word as the known one that was meant: an éléfan is an éléphant."""

import re
from functools import cache, lru_cache

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from tapage_protocol.v1.room import Language
from tapage_server.engine.folding import fold, strip_accents
from tapage_server.games.dictionary import per_million
from tapage_server.games.poing.bot.things import adjectives, chatter, things

_SHORTEST = 4
"""Any three letters are one slip away from some word."""
_LETTERS_A_SLIP = 5

_SOUNDS: dict[Language, str] = {
    "en": r"ph>f c(?=[eiy])>s ck|qu?|c(?!h)>k y>i z>s ee|ea>i (.)\1+>\1",
    "fr": r"ph>f c(?=[eiy])>s ck|qu?|c(?!h)>k y>i z>s (?<!k|c|s)h> e?au>o [ae]i(?!l)>e "
    r"[ae][nm](?![aeiounm])>an g(?=[ei])>j (.)\1+>\1 (?<=...)[dtx]?s?$>",
}
"""Spellings of one sound, each with the one that stands for them."""
_RULES = {
    language: [(re.compile(rule.split(">")[0]), rule.split(">")[1]) for rule in rules.split()]
    for language, rules in _SOUNDS.items()
}


@lru_cache(maxsize=4096)
def corrected(word: str, language: Language) -> str:
    """A real word is never changed, so that a gargoyle isn't taken for something else."""
    known, by_sound = vocabulary(language)
    listed = word in known or word in chatter()[language]
    if len(word) < _SHORTEST or listed or per_million(word, language):
        return word
    slips = min(2, len(word) // _LETTERS_A_SLIP)
    sound = _sound(word, language)
    if sound in by_sound:
        return by_sound[sound]
    if near := extractOne(word, known.keys(), scorer=OSA.distance, score_cutoff=min(slips, 1)):
        return str(near[0])
    near = extractOne(sound, by_sound.keys(), scorer=OSA.distance, score_cutoff=slips)
    return by_sound[near[0]] if near else word


@cache
def vocabulary(language: Language) -> tuple[dict[str, None], dict[str, str]]:
    """The words of all known names, in the tables' order, and the first that has each sound."""
    names = " ".join(name for thing in things() + adjectives() for name in thing.names[language])
    words = dict.fromkeys(re.findall("[a-z]{3,}", strip_accents(fold(names))))
    return words, {_sound(word, language): word for word in reversed(words)}


def _sound(word: str, language: Language) -> str:
    for spelling, sound in _RULES[language]:
        word = spelling.sub(sound, word)
    return word
