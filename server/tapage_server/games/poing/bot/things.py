"""The everyday things that the bot knows. Their traits are model-labelled.

`labels/things/` has a file for each theme. A row is a thing, and a line that starts with `=` gives
the kind of the rows under it, with the measures of those that state none:

    = traits | length x width in cm | grams | euros
    English names | French names | length x width | grams | euros | traits

`labels/traits.txt` says what follows from a trait, and `-trait` takes one back.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import inf

from tapage_protocol.v1.room import Language

_LABELS = files("tapage_server.games.poing.bot") / "labels"

_SPREADS = {"cm": 2.5, "width": 2.5, "litres": 12, "g": 12, "euros": 5}
"""How many times smaller or greater than its measures a `varied` thing can be."""


@dataclass(frozen=True, slots=True, eq=False)
class Thing:
    names: Mapping[Language, tuple[str, ...]]
    """The name that the bot says, then those of things so alike that they share its labels."""
    measures: Mapping[str, float]
    traits: frozenset[str]
    """Its own, its kind's, and those that follow from them."""

    def name(self, language: Language) -> str:
        return self.names[language][0]

    def range(self, measure: str) -> tuple[float, float]:
        """The least and the most that it can measure."""
        if "bulk" in self.traits:
            return 0, inf
        spread = _SPREADS[measure] if "varied" in self.traits else 1
        return self.measures[measure] / spread, self.measures[measure] * spread


def read_labels(name: str) -> list[str]:
    """The lines of a file in `labels`, without its comments."""
    lines = (_LABELS / name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


@cache
def things() -> tuple[Thing, ...]:
    themes = sorted(file.name for file in (_LABELS / "things").iterdir())
    return tuple(thing for theme in themes for thing in _theme(read_labels(f"things/{theme}")))


@cache
def adjectives() -> tuple[Thing, ...]:
    """Each is a thing of any size, which has only the traits that the adjective gives."""
    rows = (line.split("|") for line in read_labels("adjectives.txt"))
    return tuple(
        Thing(_names(english, french), {}, with_implied(["bulk", *traits.split()]))
        for english, french, traits in rows
    )


@cache
def chatter() -> dict[str, frozenset[str]]:
    """By language, the words of a remark."""
    rows = (line.split(":") for line in read_labels("chatter.txt"))
    return {language: frozenset(words.split()) for language, words in rows}


@cache
def replica() -> Thing:
    """What a toy cow or a paper rose is."""
    return Thing({}, _measures("15x8", "120", "12", thin=False), with_implied(["replica"]))


def with_implied(words: Iterable[str]) -> frozenset[str]:
    """These traits and all that follows from them, less those written `-trait`."""
    traits = frozenset[str]().union(*map(_implied, words))
    removed = {word for word in traits if word[0] == "-"}
    return traits - removed - {word[1:] for word in removed}


def _theme(lines: list[str]) -> Iterator[Thing]:
    for line in lines:
        if line.startswith("="):
            kind, usual_size, usual_grams, usual_euros = line[1:].split("|")
            continue
        english, french, size, grams, euros, own = line.split("|")
        traits = with_implied(f"{kind} {own} {'' if size else 'varied'}".split())
        figures = size or usual_size, grams or usual_grams, euros or usual_euros
        yield Thing(_names(english, french), _measures(*figures, thin="thin" in traits), traits)


def _names(english: str, french: str) -> dict[Language, tuple[str, ...]]:
    return {"en": tuple(english.split(",")), "fr": tuple(french.split(","))}


def _measures(size: str, grams: str, euros: str, *, thin: bool) -> dict[str, float]:
    cm, width = map(float, size.split("x"))
    litres = cm * width * (min(width, 3) if thin else width) / 1000
    return {"cm": cm, "width": width, "litres": litres, "g": float(grams), "euros": float(euros)}


@cache
def _implied(trait: str) -> frozenset[str]:
    return frozenset([trait]).union(*map(_implied, implications().get(trait, ())))


@cache
def implications() -> dict[str, list[str]]:
    rows = (line.split(":") for line in read_labels("traits.txt"))
    return {trait: implied.split() for trait, implied in rows}
