"""Noticing that a line of chat holds a secret."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any

from msgspec import to_builtins

from tapage_server.engine.folding import fold, split_words, strip_accents

SHORTEST_SECRET = 3


def quotes_a_secret(text: str, secrets: Mapping[str, Any], settings: object) -> bool:
    """Whether `text` holds any string of these fields, whatever its case, accents and spacing."""
    words = _words(text)
    keys = ("".join(_words(secret)) for secret in _strings(to_builtins(secrets)))
    return any(
        spells(words, key) for key in keys if len(key) >= SHORTEST_SECRET or not key.isascii()
    )


def spells(words: Sequence[str], letters: str) -> bool:
    """Whether some words in a row make these letters, as "s o f a" makes sofa."""
    whole, edges = "".join(words), set(accumulate(map(len, words), initial=0))
    return bool(letters) and any(
        whole.startswith(letters, at) and at + len(letters) in edges for at in edges
    )


def _words(text: str) -> list[str]:
    return split_words(strip_accents(fold(text)))


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
