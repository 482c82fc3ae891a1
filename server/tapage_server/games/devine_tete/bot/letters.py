"""Questions about how a name is spelt, such as "Does my name start with A?"."""

import re
from string import ascii_lowercase

from tapage_protocol.v1.room import Language
from tapage_server.games.devine_tete.bot.wording import plain_words, stop_words

_PARTS = {
    "first": "first name|given name|prenom",
    "last": "last name|family name|surname|nom de famille",
    "any": "name|nom",
}
_PLACES = {
    "start": r"start\w*|begin\w*|first letter|initiale?|commen[cs]\w*|debut\w*|premiere lettre",
    "end": r"ends?|ending|finish\w*|last letter|fini\w*|termin\w*|derniere lettre",
    "within": "contains?|includes?|have|has|there|contient|comporte|ai|y a",
}
_SETS = {"vowel": "aeiou", "voyelle": "aeiouy"}
_SETS |= {
    consonant: "".join(sorted(set(ascii_lowercase) - set(_SETS[vowel])))
    for consonant, vowel in (("consonant", "vowel"), ("consonne", "voyelle"))
}
_LETTER = rf"(?:[a-z]|{'|'.join(_SETS)})"
_LETTERS = re.compile(
    rf"\b(?:(?:between|entre) (?P<low>[a-z]) (?:and|et) (?P<high>[a-z])"
    rf"|(?P<listed>{_LETTER}(?: (?:or|ou) (?:an? |une? )?{_LETTER})*))"
    r"(?= in my | dans mon | in it$|$)"
)
_FILLERS = frozenset(["letter", "lettre"])


def spelt_so(text: str, name: str, language: Language) -> bool | None:
    """Whether `name` is spelt as `text` asks, or None if it asks something else."""
    sentence = " ".join(plain_words(text))
    if not (asked := _LETTERS.search(sentence)):
        return None
    part, rest = _take(_PARTS, sentence[: asked.start()] + sentence[asked.end() :])
    place, rest = _take(_PLACES, rest)
    if not (part and place) or set(rest.split()) - stop_words(language) - _FILLERS - {"have"}:
        return None
    if asked["low"]:
        letters = {letter for letter in ascii_lowercase if asked["low"] <= letter <= asked["high"]}
    else:
        options = (option.split()[-1] for option in re.split(" o[ru] ", asked["listed"]))
        letters = {letter for option in options for letter in _SETS.get(option, option)}
    words = plain_words(name)
    first, last = words[0], words[-1]
    # "My name" may be either, and a no would send the asker away from the one that they meant.
    meant = {"first": [first], "last": [last], "any": words if place == "within" else [first, last]}
    where = {"start": slice(1), "end": slice(-1, None), "within": slice(None)}[place]
    return any(letters.intersection(word[where]) for word in meant[part])


def _take(wordings: dict[str, str], sentence: str) -> tuple[str | None, str]:
    """The first key whose wording is in `sentence`, and the sentence without that wording."""
    for key, wording in wordings.items():
        rest, count = re.subn(rf"\b(?:{wording})\b", "", sentence, count=1)
        if count:
            return key, rest
    return None, sentence
