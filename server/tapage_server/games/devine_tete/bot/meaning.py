"""What a question asks, as a test to put to a person."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import groupby
from math import inf

from tapage_protocol.v1.room import Language
from tapage_server.games.devine_tete.bot.people import (
    Life,
    Person,
    Truth,
    every,
    negate,
    people,
    some,
)
from tapage_server.games.devine_tete.bot.wording import Term, terms

Test = Callable[[Person], Truth]
_Join = Callable[[Iterable[Truth]], Truth]
_LifeTest = Callable[[Life], Truth]

_DATE = re.compile(
    r"(?:(BORN|dead|alive) )?(?:(BEFORE|AFTER|BETWEEN) )?(?:YEARS )?(DECADE )?(\d+)(s)?"
    r"(?: AND (\d+))?( CENTURY)?"
)
_AGE = re.compile(r"(?:(dead) )?(?:YEARS )?(OVER|UNDER|BEFORE|AFTER) (?:YEARS )?(\d\d)(?: YEARS)?")
_AGE_BAND = re.compile(r"YEARS (\d0)s")
_MOST_PARTS = 4
_PRACTISED = frozenset(
    ["pop", "rock", "reggae", "classical", "politics/ruler+person", "olympics",
     "beard", "disabled", "tattoo", "comedy", "pilot", "retired", "champion", "sport"]
)  # fmt: skip


@lru_cache(maxsize=2048)
def understand(text: str, language: Language) -> Test | None:
    """The test that `text` asks for, or None unless every word of it is understood."""
    found = terms(text, language) or []
    said = [term for term in found if term.meaning != "NOT"]
    test = _read(said) or _joined(said, "OR", some) or _joined(said, "AND", every)
    if test is None or len(said) == len(found):
        return test
    # In "a singer, not an actor", the negation bears on a part only.
    if len(found) - len(said) > 1 or found[0].meaning not in ("NOT", "VERB"):
        return None
    return lambda person: negate(test(person))


def _joined(found: list[Term], link: str, join: _Join) -> Test | None:
    """The test of several questions in one: "Am I an actor or a singer?"."""
    parts = [
        list(run) for linking, run in groupby(found, lambda t: t.meaning == link) if not linking
    ]
    if not 2 <= len(parts) <= _MOST_PARTS:
        return None
    # What opens the first part bears on a shorter one: "born in France or Belgium".
    readings = [_read(parts[0][: -len(part)] + part) or _read(part) for part in parts]
    tests = [test for test in readings if test]
    if len(tests) < len(parts):
        return None
    joined = _combined(join, tests)
    # "Am I a man or a woman?" asks which, and a yes would say nothing.
    return joined if any(joined(person) is False for person in people().values()) else None


def _read(found: list[Term]) -> Test | None:
    said = [term for term in found if term.meaning != "VERB"]
    if not said:
        return None
    sentence = " ".join(term.meaning for term in said)
    if any(map(str.isdigit, sentence)):
        if dated := _age(sentence) or _date(sentence):
            return lambda person: dated(person.life) if person.life else None
        return None
    if match := re.fullmatch(r"(BORN |alive )?(OUTSIDE )?@(\w+)", sentence):
        verb, outside, place = match.groups()
        if not verb and (said[-1].located or said != found):
            return None
        test = _place(verb, place)
        return (lambda person: negate(test(person))) if outside else test
    said = [term for term in said if term.meaning != "AND"]
    if not said or any(term.meaning.isupper() for term in said):
        return None
    if len(said) > 1 and not all(term.combines and not term.located for term in said):
        return None
    # "I play rock" says what the person is, but "I play a king" doesn't.
    if found[0].meaning == "VERB" and said[0].combines and said[0].meaning not in _PRACTISED:
        return None
    return _combined(every, [_meaning(term.meaning) for term in said])


def _meaning(meaning: str) -> Test:
    """It is read here once, since a test is put to everyone that the bots know."""
    options = (option.split("+") for option in meaning.lstrip("@").split("/"))
    return _combined(some, [_combined(every, [*map(_trait, traits)]) for traits in options])


def _trait(trait: str) -> Test:
    if trait[0] == "-":
        return lambda person: negate(person.has(trait[1:]))
    return lambda person: person.has(trait)


def _combined(join: _Join, tests: list[Test]) -> Test:
    return tests[0] if len(tests) == 1 else lambda person: join([test(person) for test in tests])


def _place(verb: str | None, place: str) -> Test:
    if verb == "BORN ":
        return lambda person: person.birthplace.get(place, False)
    return lambda person: None if verb and person.has("expat") else person.has(place)


def _age(sentence: str) -> _LifeTest | None:
    at_death, low, high = None, -inf, inf
    if match := _AGE_BAND.fullmatch(sentence):
        low, high = int(match[1]), int(match[1]) + 9
    elif (match := _AGE.fullmatch(sentence)) and (match[1] or match[2] in ("OVER", "UNDER")):
        at_death, limit = match[1], int(match[3])
        low, high = (limit, inf) if match[2] in ("OVER", "AFTER") else (-inf, limit - 1)
    else:
        return None

    def test(life: Life) -> Truth:
        if bool(life.died) != bool(at_death):
            return False if at_death else None
        # A year of birth gives an age to within a year.
        age = life.last_year - life.born
        verdicts = {low <= years <= high for years in (age - 1, age)}
        return verdicts.pop() if len(verdicts) == 1 else None

    return test


def _date(sentence: str) -> _LifeTest | None:
    match = _DATE.fullmatch(sentence)
    if not match:
        return None
    verb, relation, decade, number, plural, until, century = match.groups()
    span = _span(int(number), century=bool(century), round_number=bool(decade or plural))
    if span is None or bool(until) != (relation == "BETWEEN") or (until and len(until) < 4):
        return None
    low, high = {
        "BEFORE": (-inf, span[0] - 1),
        "AFTER": (span[1] + 1, inf),
        "BETWEEN": (span[0], int(until or 0)),
    }.get(relation, span)

    def test(life: Life) -> Truth:
        if verb == "BORN":
            return low <= life.born <= high
        if verb == "dead":
            return life.died is not None and low <= life.died <= high
        lived = life.born <= high and life.last_year >= low
        if verb or not lived:
            return lived
        # "Am I from the 1800s?" is plain only if most of an adult life was spent then.
        adult = life.born + 18
        shared = min(high, life.last_year) - max(low, adult)
        return shared * 2 > life.last_year - adult or None

    return test


def _span(number: int, *, century: bool, round_number: bool) -> tuple[float, float] | None:
    """The first and last years of a century, of "the 1800s" or "the 80s", or of a year."""
    if century:
        return (number * 100 - 99, number * 100) if number <= 21 else None
    if not round_number:
        return (number, number) if number >= 100 else None
    first = number + 1900 if number < 100 else number
    return first, first + (99 if first % 100 == 0 and first < 2000 else 9)
