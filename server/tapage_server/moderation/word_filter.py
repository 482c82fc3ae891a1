"""Finds offensive words in a text, however they are disguised, and not inside ordinary ones.

A match starts and ends at the edge of a word, and may skip any spaces and punctuation on its
way. The text is read once, against all the listed words at a time (the Shift-And algorithm), so
the work grows with its length. Each word is then read alone, for a listed one glued into it.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from itertools import groupby

from tapage_server.engine.folding import fold, normalize, split_words, strip_accents
from tapage_server.moderation.confusables import skeleton, strip_invisible
from tapage_server.moderation.glued_words import JOINT, Affixes, mark_affixes, mark_case_changes

_STANDS_FOR = {
    "0": "o",
    "1": "il",
    "3": "e",
    "4": "a",
    "5": "s",
    "7": "t",
    "8": "b",
    "9": "g",
    "@": "a",
    "$": "s",
    "€": "e",
    "!": "i",
    "|": "il",
    "*": "aeiou",
}
# How Unicode names a Latin letter that is a small capital, struck through, or in a box.
_STYLED_LETTER = re.compile(r"(?:LATIN|INDICATOR) [A-Z ]*(?:LETTER|CAPITAL) ([A-Z])(?: WITH .*)?$")
# Thai, Lao, Burmese, Khmer, kana and Han put no spaces between words. Hangul glues its particles.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
    "\U00020000-\U0003ffff]"
)
_REPEATED = re.compile(r"(.)\1+")
_RUN = re.compile("a+|0+| ")
_SHORTEST_WITH_PLURAL = 3


@dataclass(frozen=True, slots=True)
class _WordList:
    """Words laid end to end, with a gap after each. A set of places in them is an int's bits."""

    letters: Mapping[str, int]
    starts: int
    ends: int
    inside_words: int
    """The places of the words that count wherever they start and end."""
    stretch: int
    """How many times in a row a letter must come to be taken as stretched."""


def offends(text: str, extra: tuple[str, ...] = ()) -> bool:
    """Whether `text` holds a word of the French or English list, or a word or phrase of `extra`."""
    phrases, words = _readings(text, spare_ordinary=True)
    if _any_holds(phrases, _IN_PHRASES) or _any_holds(words, _IN_WORDS):
        return True
    if not extra:
        return False
    hosts, lists_an_ordinary_phrase = _hosts(extra)
    if lists_an_ordinary_phrase:
        phrases, words = _readings(text, spare_ordinary=False)
    return _any_holds(phrases + words, hosts)


def _readings(text: str, *, spare_ordinary: bool) -> tuple[list[str], list[str]]:
    """The text as phrases, and as single words with a joint wherever two were glued together."""
    text = normalize("NFC", strip_invisible(text))
    read = _without_ordinary if spare_ordinary else _with_ordinary
    phrases, marked = read(text), mark_case_changes(text)
    jointed = phrases if marked == text else read(marked)
    words = dict.fromkeys(word for part in jointed for word in _words(part))
    return phrases, [mark_affixes(word, _AFFIXES) for word in words]


def _with_ordinary(text: str) -> list[str]:
    return [_plain(text)]


def _without_ordinary(text: str) -> list[str]:
    """What is left around the ordinary phrases, first with their accents: Kiké is a name."""
    split = _ORDINARY.split
    return [piece for accented in split(fold(text)) for piece in split(_plain(accented))]


def _words(text: str) -> Iterator[str]:
    runs = groupby(text, lambda c: _is_letter(c) or c.isdigit() or c in _STANDS_FOR or c == JOINT)
    return ("".join(run) for is_a_word, run in runs if is_a_word)


def _any_holds(texts: list[str], words: _WordList) -> bool:
    return any(_holds(text, words) for text in texts)


def _holds(text: str, words: _WordList) -> bool:
    # The places up to which a word has just been spelt, and those among them where a character on
    # the way was a letter, or stood for itself: 455 is a number, not a word in disguise.
    spelt = literal = 0
    stretched, edges = _stretched(text, words.stretch), _edges(text)
    for index, character in enumerate(text):
        starts = words.starts if index in edges else words.starts & words.inside_words
        onward = spelt << 1 | starts
        reached = reached_literally = 0
        for letter in _letters_for(character):
            places = words.letters.get(letter, 0)
            is_literal = letter == character or character.isalpha()
            reached |= places & onward
            reached_literally |= places & (onward if is_literal else literal << 1)
            if index in stretched:
                reached |= places & spelt
                reached_literally |= places & literal
        ended = reached_literally & words.ends
        if ended and (index + 1 in edges or ended & words.inside_words):
            return True
        if _is_letter(character) or character.isdigit():
            spelt = literal = 0
        spelt |= reached
        literal |= reached_literally
    return False


@lru_cache(maxsize=1024)
def _letters_for(character: str) -> str:
    """The character, and the letters that it can stand for."""
    if character.isascii() or character in _STANDS_FOR:
        return character + _STANDS_FOR.get(character, "")
    shapes = (_plain(skeleton(form)) for form in (character, character.upper()))
    # Unicode's prototype of an m is rn.
    letters = (shape.replace("rn", "m") for shape in shapes)
    return character + "".join(letter for letter in letters if len(letter) == 1)


def _stretched(text: str, least: int) -> set[int]:
    """Where a character comes `least` times in a row or more, spaces and punctuation aside."""
    places = [i for i, c in enumerate(text) if c.isalnum() or c in _STANDS_FOR]
    runs = _REPEATED.finditer("".join([text[index] for index in places]))
    return {i for run in runs if len(run[0]) >= least for i in places[run.start() : run.end()]}


def _edges(text: str) -> set[int]:
    """The indexes just before which a word may start or end."""
    shape = "".join(map(_shape, text))
    return {run.start() for run in _RUN.finditer(shape)} | {len(text)}


@lru_cache(maxsize=1024)
def _shape(character: str) -> str:
    """`0` for a digit, `a` for a letter of a script that spaces its words, or else a space."""
    if character.isdigit():
        return "0"
    return "a" if _is_letter(character) and not _UNSPACED.match(character) else " "


@lru_cache(maxsize=1024)
def _is_letter(character: str) -> bool:
    return unicodedata.category(character)[0] in "LM"


def _plain(text: str) -> str:
    text = strip_accents(fold(strip_invisible(text)))
    return text if text.isascii() else "".join(map(_unstyled, text))


@lru_cache(maxsize=1024)
def _unstyled(character: str) -> str:
    styled = _STYLED_LETTER.search(unicodedata.name(character, ""))
    return styled[1].lower() if styled else character


def _word_list(whole: Iterable[str], inside_words: Iterable[str], *, stretch: int) -> _WordList:
    letters: defaultdict[str, list[int]] = defaultdict(list)
    starts: list[int] = []
    ends: list[int] = []
    inside: list[int] = []
    start = 0
    for entries, counts_inside in ((whole, False), (inside_words, True)):
        for word in filter(None, ("".join(split_words(_plain(entry))) for entry in entries)):
            plural = word + "s" if len(word) >= _SHORTEST_WITH_PLURAL else word
            places = range(start, start + len(plural))
            for place, letter in zip(places, plural, strict=True):
                letters[letter].append(place)
            starts.append(start)
            ends += places[len(word) - 1 :]
            inside += places if counts_inside else ()
            start = places.stop + 1
    masks = {letter: _bits(places) for letter, places in letters.items()}
    return _WordList(masks, _bits(starts), _bits(ends), _bits(inside), stretch)


def _bits(places: list[int]) -> int:
    bits = bytearray(max(places, default=0) // 8 + 1)
    for place in places:
        bits[place // 8] |= 1 << place % 8
    return int.from_bytes(bits, "little")


@lru_cache(maxsize=128)
def _hosts(extra: tuple[str, ...]) -> tuple[_WordList, bool]:
    # Nobody has checked what these become with a letter doubled: poison, poisson.
    words = _word_list(extra, (), stretch=3)
    return words, any(len(_without_ordinary(entry)) > 1 for entry in extra)


def _built_in() -> tuple[_WordList, _WordList]:
    """The list for a text's phrases, and the one for its single words."""
    entries = _read("en") + _read("fr")
    whole = [entry.lstrip("+") for entry in entries]
    anywhere, inside = ([entry[1:] for entry in entries if entry[0] == mark] for mark in "*+")
    # Inside a word, a doubled letter is mostly its spelling: puttered.
    return _word_list(whole, anywhere, stretch=2), _word_list(whole, inside, stretch=3)


def _ordinary() -> re.Pattern[str]:
    phrases = _read("ordinary")
    at_an_edge = "|".join(_pattern(phrase) for phrase in phrases if phrase[0].isalpha())
    anywhere = "|".join(_pattern(phrase) for phrase in phrases if not phrase[0].isalpha())
    return re.compile(rf"\b(?:{at_an_edge})|{anywhere}")


def _pattern(phrase: str) -> str:
    # A star is left out of the gaps, since it stands for a vowel.
    words = r"[^\w*]+".join(map(re.escape, phrase.strip("*").split()))
    return words + ("" if phrase[-1] == "*" else r"\b")


def _affixes() -> Affixes:
    before, either = (" ".join(_read(name)).split() for name in ("prefixes", "affixes"))
    return Affixes(prefixes=before + either, suffixes=either)


def _read(name: str) -> list[str]:
    lines = (files(__package__) / "word_lists" / f"{name}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


_IN_PHRASES, _IN_WORDS = _built_in()
_ORDINARY = _ordinary()
_AFFIXES = _affixes()
