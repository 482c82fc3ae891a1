"""Recognising a thing as people type it: any article, case, number, adjectives or slips.

A phrase that isn't a known name is read through its head noun: a garden chair is a chair.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

from tapage_protocol.v1.room import Language
from tapage_server.engine.folding import fold, split_words, strip_accents
from tapage_server.games.poing.bot.spelling import corrected
from tapage_server.games.poing.bot.things import Thing, adjectives, replica, things
from tapage_server.games.poing.rules.words import singular

_LONGEST_NAME = 5
"""In words."""
_MOST_CORRECTED = 6
"""Of a longer text, only so many words are looked up, which keeps the step short."""

_ARTICLES: dict[Language, re.Pattern[str]] = {
    "en": re.compile(r"(?:(?:an?|the|some|my|your|one|two|three|\d+) )?(?:pair of )?"),
    "fr": re.compile(
        r"(?:une paire de? |(?P<m>un|le|du) |(?P<f>une|la|de la) "
        r"|(?:les|des|de l|l|mon|ma|mes|ton|ta|tes|deux|trois|\d+) )?"
    ),
}
_COUNTED = re.compile(r"(?:an?|une?) ")
_LINKS: dict[Language, re.Pattern[str]] = {
    "en": re.compile("and|at|covered|filled|for|from|full|in|made|of|on|that|with|without"),
    "fr": re.compile("a|aux?|avec|dans|d|des?|du|en|et|l|la|les?|pour|qui|sans|sur"),
}
_VERBS = re.compile(r"\b(?:porte|passe|garde|lance|coupe|marche|colle|brosse|bouche)-")
"""In a French compound these are verbs: a porte-savon is no door."""
_IMITATED = frozenset({"alive", "vehicle", "flower", "fruit"})
"""Such a thing, said to be of some material, may be a replica."""


@dataclass(frozen=True, slots=True)
class Reading:
    """What a text may mean."""

    senses: tuple[Thing, ...]
    """The things that its head noun names: a bat flies, or hits a ball."""
    hints: tuple[Thing, ...] = ()
    """What its other words name. They lend their traits, and not their size."""
    name: str | None = None
    """Its singular, if the whole text is a known name."""


class _Sense(NamedTuple):
    thing: Thing
    gender: str | None


class _Term(NamedTuple):
    """A word, or the words of a known name."""

    words: Sequence[str]
    senses: Sequence[_Sense]
    adjective: Thing | None


class Phrase(NamedTuple):
    """A text without its article."""

    terms: list[_Term]
    head: _Term
    gender: str | None
    counted: bool
    """Whether the article was "a", "un" or "une"."""


@lru_cache(maxsize=256)
def parse(text: str, language: Language) -> Phrase | None:
    plain = _plain(text)
    gender, words = _without_article(plain, language)
    if not words:
        return None
    terms = list(_terms(words, language))
    if not all(term.senses for term in terms):
        words[:_MOST_CORRECTED] = (corrected(word, language) for word in words[:_MOST_CORRECTED])
        # Only after a first reading, since a snowboot is no misspelt snowboard.
        terms = list(_terms(words, language))
    return Phrase(terms, _head(terms, language), gender, bool(_COUNTED.match(plain)))


@lru_cache(maxsize=16_384)
def recognise(text: str, language: Language) -> Reading | None:
    if not (phrase := parse(text, language)):
        return None
    terms, head, gender, counted = phrase
    if len(head.words) == 1 and _VERBS.search(fold(text)):
        return None
    # The gender can change the thing: "une livre" is not "un livre".
    senses = [sense.thing for sense in head.senses if {gender, sense.gender} != {"m", "f"}]
    if counted:
        # "An iron" is not the metal.
        senses = [thing for thing in senses if "substance" not in thing.traits] or senses
    if not senses:
        return None
    if len(terms) == 1:
        return Reading(tuple(senses), name=_stem(head.words, language))
    return _described(senses, [t for t in terms if t is not head and not is_link(t, language)])


def spelling(name: str, language: Language) -> str:
    """The letters of a name, without its article or accents."""
    return "".join(_without_article(_plain(name), language)[1])


def _described(senses: list[Thing], others: list[_Term]) -> Reading:
    """A head noun, as the other terms of its phrase change it."""
    described = [term.adjective for term in others if term.adjective]
    nouns = [sense.thing for term in others if not term.adjective for sense in term.senses]
    hints = [*described, *(_with("bulk", thing) for thing in nouns)]
    given = {trait for adjective in described for trait in adjective.traits}
    if "varied" in given or len(described) < len(others):
        senses = [_with("varied", thing) for thing in senses]
    imitated = "material" in given and any(thing.traits & _IMITATED for thing in senses)
    if imitated or "miniature" in given:
        senses.append(replica())
    return Reading(tuple(senses), tuple(hints))


def _with(trait: str, thing: Thing) -> Thing:
    return replace(thing, traits=thing.traits | {trait})


def _head(terms: list[_Term], language: Language) -> _Term:
    """Before any link word: the last term in English, the first but for adjectives in French."""
    links = (place for place, term in enumerate(terms) if place and is_link(term, language))
    group = terms[: next(links, None)]
    if language == "en":
        return group[-1]
    noun = next((term for term in group if not term.adjective), None)
    if noun and noun.senses:
        return noun
    # An adjective may be a noun too: "une rose fanée".
    return group[0]


def is_link(term: _Term, language: Language) -> bool:
    return bool(_LINKS[language].fullmatch(" ".join(term.words)))


def _terms(words: list[str], language: Language) -> Iterator[_Term]:
    """The words, grouped into the longest known names."""
    while words:
        spans = (words[:size] for size in range(min(len(words), _LONGEST_NAME), 1, -1))
        span = next((span for span in spans if _senses(span, language)), words[:1])
        term = _term(span, language)
        yield from _halves(term, language) or [term]
        words = words[len(span) :]


def _halves(term: _Term, language: Language) -> list[_Term]:
    """An unknown English word that is two known ones: a bookshop, a snowboot."""
    word = term.words[0]
    if language == "en" and not (term.senses or term.adjective):
        for cut in range(3, len(word) - 3):
            halves = [_term([word[:cut]], language), _term([word[cut:]], language)]
            if all(half.senses for half in halves):
                return halves
    return []


def _term(words: list[str], language: Language) -> _Term:
    return _Term(words, _senses(words, language), _adjectives(language).get(_stem(words, language)))


def _senses(words: list[str], language: Language) -> Sequence[_Sense]:
    """The very spelling comes before another number: glasses are not a glass."""
    by_spelling, by_stem = _index(language)
    return by_spelling.get("".join(words)) or by_stem.get(_stem(words, language), ())


def _plain(text: str) -> str:
    return " ".join(split_words(strip_accents(fold(text))))


def _without_article(plain: str, language: Language) -> tuple[str | None, list[str]]:
    article = _ARTICLES[language].match(plain)
    assert article is not None
    return article.lastgroup, plain[article.end() :].split()


def _stem(words: Sequence[str], language: Language) -> str:
    return "".join([singular(word, language) for word in words])


@cache
def _index(language: Language) -> tuple[dict[str, list[_Sense]], dict[str, list[_Sense]]]:
    by_spelling, by_stem = defaultdict(list), defaultdict(list)
    for thing in things():
        for name in thing.names[language]:
            gender, words = _without_article(_plain(name), language)
            by_spelling["".join(words)].append(_Sense(thing, gender))
            by_stem[_stem(words, language)].append(_Sense(thing, gender))
    return by_spelling, by_stem


@cache
def _adjectives(language: Language) -> dict[str, Thing]:
    return {
        _stem([_plain(word) + ending], language): adjective
        for ending in (("e", "") if language == "fr" else ("",))
        for adjective in adjectives()
        for word in adjective.names[language]
    }
