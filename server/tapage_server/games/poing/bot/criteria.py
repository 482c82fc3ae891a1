"""How well a thing fits a card.

`labels/criteria.csv` gives each criterion a rule for yes, for maybe and for no, tried in that
order. In a rule, `|` parts the alternatives, and each term of an alternative must hold: `soft`,
`!soft`, `cm<30` or `g>500`. A thing that follows none is unlikely if the criterion has a rule for
maybe, since that rule then lists all that is arguable. Otherwise the bot has no opinion.
"""

import csv
import re
from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from tapage_protocol.v1.poing.view import Card
from tapage_protocol.v1.room import Language
from tapage_server.games.poing.bot.names import spelling
from tapage_server.games.poing.bot.things import Thing, read_labels, things
from tapage_server.games.poing.cards import PACKS, builtin_deck

_COMPARISON = re.compile(r"(\w+)([<>])([\d.]+)")


class Fit(IntEnum):
    NO = 0
    UNLIKELY = 1
    MAYBE = 2
    YES = 3


class Opinion(NamedTuple):
    """Of the things that the bot may propose, those that fit a card, may fit it, and don't."""

    yes: frozenset[Thing] = frozenset()
    maybe: frozenset[Thing] = frozenset()
    no: frozenset[Thing] = frozenset()


class _Alternative(NamedTuple):
    required: frozenset[str]
    forbidden: frozenset[str]
    limits: tuple[tuple[str, str, float], ...]

    def holds(self, thing: Thing) -> bool:
        for measure, sign, limit in self.limits:
            least, most = thing.range(measure)
            if most >= limit if sign == "<" else least <= limit:
                return False
        return self.required <= thing.traits and self.forbidden.isdisjoint(thing.traits)

    def among(self, things: frozenset[Thing]) -> Iterable[Thing]:
        """Those of some proposable things for which it holds."""
        having = _by_trait()
        things = things.intersection(*(having.get(trait, ()) for trait in self.required))
        things = things.difference(*(having.get(trait, ()) for trait in self.forbidden))
        return filter(self.holds, things) if self.limits else things


def fit(thing: Thing, card: Card, language: Language) -> Fit:
    """A letter is a matter of spelling and not of the thing, so a purple card gets maybe."""
    if card.color == "purple" or not _is_builtin(card, language):
        return Fit.MAYBE
    return _fit(thing, card.id)


def opinion(card: Card, language: Language) -> Opinion:
    if not _is_builtin(card, language):
        return Opinion()
    if card.color == "purple":
        return _spelt_with(card.text[-1].lower(), language)
    return _opinion(card.id)


@cache
def proposable() -> tuple[Thing, ...]:
    return tuple(thing for thing in things() if thing.traits.isdisjoint({"abstract", "vague"}))


def load_criteria(language: Language) -> None:
    """Build the indexes that each card's opinion is drawn from."""
    _by_trait()
    _spellings(language)


def _is_builtin(card: Card, language: Language) -> bool:
    return any(builtin_deck(language, pack).get(card.id) == card for pack in PACKS)


@cache
def _spelt_with(letter: str, language: Language) -> Opinion:
    """The article doesn't count. There is no `no`: the server warns of a missing letter."""
    return Opinion(frozenset(t for t, name in _spellings(language).items() if letter in name))


@cache
def _spellings(language: Language) -> dict[Thing, str]:
    return {thing: spelling(thing.name(language), language) for thing in proposable()}


@cache
def _opinion(card_id: str) -> Opinion:
    left, groups = frozenset(proposable()), []
    for alternatives in _rules(card_id).values():
        groups.append(frozenset[Thing]().union(*(one.among(left) for one in alternatives)))
        left -= groups[-1]
    yes, maybe, no = groups
    return Opinion(yes, maybe if _rules(card_id)[Fit.MAYBE] else left, no)


@cache
def _by_trait() -> dict[str, set[Thing]]:
    found: dict[str, set[Thing]] = {}
    for thing in proposable():
        for trait in thing.traits:
            found.setdefault(trait, set()).add(thing)
    return found


def _fit(thing: Thing, card_id: str) -> Fit:
    rules = _rules(card_id)
    for found, alternatives in rules.items():
        for alternative in alternatives:
            if alternative.holds(thing):
                return found
    return Fit.UNLIKELY if rules[Fit.MAYBE] and "vague" not in thing.traits else Fit.MAYBE


@cache
def _rules(card_id: str) -> dict[Fit, list[_Alternative]]:
    row = _rows()[card_id]
    return {
        found: [
            _alternative(terms.split()) for terms in row[found.name.lower()].split("|") if terms
        ]
        for found in (Fit.YES, Fit.MAYBE, Fit.NO)
    }


@cache
def _rows() -> dict[str, dict[str, str]]:
    return {row["id"]: row for row in csv.DictReader(read_labels("criteria.csv"))}


def _alternative(terms: list[str]) -> _Alternative:
    comparisons = filter(None, map(_COMPARISON.fullmatch, terms))
    return _Alternative(
        required=frozenset(term for term in terms if term.isalpha()),
        forbidden=frozenset(term[1:] for term in terms if term.startswith("!")),
        limits=tuple((found[1], found[2], float(found[3])) for found in comparisons),
    )
