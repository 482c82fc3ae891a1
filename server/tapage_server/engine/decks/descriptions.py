"""Telling a name from its description, in a list that gives both on most lines."""

import re
from collections import Counter
from collections.abc import Sequence

from tapage_server.engine.decks.cells import identity
from tapage_server.engine.decks.rows import most

_LONGEST_LINE = 400
_DASH = re.compile(r"([^(]+?)(?: (?:--?|[–—=→/]|[-=]>) |—| [-–](?=\w\w)|[-–] )(.+)")
_BRACKETS = re.compile(r"(.+?)(?: |(?=.\w\w))[(\[]([^()\[\]]+)[)\]]\.?")
_COLON = re.compile(r"([^(]+?) ?:(?![\d/]) ?(.+)")
_COMMA = re.compile(r"([^(]+?), (?![JS]r\b)(.+)")
_LOWER_CASE_WORD = re.compile(r"(?:^| )[a-zà-ÿ]")


def described(texts: Sequence[str]) -> list[tuple[str, str]]:
    """Each text as a name and a description, which is empty unless most of the list has one."""
    # A description that long will be cut anyway. The last character may close its brackets.
    lines = [" ".join((t[:_LONGEST_LINE] + t[_LONGEST_LINE:][-1:]).split()) for t in texts]
    matches = {
        form: [form.fullmatch(line) for line in lines]
        for form in (_DASH, _COLON, _BRACKETS, _COMMA)
    }
    if not _are_descriptions([found[2] for found in matches[_COMMA] if found]):
        del matches[_COMMA]
    # Names hold colons and commas more often than dashes and brackets, so those must be the rule.
    usual = [found for form, found in matches.items() if form in (_DASH, _BRACKETS) or most(found)]
    usual.sort(key=lambda found: found.count(None))
    splits = [next(filter(None, found), None) for found in zip(*usual, strict=True)]
    if not most(splits):
        return [(text, "") for text in texts]
    pairs = [(s[1], s[2]) if s else (text, "") for text, s in zip(texts, splits, strict=True)]
    # `Mercury (god)` and `Mercury (singer)` are two cards, and only their whole lines say so.
    distinct = {(identity(name), identity(description)) for name, description in pairs}
    namesakes = Counter(name for name, _ in distinct)
    return [
        pair if namesakes[identity(pair[0])] == 1 else (text, "")
        for text, pair in zip(texts, pairs, strict=True)
    ]


def _are_descriptions(endings: Sequence[str]) -> bool:
    """Whether what follows the commas is prose or a few kinds, unlike in `Curie, Marie`."""
    return most(map(_LOWER_CASE_WORD.search, endings)) or 2 * len(set(endings)) <= len(endings)
