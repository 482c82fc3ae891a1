"""Checking and tidying the text of one cell."""

import re
import unicodedata
from collections.abc import Sequence

from tapage_server.engine.decks.errors import DeckError, Phrase
from tapage_server.engine.folding import strip_accents

# U+202E shows a text backwards, so what its author saw is not what it holds.
_FORBIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e\ud800-\udfff]")
# What copying from a web page or a phone brings along. Joiners stay: emoji are made with them.
STRAYS = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202d\u2060\u2066-\u2069\ufeff]")
# Accents, joiners, direction marks, and the selectors of an emoji's style.
_UNSEEN = re.compile("[\u0300-\u036f\u200c-\u200f\u2061-\u2064\ufe00-\ufe0f]+")
_SUFFIX = re.compile(r"(?:[JS]n?r|Inc|Ltd|Esq|Ph\.?D|M\.D|II|III|IV)\.?|père|fils", re.IGNORECASE)
_THOUSANDS = re.compile(r"\d{3} +[^\W\d]")
_LONGEST_KEYWORD = 40
# NFC makes one code point out of four at most.
_MOST_COMPOSED = 4


def tidy(cell: str, what: Phrase, limit: int) -> str:
    """`cell` as `one_line` gives it, unless it is too long."""
    text = one_line(cell, what, limit)
    if len(text) > limit:
        raise DeckError(
            f"{what.en} has {len(text):,} characters, and the limit is {limit}.",
            f"{what.fr} a {len(text)} caractères, et la limite est de {limit}.",
        )
    return text


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1].rstrip()}…"


def one_line(cell: str, what: Phrase, limit: int) -> str:
    """`cell` on one line, and in NFC as far as `limit`, unless it would garble a screen."""
    if found := _FORBIDDEN.search(cell):
        point = f"U+{ord(found[0]):04X}"
        raise DeckError(
            f"{what.en} holds a control character, {point}.",
            f"{what.fr} contient un caractère de contrôle, {point}.",
        )
    if "\ufffd" in cell:
        raise DeckError(
            f"{what.en} has lost a letter to a wrong encoding: save the file as UTF-8.",
            f"{what.fr} a perdu une lettre : enregistre le fichier en UTF-8.",
        )
    text = " ".join(STRAYS.sub("", cell).split())
    # Normalising a run of accents takes quadratic time, so the length is bounded first.
    end = limit * _MOST_COMPOSED
    return unicodedata.normalize("NFC", text[:end]) + text[end:]


def keyword(cell: str) -> str:
    """A header or a colour, whatever its case, accents, spaces and punctuation."""
    cell = cell.strip()
    if len(cell) > _LONGEST_KEYWORD:
        return ""
    return re.sub(r"[\W_]+", "", strip_accents(cell.casefold()))


def identity(text: str) -> str:
    """What two spellings of one card have in common. Empty if `text` shows nothing."""
    # Not the games' `fold`: NFKC can make a text 18 times longer, which a whole deck can't afford.
    bare = _UNSEEN.sub("", unicodedata.normalize("NFD", text.casefold()))
    return bare.replace("’", "'").replace("œ", "oe").strip()


def rejoined(pieces: Sequence[str]) -> list[str]:
    """What was split on commas, made whole in `Davis, Jr.`, `10,000 Maniacs` and `Al (a, b)`."""
    groups: list[list[str]] = []
    in_brackets = False
    for piece in pieces:
        if groups and (in_brackets or _SUFFIX.fullmatch(piece.strip())):
            groups[-1].append(f" {piece.strip()}")
        elif groups and groups[-1][-1].strip().isdigit() and _THOUSANDS.match(piece):
            groups[-1].append(piece)
        else:
            groups.append([piece])
        if "(" in piece or ")" in piece:
            in_brackets = piece.rfind("(") > piece.rfind(")")
    return [",".join(group) for group in groups]
