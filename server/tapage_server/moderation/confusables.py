"""Characters that look alike or draw nothing, by Unicode's data (Technical Standard 39)."""

import re
import unicodedata
from functools import lru_cache
from importlib.resources import files

from tapage_server.engine.folding import fold, normalize

_BLANKS = re.compile(
    # Unicode's default ignorable code points that aren't format characters,
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\U000e0000-\U000e0fff"
    # and the symbols that fonts leave empty.
    "\u2800\ufffc\U00016fe4\U0001d159]"
)
# A second dot on an i or a j, and an accent typed twice, may be drawn on top of the first.
_OVERPRINTED = re.compile(r"(?<=[ij])\u0307|([\u0300-\u036f])(?=\1)")


def is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or bool(_BLANKS.match(character))


def strip_invisible(text: str) -> str:
    return text if text.isascii() else "".join(c for c in text if not is_invisible(c))


def skeleton(text: str) -> str:
    """The same string for texts that look the same. It is for comparing, not for showing."""
    return _decomposed(_decomposed(text).translate(_PROTOTYPES))


def look_alike(one: str, other: str) -> bool:
    """Whether two names differ only by case, spacing, and what the eye can't tell apart."""
    return any(a == b for a, b in zip(_appearances(one), _appearances(other), strict=True))


@lru_cache(maxsize=4096)
def _appearances(name: str) -> tuple[str, ...]:
    """No one form will do: I is both a capital i and an l, yet Ian and Lan are two people."""
    name = _decomposed(strip_invisible(name))
    in_latin = "".join(c if c.isascii() else skeleton(c) for c in name)
    forms = skeleton(name), skeleton(fold(name)).casefold(), skeleton(fold(in_latin)).casefold()
    return tuple(_OVERPRINTED.sub("", "".join(form.split())) for form in forms)


def _decomposed(text: str) -> str:
    return normalize("NFD", text)


def _prototypes() -> dict[int, str]:
    lines = (files(__package__) / "confusables.txt").read_text("utf-8").splitlines()
    prototypes: dict[int, str] = {}
    for line in lines:
        if not line.startswith("#"):
            prototype, lookalikes = ([int(n, 16) for n in part.split()] for part in line.split(";"))
            prototypes |= dict.fromkeys(lookalikes, "".join(map(chr, prototype)))
    return prototypes


_PROTOTYPES = _prototypes()
