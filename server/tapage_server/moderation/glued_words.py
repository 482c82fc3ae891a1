"""Finding where words were glued together, as they are in nicknames: BigCat, xXcatXx, supercat."""

import re
from collections.abc import Iterable, Mapping

JOINT = "\0"
"""Stands between two glued words. No player's text holds it."""

# On a text's shape, where A is any capital and a any small letter. Neither aLtErNaTiNg case nor
# a shift key held for TWo letters makes a joint.
_CASE_CHANGE = re.compile("(?<=[Aa])(?=Aaa)|(?<=a)(?=AA)|(?<=aa)(?=A)|(?<=AAA)(?=a)")
_FIRST_TO_LAST_LETTER = re.compile(rf"[^\W\d][^{JOINT}]*[^\W\d]")


class Affixes:
    """Suffixes are kept backwards, so that they are found as the prefixes of a reversed word."""

    def __init__(self, prefixes: Iterable[str], suffixes: Iterable[str]) -> None:
        self.prefixes = _by_initial(prefixes)
        self.suffixes = _by_initial(suffix[::-1] for suffix in suffixes)


def mark_case_changes(text: str) -> str:
    """`text` with a joint wherever its case shows that a new word starts."""
    shape = "".join("A" if c.isupper() else "a" if c.islower() else " " for c in text)
    return _with_joints(text, {change.start() for change in _CASE_CHANGE.finditer(shape)})


def mark_affixes(word: str, affixes: Affixes) -> str:
    """`word` with a joint after each prefix that it starts with, and before each suffix."""
    return _FIRST_TO_LAST_LETTER.sub(
        lambda run: _with_joints(run[0], _affix_edges(run[0], affixes)), word
    )


def _affix_edges(word: str, affixes: Affixes) -> set[int]:
    from_start = _prefix_ends(word, affixes.prefixes)
    from_end = {len(word) - end for end in _prefix_ends(word[::-1], affixes.suffixes)}
    return (from_start | from_end) - {0, len(word)}


def _prefix_ends(word: str, prefixes: Mapping[str, list[str]]) -> set[int]:
    """Where each run of prefixes that `word` starts with ends."""
    ends, unread = {0}, [0]
    while unread:
        start = unread.pop()
        for prefix in prefixes.get(word[start : start + 1], ()):
            if word.startswith(prefix, start) and (end := start + len(prefix)) not in ends:
                ends.add(end)
                unread.append(end)
    return ends


def _by_initial(words: Iterable[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for word in words:
        found.setdefault(word[0], []).append(word)
    return found


def _with_joints(text: str, places: set[int]) -> str:
    return "".join(JOINT + c if index in places else c for index, c in enumerate(text))
