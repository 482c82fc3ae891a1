"""Which words are real, and how common. The lists are pyspellchecker's.

Its own loader makes an object of each of 300,000 words. Here they stay as lines of text.
"""

import gzip
import re
import unicodedata
from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from tapage_protocol.v1.room import Language

_CHUNK = 32_768
"""Reading no more at once keeps the process from growing for good."""
_SAME_INITIAL = re.compile(rb"\n([a-z]).*(?:\n\1.*)*")


class _Dictionary(NamedTuple):
    pages: dict[bytes, bytearray]
    """By initial, the lines `word:count`, without accents."""
    total: int


def per_million(word: str, language: Language) -> float:
    """How often a folded, unaccented word is said, in all its accented forms. 0 if it isn't one."""
    pages, total = load_dictionary(language)
    key = f"\n{word}:".encode()
    _, *entries = pages.get(key[1:2], b"").split(key)
    return 1e6 * sum(int(entry.partition(b"\n")[0]) for entry in entries) / total


@cache
def load_dictionary(language: Language) -> _Dictionary:
    pages, total = defaultdict[bytes, bytearray](bytearray), 0
    source = files("spellchecker") / "resources" / f"{language}.json.gz"
    with source.open("rb") as packed, gzip.open(packed, "rt", encoding="utf-8") as text:
        while chunk := (text.read(_CHUNK) + text.readline()).replace("œ", "oe"):
            plain = unicodedata.normalize("NFD", chunk).encode("ascii", "ignore")
            lines = b"\n" + plain.translate(None, b'" ,')
            total += sum(map(int, re.findall(rb":(\d+)", lines)))
            for run in _SAME_INITIAL.finditer(lines):
                pages[run[1]] += run[0]
    return _Dictionary(pages, total)
