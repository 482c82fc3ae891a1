"""Folding text, so that two ways of typing the same thing compare equal."""

import re
import unicodedata
from itertools import groupby
from typing import Literal

# Applied before NFKC, which would turn ´ into a space and an accent.
_APOSTROPHES = re.compile("[’‘‛ʼʻʹ′`´＇]")
# Soft hyphens, zero-width and direction marks, and the selectors of an emoji's style.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
# Only this block: the marks of Devanagari or kana make other letters, not accented ones.
_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode files these under punctuation, but people read them aloud: C#, R&B.
_READ_ALOUD = "#%&@"
# No character below U+0300 is a combining mark.
_LONG_RUN = re.compile("[^\0-\u02ff]{32,}")


def normalize(form: Literal["NFC", "NFD", "NFKC"], text: str) -> str:
    """As `unicodedata.normalize`, whose own sort takes quadratic time on a stack of accents."""
    decomposed: Literal["NFD", "NFKD"] = "NFKD" if form == "NFKC" else "NFD"

    def in_order(run: re.Match[str]) -> str:
        characters = "".join([unicodedata.normalize(decomposed, c) for c in run[0]])
        stacks = groupby(characters, lambda c: unicodedata.combining(c) > 0)
        return "".join(c for _, stack in stacks for c in sorted(stack, key=unicodedata.combining))

    return unicodedata.normalize(form, text if text.isascii() else _LONG_RUN.sub(in_order, text))


def fold(text: str) -> str:
    """`text` in one case and one Unicode form, with plain apostrophes and no ligatures."""
    text = _APOSTROPHES.sub("'", _INVISIBLE.sub("", text))
    # Folding the case can leave the normal form, hence the second pass.
    text = unicodedata.normalize("NFKC", normalize("NFKC", text).casefold())
    return text.replace("œ", "oe").replace("æ", "ae")


def strip_accents(text: str) -> str:
    """`text` without accents or cedillas."""
    if text.isascii():
        return text
    return normalize("NFC", _ACCENTS.sub("", normalize("NFD", text)))


def split_words(text: str) -> list[str]:
    """The words of `text`, in any script. Spaces and punctuation go; a symbol is a word."""
    words: list[str] = []
    for chunk in text.split():
        words += [chunk] if chunk.isalnum() else "".join(map(_spaced, chunk)).split()
    return words


def _spaced(character: str) -> str:
    category = unicodedata.category(character)
    if category[0] in "LMN":
        return character
    if (category[0] == "P" or category == "Cc") and character not in _READ_ALOUD:
        return " "
    # Unassigned code points count as symbols: they are emoji newer than this Python.
    return f" {character} "
