"""The word lists in `data/`. They serve both languages at once, since players mix them."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files

from tapage_server.engine.folding import fold
from tapage_server.games.devine_tete.rules.guesses.words import words_of
from tapage_server.games.dictionary import per_million

TITLES = ("mister", "madam", "man's rank", "woman's rank", "rank", "trade")
"""The sections of `phrases.txt` that hold titles."""


@cache
def sections(name: str) -> Mapping[str, tuple[str, ...]]:
    """The comma-separated entries under each `[heading]` of a file, without their spaces."""
    found: dict[str, list[str]] = {}
    entries: list[str] = []
    for line in _lines(name):
        if line.startswith("["):
            entries = found.setdefault(line.strip("[]"), [])
        else:
            entries += ["".join(words_of(entry)) for entry in line.split(",")]
    return {heading: tuple(entries) for heading, entries in found.items()}


@cache
def listed(name: str, *headings: str) -> frozenset[str]:
    """The entries under these headings of a file, or under all."""
    return frozenset(word for one in headings or sections(name) for word in sections(name)[one])


def titles() -> frozenset[str]:
    return listed("phrases", *TITLES)


def common_first_names() -> frozenset[str]:
    return listed("first_names")


@cache
def ordinary_words() -> frozenset[str]:
    """The words that a player may type without meaning a name."""
    return listed("phrases") | listed("ordinary_words")


def is_ordinary(word: str) -> bool:
    """Whether `word` is an ordinary word, or the plural or the French feminine of one."""
    stem = word.removesuffix("s")
    stems = (
        one
        for one in (stem, stem.removesuffix("e"))
        if len(one) > 3 and word not in common_first_names()
    )
    return not ordinary_words().isdisjoint((word, *stems))


@lru_cache(maxsize=4096)
def is_in_a_dictionary(word: str) -> bool:
    """The English one also holds well-known names, such as Lenin and Johnson."""
    return bool(per_million(word, "en") or per_million(word, "fr"))


@lru_cache(maxsize=4096)
def is_an_adjective(word: str) -> bool:
    """Whether `word` has the derived forms that a name lacks: "bluntness", or "constantes"."""
    quality = re.sub("y$", "i", word) + "ness"
    feminine = word.removesuffix("e") + "ement", re.sub("x$", "s", word) + "es"
    return bool(
        (per_million(word, "en") and per_million(quality, "en"))
        or (per_million(word, "fr") > 1 and any(per_million(form, "fr") for form in feminine))
    )


def lacks_an_accent(written: str) -> bool:
    """Whether `written` is an ordinary word only once accents are ignored, as "Marie" is."""
    return written.isascii() and fold(written) in _accented()


@cache
def _accented() -> frozenset[str]:
    entries = {entry for line in _lines("ordinary_words") for entry in line.split(", ")}
    return frozenset("".join(words_of(entry)) for entry in entries) - entries


def are_one_first_name(a: str, b: str) -> bool:
    """Whether one is a form of the other, as "Tom" is of "Thomas". Will isn't Bill, though."""
    return (a, b) in _nicknames() or (b, a) in _nicknames()


@cache
def _nicknames() -> frozenset[tuple[str, str]]:
    groups = map(words_of, _lines("nicknames"))
    return frozenset((name, form) for name, *forms in groups for form in forms)


def _lines(name: str) -> list[str]:
    text = (files(__package__) / "data" / f"{name}.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]
