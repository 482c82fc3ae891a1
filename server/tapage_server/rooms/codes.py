"""Room codes: six consonants, which spell no word."""

import re
import unicodedata
from random import Random
from urllib.parse import unquote

from tapage_protocol.hint import hint_of

CONSONANTS = "BCDFGHJKLMNPQRSTVWXZ"
LENGTH = 6

_CODE = re.compile(f"[{CONSONANTS}]{{{LENGTH}}}")
_WORD = re.compile(r"[^\W_]+")
# A code is shown large, on streams too, and some insults need no vowel.
_UNFIT = re.compile("KKK|NGG|NGR|FGT|FCK|SHT|CNT|WTF|XXX|FDP|NTM|PTN|MRD|PD|NZ|SS|HH")


def draw(random: Random) -> str:
    while _UNFIT.search(code := "".join(random.choices(CONSONANTS, k=LENGTH))):
        pass
    return code


def draw_for(secret: str, random: Random) -> str:
    """A code with the hint that its creator dialled with, so that joiners reach the same server."""
    hint = hint_of(secret)
    # It takes some 250 draws, and each from the system's generator would be several system calls.
    quick = Random(random.getrandbits(128))
    while hint_of(code := draw(quick)) != hint:
        pass
    return code


def parse(typed: str) -> str | None:
    """The code in what was typed or pasted: in any case, spaced out, punctuated, or in a link."""
    from_hash = unicodedata.normalize("NFKC", unquote(typed)).upper().split("#", 1)[-1]
    readings = ["".join(_WORD.findall(from_hash.split("/")[0])), *_WORD.findall(from_hash)]
    return next(filter(_CODE.fullmatch, readings), None)
