"""The forms of a card's name: in full, reordered, shortened, or one part alone."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple

from tapage_protocol.v1.devine_tete.view import Celebrity
from tapage_server.games.devine_tete.rules.guesses.numerals import numerals
from tapage_server.games.devine_tete.rules.guesses.vocabulary import (
    common_first_names,
    ordinary_words,
    titles,
)
from tapage_server.games.devine_tete.rules.guesses.words import Words, standardize, words_of

Kind = Literal["name", "alias", "rearranged", "surname", "first_name"]

_ARTICLES = frozenset(["the", "le", "la", "les", "l"])
PARTICLES = frozenset(["de", "d", "du", "des", "da", "di", "del", "van", "von", "der", "le", "la"])
# What follows these is a place, an epithet or a partner, and not a surname.
_LINKS = frozenset(["of", "the", "and"])
_MAX_PARTS = 5


class Form(NamedTuple):
    words: Words
    kind: Kind


@lru_cache(maxsize=1024)
def forms(card: Celebrity) -> tuple[Form, ...]:
    """Each form once. Those that the deck spells out come first."""
    given = [Form(words_of(card.name), "name")]
    given += [Form(words_of(alias), "alias") for alias in card.aliases]
    # The deck reader splits a cell at its commas, though "Alexander, the Great" is one alias.
    unsplit = Form(_join([form.words for form in given[1:]]), "rearranged")
    found: dict[Words, Form] = {}
    for form in chain(given, _derive(card.name), [unsplit]):
        if form.words:
            found.setdefault(form.words, form)
    return tuple(found.values())


def _derive(name: str) -> Iterator[Form]:
    # A part is what stands between spaces, so "Marie-Antoinette" has one. Brackets hold a remark.
    parts = [standardize(words) for words in map(words_of, name.split("(")[0].split()) if words]
    if len(parts) > 1 and parts[-1] == ("jr",):
        parts.pop()
    yield Form(_join(parts), "rearranged")
    whole = _join(parts)
    if len(whole) > 1 and whole[0] in _ARTICLES:
        yield Form(whole[1:], "rearranged")
        parts = parts[1:] if len(parts[0]) == 1 else [parts[0][1:], *parts[1:]]
    if len(parts) > 1 and "".join(parts[0]) in titles():
        while len(parts) > 1 and "".join(parts[0]) in titles():
            del parts[0]
        if parts[0][0] not in _LINKS:
            yield Form(_join(parts), "surname")
    if not 1 < len(parts) <= _MAX_PARTS:
        return
    first, whole = parts[0], _join(parts)
    if "and" in whole:
        at = whole.index("and")
        yield Form(whole[:at] + whole[at + 1 :], "rearranged")
        yield Form((*whole[at + 1 :], "and", *whole[:at]), "rearranged")
        return
    if _is_known_alone(first):
        yield Form(first, "first_name")
    if not numerals(whole) and _LINKS.isdisjoint(whole):
        yield from _of_a_person(parts)


def _of_a_person(parts: list[Words]) -> Iterator[Form]:
    for cut in range(1, len(parts)):
        before, surname = parts[:cut], _join(parts[cut:])
        yield Form(surname + _join(before), "rearranged")
        if len("".join(surname)) > 1:
            yield Form(surname, "surname")
        if cut > 1:
            yield Form(parts[0] + surname, "rearranged")
        initials = tuple(word[0] for word in _join(before))
        # "A" is far more often an article than an initial.
        if initials != ("a",):
            yield Form(initials + surname, "surname")
    initials = tuple(word[0] for word in _join(parts))
    if len(initials) > 2 and PARTICLES.isdisjoint(_join(parts)):
        yield Form(("".join(initials),), "surname")


def _is_known_alone(first: Words) -> bool:
    """A rare first name points to one person, as "Zinédine" does and "Albert" doesn't."""
    common = common_first_names(), ordinary_words()
    return len(first) == 1 and len(first[0]) > 3 and not any(first[0] in words for words in common)


def _join(parts: list[Words]) -> Words:
    return tuple(chain.from_iterable(parts))
