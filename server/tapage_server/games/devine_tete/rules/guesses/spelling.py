"""Whether typed words are a misspelling of a name, and not another name.

The shorter a name, the more people are one letter from it, so the less is forgiven. More is
forgiven in a full name, where each word supports the others.
"""

from tapage_server.games.devine_tete.rules.guesses.distance import edits, split_like
from tapage_server.games.devine_tete.rules.guesses.forms import PARTICLES
from tapage_server.games.devine_tete.rules.guesses.keyboard import is_slip, is_swap
from tapage_server.games.devine_tete.rules.guesses.sounds import (
    differ_in_vowels,
    sound_alike,
    sounds,
)
from tapage_server.games.devine_tete.rules.guesses.titles import differ_in_gender
from tapage_server.games.devine_tete.rules.guesses.vocabulary import (
    are_one_first_name,
    common_first_names,
    is_in_a_dictionary,
    is_ordinary,
)
from tapage_server.games.devine_tete.rules.guesses.words import Words, squeeze

_OPENERS = frozenset(["a", "an", "un", "une", "i", "je"])


def misspells(typed: Words, name: Words) -> bool:
    letters, key = "".join(typed), "".join(name)
    # In other scripts, one character may be a whole syllable or word.
    if not key.isascii() or edits(squeeze(letters), squeeze(key)) > len(key) // 2 + 1:
        return False
    if _has_a_spare_word(typed, key) or _is_ordinary(typed, name):
        return False
    if len(name) == 1:
        return _is_misspelt(letters, key, in_full_name=False)
    # "Heller" isn't "H. Keller".
    if len(typed) == len(name[0]) == 1:
        return False
    if len(typed) != len(name) and len(key) >= 7 and sound_alike(letters, key):
        return True
    pieces = typed if len(typed) == len(name) else split_like(letters, name)
    if len(key) < 7:
        return all(pieces) and _is_misspelt(letters, key, in_full_name=False)
    # Words that were joined or split leave less room for other mistakes.
    if (
        len(typed) != len(name)
        and min(edits(letters, key), _sound_edits(letters, key)) > len(key) // 5
    ):
        return False
    return all(
        are_one_first_name(piece, word) or _is_misspelt(piece, word, in_full_name=True)
        for piece, word in zip(pieces, name, strict=True)
    )


def _has_a_spare_word(typed: Words, key: str) -> bool:
    """Whether a word adds nothing to the name, as the "B" of "Michael B. Jordan" does."""
    whole = edits("".join(typed), key)
    rests = ("".join(typed[:i] + typed[i + 1 :]) for i in range(len(typed)))
    return len(typed) > 1 and any(edits(rest, key) < whole for rest in rests)


def _is_ordinary(typed: Words, name: Words) -> bool:
    """Whether `typed` is "a …" or "I …", or everyday words with no main word of the name."""
    if _OPENERS.intersection(typed[:-1]).difference(name):
        return True
    if any(len(word) > 3 and word in name for word in typed):
        return False
    return all(map(is_ordinary, typed))


def _is_misspelt(typed: str, word: str, *, in_full_name: bool) -> bool:
    """Whether `typed` is `word` by ear, or with a slip. Any other letter makes another name."""
    if typed == word or {typed, word} <= PARTICLES:
        return True
    if not typed or len(word) == 1 or differ_in_gender(typed, word):
        return False
    by_ear = sound_alike(typed, word) or _bare(typed) == _bare(word)
    if in_full_name and (by_ear or word in (f"{typed}s", typed.removesuffix("s"))):
        return True
    first_names = common_first_names()
    if typed in first_names or is_ordinary(typed) or (word in first_names and typed == f"{word}e"):
        return False
    length = len(word) + 2 * in_full_name
    # A slip seldom makes a real word, but languages write a name differently: Socrate, Socrates.
    if is_in_a_dictionary(typed):
        same_stem = length > 6 and typed.rstrip("aes") == word.rstrip("aes")
        return same_stem or (length > 8 and by_ear) or (in_full_name and is_swap(typed, word))
    if length < 5:
        return len(typed) > len(word) and squeeze(typed) == squeeze(word)
    if by_ear or is_swap(typed, word):
        return True
    # People seldom miss the first letter, and Oldman isn't Goldman.
    if length < 6 or not _start_alike(typed, word):
        return False
    return is_slip(typed, word) or _sounds_close(typed, word, in_full_name=in_full_name)


def _sounds_close(typed: str, word: str, *, in_full_name: bool) -> bool:
    """The longer the word, the more may be misheard: a vowel, then a sound, then two."""
    size = len(squeeze(word))
    if size > 8 and differ_in_vowels(typed, word, consonants=5):
        return True
    one_vowel = size == len(squeeze(typed)) and differ_in_vowels(typed, word, consonants=3)
    allowed = 2 if size > 11 else 1 if size > 8 or (one_vowel and size + in_full_name > 6) else 0
    return _sound_edits(typed, word) <= allowed and _about_as_long(typed, word)


def _bare(word: str) -> str:
    """`word` without what is hardest to remember: its doubled letters, and where an H goes."""
    return squeeze(word[0] + word[1:].replace("h", ""))


def _start_alike(typed: str, word: str) -> bool:
    pairs = zip((typed, *sounds(typed)), (word, *sounds(word)), strict=True)
    return any(a[:1] == b[:1] for a, b in pairs)


def _sound_edits(typed: str, word: str) -> int:
    return min(map(edits, sounds(typed), sounds(word)))


def _about_as_long(typed: str, word: str) -> bool:
    """An added syllable makes another name: Hollander isn't Holland."""
    return -3 < len(squeeze(typed)) - len(squeeze(word)) < 2
