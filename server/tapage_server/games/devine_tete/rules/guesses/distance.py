"""Edit distances, from RapidFuzz."""

from collections.abc import Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA, Levenshtein


def edits(a: str, b: str) -> int:
    """How many letters must be added, dropped, changed or swapped to turn `a` into `b`."""
    return OSA.distance(a, b)


def nearest(typed: str, keys: Sequence[str], limit: int) -> list[int]:
    """The positions of the `limit` keys that are the fewest edits from `typed`."""
    found = process.extract(typed, keys, scorer=OSA.distance, limit=limit)
    return [position for _, _, position in found]


def split_like(typed: str, words: Sequence[str]) -> tuple[str, ...]:
    """`typed` cut into as many pieces as there are `words`, where their letters line up."""
    owners = [position for position, word in enumerate(words) for _ in word]
    pieces = [""] * len(words)
    for block in Levenshtein.opcodes(typed, "".join(words)):
        for offset, letter in enumerate(typed[block.src_start : block.src_end]):
            place = block.dest_start - 1 if block.tag == "delete" else block.dest_start + offset
            pieces[owners[max(place, 0)]] += letter
    return tuple(pieces)
