"""The marks that people put in a list: headings, bullets, numbers, check boxes and footnotes.

A name can look marked: `50 Cent`, `*NSYNC`, `-M-`, `#1 Dad`, `1. FC Köln`. So a mark that a name
could start with is taken off only if most lines have it.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from tapage_server.decks.rows import most

# Not the letter of `1850s` or `1.85E+03`.
LETTER = re.compile(r"(?<!\d)[^\W\d_]")
# Of a web page, whose brackets come in pairs, or of a mailbox.
ADDRESS = re.compile(
    r"\b(?:(?:https?://|www\.)(?:[^\s()]|\([^\s()]*+\))++|[\w.+-]{1,64}+@[\w-]++\.[\w.>-]++)"
)
_RULE = re.compile(r"(?:[-=_*~#—─] ?){3,}+")
_HEADING = re.compile(r"(?:#\s|##|//\s).*|[^:：]*+[:：]\**|([-=])\1++.*\1\1")
_BOLD = re.compile(r"\*\*([^*]++)\*\*")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,2}|`)([^*_`\s][^*_`]*+)\1(?!\w)")
# `[Alice](https://…)`, whose address may hold brackets, `[Alice][1]`, and `[[page|Alice]]`.
_LINK = re.compile(
    r'!?\[([^\[\]\n]*+)\]\((?=[^()\s]*[/#.])(?:[^()\s]|\([^()\s]*+\))++(?: "[^"\n]*+")?\)'
    r"|(?<![\w\]])\[([^\[\]\n]{2,}+)\]\[\w*+\]"
    r"|\[\[(?:[^\[\]|\n]++\|)?([^\[\]|\n]++)\]\]"
)
_ADDED_ADDRESS = re.compile(
    rf"(?<=[^\s:,–—-])[\s:,–—-]{{1,4}}+(?:(\()|[<\[])?{ADDRESS.pattern}(?(1)\))"
)
_BOX = r"(?:\[[ xX✓]?\]|[☐☑☒✓✔✅□]\ufe0f?)"
_BULLET = r"(?:[-*+–—>·→➤]\s|[•◦‣⁃▪▫■●○►▶\uf0a7\uf0b7]\ufe0f?)"
_NUMBER = r"(?:\(?(?:\d{1,4}|[a-z])\)|\d{1,4}(?:\.(?!\d)|°?[)/]\s|\s?[-–—:]\s))"
_KEYCAPS = r"(?:(?:\d\ufe0f?\u20e3){1,4}|🔟)"
_PLAIN_MARK = re.compile(rf"(?:(?:{_BULLET}|{_NUMBER}|{_KEYCAPS})\s*+{_BOX}?+|{_BOX})\s*+(?=\S)")
_ORDINAL_IN_NAME = re.compile(r"1\. [A-Z]{2,3} ")
_DOUBTFUL_MARK = re.compile(r"(?:[-*+–—>](?![-*])|[a-z]\.\s)\s*+(?=\S)")
_FOOTNOTES = re.compile(r"(?<=[\w.)])(?:\[\d{1,3}\])++")
_COUNT = re.compile(r"(?:#|[nN]°\s?)?(\d{1,4})[-\s]\s*+(?=\S)")


def is_heading(text: str) -> bool:
    """Whether a line is `# Singers`, `Singers:` or a rule, whatever is around it."""
    text = text.strip()
    return bool(_RULE.fullmatch(text) or _HEADING.fullmatch(text))


def unlinked(text: str) -> str:
    """`text` with only the label of each link."""
    return _LINK.sub(r"\1\2\3", text)


def without_address(item: str) -> str:
    """The name of `Alice - https://…` or `Alice (https://…)`."""
    return _ADDED_ADDRESS.sub("", item)


def unmarked(texts: Sequence[str]) -> list[str]:
    """Each of a list's items, without its mark, its emphasis or its footnotes."""
    texts = _without_emphasis([_FOOTNOTES.sub("", text).strip() for text in texts])
    if _count_up(texts):
        marks = [_PLAIN_MARK.match(text) or _COUNT.match(text) for text in texts]
    elif most(map(_DOUBTFUL_MARK.match, texts)):
        marks = [_PLAIN_MARK.match(text) or _DOUBTFUL_MARK.match(text) for text in texts]
    else:
        marks = [_PLAIN_MARK.match(text) for text in texts]
        if not most(mark and not _ORDINAL_IN_NAME.match(mark.string) for mark in marks):
            marks = [None if _ORDINAL_IN_NAME.match(t) else _PLAIN_MARK.match(t) for t in texts]
    pairs = zip(texts, marks, strict=True)
    return _without_emphasis([text[mark.end() :] if mark else text for text, mark in pairs])


def _without_emphasis(texts: list[str]) -> list[str]:
    """A nickname may be `_alice_`, so only bold is taken off a few lines."""
    if most(marks := list(map(_EMPHASIS.match, texts))):
        return [m[2] + t[m.end() :] if m else t for t, m in zip(texts, marks, strict=True)]
    return [_BOLD.sub(r"\1", text, count=1) if text.startswith("**") else text for text in texts]


def headings(lines: dict[int, str]) -> set[int]:
    """The numbers of the lines that head a list's parts. `lines` leaves the blank ones out."""
    found = {number for number, text in lines.items() if is_heading(text)}
    items = {number: text for number, text in lines.items() if number not in found}
    openers = {number for number in items if number - 1 not in items}
    underlined = {n for n in openers if _RULE.fullmatch(lines.get(n + 1, ""))}
    bold = {number for number, text in items.items() if _BOLD.fullmatch(text)}
    bare = {number for number, text in items.items() if not _PLAIN_MARK.match(text)}
    # Among bullets, a line with none is a heading if it opens a paragraph and bullets follow.
    above_bullets = {n for n, below in pairwise(items) if n in openers and below not in bare}
    for kind in (underlined, bold, bare if bare <= above_bullets else set()):
        if 2 * len(kind) < len(items):
            found |= kind
    return found


def _count_up(texts: Sequence[str]) -> bool:
    counts = [int(found[1]) if (found := _COUNT.match(text)) else None for text in texts]
    return most(this is not None and this + 1 == following for this, following in pairwise(counts))
